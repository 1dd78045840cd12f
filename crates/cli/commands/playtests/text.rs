//! The report for people.

use sokoforge_engine::counted;
use sokoforge_export::Findings;
use sokoforge_playtests::Sitting;

use crate::console::Console;
use crate::escape::printable;

/// People are told of so many for each board. JSON has all.
const SHOWN_LOSSES: usize = 5;
/// With more, the table has no column for each.
const TESTERS_IN_TABLE: usize = 8;

pub(super) fn print(testers: &[String], levels: &[Findings<'_>], console: &mut Console) {
    table(testers, levels).iter().for_each(|line| console.line(line));
    for lines in levels.iter().map(details).filter(|lines| lines.len() > 1) {
        console.line("");
        lines.iter().for_each(|line| console.line(printable(line)));
    }
}

fn table(testers: &[String], levels: &[Findings<'_>]) -> Vec<String> {
    let shown = if testers.len() > TESTERS_IN_TABLE { &[] } else { testers };
    let heads = ["Level", "Rated", "Met"].map(String::from);
    let mut rows = vec![[&heads, shown].concat()];
    for Findings { entry, report, difficulty, .. } in levels {
        let rated = difficulty.map_or("-".into(), |it| it.to_string());
        let own = [entry.caption(), rated, report.summary()];
        rows.push(own.into_iter().chain(report.cells(shown.len())).collect());
    }
    rows.iter_mut().flatten().for_each(|cell| *cell = printable(cell));
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..heads.len() + shown.len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let pad = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width + 2 - cell.chars().count()))
        };
        row.iter().zip(&widths).map(pad).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

fn details(Findings { entry, report, losses, .. }: &Findings<'_>) -> Vec<String> {
    let mut lines = report.surprises();
    for (board, losses) in report.boards.iter().zip(losses) {
        if board.is_changed {
            lines.push(format!("On a board that has since changed, {}:", board.met().in_words()));
            lines.extend(board.level.draft().lines().iter().map(|row| format!("  {row}")));
        }
        let (pushes, testers) = (&losses.pushes, board.met().testers);
        lines.extend(pushes.iter().take(SHOWN_LOSSES).map(|push| push.in_words(testers)));
        if let more @ 1.. = pushes.len().saturating_sub(SHOWN_LOSSES) {
            lines.push(format!("And {}", counted(more, "more losing push")));
        }
        lines.extend(losses.caveat());
        let comment =
            |it: &Sitting| Some(format!("{}: {}", it.name, it.played().comment.as_ref()?));
        lines.extend(board.sittings.iter().filter_map(comment));
    }
    std::iter::once(entry.caption()).chain(lines.iter().map(|line| format!("  {line}"))).collect()
}
