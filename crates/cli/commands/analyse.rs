use std::fmt::Write;
use std::time::Instant;

use serde::Serialize;
use sokoforge_engine::{Claim, Level, Move, Square, Tile, counted};
use sokoforge_format::{Entry, Pack, quoted};
use sokoforge_ideas::{Analysis, Brief, Role, Ruling, analyse};
use sokoforge_solutions::Solutions;
use sokoforge_solver::Monitor;

use crate::batch::{Batch, Outcome, Row};
use crate::console::Console;

/// People are told of so many. JSON has all.
const SHOWN_TRAPS: usize = 5;

/// Tell what a level is about: what every solution must do, and its traps
#[derive(clap::Args)]
#[command(after_help = "\
The status is 1 if a requirement is bypassed or not settled, or a level is not solved.

Examples:
  sokoforge analyse pack.sok
  sokoforge analyse --level 3 --requires 'box leaves E3' pack.sok")]
pub(crate) struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Try this claim too, such as 'push C3 right then box enters F3'. Nothing is stored
    #[arg(long, value_name = "CLAIM")]
    requires: Vec<Claim>,
}

#[derive(Default, Serialize)]
struct Analysed {
    requirements: Vec<Requirement>,
    forced: Vec<String>,
    avoidable: Vec<Avoidable>,
    traps: Vec<Trap>,
    needed: Vec<String>,
    complete: bool,
    #[serde(skip)]
    details: String,
}

#[derive(Serialize)]
struct Requirement {
    claim: String,
    verdict: &'static str,
    solution: Option<String>,
    /// Why it is unknown.
    reason: Option<String>,
}

#[derive(Serialize)]
struct Avoidable {
    claim: String,
    solution: String,
}

#[derive(Serialize)]
struct Trap {
    moves: String,
    push: String,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let search = |row: Row, pack: &Pack, entry: &Entry, level: &Level, monitor: &Monitor| {
        let (started, budget) = (Instant::now(), args.batch.budget());
        let (requirements, faults) = claims(pack, entry, level, &args.requires);
        let intended = entry.intended().map(|(_, list)| list.moves());
        let brief = Brief { level: level.clone(), requirements, intended, is_whole: true };
        let own = Monitor::part_of(monitor);
        let found = analyse(&brief, &Solutions::leads(entry), &budget.options(&own), &mut |_| ());
        let row = row.decided(found.verdict.clone(), own.nodes(), started.elapsed());
        (row, Analysed::new(&brief, &found, faults))
    };
    args.batch.run(None, search, console)
}

/// Those that can be ruled on, and those that cannot.
fn claims(
    pack: &Pack,
    entry: &Entry,
    level: &Level,
    more: &[Claim],
) -> (Vec<Claim>, Vec<Requirement>) {
    let stored =
        pack.requirements(entry).into_iter().map(|it| (pack.text()[it.span].into(), it.claim));
    let floor = level.draft().flood([level.player()], |tile| tile != Tile::Wall);
    let (mut claims, mut faults) = (Vec::new(), Vec::new());
    for (text, claim) in stored.chain(more.iter().map(|it| (it.to_string(), Ok(it.clone())))) {
        let checked = claim.map_err(|error| error.to_string()).and_then(|claim| {
            let astray = claim.squares().find(|square| !floor.contains(square));
            astray.map_or(Ok(claim), |square| Err(format!("{square} is not on the floor")))
        });
        match checked {
            Ok(claim) => claims.push(claim),
            Err(reason) => faults.push(Requirement {
                claim: text,
                verdict: "unknown",
                solution: None,
                reason: Some(reason),
            }),
        }
    }
    (claims, faults)
}

