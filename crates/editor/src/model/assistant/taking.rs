//! Making a suggestion's edits in the document, with the solution that comes with it.

use sokoforge_assistant::Suggestion;
use sokoforge_engine::{Outcome, Score};
use sokoforge_format::Syntax;
use sokoforge_solver::Verdict;

use crate::model::{Document, Done, Shell, drawing, solutions};

pub(super) fn take(suggestion: &Suggestion, document: &mut Document, shell: &mut Shell) -> Done {
    let Suggestion { strokes, verdict, .. } = suggestion;
    // Painting, unlike a new board, keeps the spelling of the rows and their place on the canvas.
    drawing::paint(strokes, document, shell)?;

    let Verdict::Solved(solution) = verdict else { return Ok(()) };
    let score = solution.score().in_words();
    if document.pack().syntax() != Syntax::Sok {
        shell.tell(format!("Taken. It is solvable in {score}, but this file holds no solutions."));
        return Ok(());
    }
    refresh_lists(document)?;
    solutions::withdraw_spent(document)?;
    solutions::store_best(
        &document.entry()?.clone(),
        std::slice::from_ref(&solution.moves),
        document,
    )?;
    shell.tell(format!("Taken, with a solution in {score}."));
    Ok(())
}

/// Corrects the capitals and scores of the solutions that still work.
fn refresh_lists(document: &mut Document) -> Done {
    let entry = document.entry()?.clone();
    let Ok(level) = entry.level() else { return Ok(()) };
    let text = document.pack().text();
    let has_typo: Vec<bool> =
        entry.move_lists().iter().map(|list| list.typo(text).is_some()).collect();
    for (index, list) in entry.move_lists().iter().enumerate() {
        let is_ours = list.is_labelled_solution() && !has_typo[index];
        let Some(replay) = list.replay(&level).filter(|_| is_ours) else { continue };
        let is_misstated =
            list.stated_score().is_some_and(|(stated, _)| stated != Score::of(&replay.moves));
        if replay.outcome == Outcome::Solved && (is_misstated || list.moves() != replay.moves) {
            document.change(|pack, entry| pack.replace_moves(entry, index, &replay.moves))?;
        }
    }
    Ok(())
}
