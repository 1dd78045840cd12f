//! The rules. Each file holds one: its check, messages, documentation and tests.

use std::fmt;
use std::str::FromStr;

use sokoforge_format::Pack;

pub(crate) use self::bad_requirement::fault as requirement_fault;
pub(crate) use self::bad_suppression::bad_suppressions;
pub(crate) use self::duplicate_level::{fingerprint, same_puzzle};
pub(crate) use self::duplicate_title::{same_title, title_hash};
pub(crate) use self::misspelt_key::slips_in_header;
pub(crate) use self::similar_level::{near_copy, shape};
pub(crate) use self::unknown_rules::unknown_in_header;
use crate::context::Context;
use crate::{Diagnostic, Severity};

mod ambiguous_letter;
mod ambiguous_titles;
mod bad_requirement;
mod bad_suppression;
mod broken_wide_box;
mod bypass;
mod dead_box;
mod duplicate_level;
mod duplicate_title;
mod idle_box;
mod invalid_solution;
mod missing_solution;
mod missing_title;
mod misspelt_key;
mod more_goals_than_boxes;
mod multiple_players;
mod no_goals;
mod no_levels;
mod no_player;
mod not_enclosed;
mod redundant_wall;
mod shorter_solution;
mod similar_level;
mod solution_case;
mod solution_score;
mod spare_boxes;
mod starts_solved;
mod stray_character;
mod tab_in_board;
mod torn_board;
mod unknown_rules;
mod unreachable_goal;
mod unsolvable;
mod unused_floor;
mod unverified;

macro_rules! rules {
    ($($variant:ident $module:ident,)*) => {
        /// Something that the linter looks for. It parses from, and displays as, its name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule {
            $(#[doc = concat!("See [`Rule::explanation`] for `", stringify!($variant), "`.")] $variant,)*
        }

        impl Rule {
            /// Every rule.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn definition(self) -> &'static Definition {
                match self {
                    $(Self::$variant => &$module::RULE,)*
                }
            }
        }
    };
}

rules! {
    NoPlayer no_player,
    MultiplePlayers multiple_players,
    MoreGoalsThanBoxes more_goals_than_boxes,
    NoGoals no_goals,
    NotEnclosed not_enclosed,
    StrayCharacter stray_character,
    BrokenWideBox broken_wide_box,
    UnknownRules unknown_rules,
    UnreachableGoal unreachable_goal,
    DeadBox dead_box,
    InvalidSolution invalid_solution,
    Unsolvable unsolvable,
    NoLevels no_levels,
    SpareBoxes spare_boxes,
    DuplicateLevel duplicate_level,
    DuplicateTitle duplicate_title,
    TabInBoard tab_in_board,
    BadSuppression bad_suppression,
    Unverified unverified,
    SolutionCase solution_case,
    SolutionScore solution_score,
    ShorterSolution shorter_solution,
    UnusedFloor unused_floor,
    IdleBox idle_box,
    RedundantWall redundant_wall,
    StartsSolved starts_solved,
    MissingTitle missing_title,
    MissingSolution missing_solution,
    TornBoard torn_board,
    MisspeltKey misspelt_key,
    AmbiguousLetter ambiguous_letter,
    SimilarLevel similar_level,
    AmbiguousTitles ambiguous_titles,
    Bypass bypass,
    BadRequirement bad_requirement,
}

pub(crate) struct Definition {
    name: &'static str,
    default: Option<Severity>,
    summary: &'static str,
    /// Markdown.
    details: &'static str,
    /// A pack that breaks the rule.
    example: &'static str,
    pub(crate) check: Check,
}

#[derive(Clone, Copy)]
pub(crate) enum Check {
    Level(fn(&Context<'_>) -> Vec<Diagnostic>),
    /// A level has it once at most.
    Once(fn(&Context<'_>) -> Option<Diagnostic>),
    File(fn(&Pack) -> Option<Diagnostic>),
    /// It looks across levels. Each finding goes to the level that it starts in.
    Pack(fn(&Pack) -> Vec<Diagnostic>),
    /// It needs other levels' reports, so the assembler calls it.
    Assembled,
}

const ERROR: Option<Severity> = Some(Severity::Error);
const WARNING: Option<Severity> = Some(Severity::Warning);
const OFF: Option<Severity> = None;

/// A name that no rule has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule {name:?}; {}", self.hint())]
pub struct UnknownRule {
    pub(crate) name: String,
}

impl Rule {
    /// Its name, such as `dead-box`.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// How much its findings matter unless the settings say otherwise. `None` if it is off.
    pub fn default_severity(self) -> Option<Severity> {
        self.definition().default
    }

    /// Whether it may find something only if levels go to the solver.
    pub fn needs_solver(self) -> bool {
        use Rule::{IdleBox, ShorterSolution, Unsolvable, UnusedFloor, Unverified};
        matches!(self, Unsolvable | Unverified | ShorterSolution | UnusedFloor | IdleBox)
    }

    /// Whether what it finds in a pack depends on the other packs that are linted.
    pub fn compares_packs(self) -> bool {
        matches!(self, Self::DuplicateLevel | Self::SimilarLevel)
    }

    /// What it finds, in a line.
    pub fn summary(self) -> &'static str {
        self.definition().summary
    }

    /// Its documentation, in Markdown.
    pub fn explanation(self) -> String {
        let Definition { summary, details, example, default, .. } = self.definition();
        let default = default.map_or("off", Severity::name);
        format!(
            "{summary} Default: {default}.\n\n{details}\n\nFor example:\n\n```text\n{example}\n```\n"
        )
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = UnknownRule;

    fn from_str(name: &str) -> Result<Self, UnknownRule> {
        Self::ALL
            .iter()
            .copied()
            .find(|rule| rule.name() == name)
            .ok_or_else(|| UnknownRule { name: name.into() })
    }
}

impl UnknownRule {
    pub(crate) fn hint(&self) -> String {
        suggestion(&self.name, Rule::ALL.iter().map(|rule| rule.name()))
            .unwrap_or_else(|| "`sokoforge explain` lists the rules".into())
    }
}

/// "did you mean …?", if one of the known words is close.
pub(crate) fn suggestion<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let scored = known.into_iter().map(|known| (strsim::jaro_winkler(&word, known), known));
    let (_, closest) =
        scored.filter(|(likeness, _)| *likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(format!("did you mean {closest:?}?"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness;

    #[test]
    fn every_rule_is_documented_with_an_example_that_breaks_it_alone() {
        for &rule in Rule::ALL {
            let Definition { summary, details, example, .. } = rule.definition();
            assert!(summary.ends_with('.') && details.len() > 60, "{rule}");
            let found: Vec<Rule> = harness::run(rule, &Pack::parse(*example))
                .1
                .iter()
                .map(|found| found.rule)
                .collect();
            assert_eq!(found, [rule]);
            harness::fixed(rule, example);
        }
    }
}