impl Analysed {
    fn new(brief: &Brief, found: &Analysis, faults: Vec<Requirement>) -> Self {
        let ruled = |(claim, ruling): (&Claim, &Ruling)| Requirement {
            claim: claim.to_string(),
            verdict: ruling.name(),
            solution: ruling.bypass().map(Move::spell),
            reason: if let Ruling::Unknown(stop) = ruling { Some(stop.to_string()) } else { None },
        };
        let avoidable = found.intended.iter().filter_map(|(event, ruling)| {
            Some(Avoidable {
                claim: event.claim.to_string(),
                solution: Move::spell(ruling.bypass()?),
            })
        });
        let traps = found.traps.iter().map(|trap| Trap {
            moves: Move::spell(&trap.moves),
            push: format!("{} {}", trap.square, trap.direction.name()),
        });
        let needed = squares(brief, found, Role::Needed, |tile| tile == Tile::Floor);
        let mut analysed = Self {
            requirements: brief
                .requirements
                .iter()
                .zip(&found.requirements)
                .map(ruled)
                .chain(faults)
                .collect(),
            forced: found.forced.iter().map(|event| event.claim.to_string()).collect(),
            avoidable: avoidable.collect(),
            traps: traps.collect(),
            needed: needed.iter().map(ToString::to_string).collect(),
            complete: found.is_complete,
            details: String::new(),
        };
        analysed.details = analysed.in_words(brief, found);
        analysed
    }

    fn in_words(&self, brief: &Brief, found: &Analysis) -> String {
        let mut text = String::new();
        let mut section = |heading: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                _ = write!(text, "\n  {heading}:\n    {}", lines.join("\n    "));
            }
        };
        let requirement = |Requirement { claim, verdict, solution, reason }: &Requirement| {
            let (claim, more) = (quoted(claim), solution.as_ref().or(reason.as_ref()));
            more.map_or(format!("{claim} holds"), |more| format!("{claim} is {verdict}: {more}"))
        };
        section("Requirements", self.requirements.iter().map(requirement).collect());
        let avoided = found.intended.iter().filter_map(|(event, ruling)| {
            Some(format!(
                "{} {}",
                event.as_avoided(ruling.bypass()?),
                Move::spell(ruling.bypass()?)
            ))
        });
        section("Ways round the intended solution", avoided.collect());
        let forced =
            found.forced.iter().map(|event| format!("{} ({})", event.as_forced(), event.claim));
        section("In every solution", forced.collect());
        let traps = found
            .traps
            .iter()
            .take(SHOWN_TRAPS)
            .map(|it| format!("{} {}", it.sentence(), Move::spell(&it.moves)));
        section(&counted(self.traps.len(), "trap"), traps.collect());
        let is_floor: fn(Tile) -> bool = |it| it == Tile::Floor;
        let kinds =
            [("floor", is_floor), ("walls", |it| it == Tile::Wall), ("boxes", Tile::has_box)];
        for (role, heading) in
            [(Role::Needed, "Needed"), (Role::Decoy, "Decoys"), (Role::Idle, "Doing nothing")]
        {
            let line = |&(name, is_kind): &(&str, _)| {
                let names: Vec<_> =
                    squares(brief, found, role, is_kind).iter().map(Square::to_string).collect();
                (!names.is_empty()).then(|| format!("{name}: {}", names.join(" ")))
            };
            section(heading, kinds.iter().filter_map(line).collect());
        }
        text
    }
}

fn squares(brief: &Brief, found: &Analysis, role: Role, is_kind: fn(Tile) -> bool) -> Vec<Square> {
    let own = found
        .roles
        .iter()
        .filter(|(it, own)| *own == role && is_kind(brief.level.draft().get(*it)));
    own.map(|(square, _)| *square).collect()
}

impl Outcome for Analysed {
    fn heading(&self, row: &Row) -> &'static str {
        let has = |verdict| self.requirements.iter().any(|it| it.verdict == verdict);
        match row.score() {
            None => row.verdict,
            _ if has("bypassed") => "bypassed",
            _ if has("unknown") => "unsettled",
            _ => "analysed",
        }
    }

    fn is_finding(&self) -> bool {
        self.requirements.iter().any(|it| matches!(it.verdict, "bypassed" | "unknown"))
    }

    fn describe(&self, row: &Row) -> String {
        let Some(score) = row.score() else {
            return format!("{}: {}", row.verdict, row.detail());
        };
        format!(
            "solved in {score}{}",
            if self.complete { "" } else { "; a limit left the analysis short" }
        )
    }

    fn details(&self) -> &str {
        &self.details
    }
}
