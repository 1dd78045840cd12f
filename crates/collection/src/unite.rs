//! Making one level of several that are the same puzzle.

use hashbrown::HashSet;
use sokoforge_format::{LevelRecord, Pick};

use crate::Offers;

/// Gives the first of some copies what only the others say: a title, an author, credits, notes and move
/// lists. Returns warnings of credits that disagree, and of lists that are left out.
pub fn unite(first: &mut Pick<'_>, others: &[Pick<'_>]) -> Vec<String> {
    let Some(entry) = first.pack.entry(first.index) else { return Vec::new() };
    let original = first.record();
    let mut union = Union::new(original.clone(), first);
    let mut offers = Offers::of_copies();
    for other in others {
        let Some(copy) = other.pack.entry(other.index) else { continue };
        offers.add_level(other.pack, &copy);
        union.take(other);
    }
    let Union { mut record, mut warnings, .. } = union;
    record.move_lists.extend(offers.gift(&entry, &original.move_lists).lists);
    warnings.extend(offers.left_out(record.move_lists.iter()));
    if record != original {
        *first.amend() = record;
    }
    let name = entry.name();
    warnings.into_iter().map(|warning| format!("{name}: {warning}")).collect()
}

struct Union {
    record: LevelRecord,
    /// Every line that it has or inherits.
    said: HashSet<String>,
    /// Its first line with each of [`TERMS`].
    terms: [Option<String>; TERMS.len()],
    warnings: Vec<String>,
}

/// The keys of which a level cannot well have two.
const TERMS: [&str; 2] = ["copyright", "licen"];

impl Union {
    fn new(record: LevelRecord, pick: &Pick<'_>) -> Self {
        let keys = keys_of(&record, pick);
        let terms = TERMS.map(|term| keys.iter().find(|line| has_key(line, term)).cloned());
        let names = [&record.title, &record.label, &record.author].into_iter().flatten().cloned();
        let said = names.chain(record.notes.lines().map(Into::into)).chain(keys).collect();
        Self { record, said, terms, warnings: Vec::new() }
    }

    fn take(&mut self, other: &Pick<'_>) {
        let copy = other.record();
        let is_name = |title: &&str| title.trim_start_matches("Level ").parse::<usize>().is_err();
        for title in [&copy.title, &copy.label].into_iter().flatten() {
            if self.record.title.is_none() {
                self.said.insert(title.clone());
                self.record.title = Some(title.clone());
            } else if is_name(&title.as_str()) && self.said.insert(title.clone()) {
                self.record.remarks.push(format!("Also called: {title}"));
            }
        }
        match (&self.record.author, &copy.author) {
            (None, Some(author)) => {
                self.said.insert(author.clone());
                self.record.author = Some(author.clone());
            }
            (Some(own), Some(author)) if self.said.insert(author.clone()) => {
                self.warnings
                    .push(format!("it is by {own}, but a copy is by {author}; both are kept"));
                self.record.remarks.push(format!("Also credited to: {author}"));
            }
            _ => {}
        }
        for line in copy.notes.lines().filter(|line| !line.trim().is_empty()) {
            if self.said.insert(line.into()) {
                self.record.notes += if self.record.notes.is_empty() { "" } else { "\n" };
                self.record.notes += line;
            }
        }
        let mut keys = keys_of(&copy, other);
        // A suppression is about one drawing.
        keys.retain(|line| !line.contains("sokoforge:") && self.said.insert(line.clone()));
        for (term, own) in TERMS.iter().zip(&mut self.terms) {
            match (&own, keys.iter().find(|line| has_key(line, term))) {
                (Some(own), Some(line)) => self
                    .warnings
                    .push(format!("it has \"{own}\", but a copy has \"{line}\"; both are kept")),
                (None, line) => *own = line.cloned(),
                _ => {}
            }
        }
        self.record.remarks.extend(keys);
    }
}

/// Its own keys and comments, and its pack's credits.
fn keys_of(record: &LevelRecord, pick: &Pick<'_>) -> Vec<String> {
    let notices = pick.pack.notices().map(|notice| notice.line().into());
    record.remarks.iter().cloned().chain(notices).collect()
}

fn has_key(line: &str, start: &str) -> bool {
    line.trim_start_matches([';', ' ']).to_lowercase().starts_with(start)
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;

    use super::*;

    #[test]
    fn the_first_copy_gains_what_the_others_say_and_disagreements_are_named() {
        let own = Pack::parse("License: MIT\n\n; Plain\n#####\n#@$.#\n#####\n");
        let other = Pack::parse(
            "Author: Ann\nLicense: CC0\n\n; Original\n#####\n#.$@#\n#####\nOf 1999\n\nSolution\nL\n\n\
            ; 7\n#####\n#@$.#\n#####\nAuthor: Bob\n",
        );
        let mut first = Pick::new(&own, 0);
        let warnings = unite(&mut first, &[Pick::new(&other, 0), Pick::new(&other, 1)]);
        assert_eq!(
            own.with_levels(&[first]).unwrap().text(),
            "License: MIT\n\n#####\n#@$.#\n#####\nTitle: Plain\nAuthor: Ann\nComment:\nOf 1999\n\
            Comment-End:\nAlso called: Original\nLicense: CC0\nAlso credited to: Bob\n\nSolution\nR\n"
        );
        assert!(
            matches!(&warnings[..], [terms, author] if terms.contains("CC0") && author.contains("Bob"))
        );
    }
}
