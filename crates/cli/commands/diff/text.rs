//! The changes in words, for a terminal or a pull request.

use std::collections::HashMap;

use sokoforge_collection::{Aspect, Content};
use sokoforge_engine::counted;

use super::json::names;
use super::review::{Reviewed, State, plays_otherwise};
use super::{Diff, boards};
use crate::console::Console;
use crate::escape::{markdown as escaped, printable};

/// GitHub refuses a comment of more than 65,536 characters.
const MAX_MARKDOWN_BYTES: usize = 60_000;

/// One change, in parts that each format sets in its own way.
struct Section {
    heading: String,
    warnings: Vec<String>,
    details: Vec<String>,
    picture: Vec<String>,
}

pub(super) fn human(diff: &Diff<'_>, console: &mut Console) {
    for Section { heading, warnings, details, picture } in sections(diff) {
        console.line(printable(&heading));
        let warnings = warnings.iter().map(|warning| format!("warning: {warning}"));
        for line in picture.into_iter().chain(details).chain(warnings) {
            console.line(format!("  {}", printable(&line)).trim_end());
        }
        console.line("");
    }
    console.line(summary(diff));
}

pub(super) fn markdown(diff: &Diff<'_>, console: &mut Console) {
    let mut sections: Vec<Section> = sections(diff).collect();
    // What needs a look must not be what is cut.
    sections.sort_by_key(|section| section.warnings.is_empty());
    let mut text = format!("**{}**\n", summary(diff));
    for (shown, section) in sections.iter().enumerate() {
        let mut part = format!("\n#### {}\n\n", escaped(&section.heading));
        part.extend(section.warnings.iter().map(|it| format!("- **Warning:** {}\n", escaped(it))));
        part.extend(section.details.iter().map(|detail| format!("- {}\n", escaped(detail))));
        let picture = format!("\n```text\n{}\n```\n", section.picture.join("\n"));
        if !section.picture.is_empty() && text.len() + picture.len() < MAX_MARKDOWN_BYTES {
            part += &picture;
        }
        if text.len() + part.len() > MAX_MARKDOWN_BYTES {
            text += &format!("\nAnd {}.\n", counted(sections.len() - shown, "more change"));
            break;
        }
        text += part.trim_end();
        text.push('\n');
    }
    console.write(text);
}

fn summary(diff: &Diff<'_>) -> String {
    if diff.is_empty() {
        return "No level changed.".into();
    }
    let mut parts = Vec::new();
    for kind in ["added", "removed", "changed", "moved"] {
        let count = diff.levels.iter().filter(|level| level.kind() == kind).count();
        if count > 0 {
            parts.push(format!("{} {kind}", counted(count, "level")));
        }
    }
    if !diff.header.is_empty() {
        parts.push("1 header changed".into());
    }
    let warnings = match diff.levels.iter().map(|level| level.warnings().len()).sum() {
        0 => String::new(),
        count => format!("; {}", counted(count, "warning")),
    };
    format!("{}{warnings}.", parts.join(", "))
}

fn sections<'a>(diff: &'a Diff<'_>) -> impl Iterator<Item = Section> + 'a {
    let (old, new) = (Content::of_header(diff.old), Content::of_header(diff.new));
    let header = Section {
        heading: format!("Changed the pack's header: {}", names(&diff.header).join(", ")),
        warnings: Vec::new(),
        details: diff.header.iter().flat_map(|&aspect| detail(aspect, &old, &new)).collect(),
        picture: Vec::new(),
    };
    let header = Some(header).filter(|_| !diff.header.is_empty());
    header.into_iter().chain(diff.levels.iter().filter_map(|level| section(diff, level)))
}

