//! New levels: what is asked for, the gallery of those found, and adding one to the pack.

use std::collections::HashMap;

use sokoforge_assistant::{Brief, GenerateTask, Generated, Ground, Idea, Quality, RoomSymmetry};
use sokoforge_engine::{Draft, Level, Rules, Tile};
use sokoforge_format::{Entry, LevelId, ListRecord, Pack, Refusal, Syntax, TextEdit};
use sokoforge_solver::Limits;
use sokoforge_tasks::nodes;

use super::asking::Asking;
use super::{Stage, pin};
use crate::model::{Checks, Dialog, Document, Done, Shell};

/// How many levels the gallery shows.
const COUNT: usize = 8;
const STEM: &str = "Generated ";

#[derive(Default)]
pub(crate) struct Generating {
    pub(crate) form: Form,
    /// Why the form cannot be met.
    pub(crate) impossible: Option<String>,
    /// In the order in which they are shown.
    pub(crate) gallery: Vec<Generated>,
    /// The card under the pointer, which keeps its place.
    pub(crate) pointed: Option<usize>,
    brief: Option<Brief>,
    pub(super) asking: Asking<GenerateTask>,
    /// The best first.
    found: Vec<Generated>,
    /// The levels of the pack, by their boards and rules.
    known: HashMap<(Draft, Rules), LevelId>,
    /// Those that were added since the gallery was opened.
    newest: Vec<LevelId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    /// Whether the walls of the level in view are used, and not the size.
    pub(crate) is_in_room: bool,
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) boxes: usize,
    pub(crate) rules: Rules,
    pub(crate) quality: Quality,
    pub(crate) idea: Option<Idea>,
    /// These two are for new walls, and the next for the level's own.
    pub(crate) symmetry: Option<RoomSymmetry>,
    pub(crate) is_wide: bool,
    pub(crate) keeps_goals: bool,
    pub(crate) easiest: u8,
    pub(crate) hardest: u8,
    pub(crate) seed: u64,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            is_in_room: false,
            width: 8,
            height: 8,
            boxes: 3,
            rules: Rules::Classic,
            quality: Quality::Difficulty,
            idea: None,
            symmetry: None,
            is_wide: false,
            keeps_goals: false,
            easiest: 0,
            hardest: 100,
            seed: 1,
        }
    }
}

impl Form {
    fn brief(self, document: &Document) -> Brief {
        let ground = if self.is_in_room {
            Ground::Room(document.draft().clone())
        } else {
            Ground::Size { width: self.width, height: self.height }
        };
        let mut brief = Brief::new(ground, self.boxes);
        (brief.rules, brief.quality) = (self.rules, self.quality);
        (brief.idea, brief.symmetry) = (self.idea, self.symmetry.filter(|_| !self.is_in_room));
        (brief.is_wide, brief.keeps_goals) =
            (self.is_wide && !self.is_in_room, self.keeps_goals && self.is_in_room);
        if brief.keeps_goals {
            brief.boxes = document.draft().count(Tile::is_goal);
        }
        (brief.difficulty, brief.count, brief.seed) =
            (self.easiest..=self.hardest, COUNT, self.seed);
        brief
    }
}

impl Generating {
    pub(crate) fn stage(&self) -> Stage {
        self.asking.stage()
    }

    /// From 0 to 1, while the search runs.
    pub(crate) fn progress(&self, checks: &Checks) -> Option<f32> {
        self.asking.progress(checks.agenda())
    }

    /// The index that a level of the gallery has in the pack, if that has it.
    pub(crate) fn index_in(&self, pack: &Pack, level: &Level) -> Option<usize> {
        pack.index_of(*self.known.get(&(level.draft().clone(), level.rules()))?)
    }

    /// Shows the last gallery again if it still fits, and else begins one.
    pub(in crate::model) fn open(&mut self, document: &Document, shell: &mut Shell) {
        shell.ask(Dialog::Generate);
        self.newest.clear();
        let known = |entry: Entry| Some(((entry.draft().clone(), entry.rules().ok()?), entry.id()));
        self.known = document.pack().entries().filter_map(known).collect();
        if self.brief.is_none() {
            // The first seeds have given a generated pack the levels that it has.
            self.form.seed = highest_number(document.pack()) + 1;
        }
        if self.gallery.is_empty() || self.brief != Some(self.form.brief(document)) {
            self.start(self.form, document);
        }
    }

