//! Optimising a level on request. What is gained is stored at the end, as one edit.

use gen_lsp_types::json_rpc::Error;
use gen_lsp_types::{MessageType, Uri};
use sokoforge_engine::Move;
use sokoforge_format::{Entry, Syntax};
use sokoforge_solutions::{Keeping, Optimisation, Solutions, keep};
use sokoforge_solver::{Limits, Verdict};

use super::Server;
use crate::document::Document;
use crate::features::{self, Offer};
use crate::params::Versioned;
use crate::searches::{LevelJob, Purpose};

/// The work on one level.
pub(super) struct Optimising {
    uri: Uri,
    level: Optimisation,
}

impl Optimising {
    fn new(document: &Document, number: usize) -> Result<Self, String> {
        let entry = number.checked_sub(1).and_then(|index| document.pack.entry(index));
        let entry = entry.ok_or("there is no such level")?;
        if document.pack.syntax() != Syntax::Sok {
            return Err("this format holds no solutions".into());
        }
        let level = Optimisation::new(&entry, Solutions::leads(&entry), Limits::default());
        Ok(Self { uri: document.uri.clone(), level: level.map_err(|cause| cause.to_string())? })
    }

    fn level_jobs(&self) -> impl Iterator<Item = LevelJob> {
        self.level.jobs.iter().map(|(metric, job)| LevelJob {
            index: self.level.index,
            search: job.clone().into(),
            purpose: Purpose::Optimise(*metric),
            is_urgent: false,
        })
    }
}

impl Server {
    /// Starts on a level, by its number. With a version, it has to be of that text.
    pub(super) fn optimise(&mut self, asked: &Versioned, number: usize) -> Result<(), Error> {
        self.bring_up_to_date(&asked.uri);
        let work = match self.documents.get(&asked.uri) {
            None => Err("the document is not open".into()),
            Some(document) if asked.version.is_some() && asked.version != document.version => {
                Err("the text has changed since it was offered".into())
            }
            Some(_) if !self.client.can.apply_edit => {
                Err("this editor does not offer workspace/applyEdit".into())
            }
            Some(document) => Optimising::new(document, number),
        };
        let work =
            work.map_err(|cause| self.fail(format!("Level {number} was not optimised: {cause}")))?;
        self.optimising.retain(|other| (&other.uri, other.level.id) != (&work.uri, work.level.id));
        self.optimising.push(work);
        self.hand_out_optimising();
        Ok(())
    }

    /// Ends the work that is done or has lost its level. The documents must be up to date.
    pub(super) fn finish_optimising(&mut self) {
        let count = self.optimising.len();
        for work in std::mem::take(&mut self.optimising) {
            let Some(document) = self.documents.get(&work.uri) else { continue };
            match work.level.entry(&document.pack) {
                None => self.tell(work.level.index, "it has changed, so it is no longer optimised"),
                Some(entry)
                    if work
                        .level
                        .jobs
                        .iter()
                        .all(|(_, job)| self.searches.agenda.is_answered(job)) =>
                {
                    // Helix wipes its status line when a progress ends, so that must come first.
                    self.report_progress();
                    self.store(&work, &entry);
                }
                Some(_) => self.optimising.push(work),
            }
        }
        if self.optimising.len() < count {
            self.hand_out_optimising();
        }
    }

    /// Ends all work with what it has gained. The documents must be up to date.
    pub(super) fn stop_optimising(&mut self) {
        for work in std::mem::take(&mut self.optimising) {
            if let Some(entry) =
                self.documents.get(&work.uri).and_then(|document| work.level.entry(&document.pack))
            {
                self.store(&work, &entry);
            }
        }
        self.hand_out_optimising();
    }

    fn hand_out_optimising(&mut self) {
        self.searches.ask(self.optimising.iter().flat_map(Optimising::level_jobs).collect());
        self.assign_jobs();
    }

    fn store(&mut self, work: &Optimising, entry: &Entry) {
        let Some(document) = self.documents.get(&work.uri) else { return };
        let (mut found, mut failure) = (Vec::<Vec<Move>>::new(), None);
        for (_, job) in &work.level.jobs {
            match self.searches.agenda.verdict(job) {
                Some(Verdict::Solved(solution)) => found.push(solution.moves),
                other => failure = failure.or(other),
            }
        }
        let news = match (keep(&document.pack, entry, &found, Keeping::default()), failure) {
            (_, Some(verdict)) if found.is_empty() => {
                format!("it is left alone, as it is {verdict}")
            }
            (Err(cause), _) => format!("nothing was stored: {cause}"),
            (Ok(kept), _) if kept.stored.is_empty() => {
                "nothing better was found than what is stored".into()
            }
            (Ok(kept), _) => {
                let edit = features::workspace_edit(document, self.client.can, &kept.edit);
                let document = Versioned { uri: work.uri.clone(), version: document.version };
                let title = format!("Optimise level {}", entry.index() + 1);
                // The user has been told of any obstacle.
                _ = self.ask_for_edit(edit, Some(Offer { title, document }));
                match kept.stored[..] {
                    [first, second] => {
                        format!("found {first} for fewer pushes, and {second} for fewer moves")
                    }
                    _ => format!("found a solution in {}", kept.stored[0]),
                }
            }
        };
        self.tell(entry.index(), &news);
    }

    fn tell(&mut self, index: usize, news: &str) {
        self.client.show(MessageType::Info, format!("Level {}: {news}", index + 1));
    }
}
