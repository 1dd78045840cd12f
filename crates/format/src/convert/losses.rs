//! What a conversion cannot carry over.

use sokoforge_engine::Tile;

use super::{Conversion, Target};
use crate::slc::{self, write::is_forbidden};
use crate::sok::items;
use crate::{Entry, KeySlip, Pack, Syntax};

#[derive(Default)]
struct Losses(Vec<String>);

impl Losses {
    fn count(&mut self, loss: &str, count: usize) {
        if count > 0 {
            self.0.push(format!("{loss}: {count}"));
        }
    }

    fn note(&mut self, loss: &str, applies: bool) {
        if applies {
            self.0.push(loss.into());
        }
    }
}

fn sum(levels: &[Entry], of: impl Fn(&Entry) -> usize) -> usize {
    levels.iter().map(of).sum()
}

impl Pack {
    /// `keeps_text` says whether the conversion starts from the pack's own text.
    pub(super) fn losses(
        &self,
        levels: &[Entry],
        conversion: Conversion,
        keeps_text: bool,
    ) -> Vec<String> {
        let mut losses = Losses::default();
        let (to_slc, from_slc) = (conversion.target == Target::Slc, self.syntax == Syntax::Slc);
        if to_slc && !keeps_text {
            self.losses_to_slc(levels, &mut losses);
        }
        let rewrites_boards = !keeps_text && (to_slc || self.syntax != Syntax::Sok);
        if rewrites_boards || conversion.symmetry.is_some() {
            self.losses_of_boards(levels, conversion.level, &mut losses);
        }
        if conversion.symmetry.is_some() {
            losses.count(
                "solutions in another notation cannot be turned; left as they were",
                sum(levels, |entry| self.other_notations(entry)),
            );
        }
        losses.note(
            "SLC cannot hold run-length boards; they are written in full",
            to_slc && conversion.run_length,
        );
        if from_slc && !keeps_text {
            losses.note(
                "the XML is not well-formed, so it is written afresh",
                to_slc && conversion.level.is_none(),
            );
            losses.count(
                "elements, attributes, texts and comments that are no part of a level left out",
                slc::read::unread_parts(&self.text, self.outline.end),
            );
        }
        if conversion.level.is_some() && !to_slc {
            self.losses_of_header(&mut losses);
        }
        losses.note(
            "a pack cannot hold a run's blocked moves; they are left out",
            self.syntax == Syntax::Run && !to_slc,
        );
        losses.0
    }

    /// For all the levels of a pack in plain text.
    pub(super) fn losses_to_json(&self, conversion: Conversion) -> Vec<String> {
        let (levels, mut losses) = (self.entries().collect::<Vec<_>>(), Losses::default());
        let lists = || levels.iter().flat_map(Entry::move_lists);
        self.losses_of_boards(&levels, None, &mut losses);
        losses.count(
            "JSON cannot hold the notes of solutions; left out",
            lists().filter(|list| list.has_notes()).count(),
        );
        losses.count(
            "move lists that are cut at a typo",
            lists().filter(|list| list.typo.is_some()).count(),
        );
        losses.note("JSON has no run-length counts; all is written in full", conversion.run_length);
        losses.0
    }

    fn losses_of_boards(&self, levels: &[Entry], only: Option<usize>, losses: &mut Losses) {
        losses.count(
            "stray characters and tabs written as floor",
            sum(levels, |entry| entry.board.strays().len() + entry.board.tabs().len()),
        );
        let is_kept = |start: usize| only.is_none() || self.index_at(start) == only;
        losses.count(
            "torn boards and rows that belong to no level are not converted as one board",
            self.loose_rows().iter().filter(|rows| is_kept(rows.span.start)).count(),
        );
    }

    fn losses_to_slc(&self, levels: &[Entry], losses: &mut Losses) {
        let run = usize::from(!self.run_steps().is_empty());
        losses.count(
            "SLC cannot hold solutions or saved games; left out with their notes",
            run + sum(levels, |entry| entry.move_lists().len()),
        );
        losses.count(
            "SLC cannot hold a Rules key; levels that become classic",
            sum(levels, |entry| self.puzzle(entry).rules.is_some().into()),
        );
        losses.count(
            "SLC cannot hold wide boxes; levels that will not be playable",
            sum(levels, |entry| (entry.draft().count(Tile::has_half) > 0).into()),
        );
        let forbidden = |text: Option<&str>| text.unwrap_or_default().matches(is_forbidden).count();
        let header = &self.text()[self.header_span()];
        losses.count(
            "XML cannot hold control characters; written as spaces",
            forbidden(Some(header))
                + sum(levels, |entry| {
                    forbidden(entry.title())
                        + forbidden(entry.notes.author.as_ref().map(|author| author.value()))
                }),
        );
    }

    /// One level takes along only the author and rules of its pack.
    fn losses_of_header(&self, losses: &mut Losses) {
        let header = self.header_puzzle();
        let allows_in_file = self
            .header
            .directives()
            .iter()
            .any(|directive| directive.text().starts_with("allow-file"));
        losses.note("the allow-file comments in the pack's header are left out", allows_in_file);
        losses.note(
            "the title and notes in the pack's header are left out",
            header.title.is_some()
                || !header.notes.is_empty()
                || header.remarks.len() > self.header.directives().len(),
        );
    }

    fn other_notations(&self, entry: &Entry) -> usize {
        let of_lists = entry.move_lists().iter().flat_map(|list| &list.remarks);
        let holds_moves = |remark: &str| {
            items::key(remark.trim_start_matches([';', ' ']))
                .is_some_and(|(name, value)| items::announces_moves(name) && !value.is_empty())
        };
        let remarks = entry.remarks().iter().chain(of_lists);
        let in_keys = remarks.filter(|&&remark| holds_moves(&self.text()[remark])).count();
        let is_unread = |slip: &&KeySlip| match slip {
            KeySlip::Misspelt { span, known: "Solution" } => {
                !entry.move_lists().iter().any(|list| list.lines.contains(span.start))
            }
            slip => matches!(slip, KeySlip::UnreadMoves(_)),
        };
        in_keys.max(entry.key_slips().iter().filter(is_unread).count())
    }
}
