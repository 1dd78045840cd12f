//! Making a suggestion's edits in the document, with the solution that comes with it.

use sokoforge_assistant::Suggestion;
use sokoforge_engine::{Move, Outcome, Score};
use sokoforge_format::{Refusal, Syntax};
use sokoforge_lint::{Keeping, NotKept, keep};
use sokoforge_solver::Verdict;

use crate::model::levels::counted;
use crate::model::{Document, Done, Shell, drawing};

pub(super) fn take(suggestion: &Suggestion, document: &mut Document, shell: &mut Shell) -> Done {
    let Suggestion { level, changes, verdict, .. } = suggestion;
    // Painting, unlike a new board, keeps the spelling of the rows and their place on the canvas.
    let strokes: Vec<_> =
        changes.iter().map(|&square| (square.into(), level.draft().get(square))).collect();
    drawing::paint(&strokes, document, shell)?;

    let Verdict::Solved(solution) = verdict else { return Ok(()) };
    let score = solution.score().in_words();
    if document.pack().syntax() != Syntax::Sok {
        shell.tell(format!("Taken. It is solvable in {score}, but this file holds no solutions."));
        return Ok(());
    }
    let stale = store(&solution.moves, document)?;
    shell.tell(match stale {
        0 => format!("Taken, with a solution in {score}."),
        _ => format!(
            "Taken. Its solution ({score}) replaces {}. Undo takes it all back.",
            counted(stale, "stale one")
        ),
    });
    Ok(())
}

/// Stores a working solution in place of the stale ones. Returns how many went.
fn store(moves: &[Move], document: &mut Document) -> Result<usize, Refusal> {
    let stale = refresh_lists(document)?;
    let (pack, entry, found) = (document.pack(), document.entry()?, [moves.to_vec()]);
    // The first stale one lends its label and its notes, unless one as good is stored.
    let replaced =
        stale.first().and_then(|&list| keep(pack, entry, &found, Keeping::replacing(list)).ok());
    let left = &stale[usize::from(replaced.is_some())..];
    let kept = match replaced.map_or_else(|| keep(pack, entry, &found, Keeping::default()), Ok) {
        Ok(kept) => kept,
        Err(NotKept::Refused(refusal)) => return Err(refusal),
        Err(_) => return Err(Refusal::Missing("solution for the changed board")),
    };
    document.edit(&kept.edit, document.place());
    let mut spared = 0;
    for &list in left.iter().rev() {
        let entry = document.entry()?;
        if entry.move_lists().get(list).is_some_and(|list| entry.shares_notes_with(list)) {
            spared += 1;
        } else {
            document.change(|pack, entry| pack.remove_moves(entry, list))?;
        }
    }
    Ok(stale.len() - spared)
}

/// Corrects the capitals and scores of the solutions that still work. Returns the indexes of the others.
fn refresh_lists(document: &mut Document) -> Result<Vec<usize>, Refusal> {
    let entry = document.entry()?.clone();
    let Ok(level) = entry.level() else { return Ok(Vec::new()) };
    let text = document.pack().text();
    let has_typo: Vec<bool> =
        entry.move_lists().iter().map(|list| list.typo(text).is_some()).collect();
    let mut stale = Vec::new();
    for (index, list) in entry.move_lists().iter().enumerate() {
        let is_ours = list.is_labelled_solution() && !has_typo[index];
        let Some(replay) = list.replay(&level).filter(|_| is_ours) else { continue };
        let is_misstated =
            list.stated_score().is_some_and(|(stated, _)| stated != Score::of(&replay.moves));
        if replay.outcome != Outcome::Solved {
            stale.push(index);
        } else if is_misstated || list.moves() != replay.moves {
            document.change(|pack, entry| pack.replace_moves(entry, index, &replay.moves))?;
        }
    }
    Ok(stale)
}
