use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use indicatif::ProgressBar;
use serde::Serialize;
use sokoforge_assistant::{Aim, CannotSuggest, Locks, Suggestion, Suggestions, Wish, suggest};
use sokoforge_engine::{Draft, Move, Outcome, Square, counted};
use sokoforge_format::{Entry, Holder, ListChange, Pack, Pick, Refusal, quoted};
use sokoforge_ideas::Intent;
use sokoforge_solutions::{Solutions, intent};
use sokoforge_solver::{Limits, Metric, Solution, Verdict};

use crate::args::{Format, choice};
use crate::batch::Measure;
use crate::console::Console;
use crate::inputs;
use crate::interrupt::interruptible;
use crate::limits::LimitFlags;
use crate::output::Output;

/// Find edits that repair a level, close a bypass, or make it harder, easier or smaller
#[derive(clap::Args)]
#[command(after_help = "\
One edit adds, removes or moves a wall, lays or takes floor at the outer wall, or moves a box, a goal or
the player. No suggestion breaks a requirement that holds. The pack is not changed.
Ctrl-C stops the search and shows the best that was found. The exit status is 1 if there is none.

Examples:
  sokoforge suggest draft.xsb
  sokoforge suggest --level 3 --aim harder --edits 3 --keep walls --output harder.sok pack.sok")]
pub(crate) struct Args {
    /// The pack, or - for standard input
    file: PathBuf,
    /// The level to edit
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
    /// What the level is to become [default: solvable if it is not, else idea if that is bypassed, else harder]
    #[arg(long, value_parser = choice(AIMS))]
    aim: Option<Aim>,
    /// The most edits in one suggestion
    #[arg(long, value_name = "N", default_value = "1")]
    edits: NonZeroUsize,
    /// What must stay as it is
    #[arg(long, value_enum, value_name = "KINDS", value_delimiter = ',')]
    keep: Vec<Kept>,
    /// Squares that must stay as they are, such as C3,D4
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    lock: Vec<String>,
    /// The most suggestions, up to 100; with --all, how many edits are rated
    #[arg(long, value_name = "N", default_value = "10")]
    count: NonZeroUsize,
    /// List every edit of one wall or piece with its outcome instead, however many there are
    #[arg(long)]
    all: bool,
    /// Also write the edited levels with their solutions to this pack, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

const AIMS: &[(&str, Aim)] = &[
    ("solvable", Aim::Solvable),
    ("idea", Aim::Idea),
    ("harder", Aim::Harder),
    ("easier", Aim::Easier),
    ("smaller", Aim::Smaller),
];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kept {
    Walls,
    Goals,
    Boxes,
    Player,
    Solution,
}

#[derive(Serialize)]
struct Row<'a> {
    board: Vec<String>,
    changes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grown: Option<[i32; 2]>,
    description: &'a str,
    verdict: &'static str,
    solution: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    optimal: Option<Measure>,
    difficulty: Option<u8>,
    reason: Option<String>,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    ensure!(!args.all || args.edits.get() == 1, "--all lists single edits, so --edits must be 1");
    let output = args.output.as_deref().map(|path| Output::new(path, args.force)).transpose()?;
    let (_, pack) = inputs::open(&args.file)?;
    let entry = inputs::level(&pack, &args.file, args.level)?;
    let name = format!("{}: {}", args.file.display(), entry.name());
    let level = entry.certain_level().with_context(|| format!("{name} cannot be played"))?;
    let wish = args.wish(level.draft(), intent(&pack, &entry)).with_context(|| name.clone())?;

