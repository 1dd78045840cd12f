//! The one pipeline behind the findings of the command line, the editor and the language server.
//!
//! [`lint`] checks many packs at once, on all cores, and a [`Review`] does so in bounded memory. A
//! [`Linter`] follows one pack through its edits, and checks only the levels that changed.
//!
//! ```
//! use sokoforge_format::Pack;
//! use sokoforge_lint::{Linter, Rule, Settings};
//!
//! let pack = Pack::parse("## ##\n#@$.#\n#####\n");
//! let diagnostics = Linter::new(Settings::default()).lint(&pack, &());
//! assert_eq!(diagnostics[0].rule, Rule::NotEnclosed);
//! assert_eq!(diagnostics[0].squares[0].to_string(), "C1");
//! ```

mod assemble;
mod baseline;
mod batch;
mod context;
mod diagnostic;
#[cfg(test)]
mod harness;
mod linter;
mod mending;
mod references;
mod repeats;
mod report;
mod review;
mod rules;
mod searching;
mod settings;
mod similar;
mod suppression;

pub use baseline::{Accepted, Baseline, Settlement, UnusedEntry};
pub use batch::{Input, fix, lint};
pub use diagnostic::{Diagnostic, Fix, Related, Severity};
pub use linter::nearby::NearbyLinter;
pub use linter::{Answers, Linter, Standing};
pub use mending::mend_solutions;
pub use references::References;
pub use review::Review;
pub use rules::{Rule, UnknownRule};
pub use settings::{FileIgnore, Settings, SettingsError};
