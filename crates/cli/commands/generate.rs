use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use rayon::prelude::*;
use serde::Serialize;
use sokoforge_assistant::{
    Brief, Gallery, Generated, Ground, Idea, Quality, RoomSymmetry, generate,
};
use sokoforge_engine::{Move, Rules, Tile, counted};
use sokoforge_format::{LevelRecord, Pack};
use sokoforge_solver::{Limits, Monitor};
use sokoforge_tasks::nodes;

use crate::args::{Format, choice, size};
use crate::console::{Console, progress_bar};
use crate::inputs;
use crate::interrupt::interruptible;
use crate::limits::LimitFlags;
use crate::output::Output;

/// Make new levels, with their solutions
#[derive(clap::Args)]
#[command(after_help = "\
Each level takes its whole limit.
Ctrl-C stops the search and keeps the best that were found.

Examples:
  sokoforge generate --size 9x8 --boxes 4 --count 10 --output new.sok
  sokoforge generate --boxes 2 --difficulty 20-35 --seed 7
  sokoforge generate --room pack.sok --level 3 --for pushes")]
pub(crate) struct Args {
    /// The largest board, walls included; with --wide, the default is 14x8
    #[arg(long, value_name = "WxH", default_value = "9x8", default_value_if("wide", "true", "14x8"), value_parser = size)]
    size: (u16, u16),
    /// Build inside the walls of a level of this pack
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    room: Option<PathBuf>,
    /// The level whose walls are taken [default: 1]
    #[arg(long, value_name = "N", requires = "room", conflicts_with = "size")]
    level: Option<NonZeroUsize>,
    /// The number of boxes [default: as many as the room has, or 3]
    #[arg(long, value_name = "N")]
    boxes: Option<usize>,
    /// What of the room stays, besides its walls
    #[arg(long, value_parser = ["goals"], value_name = "KIND", requires = "room")]
    keep: Option<String>,
    /// A trick that every solution needs, which each level gets as a requirement
    #[arg(long, value_parser = choice(IDEAS))]
    idea: Option<Idea>,
    /// How the walls are like themselves
    #[arg(long, value_parser = choice(SYMMETRIES), default_value = "none")]
    symmetry: Likeness,
    /// Make the boxes two squares wide
    #[arg(long)]
    wide: bool,
    /// The rules [default: warehouse where that is needed, else those of the room, or classic]
    #[arg(long, value_parser = choice(RULES))]
    rules: Option<Rules>,
    /// What to have much of
    #[arg(long = "for", value_parser = choice(QUALITIES), default_value = "difficulty")]
    merit: Quality,
    /// Spread the levels over this range of ratings
    #[arg(long, value_name = "LOW-HIGH", default_value = "0-100", value_parser = range)]
    difficulty: RangeInclusive<u8>,
    /// The number of levels
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Another seed gives other levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The pack to write, in the format of its extension, or - for XSB on standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Overwrite the output if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    limits: LimitFlags,
    /// With json, standard output has an object for each level instead of the pack
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

const USUAL_BOXES: usize = 3;
const RULES: &[(&str, Rules)] = &[("classic", Rules::Classic), ("warehouse", Rules::Warehouse)];
const QUALITIES: &[(&str, Quality)] =
    &[("difficulty", Quality::Difficulty), ("pushes", Quality::Pushes)];
const IDEAS: &[(&str, Idea)] =
    &[("leave-goal", Idea::LeaveGoal), ("return", Idea::Return), ("chain", Idea::Chain)];
const SYMMETRIES: &[(&str, Likeness)] =
    &[("none", None), ("mirror", Some(RoomSymmetry::Mirror)), ("turn", Some(RoomSymmetry::Turn))];

/// clap would take a field that is spelt `Option` for a flag that has no default.
type Likeness = Option<RoomSymmetry>;

#[derive(Serialize)]
struct Row {
    title: String,
    board: Vec<String>,
    rules: &'static str,
    solution: String,
    moves: usize,
    pushes: usize,
    optimal: Option<String>,
    difficulty: u8,
    band: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    requires: Option<String>,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let (output, brief) = (Output::new(&args.output, args.force)?, brief(args)?);
    brief.check()?;
    args.limits.start_threads()?;
    let started = Instant::now();
    let (budget, monitor) = (args.limits.budget(Limits::nodes(nodes::GENERATE)), interruptible());
    let gallery = fill_gallery(&brief, budget, &monitor)?;