    /// The view stays on its level until now, since that may be the room.
    pub(in crate::model) fn close(&mut self, document: &mut Document) {
        if let Some(index) = self.newest.iter().find_map(|&id| document.pack().index_of(id)) {
            document.go_to(index);
        }
    }

    pub(super) fn start(&mut self, form: Form, document: &Document) {
        let brief = form.brief(document);
        self.impossible = brief.check().err().map(|reason| reason.to_string());
        let budget = Limits::nodes(nodes::GENERATE);
        self.asking = match self.impossible {
            None => Asking::new(GenerateTask::new(brief.clone(), budget)),
            Some(_) => Asking::default(),
        };
        (self.form, self.brief) = (form, Some(brief));
        (self.found, self.gallery, self.pointed) = Default::default();
    }

    pub(super) fn point(&mut self, card: Option<usize>) {
        self.pointed = card;
    }

    pub(super) fn change_pack(&mut self) {
        (self.known, self.newest) = Default::default();
    }

    pub(super) fn update(&mut self, checks: &Checks, shell: &Shell) {
        if let Some(outcome) = self.asking.news(checks.agenda()) {
            self.found = outcome.levels;
        }
        if shell.dialog != Some(Dialog::Generate) {
            self.asking.stop();
            self.pointed = None;
        }
        let held = self.pointed.and_then(|card| Some((card, self.gallery.get(card)?.clone())));
        self.gallery.clone_from(&self.found);
        if let Some((card, held)) = held {
            pin(&mut self.gallery, card, held, |a, b| a.level == b.level);
            self.gallery.truncate(COUNT);
        }
    }

    /// Puts a level of the gallery after the one in view, or after the last that was added.
    pub(super) fn add(
        &mut self,
        level: &Level,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let generated = self.gallery.iter().find(|generated| generated.level == *level);
        let generated = generated.ok_or(Refusal::Missing("level in the gallery any more"))?;
        let pack = document.pack();
        if self.index_in(pack, level).is_some() {
            return Ok(());
        }
        let last = self.newest.iter().rev().find_map(|&id| pack.index_of(id));
        let mut index = pack.len().min(last.unwrap_or(document.place().index) + 1);
        let mut title = format!("{STEM}{}", highest_number(pack) + 1);
        let holds_solutions = pack.syntax() == Syntax::Sok;
        // A blank level, as a new pack has, is a place for one.
        if let Some(blank) = document.entry().ok().filter(|entry| entry.draft().tiles().is_empty())
        {
            (index, title) = (blank.index(), blank.title().map_or(title, Into::into));
            document.change(|pack, entry| pack.set_board(entry, level.draft()))?;
        } else {
            document.edit(&pack.add_level(index, level.draft())?, document.place());
        }
        change(index, document, |pack, entry| pack.set_title(entry, &title))?;
        if document.pack().entry(index).is_some_and(|entry| entry.rules() != Ok(level.rules())) {
            change(index, document, |pack, entry| pack.set_rules(entry, level.rules()))?;
        }
        if let Some(claim) = &generated.requirement {
            change(index, document, |pack, entry| pack.require(entry, claim))?;
        }
        if holds_solutions {
            let best = ListRecord::solvers(&generated.solution.moves);
            change(index, document, |pack, entry| pack.add_list(entry, &best))?;
        }
        let id = document.pack().id(index).ok_or(Refusal::Missing("level"))?;
        self.known.insert((level.draft().clone(), level.rules()), id);
        self.newest.push(id);
        let lack = if holds_solutions { "" } else { " This file holds no solutions." };
        shell.tell(format!("Added {title} as level {}.{lack}", index + 1));
        Ok(())
    }
}

/// As [`Document::change`], for a level that is not in view.
fn change(
    index: usize,
    document: &mut Document,
    plan: impl FnOnce(&Pack, &Entry) -> Result<TextEdit, Refusal>,
) -> Done {
    let entry = document.pack().entry(index).ok_or(Refusal::Missing("level"))?;
    document.edit(&plan(document.pack(), &entry)?, document.place());
    Ok(())
}

/// Of the titles `Generated N`.
fn highest_number(pack: &Pack) -> u64 {
    let number =
        |rest: &str| rest.split(|it: char| !it.is_ascii_digit()).next()?.parse::<u32>().ok();
    pack.text().split(STEM).skip(1).filter_map(number).max().unwrap_or(0).into()
}
