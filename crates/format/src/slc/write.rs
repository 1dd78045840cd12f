//! Writing SLC. What is not ASCII becomes a character reference, whatever encoding the file declares.

use crate::puzzle::Puzzle;

pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in quick_xml::escape::escape(text).chars() {
        if symbol == '\n' || (' '..='~').contains(&symbol) {
            escaped.push(symbol);
        } else {
            escaped += &reference(symbol);
        }
    }
    escaped
}

fn reference(symbol: char) -> String {
    format!("&#{};", u32::from(symbol))
}

/// Notes as a comment. References stand for what a comment cannot hold, or would lose: a double
/// hyphen, white space at either end, and the look of a directive.
pub(crate) fn comment(notes: &str) -> String {
    let mut text =
        escape(notes).replace("&apos;", "'").replace("&quot;", "\"").replace("--", "-&#45;");
    if let Some(last) = text.chars().next_back().filter(char::is_ascii_whitespace) {
        text.replace_range(text.len() - 1.., &reference(last));
    }
    let is_directive = crate::sok::items::directive(&text).is_some();
    if let Some(first) =
        text.chars().next().filter(|first| first.is_ascii_whitespace() || is_directive)
    {
        text.replace_range(..1, &reference(first));
    }
    format!("<!-- {} -->", text.replace("--", "-&#45;"))
}

pub(crate) fn directive(text: &str) -> String {
    format!("<!-- sokoforge: {} -->", text.replace("--", "- -"))
}

pub(crate) fn row(row: &str) -> String {
    format!("<L>{}</L>", escape(row))
}

/// A level, with the line break before it. Keys and comments join its notes.
pub(crate) fn level(puzzle: &Puzzle, pack_author: Option<&str>) -> String {
    let (title, draft) = (escape(puzzle.title.as_deref().unwrap_or_default()), &puzzle.draft);
    let author = puzzle.author.as_deref().filter(|&author| Some(author) != pack_author);
    let author =
        author.map_or(String::new(), |author| format!(" Copyright=\"{}\"", escape(author)));
    // A number above the board says no more than the level's place does.
    let label = puzzle.label.iter().filter(|label| label.contains(char::is_alphabetic));
    let mut lines =
        comments(&puzzle.notes, &label.chain(&puzzle.remarks).cloned().collect::<Vec<_>>());
    lines.extend(draft.to_string().split('\n').map(row));
    let inner: String = lines.iter().map(|line| format!("\n      {line}")).collect();
    format!(
        "\n    <Level Id=\"{title}\" Width=\"{}\" Height=\"{}\"{author}>{inner}\n    </Level>",
        draft.width(),
        draft.height()
    )
}

fn comments(notes: &str, remarks: &[String]) -> Vec<String> {
    let as_directive =
        |remark: &String| crate::sok::items::directive(remark.strip_prefix(';')?).map(directive);
    let others = remarks.iter().filter(|remark| as_directive(remark).is_none()).map(String::as_str);
    let text = Some(notes)
        .filter(|notes| !notes.is_empty())
        .into_iter()
        .chain(others)
        .collect::<Vec<_>>()
        .join("\n");
    Some(text)
        .filter(|text| !text.is_empty())
        .map(|text| comment(&text))
        .into_iter()
        .chain(remarks.iter().filter_map(as_directive))
        .collect()
}

/// A whole file around levels that are written already. Its largest sizes are left to fill in.
pub(crate) fn file(header: &Puzzle, levels: &str) -> String {
    let mut description: Vec<&str> = header.notes.lines().collect();
    let mut rest = String::new();
    let (directives, remarks): (Vec<String>, Vec<String>) =
        header.remarks.iter().cloned().partition(|remark| remark.contains("sokoforge:"));
    description.extend(remarks.iter().map(String::as_str));
    for (element, keys) in
        [("Email", &["email", "e-mail"][..]), ("Url", &["url", "homepage", "website", "web site"])]
    {
        let value = |line: &str| {
            let (key, value) = crate::sok::items::key(line.trim_start_matches([';', ' ']))?;
            (keys.contains(&key.to_lowercase().as_str()) && !value.is_empty())
                .then(|| escape(value))
        };
        if let Some((index, value)) =
            description.iter().enumerate().find_map(|(index, line)| Some((index, value(line)?)))
        {
            description.remove(index);
            rest += &format!("  <{element}>{value}</{element}>\n");
        }
    }
    rest.extend(comments("", &directives).iter().map(|comment| format!("  {comment}\n")));
    let text = |value: &Option<String>| escape(value.as_deref().unwrap_or_default());
    format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n  <Description>{}</Description>\n{rest}  \
         <LevelCollection Copyright=\"{}\" MaxWidth=\"\" MaxHeight=\"\">{levels}\n  </LevelCollection>\n</SokobanLevels>\n",
        text(&header.title),
        escape(&description.join("\n")),
        text(&header.author),
    )
}
