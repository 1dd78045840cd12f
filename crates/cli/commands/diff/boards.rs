//! Two boards side by side, and a third that shows where they differ.

use sokoforge_engine::{Comparison, Draft, Square, Symmetry};

const GAP: usize = 4;
/// Wider boards go under each other, as a terminal would wrap them.
const MAX_WIDTH: usize = 60;
const MARK: &str = "x";

/// The lines of the picture, and what differs in words.
pub(super) fn compared(old: &Draft, new: &Draft) -> (Vec<String>, String) {
    let (upright, turned) = (Comparison::of(old, new), Comparison::turned(old, new));
    // A nearly symmetric board may happen to fit a little better when it is turned.
    let comparison = if 2 * turned.count < upright.count { turned } else { upright };
    let mut marked = Vec::new();
    for (row, y) in new.rows().zip(0..) {
        let mut line = String::new();
        for (&tile, x) in row.iter().zip(0..) {
            let differs = comparison.new.binary_search(&Square::new(x, y)).is_ok();
            line += if differs {
                MARK
            } else if tile == sokoforge_engine::Tile::Wall {
                "#"
            } else {
                " "
            };
        }
        marked.push(line);
    }
    let mut columns = vec![("before", old.lines()), ("after", new.lines())];
    if !comparison.new.is_empty() {
        columns.push(("changed", marked));
    }
    (beside(&columns), in_words(&comparison))
}

fn in_words(comparison: &Comparison) -> String {
    let mut parts = Vec::new();
    match comparison.symmetry {
        Symmetry::Identity => {}
        Symmetry::Rotate90 | Symmetry::Rotate180 | Symmetry::Rotate270 => {
            parts.push("turned".into())
        }
        _ => parts.push("mirrored".into()),
    }
    if !comparison.new.is_empty() {
        parts.push(format!("changed at {}", Square::list(&comparison.new)));
    }
    if comparison.count > comparison.new.len() {
        parts.push("trimmed".into());
    }
    parts.join(", ")
}

fn beside(columns: &[(&str, Vec<String>)]) -> Vec<String> {
    let width = |(name, rows): &(&str, Vec<String>)| {
        rows.iter().map(String::len).fold(name.len(), usize::max)
    };
    let stacked = columns.iter().any(|column| width(column) > MAX_WIDTH);
    let mut lines: Vec<String> = Vec::new();
    let mut indent = 0;
    for column @ (name, rows) in columns {
        let top = if stacked { lines.len() } else { 0 };
        lines.resize(lines.len().max(top + rows.len() + 1), String::new());
        for (line, row) in lines[top..]
            .iter_mut()
            .zip(std::iter::once(*name).chain(rows.iter().map(String::as_str)))
        {
            *line = format!("{line:indent$}{row}").trim_end().into();
        }
        if !stacked {
            indent += width(column) + GAP;
        }
    }
    lines
}
