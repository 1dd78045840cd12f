//! Linting and fixing whole packs in one go.

use sokoforge_format::{Pack, TextEdit};

use crate::{Accepted, Diagnostic, Review, Rule, Settings};

/// A pack to lint.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(crate) name: &'a str,
    pub(crate) pack: &'a Pack,
    pub(crate) settings: &'a Settings,
}

impl<'a> Input<'a> {
    /// `name` is what findings in other packs call this one.
    pub fn new(name: &'a str, pack: &'a Pack, settings: &'a Settings) -> Self {
        Self { name, pack, settings }
    }
}

/// The findings in each pack, in the order of its text. Levels spread over rayon's threads.
pub fn lint(inputs: &[Input<'_>]) -> Vec<Vec<Diagnostic>> {
    let review = Review::new(inputs, &|| ());
    (0..inputs.len()).map(|input| review.findings(input).collect()).collect()
}

/// Applies fixes until none is left, and returns how many there were, accepted findings too. It never searches, so stale
/// solutions stay for [`mend_solutions`](crate::mend_solutions).
pub fn fix(pack: &mut Pack, settings: &Settings) -> usize {
    // One fix can overlap another, which then waits for the next round.
    const MAX_ROUNDS: usize = 20;
    let mut settings = Settings { solve: Some(false), references: None, ..settings.clone() };
    settings.set_accepted(Accepted::default());
    settings.set_severity(Rule::SimilarLevel, None);
    let mut count = 0;
    for _ in 0..MAX_ROUNDS {
        let edits = fixes(pack, &settings);
        let Some(first) = edits.first().cloned() else { break };
        // Fixes that are each right may misread together.
        match pack.apply_all(edits).or_else(|_| pack.apply_all(vec![first])) {
            Ok(made) => count += made,
            Err(_) => break,
        }
    }
    count
}

fn fixes(pack: &Pack, settings: &Settings) -> Vec<TextEdit> {
    let inputs = [Input::new("", pack, settings)];
    Review::new(&inputs, &|| ()).findings(0).filter_map(|found| Some(found.fix?.edit)).collect()
}
