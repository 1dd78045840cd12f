use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZeroU64;

use sokoforge_format::Entry;

use super::{Check, Definition, WARNING};
use crate::Diagnostic;
use crate::Related;
use crate::repeats::Original;

pub(super) const RULE: Definition = Definition {
    name: "duplicate-title",
    default: WARNING,
    summary: "Two levels of a pack have the same title.",
    details: "Players and programs tell levels apart by their titles, and some programs store \
        solutions under them. The later level is reported.",
    example: "; Dock\n#####\n#@$.#\n#####\n\n; Dock\n######\n#@$ .#\n######",
    check: Check::Assembled,
};

pub(crate) fn title_hash(entry: &Entry) -> Option<NonZeroU64> {
    NonZeroU64::new(BuildHasherDefault::<DefaultHasher>::default().hash_one(entry.title()?))
}

pub(crate) fn same_title(entry: &Entry, first: &Original) -> Option<Diagnostic> {
    let original =
        first.title.as_ref().filter(|original| Some(original.value()) == entry.title())?;
    let related = Related::among_inputs(first, original.span(), "the title is first used here");
    let message = format!("level {} has the same title", first.level + 1);
    Some(Diagnostic {
        related: Some(related),
        ..Diagnostic::new(entry.title_field()?.span(), message, "give one of them another title")
    })
}

#[cfg(test)]
mod tests {
    use crate::Rule::DuplicateTitle;
    use crate::harness::check;

    #[test]
    fn the_title_that_counts_is_compared() {
        check(
            DuplicateTitle,
            "; A\n#####\n#@$.#\n#####\nTitle: B\n\n; A\n######\n#@$ .#\n######\n\n; B\n######\n#@ $.#\n######",
            &["duplicate-title [B]"],
        );
    }
}
