//! What a search says about one level.

use std::time::Duration;

use serde::Serialize;
use sokoforge_engine::{Move, Score};
use sokoforge_format::Entry;
use sokoforge_solver::{Metric, Verdict};
use sokoforge_tasks::Answer;

/// A [`Metric`], as flags and JSON name it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Measure {
    Pushes,
    Moves,
}

/// The JSON fields of `solve`.
#[derive(Default, Serialize)]
pub(crate) struct Row {
    pub(super) path: String,
    pub(super) level: usize,
    pub(crate) verdict: &'static str,
    solution: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    optimal: Option<Measure>,
    reason: Option<String>,
    squares: Vec<String>,
    nodes: u64,
    seconds: f64,
    proved: Vec<Measure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<bool>,
    #[serde(skip)]
    pub(super) name: String,
    #[serde(skip)]
    pub(super) found: Option<Vec<Move>>,
}

impl Measure {
    pub(crate) fn metric(self) -> Metric {
        match self {
            Self::Pushes => Metric::Pushes,
            Self::Moves => Metric::Moves,
        }
    }

    fn of(metric: Metric) -> Option<Self> {
        [Self::Pushes, Self::Moves].into_iter().find(|measure| measure.metric() == metric)
    }
}

impl Row {
    /// For a level that no search has answered.
    pub(super) fn new(path: &str, entry: &Entry) -> Self {
        Self { path: path.into(), level: entry.index() + 1, name: entry.name(), ..Self::default() }
    }

    pub(super) fn invalid(self, reason: impl ToString) -> Self {
        Self { verdict: "invalid", reason: Some(reason.to_string()), ..self }
    }

    pub(crate) fn answered(self, answer: Answer) -> Self {
        self.decided(answer.verdict, answer.nodes, answer.time)
    }

    pub(crate) fn decided(self, verdict: Verdict, nodes: u64, time: Duration) -> Self {
        let row = Self { nodes, seconds: time.as_micros() as f64 / 1e6, ..self };
        match verdict {
            Verdict::Solved(solution) => {
                let Score { moves, pushes } = solution.score();
                let proved: Vec<_> =
                    solution.proved().into_iter().filter_map(Measure::of).collect();
                Self {
                    verdict: "solved",
                    solution: Some(Move::spell(&solution.moves)),
                    moves: Some(moves),
                    pushes: Some(pushes),
                    optimal: proved.first().copied(),
                    proved,
                    found: Some(solution.moves),
                    ..row
                }
            }
            Verdict::Unsolvable(proof) => Self {
                verdict: "unsolvable",
                squares: proof.squares.iter().map(ToString::to_string).collect(),
                reason: Some(proof.reason),
                ..row
            },
            Verdict::Unknown(stop) => {
                Self { verdict: "unknown", reason: Some(stop.to_string()), ..row }
            }
        }
    }

    /// Also says whether it is proved that none of the squares can be left out.
    pub(crate) fn explained(self, answer: Answer) -> Self {
        let is_minimal = matches!(&answer.verdict, Verdict::Unsolvable(proof) if proof.is_minimal);
        Self { minimal: Some(is_minimal), ..self.answered(answer) }
    }

    pub(crate) fn without_proofs(self) -> Self {
        Self { optimal: None, proved: Vec::new(), ..self }
    }

    pub(crate) fn score(&self) -> Option<Score> {
        Some(Score { moves: self.moves?, pushes: self.pushes? })
    }

    /// What is proved of the solution, in words.
    pub(crate) fn claim(&self) -> Option<String> {
        let first = self.proved.first()?.metric();
        Some(match self.proved.get(1) {
            Some(second) => {
                format!("the fewest {first}, and with those the fewest {}", second.metric())
            }
            None => format!("the fewest {first}"),
        })
    }

    /// The solution, or why there is none.
    pub(crate) fn detail(&self) -> &str {
        self.solution.as_ref().or(self.reason.as_ref()).map_or("", String::as_str)
    }
}
