//! A pack as one web page that plays it. The page's own files are in `page/`.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};
use sokoforge_engine::{Draft, Level, Move, Rules, Tile};
use sokoforge_format::{Entry, Holder, Notice, Pack};
use sokoforge_render::{Ground, Skin};
use sokoforge_solutions::Solutions;
use xxhash_rust::xxh3::xxh3_64;

use crate::ExportError;
use crate::art::art;
use crate::spoilers::unspoilt;

const BODY: &str = include_str!("../page/body.html");
const STYLE: &str = include_str!("../page/style.css");
const SCRIPT: &str = concat!(
    include_str!("../page/game.js"),
    include_str!("../page/board.js"),
    include_str!("../page/progress.js"),
    include_str!("../page/attempts.js"),
    include_str!("../page/stopwatch.js"),
    include_str!("../page/results.js"),
    include_str!("../page/gestures.js"),
    include_str!("../page/list.js"),
    include_str!("../page/main.js"),
);
/// The browser itself then keeps the page from fetching anything.
const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/// Whether a page holds the designer's solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spoilers {
    /// It holds only the score of each level's best one, as par.
    #[default]
    Without,
    /// That solution can be watched.
    With,
}

/// A playable page.
#[derive(Clone, Debug)]
pub struct Page {
    /// The text of its file.
    pub html: String,
    /// What was left out, and why.
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct PagePack<'a> {
    title: &'a str,
    author: &'a str,
    notes: String,
    credits: String,
    levels: Vec<PageLevel>,
    art: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageLevel {
    /// Progress is stored under this, so it must stay the same in every release.
    id: String,
    number: usize,
    title: String,
    author: String,
    notes: String,
    credits: String,
    has_chains: bool,
    /// As in XSB, with `-` for the space around the level.
    rows: Vec<String>,
    par: Option<[usize; 2]>,
    solution: Option<String>,
}

/// Whether a file's extension is that of a page.
pub fn is_page(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"))
}

/// One file that plays a pack offline. `name` heads it if the pack has no title.
///
/// ```
/// use sokoforge_export::{Spoilers, page};
/// use sokoforge_format::Pack;
///
/// let pack = Pack::parse("; Dock\n######\n#@ $.#\n######\n\nSolution\nrR\n");
/// let html = page(&pack, "harbour", Spoilers::Without, None)?.html;
/// assert!(html.contains("<title>harbour</title>") && html.contains(r#""par":[2,1]"#));
/// # Ok::<(), sokoforge_export::ExportError>(())
/// ```
pub fn page(
    pack: &Pack,
    name: &str,
    spoilers: Spoilers,
    skin: Option<&Skin>,
) -> Result<Page, ExportError> {
    let (mut playable, mut warnings) = (Vec::new(), Vec::new());
    for entry in pack.entries() {
        let reason = match entry.certain_level() {
            Ok(level) if level.goal_count() > 0 => {
                playable.push((entry, level));
                continue;
            }
            Ok(_) => "it has no goal".into(),
            Err(reason) => reason.to_string(),
        };
        warnings.push(format!("{} is left out: {reason}", entry.name()));
    }
    if playable.is_empty() {
        return Err(ExportError::NothingToPlay);
    }
    let indexes: Vec<usize> = playable.iter().map(|(entry, _)| entry.index()).collect();
    warnings.extend(pack.losses(&indexes, Holder::Page));
    let mut censor = Censor { spoilers, cuts: 0 };
    let levels =
        playable.iter().map(|(entry, level)| PageLevel::new(pack, entry, level, &mut censor));
    let (levels, header) = (levels.collect(), pack.header());
    let all: Vec<&Level> = playable.iter().map(|(_, level)| level).collect();
    let (title, author) = (header.title().unwrap_or(name), header.author().unwrap_or_default());
    let notes = censor.shown(pack.header_record().description(), &all);
    let credits = censor.shown(credits(pack.notices()), &all);
    if censor.cuts > 0 {
        warnings.push(format!("texts from which a solution is left out: {}", censor.cuts));
    }
    let data = PagePack { title, author, notes, credits, levels, art: art(skin) };
    Ok(Page { html: document(title, STYLE, BODY, &json!(data), SCRIPT), warnings })
}

/// A page whose script finds `data` in the element `pack`.
pub(crate) fn document(title: &str, style: &str, body: &str, data: &Value, script: &str) -> String {
    // Without a `<`, no text can end the element that holds it.
    let data = data.to_string().replace('<', "\\u003c");
    let title = quick_xml::escape::escape(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
        <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
        <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
        <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{style}</style>\n{body}\
        <script id=\"pack\" type=\"application/json\">{data}</script>\n\
        <script>\n\"use strict\";\n{script}</script>\n</html>\n"
    )
}

/// Decides what a page shows of a text, and counts those that it cuts.
struct Censor {
    spoilers: Spoilers,
    cuts: usize,
}

impl Censor {
    fn shown(&mut self, text: String, levels: &[&Level]) -> String {
        if self.spoilers == Spoilers::With {
            return text;
        }
        let shown = unspoilt(&text, levels);
        self.cuts += usize::from(shown != text);
        shown
    }
}

fn credits<'a>(notices: impl IntoIterator<Item = &'a Notice>) -> String {
    let mut lines: Vec<String> = notices.into_iter().filter_map(Notice::for_players).collect();
    lines.dedup();
    lines.join("\n")
}

