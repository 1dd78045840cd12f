//! The cost of looking for originals, and how many disguised copies of published levels are found.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use sokoforge_benchmarks::{Outcome, median, peak_memory, seeded_pack, shared_path};
use sokoforge_engine::{Direction, Draft, Level, Rules, Square, Symmetry, Tile};
use sokoforge_format::Pack;
use sokoforge_lint::{Diagnostic, Input, References, Rule, Settings, lint};

const EDITS: usize = 2;

fn main() -> Outcome {
    for (checked, known) in [(1_000, 100_000), (10_000, 100_000), (1_000, 10_000)] {
        let (own, theirs) = (seeded_pack(checked, 2), seeded_pack(known, 1));
        let check = || copies(&own, vec![("known".into(), Pack::parse(&theirs))]);
        let (time, alarms) = (median(3, check), check().len());
        let memory = peak_memory()?;
        println!("{checked} against {known}: {time:.2?}, {alarms} reported; {memory} MiB so far");
    }
    disguises()
}

/// The findings that name an original.
fn copies(text: &str, references: Vec<(String, Pack)>) -> Vec<Diagnostic> {
    let mut settings = Settings::default();
    settings.set_references(Arc::new(References::new(references)));
    let mut found = lint(&[Input::new("own", &Pack::parse(text), &settings)]).concat();
    found.retain(|it| matches!(it.rule, Rule::SimilarLevel | Rule::DuplicateLevel));
    found.retain(|it| it.related.as_ref().is_some_and(|related| related.reference.is_some()));
    found
}

fn disguises() -> Outcome {
    let mut packs = Vec::new();
    for found in sokoforge_files::discover(&[shared_path("corpus")?], false) {
        packs.extend(
            found?.open(None)?.map(|(file, pack)| (file.path().display().to_string(), pack)),
        );
    }
    let mut random = Rng::with_seed(1);
    let (mut text, mut originals) = (String::new(), Vec::new());
    for entry in packs.iter().flat_map(|(_, pack)| pack.entries()) {
        let level = entry.certain_level().ok().filter(|level| level.rules() == Rules::Classic);
        if let Some(copy) = level.and_then(|level| disguised(&level, &mut random)) {
            text += &written(&copy);
            originals.push(entry.draft().clone());
        }
    }
    assert_eq!(Pack::parse(&text).len(), originals.len());
    let by_name: HashMap<String, Pack> = packs.iter().cloned().collect();
    let (found, mut elsewhere) = (copies(&text, packs), 0);
    for finding in &found {
        let (Some(copy), Some(related)) = (finding.level, &finding.related) else { continue };
        let pack = related.reference.as_ref().and_then(|name| by_name.get(name));
        let named = pack.and_then(|pack| pack.entry(related.level)).ok_or("no such original")?;
        // Packs repeat levels and vary them, so another level may rightly be as near.
        let pair = vec![(String::new(), Pack::parse(written(named.draft())))];
        if *named.draft() != originals[copy] && copies(&written(&originals[copy]), pair).is_empty()
        {
            elsewhere += 1;
            println!("{}\nwas copied, and named was\n{}\n", originals[copy], named.draft());
        }
    }
    let (found, all) = (found.len(), originals.len());
    println!("{found} of {all} copies found; {elsewhere} name a level unlike their original");
    Ok(())
}

fn written(board: &Draft) -> String {
    let edit = Pack::default().add_level(0, board).expect("a board within the limits");
    format!("{}\n", edit.text)
}

/// Edited, and then turned. `None` if the level is open or leaves no room for edits.
fn disguised(level: &Level, random: &mut Rng) -> Option<Draft> {
    let mut draft = level.draft().clone();
    for _ in 0..EDITS {
        let inside = inside(&draft)?;
        draft = (0..100).find_map(|_| edited(&draft, &inside, random))?;
    }
    random.choice(Symmetry::ALL)?.draft(&draft).ok()
}

/// Adds or removes a wall, or moves a box, a goal or the player.
fn edited(draft: &Draft, inside: &[Square], random: &mut Rng) -> Option<Draft> {
    let (from, to) = (*random.choice(inside)?, *random.choice(inside)?);
    let beside = draft.neighbour(from, random.choice(Direction::ALL)?)?;
    let (source, target, mut copy) = (draft.get(from), draft.get(to), draft.clone());
    let is_bare = source == Tile::Floor;
    match random.usize(..5) {
        0 if is_bare => copy.set(from, Tile::Wall),
        1 if draft.get(beside) == Tile::Wall => copy.set(beside, Tile::Floor),
        2 | 3 if source.piece().is_some() && target.piece().is_none() => {
            copy.set(from, source.emptied());
            copy.set(to, Tile::with(source.piece(), target.is_goal()));
        }
        4 if source.is_goal() && !target.is_goal() => {
            copy.set(from, Tile::with(source.piece(), false));
            copy.set(to, Tile::with(target.piece(), true));
        }
        _ => return None,
    }
    self::inside(&copy).map(|_| copy)
}

/// The squares that walls do not part from the player. `None` if they reach the edge.
fn inside(draft: &Draft) -> Option<Vec<Square>> {
    let squares = draft.flood(draft.find(Tile::has_player), |tile| tile != Tile::Wall);
    (!squares.iter().any(|&square| draft.is_edge(square))).then_some(squares)
}