    let mut levels = Vec::new();
    for (index, made) in gallery.levels().iter().enumerate() {
        let title = Generated::title(&brief, index);
        if args.format == Format::Json {
            console.json(&Row::new(title.clone(), made));
        }
        levels.push(LevelRecord::new(
            &title,
            &made.level,
            &made.solution.moves,
            made.requirement.as_ref(),
        ));
    }
    let is_printed = args.format == Format::Json && output.is_piped();
    if !levels.is_empty() && !is_printed {
        let mut pack = Pack::parse("");
        pack.apply(&pack.add_levels(0, levels.clone())?);
        let losses = output.write_text_pack(&pack, console)?;
        console.warn_of_all(losses);
    }
    console.note(format!(
        "Generated {} in {:.2} s{}.",
        counted(levels.len(), "level"),
        started.elapsed().as_secs_f64(),
        summary(gallery.levels())
    ));
    console.mark_findings(levels.len() < brief.count);
    if monitor.is_cancelled() {
        console.warn("the search was cancelled, so these are the best so far");
    } else if levels.len() < brief.count {
        console.warn(format!(
            "only {} of {} were found within the limits; raise them, or ask for another size, number \
             of boxes or difficulty",
            levels.len(),
            brief.count
        ));
    }
    Ok(())
}

fn brief(args: &Args) -> anyhow::Result<Brief> {
    let mut brief = match &args.room {
        Some(path) => {
            let (_, pack) = inputs::open(path)?;
            let entry = inputs::level(&pack, path, args.level.unwrap_or(NonZeroUsize::MIN))?;
            let drawn = if args.keep.is_some() {
                entry.draft().count(Tile::is_goal)
            } else {
                entry.draft().box_count()
            };
            let boxes = Some(drawn).filter(|&count| count > 0);
            let room = Ground::Room(entry.draft().clone());
            let mut brief = Brief::new(room, boxes.unwrap_or(USUAL_BOXES));
            if args.rules.is_none() {
                brief.rules =
                    entry.rules().ok().context("the room's rules are not known; pass --rules")?;
            }
            brief
        }
        None => Brief::new(Ground::Size { width: args.size.0, height: args.size.1 }, USUAL_BOXES),
    };
    brief.boxes = args.boxes.unwrap_or(brief.boxes);
    (brief.keeps_goals, brief.is_wide) = (args.keep.is_some(), args.wide);
    (brief.idea, brief.symmetry, brief.quality) = (args.idea, args.symmetry, args.merit);
    let needs_chains = brief.is_wide || brief.idea == Some(Idea::Chain);
    brief.rules = args.rules.unwrap_or(if needs_chains { Rules::Warehouse } else { brief.rules });
    (brief.difficulty, brief.count, brief.seed) = (args.difficulty.clone(), args.count, args.seed);
    Ok(brief)
}

/// One run for each level. They are pooled in order, so the number of threads makes no difference.
fn fill_gallery(brief: &Brief, budget: Limits, monitor: &Monitor) -> anyhow::Result<Gallery> {
    let bar = progress_bar(brief.count);
    let one_run = |run: usize| {
        let mut own = Gallery::new(brief);
        let stop = generate(brief, run, &budget.options(monitor), &mut |made| _ = own.offer(made));
        bar.inc(1);
        stop.map(|_| own)
    };
    let runs = (0..brief.count).into_par_iter().with_max_len(1).map(one_run);
    let runs = runs.collect::<Result<Vec<_>, _>>()?;
    bar.finish_and_clear();
    let mut gallery = Gallery::new(brief);
    for made in runs.iter().flat_map(Gallery::levels) {
        gallery.offer(made.clone());
    }
    Ok(gallery)
}

fn summary(levels: &[Generated]) -> String {
    let span = |measure: fn(&Generated) -> usize| {
        let (low, high) = (levels.iter().map(measure).min()?, levels.iter().map(measure).max()?);
        Some(if low == high { low.to_string() } else { format!("{low} to {high}") })
    };
    match (span(|made| made.rating.difficulty.into()), span(|made| made.solution.score().pushes)) {
        (Some(difficulty), Some(pushes)) => format!(": difficulty {difficulty}, pushes {pushes}"),
        _ => String::new(),
    }
}

impl Row {
    fn new(
        title: String,
        Generated { level, solution, rating, requirement, .. }: &Generated,
    ) -> Self {
        Self {
            title,
            board: level.draft().lines(),
            rules: level.rules().name(),
            solution: Move::spell(&solution.moves),
            moves: solution.score().moves,
            pushes: solution.score().pushes,
            optimal: solution.optimal.map(|metric| metric.to_string()),
            difficulty: rating.difficulty,
            band: rating.band.to_string(),
            requires: requirement.as_ref().map(ToString::to_string),
        }
    }
}

fn range(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let ends = text.split_once('-');
    let parsed =
        ends.and_then(|(low, high)| Some(low.trim().parse().ok()?..=high.trim().parse().ok()?));
    parsed.ok_or("expected a range within 0 to 100, such as 30-50")
}
