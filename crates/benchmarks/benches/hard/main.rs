//! `sokoforge solve` on hard levels, beside another build. It takes the absolute paths of the two builds, and
//! then the parts to run: `suite`, `open`, `dense`, `xsokoban`, `strokes`, `warehouse`, `spare`, `chains`,
//! `threads`. All are run by default.

mod additions;
mod backwards;
mod runs;

use fastrand::Rng;
use sokoforge_benchmarks::{Edit, Outcome, arguments, shared_pack, shared_path};
use sokoforge_engine::{Draft, Level, Rules, Tile};

use self::additions::{with_one_more, with_spare_box};
use self::runs::{Builds, Row};

const DENSE: &str = "solver/dense.sok";
const XSOKOBAN: &str = "corpus/packs/XSokoban_90.xsb";
const SECONDS: f64 = 5.0;
/// What a designer waits for while drawing.
const BRIEF_SECONDS: f64 = 1.0;
const SEEDED_LEVELS: usize = 12;

fn main() -> Outcome {
    let [program, other, wanted @ ..] = &arguments()[..] else {
        return Err("give the absolute paths of two builds of sokoforge".into());
    };
    let wants = |part: &str| wanted.is_empty() || wanted.iter().any(|word| word == part);
    let (mut builds, random) = (Builds::new([program, other]), || Rng::with_seed(1));
    let xsokoban = boards(XSOKOBAN)?;
    let thirds: Vec<Draft> = xsokoban.iter().step_by(3).cloned().collect();
    if wants("suite") {
        suite(&mut builds)?;
    }
    if wants("open") {
        open(&mut builds)?;
    }
    if wants("dense") {
        builds.compare("dense", &boards(DENSE)?, Rules::Classic, SECONDS)?;
    }
    if wants("xsokoban") {
        builds.compare("XSokoban", &xsokoban, Rules::Classic, SECONDS)?;
    }
    if wants("strokes") {
        let edited = with_a_stroke(&xsokoban, &mut random())?;
        builds.compare("XSokoban after one stroke", &edited, Rules::Classic, BRIEF_SECONDS)?;
    }
    if wants("warehouse") {
        builds.compare("every third, warehouse rules", &thirds, Rules::Warehouse, SECONDS)?;
    }
    if wants("spare") {
        let random = &mut random();
        let aside =
            thirds.iter().map(|it| with_spare_box(it, random)).collect::<Outcome<Vec<_>>>()?;
        builds.compare("every third, with a spare box", &aside, Rules::Classic, SECONDS)?;
        let anywhere: Vec<Draft> =
            thirds.iter().map(|it| with_one_more(Tile::Box, it, Rules::Classic, random)).collect();
        builds.compare(
            "every third, with a spare box anywhere",
            &anywhere,
            Rules::Classic,
            SECONDS,
        )?;
    }
    if wants("chains") {
        chains(&mut builds, &xsokoban, &mut random())?;
    }
    if wants("threads") {
        builds.compare_threads()?;
    }
    Ok(())
}

fn boards(name: &str) -> Outcome<Vec<Draft>> {
    Ok(shared_pack(name)?.entries().map(|entry| entry.draft().clone()).collect())
}

/// The solver is tuned on the odd-numbered levels of each pack, so the two halves are told apart.
fn suite(builds: &mut Builds<'_>) -> Outcome {
    let mut halves = [Vec::new(), Vec::new()];
    for entry in std::fs::read_dir(shared_path("suite")?)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".xsb") {
            for (index, draft) in boards(&format!("suite/{name}"))?.into_iter().enumerate() {
                halves[index % 2].push(draft);
            }
        }
    }
    for (name, half) in ["odd", "even"].into_iter().zip(halves) {
        builds.compare(
            &format!("the suite's {name} levels"),
            &half,
            Rules::Classic,
            BRIEF_SECONDS,
        )?;
    }
    Ok(())
}

/// Every ninth of the levels that the reference data lists as open after a second.
fn open(builds: &mut Builds<'_>) -> Outcome {
    let (list, mut drafts) =
        (std::fs::read_to_string(shared_path("suite/open-at-1s.tsv")?)?, Vec::new());
    for line in list.lines().skip(1).step_by(9) {
        let [pack, level, ..] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        drafts.push(boards(&format!("suite/{pack}"))?.swap_remove(level.parse::<usize>()? - 1));
    }
    let rows = builds.compare("every ninth open level", &drafts, Rules::Classic, 10.0)?;
    for seconds in [1.0, 2.0, 5.0] {
        let is_in_time = |row: &&Row| row.is_decided() && row.seconds <= seconds;
        let [ours, theirs] = rows.each_ref().map(|rows| rows.iter().filter(is_in_time).count());
        println!("  within {seconds} s: {ours}, and the other {theirs}");
    }
    Ok(())
}

/// Each level after a wall is added, and after a stroke of another kind. None is lost at a glance.
fn with_a_stroke(drafts: &[Draft], random: &mut Rng) -> Outcome<Vec<Draft>> {
    let mut edited = Vec::new();
    for (draft, other) in drafts.iter().zip(Edit::STROKES[1..].iter().cycle()) {
        let level = Level::new(draft.clone(), Rules::Classic)?;
        let cases = [Edit::WallAdded, *other].map(|edit| edit.case(&level, &[], random));
        edited.extend(cases.into_iter().flatten().map(|(level, _)| level.draft().clone()));
    }
    Ok(edited)
}

fn chains(builds: &mut Builds<'_>, published: &[Draft], random: &mut Rng) -> Outcome {
    for (name, is_wide) in [("chains", false), ("wide boxes", true)] {
        let mut rooms = |room| -> Outcome<Vec<Draft>> {
            (0..SEEDED_LEVELS).map(|_| backwards::level(room, is_wide, random)).collect()
        };
        let (small, large) = (rooms(backwards::SMALL)?, rooms(backwards::LARGE)?);
        let walled: Vec<Draft> = small
            .iter()
            .map(|it| with_one_more(Tile::Wall, it, Rules::Warehouse, random))
            .collect();
        let name = |kind| format!("{name}: {kind}");
        builds.compare(
            &name("small rooms with a wall added"),
            &walled,
            Rules::Warehouse,
            BRIEF_SECONDS,
        )?;
        builds.compare(&name("large rooms"), &large, Rules::Warehouse, SECONDS)?;
        let prefaced =
            published.iter().step_by(4).map(|it| backwards::prefaced(it, is_wide, random));
        let prefaced: Vec<Draft> =
            prefaced.filter_map(Result::transpose).collect::<Outcome<_>>()?;
        builds.compare(&name("XSokoban, played back"), &prefaced, Rules::Warehouse, SECONDS)?;
    }
    let widened =
        published.iter().skip(2).step_by(4).map(Draft::widened).collect::<Result<Vec<_>, _>>()?;
    builds.compare("wide boxes: XSokoban, widened", &widened, Rules::Warehouse, SECONDS)?;
    Ok(())
}