    let (started, spinner) = (Instant::now(), ProgressBar::new_spinner());
    args.limits.start_threads()?;
    let options = args.limits.budget(Limits::default()).options(&interruptible());
    if !spinner.is_hidden() {
        spinner.set_message("trying edits");
        spinner.enable_steady_tick(Duration::from_millis(250));
    }
    let mut found = |so_far: &Suggestions| {
        if let Some(best) = so_far.list.first() {
            spinner.set_message(format!("{} so far. {}", so_far.list.len(), best.description));
        }
    };
    let result = suggest(&level, &Solutions::leads(&entry), &wish, &options, &mut found);
    spinner.finish_and_clear();
    let suggestions = match result {
        Ok(suggestions) => suggestions,
        Err(undecided @ CannotSuggest::Undecided(_)) => {
            console.note(format!("{name}: {undecided}"));
            console.mark_findings(true);
            return Ok(());
        }
        Err(refusal) => bail!("{name}: {refusal}"),
    };

    // A pack that cannot be written must not cost the list.
    let mut written = Ok(());
    if let Some(output) = output.filter(|_| !suggestions.list.is_empty()) {
        written = write(&pack, &entry, &suggestions.list, &output, console);
        if output.is_piped() {
            console.report_to_stderr();
        }
    }
    for (number, suggestion) in (1..).zip(&suggestions.list) {
        match args.format {
            Format::Json => console.json(&Row::of(suggestion)),
            Format::Human if args.all => console.line(&suggestion.description),
            Format::Human => print(number, suggestion, console),
        }
    }
    console.note(format!("{name}: {}", summary(&suggestions, &wish, started)));
    console.mark_findings(suggestions.list.is_empty());
    written
}

impl Args {
    fn wish(&self, draft: &Draft, intent: Intent) -> anyhow::Result<Wish> {
        let keeps = |kind| self.keep.contains(&kind);
        let locks = Locks {
            walls: keeps(Kept::Walls),
            goals: keeps(Kept::Goals),
            boxes: keeps(Kept::Boxes),
            player: keeps(Kept::Player),
            solution: keeps(Kept::Solution),
            squares: self
                .lock
                .iter()
                .map(|name| square_named(name, draft))
                .collect::<Result<_, _>>()?,
        };
        let (edits, count) = (self.edits.get(), self.count.get());
        Ok(Wish { aim: self.aim, edits, count, locks, intent, lists_all: self.all })
    }
}

fn square_named(name: &str, draft: &Draft) -> anyhow::Result<Square> {
    match Square::named(name.trim()).filter(|&square| draft.contains(square)) {
        Some(square) => Ok(square),
        None => {
            let last = Square::new(draft.width() - 1, draft.height() - 1);
            bail!("there is no square {name}; the board goes from A1 to {last}")
        }
    }
}

fn solution_of(suggestion: &Suggestion) -> Option<&Solution> {
    match &suggestion.verdict {
        Verdict::Solved(solution) => Some(solution),
        _ => None,
    }
}

/// The edited levels under their pack's header, each with all that its original says.
fn write(
    pack: &Pack,
    entry: &Entry,
    list: &[Suggestion],
    output: &Output<'_>,
    console: &mut Console,
) -> anyhow::Result<()> {
    let (original, mut stale) = (pack.part(&[entry.index()])?, BTreeSet::new());
    let edited = list.iter().map(|it| edited(original.clone(), it, &mut stale));
    let edited = edited.collect::<Result<Vec<_>, _>>()?;
    let mut picks: Vec<_> = edited.iter().map(|pack| Pick::new(pack, 0)).collect();
    picks.iter_mut().zip(list).for_each(|(pick, it)| pick.retitle(&it.description));
    let losses = output.write_text_pack(&original.with_levels(&picks)?, console)?;
    let left_out = "is left out of the levels that it does not solve";
    console.warn_of_all(stale.iter().map(|name| format!("{} {left_out}", quoted(name))));
    console.warn_of_all(pack.losses(&[entry.index()], Holder::Text).into_iter().chain(losses));
    Ok(())
}

