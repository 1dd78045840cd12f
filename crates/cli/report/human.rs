use std::cell::OnceCell;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use sokoforge_format::{Entry, Span, SquareSpans};
use sokoforge_lint::Severity;

use super::{Finding, Report, Tally};
use crate::console::Console;
use crate::cursor::Line;
use crate::escape::{defuse, is_unprintable, printable};
use crate::inputs::Loaded;

/// A larger board is shown only around the finding.
const MAX_ROWS: usize = 30;
const MAX_LINE_BYTES: usize = 2000;
/// What is shown of a longer line before a finding.
const LEAD_BYTES: usize = 40;
const MAX_UNDERLINED: usize = 12;

/// A level's board. It is read once, however many findings show it.
struct Shown<'a> {
    file: &'a Loaded,
    entry: Entry,
    squares: OnceCell<SquareSpans>,
}

impl Shown<'_> {
    fn holds(&self, finding: &Finding<'_>) -> bool {
        std::ptr::eq(self.file, finding.file)
            && finding.diagnostic.level == Some(self.entry.index())
    }
}

pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    let mut level: Option<Shown<'_>> = None;
    let tally = report.show_each(console, |finding, console| {
        let (file, index) = (finding.file, finding.diagnostic.level);
        if !level.as_ref().is_some_and(|level| level.holds(finding)) {
            let entry = index.and_then(|index| file.pack.entry(index));
            level = entry.map(|entry| Shown { file, entry, squares: OnceCell::new() });
        }
        console.line(render(finding, level.as_ref(), console.has_colour()));
    });
    for failure in report.unseen_failures(console) {
        console.line(printable(&format!("error[{}]: {failure}", failure.kind.name())) + "\n");
    }
    tally
}

/// The finding's own lines, or the rows of its board around it.
fn excerpt<'a>(finding: &Finding<'a>, board: Option<Span>) -> Vec<Line<'a>> {
    let mut lines = vec![finding.line];
    let Span { start, end } = board.unwrap_or(finding.diagnostic.span);
    while lines.len() <= MAX_ROWS / 2
        && lines[0].span.start > start
        && let Some(above) = lines[0].above()
    {
        lines.insert(0, above);
    }
    while lines.len() <= MAX_ROWS
        && let Some(last) = lines.last().filter(|last| last.span.end < end)
        && let Some(below) = last.below().filter(|below| below.span.start < end)
    {
        lines.push(below);
    }
    lines
}

fn render(finding: &Finding<'_>, level: Option<&Shown<'_>>, has_colour: bool) -> String {
    let Finding { file, diagnostic, start, .. } = finding;
    let text = file.pack.text();
    let board = level.filter(|level| level.entry.board().span().contains(diagnostic.span.start));
    let lines = excerpt(finding, board.map(|level| level.entry.board().span()));
    let mut spans = vec![diagnostic.span];
    if let Some(level) = board
        && diagnostic.squares.len() > 1
    {
        let squares = level.squares.get_or_init(|| level.entry.board().square_spans(text));
        for &square in diagnostic.squares.iter().take(MAX_UNDERLINED) {
            let span = squares.get(square);
            if !diagnostic.span.contains(span.start) && span != diagnostic.span {
                spans.push(span);
            }
        }
    }

    // The renderer knows LF only, and leaves some controls as they are.
    let (mut source, mut marks, mut is_cut) = (String::new(), Vec::new(), false);
    for mut line in lines.iter().map(|line| line.span) {
        if (line.start + MAX_LINE_BYTES..=line.end).contains(&diagnostic.span.start) {
            line.start = text.floor_char_boundary(diagnostic.span.start - LEAD_BYTES);
            is_cut = true;
            source += "...";
        }
        let shown = |end: usize| {
            let end = text.floor_char_boundary(end.min(line.end).min(line.start + MAX_LINE_BYTES));
            defuse(&text[line.start..end].replace(is_hidden, "\u{fffd}"), "##(")
        };
        for &span in &spans {
            if (line.start..=line.end).contains(&span.start) {
                let start = source.len() + shown(span.start).len();
                let end = source.len() + shown(span.end).len();
                marks.push((span == diagnostic.span, start..end));
            }
        }
        source += &shown(line.end);
        source.push('\n');
    }
    let square = board.and(diagnostic.squares.first()).map(ToString::to_string);
    let annotations = marks.into_iter().map(|(is_main, range)| {
        if is_main {
            AnnotationKind::Primary.span(range).label(square.clone())
        } else {
            AnnotationKind::Context.span(range)
        }
    });
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let snippet = Snippet::source(&source)
        .line_start(lines[0].number)
        .path((!is_cut).then(|| printable(&file.name)))
        .fold(false)
        .annotations(annotations);
    let help = format!(
        "{}{}",
        printable(&diagnostic.help),
        if diagnostic.fix.is_some() { "; --fix does this" } else { "" }
    );
    let group = level
        .primary_title(printable(&diagnostic.message))
        .id(diagnostic.rule.name())
        // The renderer would count the column from where the line was cut.
        .elements(is_cut.then(|| {
            Origin::path(printable(&file.name)).line(start.line).char_column(start.column)
        }))
        .element(snippet)
        .element(Level::HELP.message(help));
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}

fn is_hidden(symbol: char) -> bool {
    is_unprintable(symbol) && symbol != '\t'
}
