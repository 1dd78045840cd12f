//! Writing new text. Lines end in LF here; edits give them the pack's own line ends.

use sokoforge_engine::Draft;

use crate::record::{LevelRecord, ListRecord};
use crate::sok::items::{self, Kind};
use crate::sok::{jsoko, rows};
use crate::{Pack, Span, Syntax, run_length};

/// Above a board, this says that no line before it is its title. Other programs would take a
/// single line for one.
pub(crate) const NO_TITLE: &str = ";;\n;;\n";
const MOVES_PER_LINE: usize = 70;

/// A whole level. `board` is its finished lines, and `inherited` what the pack's header gives it.
pub(crate) fn level(record: &LevelRecord, board: &str, inherited: &LevelRecord) -> String {
    let label = record.label.as_deref().map(jsoko::guarded);
    let mut text = label.map_or(String::new(), |label| format!("; {label}\n"));
    text += board;
    let rules = record.rules.as_deref().or(inherited.rules.as_ref().map(|_| "classic"));
    let keys = [
        ("Title", record.title.as_deref()),
        ("Author", record.author.as_deref().filter(|_| record.author != inherited.author)),
        ("Rules", rules.filter(|_| record.rules != inherited.rules)),
    ];
    for (name, value) in keys {
        text.extend(value.map(|value| key(name, value)));
    }
    text += &notes(&record.notes);
    // A comment right under the board would become its title.
    if record.title.is_none()
        && text.ends_with(board)
        && record.remarks.first().is_some_and(|first| !first.starts_with(char::is_alphabetic))
    {
        text.push('\n');
    }
    text.extend(record.remarks.iter().map(|remark| format!("{remark}\n")));
    text.extend(record.move_lists.iter().map(|list| format!("\n{}", move_list(list))));
    text
}

pub(crate) fn key(name: &str, value: &str) -> String {
    format!("{name}: {}\n", jsoko::guarded(value))
}

/// A closed block. A backslash guards each line that this or another program could take for more
/// than text.
pub(crate) fn notes(notes: &str) -> String {
    if notes.is_empty() {
        return String::new();
    }
    let notes = jsoko::guarded(notes);
    let guarded = notes
        .split('\n')
        .map(|line| format!("{}{line}\n", if is_plain_text(line) { "" } else { "\\" }));
    format!("Comment:\n{}Comment-End:\n", guarded.collect::<String>())
}

pub(crate) fn is_plain_text(line: &str) -> bool {
    let kind = items::items(line, Span::new(0, line.len())).next().map(|item| item.kind);
    !line.trim_start().starts_with(['\\', '>', '\u{feff}'])
        && rows::classify(line).0 == rows::Kind::Other
        && !rows::is_lettered(line)
        && items::block_role(line).is_none()
        && !matches!(kind, Some(Kind::Directive(_) | Kind::Moves { .. }))
}

pub(crate) fn move_list(list: &ListRecord) -> String {
    let mut text = String::new();
    if !list.name.is_empty() {
        text += &format!("{}\n", list.name);
    }
    text += &format!("{}\n", moves(&list.moves));
    if !list.remarks.is_empty() {
        text += &format!("\n{}\n", list.remarks.join("\n"));
    }
    text
}

/// Wraps a list, always after a letter, so that no line of it could be taken for something else.
pub(crate) fn moves(moves: &str) -> String {
    let last_letter = moves.rfind(|c: char| c.is_ascii_alphabetic()).unwrap_or(0);
    let mut wrapped = String::with_capacity(moves.len() + moves.len() / MOVES_PER_LINE);
    let mut column = 0;
    for (at, symbol) in moves.char_indices() {
        wrapped.push(symbol);
        column += 1;
        if column >= MOVES_PER_LINE && symbol.is_ascii_alphabetic() && at < last_letter {
            wrapped.push('\n');
            column = 0;
        }
    }
    wrapped
}

/// One row of a run-length board. Without a wall it stays plain, since it would not be read as a row.
pub(crate) fn encoded_row(row: &str) -> String {
    let row = row.replace([' ', '\u{a0}'], "-");
    if row.contains('#') { run_length::encode(&row) } else { row }
}

/// The comment that fixes a board's extent.
pub(crate) fn extent(draft: &Draft) -> String {
    format!("; sokoforge: board {}x{}\n", draft.width(), draft.height())
}

/// Whether these lines, on their own, are read as exactly one board.
pub(crate) fn stands_alone(rows: &str) -> bool {
    let pack = Pack::parse_as(rows.into(), Syntax::Sok);
    matches!(pack.outline.slots[..], [slot] if slot.board == Span::new(0, rows.len()))
}