/// A pack of one level after an edit. The labels that people gave to moves that go are added to `stale`.
fn edited(
    mut pack: Pack,
    suggestion: &Suggestion,
    stale: &mut BTreeSet<String>,
) -> Result<Pack, Refusal> {
    let entry = |pack: &Pack| pack.entry(0).ok_or(Refusal::Missing("level"));
    pack.apply(&pack.paint(&entry(&pack)?, &suggestion.strokes)?.0);
    let painted = entry(&pack)?;
    let lists = painted.move_lists();
    let replays: Vec<_> = (lists.iter().map(|list| list.replay(&suggestion.level)))
        .map(|replay| replay.filter(|it| it.outcome == Outcome::Solved))
        .collect();
    let mut changes = Vec::new();
    for (index, (list, replay)) in lists.iter().zip(&replays).enumerate() {
        match replay {
            Some(replay) if replay.moves == list.moves() => {}
            Some(replay) => changes.push(ListChange::Replace(index, &replay.moves)),
            None => {
                changes.push(ListChange::Remove(index));
                stale.extend(list.is_named().then(|| list.name().into()));
            }
        }
    }
    pack.apply(&pack.change_lists(&painted, &changes)?);
    if let Some(solution) = solution_of(suggestion) {
        pack.apply(&pack.add_solution(&entry(&pack)?, &solution.moves)?);
    }
    Ok(pack)
}

impl<'a> Row<'a> {
    fn of(suggestion: &'a Suggestion) -> Self {
        let solution = solution_of(suggestion);
        let (verdict, reason) = match &suggestion.verdict {
            Verdict::Solved(_) => ("solved", None),
            Verdict::Unsolvable(proof) => ("unsolvable", Some(proof.to_string())),
            Verdict::Unknown(stop) => ("unknown", Some(stop.to_string())),
        };
        let is_optimal = solution.is_some_and(|it| it.optimal == Some(Metric::Pushes));
        Self {
            board: suggestion.level.draft().lines(),
            changes: suggestion.changes().map(|square| square.to_string()).collect(),
            grown: Some([-suggestion.corner.x, -suggestion.corner.y]).filter(|it| *it != [0, 0]),
            description: &suggestion.description,
            verdict,
            solution: solution.map(|it| Move::spell(&it.moves)),
            moves: solution.map(|it| it.score().moves),
            pushes: solution.map(|it| it.score().pushes),
            optimal: is_optimal.then_some(Measure::Pushes),
            difficulty: suggestion.difficulty,
            reason,
        }
    }
}

fn print(number: usize, suggestion: &Suggestion, console: &mut Console) {
    let Suggestion { description, difficulty, level, .. } = suggestion;
    match difficulty {
        Some(difficulty) => {
            console.line(format!("{number}. {description}; difficulty {difficulty}"))
        }
        None => console.line(format!("{number}. {description}")),
    }
    for row in level.draft().trimmed().lines() {
        console.line(format!("    {row}"));
    }
    console.line("");
}

fn summary(suggestions: &Suggestions, wish: &Wish, started: Instant) -> String {
    let Suggestions { aim, list, stop, .. } = suggestions;
    let time = format!("in {:.2} s", started.elapsed().as_secs_f64());
    let mut summary = if wish.lists_all {
        let solved = list.iter().filter_map(solution_of).count();
        let unknown = list.iter().filter(|it| matches!(it.verdict, Verdict::Unknown(_))).count();
        let (edits, unsolvable) = (counted(list.len(), "edit"), list.len() - solved - unknown);
        format!("{edits} {time}: {solved} solved, {unsolvable} unsolvable, {unknown} unknown")
    } else if list.is_empty() && *aim == Aim::Smaller {
        format!("no floor was found {time} that it can do without")
    } else if list.is_empty() {
        format!("no way was found {time} to {aim} with {}", counted(wish.edits, "edit"))
    } else {
        format!("{} to {aim}, {time}", counted(list.len(), "way"))
    };
    match stop {
        Some(stop) => summary += &format!("; {stop} before all was tried"),
        None if list.is_empty() && !wish.lists_all && wish.edits == 1 && *aim != Aim::Smaller => {
            summary += "; a higher --edits may find one"
        }
        None => {}
    }
    summary + "."
}