impl PageLevel {
    fn new(pack: &Pack, entry: &Entry, level: &Level, censor: &mut Censor) -> Self {
        let (record, spoilers) = (pack.record(entry.index()).unwrap_or_default(), censor.spoilers);
        let solutions = Solutions::stored(entry, level);
        let best = solutions.best();
        let steps = best.filter(|_| spoilers == Spoilers::With).and_then(|best| best.steps(entry));
        let puzzle = format!("{}\n{}", level.rules().name(), level.draft());
        Self {
            id: format!("{:016x}", xxh3_64(puzzle.as_bytes())),
            number: entry.index() + 1,
            title: censor.shown(entry.title().unwrap_or_default().into(), &[level]),
            author: entry.author().unwrap_or_default().into(),
            notes: censor.shown(record.description(), &[level]),
            credits: censor.shown(credits(&pack.notices_of(entry)), &[level]),
            has_chains: level.rules() == Rules::Warehouse,
            rows: rows(level.draft()),
            par: best.map(|best| [best.score.moves, best.score.pushes]),
            solution: steps.map(|steps| Move::spell(&level.start().replay(steps).moves)),
        }
    }
}

pub(crate) fn rows(draft: &Draft) -> Vec<String> {
    let (ground, mut rows) = (Ground::of(draft), vec![String::new(); draft.height().into()]);
    for (square, tile) in draft.squares() {
        let is_around = tile == Tile::Floor && !ground.contains(square);
        rows[usize::from(square.y)].push(if is_around { '-' } else { tile.symbol() });
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOCK: &str = "######\n#    #\n#@ $.#\n######\n\nSolution\nurdR\n";

    fn html(text: &str, spoilers: Spoilers) -> String {
        page(&Pack::parse(text), "name", spoilers, None).unwrap().html
    }

    #[test]
    fn it_is_under_100_kb_before_its_levels() {
        assert!(html(DOCK, Spoilers::Without).len() < 100_000);
    }

    #[test]
    fn a_solution_is_in_it_only_if_asked_for() {
        let has_it = |spoilers| html(DOCK, spoilers).to_lowercase().contains("urdr");
        assert_eq!([Spoilers::Without, Spoilers::With].map(has_it), [false, true]);
    }

    #[test]
    fn no_title_or_note_becomes_markup() {
        let text = "</script></title><!--<b>";
        let pack = format!("Title: {text}\n\n; {text}\n{DOCK}Comment: {text}\n");
        let count = |text: &str| html(text, Spoilers::Without).matches('<').count();
        assert_eq!(count(&pack), count(DOCK));
    }

    #[test]
    fn what_cannot_be_played_is_left_out_and_named() {
        let broken = "; Empty\n#####\n# $.#\n#####\n";
        let made = |text: &str| page(&Pack::parse(text), "", Spoilers::Without, None);
        let warnings = made(&format!("{broken}\n{DOCK}")).unwrap().warnings;
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("level 1 \"Empty\" is left out"))
        );
        assert!(matches!(made(broken), Err(ExportError::NothingToPlay)));
    }
}
