//! Choosing what to take from other packs: some of their levels, or only their solutions.

use std::collections::BTreeSet;

use sokoforge_collection::{Catalogue, Donor, Facts, Gift, Offers, merge_solutions};
use sokoforge_engine::{Symmetry, counted};
use sokoforge_format::{Entry, Pack};

use super::browser::is_found;
use super::selection::rows_between;
use super::{Dialog, Document, Done, Selection, Shell, levels};

/// It outlasts its dialog while the pack is saved as `.sok` to make room for what was chosen.
#[derive(Default)]
pub(crate) struct Importing {
    pub(crate) sources: Vec<Source>,
    /// Why some files are not among them.
    pub(crate) failures: Vec<String>,
    /// All their levels.
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) query: String,
    /// The numbers of the candidates on show.
    pub(crate) shown: Vec<usize>,
    pub(crate) chosen: BTreeSet<usize>,
    /// The candidate that was last clicked.
    anchor: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// That of its file.
    pub(crate) name: String,
    pub(crate) pack: Pack,
}

pub(crate) struct Candidate {
    pub(crate) source: usize,
    pub(crate) index: usize,
    pub(crate) novelty: Novelty,
    /// Whether it has a solution that the pack's own copy could use.
    pub(crate) has_new_solution: bool,
    /// The same for what somebody has played, such as an unfinished attempt.
    pub(crate) has_new_game: bool,
    has_author: bool,
    facts: Facts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Novelty {
    New,
    /// The pack has this puzzle at an index.
    InPack(usize, Likeness),
    /// It is the same puzzle as the candidate with this number.
    Repeats(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Same,
    Turned,
    Mirrored,
    /// With other decoration, or another start for the player.
    Redrawn,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ImportStep {
    Search(String),
    /// For the candidate with a number.
    Toggle(usize),
    /// Chooses all from the last one that was clicked.
    ChooseUpTo(usize),
    ChooseAll,
    ChooseNew,
    ChooseNone,
    AddLevels,
    TakeSolutions,
}

impl Importing {
    pub(super) fn begin(
        &mut self,
        sources: Vec<Source>,
        failures: Vec<String>,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        if sources.iter().all(|source| source.pack.is_empty()) {
            if sources.iter().any(|source| !source.pack.loose_lists(true).is_empty()) {
                let donors: Vec<_> =
                    sources.iter().map(|it| Donor::whole(&it.name, &it.pack)).collect();
                return merge(&donors, document, shell);
            }
            let reason = if failures.is_empty() {
                "It holds no levels.".into()
            } else {
                failures.join("\n")
            };
            shell.fail("Nothing to import", reason);
            return Ok(());
        }
        *self = Self { sources, failures, ..Self::default() };
        self.compare_with(document.pack());
        self.search(String::new());
        shell.ask(Dialog::Import);
        Ok(())
    }

    pub(super) fn end(&mut self, shell: &mut Shell) {
        *self = Self::default();
        shell.dialog.take_if(|dialog| *dialog == Dialog::Import);
    }

    /// Keeps the marks true of the pack, and comes back once another dialog is answered.
    pub(super) fn follow(&mut self, is_edited: bool, document: &Document, shell: &mut Shell) {
        if self.sources.is_empty() {
            return;
        }
        if is_edited {
            self.compare_with(document.pack());
        }
        if shell.dialog.is_none() {
            shell.ask(Dialog::Import);
        }
    }

    fn compare_with(&mut self, pack: &Pack) {
        let (own, mut offered) = (Catalogue::of(pack), Catalogue::default());
        self.candidates.clear();
        for (source, Source { pack: other, .. }) in self.sources.iter().enumerate() {
            for entry in other.entries() {
                let twins: Vec<Entry> =
                    own.same_puzzle(&entry).iter().filter_map(|&it| pack.entry(it)).collect();
                let closest = twins.iter().map(|it| (Likeness::of(it, &entry), it.index())).min();
                let novelty = match closest {
                    Some((likeness, index)) => Novelty::InPack(index, likeness),
                    None => offered
                        .add(self.candidates.len(), &entry)
                        .map_or(Novelty::New, Novelty::Repeats),
                };
                let offers = Offers::of(other, &entry);
                let gift = |twin: &Entry| {
                    offers.gift(twin, &pack.record(twin.index()).unwrap_or_default().move_lists)
                };
                let takers = twins.iter().filter(|_| !entry.move_lists().is_empty());
                let gifts: Vec<Gift> = takers.map(gift).collect();
                let has_new_solution = gifts.iter().any(|gift| !gift.scores.is_empty());
                let has_new_game = gifts.iter().any(|gift| gift.lists.len() > gift.scores.len());
                self.candidates.push(Candidate {
                    source,
                    index: entry.index(),
                    novelty,
                    has_new_solution,
                    has_new_game,
                    has_author: entry.author().is_some(),
                    facts: Facts::of(&entry),
                });
            }
        }
    }

    fn search(&mut self, query: String) {
        let file_query = query.trim().to_lowercase();
        let is_named = |source: &Source| {
            self.sources.len() > 1
                && file_query.parse::<usize>().is_err()
                && source.name.to_lowercase().contains(&file_query)
        };
        let named: Vec<bool> = self.sources.iter().map(is_named).collect();
        let is_shown = |&number: &usize| {
            let Candidate { source, index, facts, .. } = &self.candidates[number];
            named[*source] || is_found(&query, *index, facts)
        };
        self.shown = (0..self.candidates.len()).filter(is_shown).collect();
        self.query = query;
    }

    pub(crate) fn entry(&self, number: usize) -> Option<Entry> {
        let candidate = self.candidates.get(number)?;
        self.sources[candidate.source].pack.entry(candidate.index)
    }

    /// Those on show that the pack lacks, each puzzle once.
    fn new_ones(&self) -> Vec<usize> {
        let is_new = |&number: &usize| match self.candidates[number].novelty {
            Novelty::New => true,
            Novelty::Repeats(first) => self.shown.binary_search(&first).is_err(),
            Novelty::InPack(..) => false,
        };
        self.shown.iter().copied().filter(is_new).collect()
    }

    /// The chosen ones, or else all that are new.
    pub(crate) fn to_add(&self) -> Vec<usize> {
        if self.chosen.is_empty() { self.new_ones() } else { self.chosen.iter().copied().collect() }
    }

    /// The chosen ones, or else all on show.
    fn in_question(&self) -> Vec<usize> {
        if self.chosen.is_empty() {
            self.shown.clone()
        } else {
            self.chosen.iter().copied().collect()
        }
    }

    /// Those of them with solutions to take.
    pub(crate) fn donors(&self) -> Vec<usize> {
        let mut numbers = self.in_question();
        numbers.retain(|&number| self.candidates[number].news().is_some());
        numbers
    }

    /// How many of those to be added name no author.
    pub(crate) fn uncredited(&self) -> usize {
        self.to_add().into_iter().filter(|&number| !self.candidates[number].has_author).count()
    }

    pub(super) fn act(
        &mut self,
        step: ImportStep,
        selection: &mut Selection,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        match step {
            ImportStep::Search(query) => self.search(query),
            ImportStep::Toggle(number) | ImportStep::ChooseUpTo(number)
                if number >= self.candidates.len() => {}
            ImportStep::Toggle(number) => {
                if !self.chosen.remove(&number) {
                    self.chosen.insert(number);
                }
                self.anchor = number;
            }
            ImportStep::ChooseUpTo(number) => {
                self.chosen.extend(rows_between(&self.shown, self.anchor, number));
                self.chosen.insert(number);
                self.anchor = number;
            }
            ImportStep::ChooseAll => self.chosen.extend(&self.shown),
            ImportStep::ChooseNew => self.chosen = self.new_ones().into_iter().collect(),
            ImportStep::ChooseNone => self.chosen.clear(),
            ImportStep::AddLevels => self.add_levels(selection, document, shell)?,
            ImportStep::TakeSolutions => self.take_solutions(document, shell)?,
        }
        Ok(())
    }

    fn add_levels(
        &mut self,
        selection: &mut Selection,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let numbers = self.to_add();
        if numbers.is_empty() {
            return Ok(());
        }
        let sources: Vec<_> =
            self.by_source(&numbers).into_iter().map(|it| (it.pack, it.indexes)).collect();
        levels::import(&sources, selection, document, shell)?;
        self.end(shell);
        Ok(())
    }

    fn by_source(&self, numbers: &[usize]) -> Vec<Donor<'_>> {
        let source_of = |number: usize| self.candidates[number].source;
        let donor = |run: &[usize]| {
            let Source { name, pack } = &self.sources[source_of(run[0])];
            Donor { name, pack, indexes: run.iter().map(|&it| self.candidates[it].index).collect() }
        };
        numbers.chunk_by(|&one, &next| source_of(one) == source_of(next)).map(donor).collect()
    }

    fn take_solutions(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        if !self.donors().is_empty() {
            merge(&self.by_source(&self.in_question()), document, shell)?;
            self.end(shell);
        }
        Ok(())
    }
}

fn merge(donors: &[Donor<'_>], document: &mut Document, shell: &mut Shell) -> Done {
    let merged = merge_solutions(document.pack(), donors)?;
    document.edit(&merged.edit, document.place());
    let solutions = match (counted(merged.solutions, "solution"), merged.games) {
        (solutions, 0) => solutions,
        (solutions, games) => format!("{solutions} and {}", counted(games, "attempt")),
    };
    let news = format!("Added {solutions} to {}.", counted(merged.levels, "level"));
    shell.tell_with_losses(news, merged.warnings);
    Ok(())
}

impl Candidate {
    /// What the pack's own copy could gain from it.
    pub(crate) fn news(&self) -> Option<&'static str> {
        let game = self.has_new_game.then_some("Has a new attempt");
        self.has_new_solution.then_some("Has a new solution").or(game)
    }
}

impl Likeness {
    /// For two levels that are the same puzzle.
    fn of(own: &Entry, other: &Entry) -> Self {
        let (own, other) = (own.draft().trimmed(), other.draft().trimmed());
        let likeness = |symmetry: Symmetry| match symmetry {
            _ if !symmetry.draft(&own).is_ok_and(|image| image == other) => Self::Redrawn,
            Symmetry::Identity => Self::Same,
            Symmetry::Rotate90 | Symmetry::Rotate180 | Symmetry::Rotate270 => Self::Turned,
            _ => Self::Mirrored,
        };
        Symmetry::ALL.into_iter().map(likeness).min().unwrap_or(Self::Redrawn)
    }
}
