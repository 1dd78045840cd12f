//! Writing SLC. What is not ASCII becomes a character reference, whatever encoding the file declares.

use crate::TextEdit;
use crate::credits::states_terms;
use crate::record::LevelRecord;
use crate::slc::read;

/// Whether XML forbids a character, even as a reference.
pub fn is_forbidden(symbol: char) -> bool {
    matches!(symbol, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// A name with spaces for what XML forbids. Notes keep theirs, since a reference in a comment is
/// only text.
fn allowed(name: &Option<String>) -> Option<String> {
    let name = name.as_ref()?.replace(is_forbidden, " ");
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// What SLC holds of a level: its keys and comments join its notes, as does a licence under a move
/// list, and moves and rules are gone. A label that is only the number for its `index` says nothing.
pub(crate) fn held(record: &LevelRecord, index: Option<usize>) -> LevelRecord {
    let mut notes: Vec<&str> = Vec::new();
    notes.extend(Some(record.notes.as_str()).filter(|notes| !notes.is_empty()));
    notes.extend(index.map_or(record.label.as_deref(), |index| record.telling_label(index)));
    let mut directives = Vec::new();
    for remark in &record.remarks {
        match as_directive(remark) {
            Some(directive) => directives.push(format!("; sokoforge: {directive}")),
            None => notes.push(remark),
        }
    }
    let of_lists = record.move_lists.iter().flat_map(|list| &list.remarks);
    notes.extend(of_lists.map(String::as_str).filter(|remark| states_terms(remark)));
    LevelRecord {
        title: allowed(&record.title),
        author: allowed(&record.author),
        notes: notes.join("\n"),
        remarks: directives,
        draft: record.draft.clone(),
        ..LevelRecord::default()
    }
}

/// What a remark says to Sokoforge, if an XML comment can hold that as it is.
fn as_directive(remark: &str) -> Option<&str> {
    let directive = crate::sok::items::directive(remark.strip_prefix(';').unwrap_or(remark))?;
    let is_on_purpose = remark.starts_with(';') || directive.starts_with("allow");
    (is_on_purpose && !directive.contains("--") && !directive.contains(is_forbidden))
        .then_some(directive)
}

/// Makes a declaration that names another encoding name UTF-8.
pub(crate) fn utf8_declaration(text: &str) -> TextEdit {
    match read::declared_encoding(text) {
        Some(name) if !text[name].eq_ignore_ascii_case("utf-8") => TextEdit::new(name, "utf-8"),
        _ => TextEdit::default(),
    }
}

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

/// A level as [`held`] gives it, with the line break before it.
pub(crate) fn level(record: &LevelRecord, pack_author: Option<&str>) -> String {
    let (title, draft) = (escape(record.title.as_deref().unwrap_or_default()), &record.draft);
    let author = record.author.as_deref().filter(|&author| Some(author) != pack_author);
    let author =
        author.map_or(String::new(), |author| format!(" Copyright=\"{}\"", escape(author)));
    let mut lines = comments(&record.notes, &record.remarks);
    lines.extend(draft.to_string().split('\n').map(row));
    let inner: String = lines.iter().map(|line| format!("\n      {line}")).collect();
    format!(
        "\n    <Level Id=\"{title}\" Width=\"{}\" Height=\"{}\"{author}>{inner}\n    </Level>",
        draft.width(),
        draft.height()
    )
}

fn comments(notes: &str, remarks: &[String]) -> Vec<String> {
    let notes = Some(notes).filter(|notes| !notes.is_empty()).map(comment);
    let directives = remarks.iter().filter_map(|remark| as_directive(remark)).map(directive);
    notes.into_iter().chain(directives).collect()
}

/// A whole file around levels that are written already. Its largest sizes are left to fill in.
pub(crate) fn file(header: &LevelRecord, levels: &str) -> String {
    let mut description: Vec<&str> = header.notes.lines().collect();
    let mut rest = String::new();
    let (directives, remarks): (Vec<String>, Vec<String>) =
        header.remarks.iter().cloned().partition(|remark| as_directive(remark).is_some());
    description.extend(remarks.iter().map(String::as_str));
    for (element, keys) in
        [("Email", &["email", "e-mail"][..]), ("Url", &["url", "homepage", "website", "web site"])]
    {
        let value = |line: &str| {
            let (key, value) = crate::sok::items::key(line.trim_start_matches([';', ' ']))?;
            (keys.contains(&key.to_lowercase().as_str()) && !value.is_empty())
                .then(|| escape(&value.replace(is_forbidden, " ")))
        };
        if let Some((index, value)) =
            description.iter().enumerate().find_map(|(index, line)| Some((index, value(line)?)))
        {
            description.remove(index);
            rest += &format!("  <{element}>{value}</{element}>\n");
        }
    }
    rest.extend(comments("", &directives).iter().map(|comment| format!("  {comment}\n")));
    let text = |value: &Option<String>| escape(&allowed(value).unwrap_or_default());
    format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<SokobanLevels>\n  <Title>{}</Title>\n  <Description>{}</Description>\n{rest}  \
         <LevelCollection Copyright=\"{}\" MaxWidth=\"\" MaxHeight=\"\">{levels}\n  </LevelCollection>\n</SokobanLevels>\n",
        text(&header.title),
        escape(&description.join("\n").replace(is_forbidden, " ")),
        text(&header.author),
    )
}