fn section(diff: &Diff<'_>, level: &Reviewed) -> Option<Section> {
    let warnings = level.warnings().into_iter().map(|(_, sentence)| sentence).collect();
    let (mut details, mut picture) = (Vec::new(), Vec::new());
    let heading = match (&level.old, &level.new) {
        (None, None) => return None,
        (None, Some(added)) => {
            picture = added.entry.draft().lines();
            details.push(outcome(added));
            format!("Added {}", added.entry.name())
        }
        (Some(removed), None) => {
            picture = removed.entry.draft().lines();
            format!("Removed {}", removed.entry.name())
        }
        (Some(old), Some(new)) => {
            let before = Content::of(diff.old, old.entry.index());
            let after = Content::of(diff.new, new.entry.index());
            for &aspect in &level.change.what {
                if aspect == Aspect::Board && old.entry.draft() != new.entry.draft() {
                    let words;
                    (picture, words) = boards::compared(old.entry.draft(), new.entry.draft());
                    details.push(format!("board: {words}"));
                }
                details.extend(detail(aspect, &before, &after));
            }
            if plays_otherwise(&level.change) {
                details.extend([
                    format!("before: {}", outcome(old)),
                    format!("after: {}", outcome(new)),
                ]);
            }
            let (name, was) = (new.entry.name(), old.entry.index() + 1);
            let what = names(&level.change.what).join(", ");
            match level.change.is_moved {
                true if what.is_empty() => format!("Moved {name}, from place {was}"),
                true => format!("Changed {name}, and moved it from place {was}: {what}"),
                false => format!("Changed {name}: {what}"),
            }
        }
    };
    Some(Section { heading, warnings, details, picture })
}

fn detail(aspect: Aspect, old: &Content, new: &Content) -> Vec<String> {
    let moves = |content: &Content| -> Vec<String> {
        content.lists.iter().filter_map(|lines| lines.first().cloned()).collect()
    };
    let notes_of_moves = |content: &Content| -> Vec<String> {
        content.lists.iter().flat_map(|lines| lines.iter().skip(1).cloned()).collect()
    };
    let lines = match aspect {
        Aspect::Board => return gone_and_come("typo", &old.typos, &new.typos),
        Aspect::Rules => vec![became("rules", Some(&old.rules), Some(&new.rules))],
        Aspect::Title => vec![became("title", old.title.as_deref(), new.title.as_deref())],
        Aspect::Author => vec![became("author", old.author.as_deref(), new.author.as_deref())],
        Aspect::Notes => gone_and_come("note", &old.notes, &new.notes),
        Aspect::Solutions => {
            let lists = gone_and_come("moves", &moves(old), &moves(new)).into_iter().map(shortened);
            let notes = gone_and_come("note of moves", &notes_of_moves(old), &notes_of_moves(new));
            lists.chain(notes).collect()
        }
    };
    if lines.is_empty() {
        vec![format!("{}: the same lines, in other places", aspect.name())]
    } else {
        lines
    }
}

fn became(name: &str, old: Option<&str>, new: Option<&str>) -> String {
    let quoted = |value: Option<&str>| value.map_or("none".into(), |value| format!("\"{value}\""));
    format!("{name}: {} became {}", quoted(old), quoted(new))
}

fn gone_and_come(name: &str, old: &[String], new: &[String]) -> Vec<String> {
    let only_in = |lines: &[String], others: &[String], verb: &str| -> Vec<String> {
        let mut unmatched: HashMap<&str, usize> = HashMap::new();
        others.iter().for_each(|line| *unmatched.entry(line).or_default() += 1);
        let mut has_match = |line: &str| {
            unmatched.get_mut(line).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
        };
        lines
            .iter()
            .filter(|line| !has_match(line))
            .map(|it| format!("{name} {verb}: {it}"))
            .collect()
    };
    [only_in(old, new, "removed"), only_in(new, old, "added")].concat()
}

/// A line that ends in moves, without most of them.
fn shortened(line: String) -> String {
    const SHOWN: usize = 40;
    let start = line.rfind(' ').map_or(0, |space| space + 1);
    match line[start..].char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &line[..start + end]),
        None => line,
    }
}

fn outcome(state: &State) -> String {
    match (state.score(), state.verdict()) {
        (Some(score), _) if state.is_least() => {
            format!("solved in {}, the fewest pushes", score.in_words())
        }
        (Some(score), _) => format!("solved in {}", score.in_words()),
        (None, (verdict, Some(reason))) => format!("{verdict}: {reason}"),
        (None, (verdict, None)) => verdict.into(),
    }
}
