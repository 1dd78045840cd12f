//! Thousands of mixed commands, from fixed seeds. After each, nothing is lost or in the wrong place.
//!
//! `SOKOFORGE_SEEDS=200` tries more seeds. A failure prints its seed and the actions that led to it.

mod hosts;
mod kept;
mod ledger;
mod results;
mod user;

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;

use fastrand::Rng;
use sokoforge_assistant::tasks::{Outcome, Search};
use sokoforge_engine::Draft;
use sokoforge_format::{Conversion, LevelId, Pack, Syntax, Target};
use sokoforge_solver::Monitor;
use sokoforge_tasks::{Assignment, Task};

use self::hosts::{Host, Origin, World};
use self::kept::Kept;
use self::ledger::Ledger;
use self::results::Results;
use crate::model::{Action, Answer, EditCommand, Editor, FileCommand, Platform, PlayCommand};

const SEEDS: u64 = 4;
const TURNS: usize = 400;
const NODE_LIMIT: u64 = 20_000;

/// With twins that nothing tells apart, solutions that work and one that is stale.
const CLASSIC: &str = "\
Title: Mixed
Author: Sokoforge

; Room
#######
#     #
#@$ . #
#     #
#######

Solution 4/2
udRR

; Bend
######
#  ###
# $  #
#@$ .#
##  .#
 #####

Solution
RRR

; Hall
########
#   .  #
# $ #@ #
#      #
########
";
const TWIN: &str = "######\n#    #\n#@$ .#\n#   ##\n#####\n";
const WAREHOUSE: &str = "\
; Chain
########
#      #
#@$$ ..#
#      #
########
Rules: warehouse

; Wide
########
#   .. #
# []   #
# @    #
########
Rules: warehouse
";
const RUN: &str = "#######\n#.....#\n#@O.O.#\n#.....#\n#######\n\n>>^<v>>\n";

/// What the user could see of the pack before an action.
struct Before {
    serial: u64,
    syntax: Syntax,
    text: String,
    in_view: Option<LevelId>,
    levels: Vec<(LevelId, Draft)>,
}

struct Session {
    editor: Editor,
    host: Host,
    world: Rc<World>,
    /// That of the pack, which another editor may have open too.
    ledger: Rc<RefCell<Ledger>>,
    /// Whether no other editor adds to the levels' records.
    is_alone: bool,
    rng: Rng,
    /// A search that has run, and what it has yet to report.
    late: Option<(Assignment<Search>, Vec<Outcome>)>,
    /// The text that undoing everything leads to, and the ids of its levels.
    first: (String, Vec<LevelId>),
    kept: Kept,
    results: Results,
    log: Vec<String>,
}

impl Before {
    fn of(editor: &Editor) -> Self {
        let (document, pack) = (&editor.document, editor.document.pack());
        Self {
            serial: document.serial(),
            syntax: pack.syntax(),
            text: pack.text().into(),
            in_view: document.level_id(),
            levels: pack.entries().map(|entry| (entry.id(), entry.draft().clone())).collect(),
        }
    }
}

impl Session {
    fn new(world: &Rc<World>, platform: Platform, origin: Origin, seed: u64) -> Self {
        let (host, editor) = Host::open(world, platform, origin);
        let mut session = Self {
            editor,
            host,
            world: Rc::clone(world),
            ledger: Rc::default(),
            is_alone: true,
            rng: Rng::with_seed(seed),
            late: None,
            first: Default::default(),
            kept: Kept::default(),
            results: Results::default(),
            log: vec![format!("{platform:?}, {origin:?}, seed {seed}")],
        };
        session.begin_pack();
        session.send(Action::Poll);
        session
    }

    fn path(&self, name: &str) -> PathBuf {
        self.world.path(name)
    }

    fn text(&self) -> &str {
        self.editor.document.pack().text()
    }

    fn ids(&self) -> Vec<LevelId> {
        self.editor.document.pack().ids().collect()
    }

    fn send(&mut self, action: impl Into<Action>) {
        let (action, before) = (action.into(), Before::of(&self.editor));
        self.log.push(format!("{action:?}"));
        self.kept.look_before(&self.editor);
        self.host.apply(&self.world, &mut self.editor, action.clone());
        self.editor.shell.window_requests.clear();

        let document = &self.editor.document;
        if document.pack().syntax() != before.syntax && !document.can_undo() {
            self.first = (self.text().into(), self.ids());
        }
        if self.editor.document.serial() != before.serial {
            // The user has left the pack. What is stored for a built-in one may be anyone's.
            (self.ledger, self.is_alone) =
                (Rc::default(), self.editor.document.built_in().is_none());
            self.begin_pack();
        } else if self.is_alone {
            kept::check_levels(&action, &before, &self.editor);
        }
        if self.is_alone {
            self.kept.check(&action, &self.editor);
        }
        self.ledger.borrow_mut().note(&self.editor);
        self.results.check(&action, &before, &self.editor);
    }

    fn begin_pack(&mut self) {
        let document = &self.editor.document;
        let first = if document.can_undo() { document.opened() } else { document.pack() };
        self.first = (first.text().into(), first.ids().collect());
        self.editor.document.settings.node_limit = NODE_LIMIT;
        self.kept.change_pack(&self.editor);
    }

    /// The editor is killed, or its tab is reloaded.
    fn restart(&mut self) {
        self.come_back("A restart", |session| {
            session.host.restart(&session.world, &mut session.editor)
        });
    }

    /// Under another name.
    fn open_again(&mut self) {
        // Nothing tells one blank pack from another.
        let is_drawn =
            self.editor.document.pack().entries().any(|it| !it.draft().tiles().is_empty());
        if is_drawn && self.save() {
            self.come_back("It is opened again", |it| it.host.open_copy(&it.world, &mut it.editor));
        }
    }

    fn come_back(&mut self, words: &str, act: impl FnOnce(&mut Self)) {
        self.log.push(words.into());
        let (text, ids, was_dirty) =
            (self.text().to_owned(), self.ids(), self.editor.document.is_dirty());
        let attempts = ledger::attempts(&self.editor);
        self.late = None;
        act(self);
        if was_dirty || self.is_alone {
            assert_eq!(self.text(), text, "unsaved work is lost");
        }
        self.kept.expect_again(ids);
        self.begin_pack();
        self.ledger.borrow_mut().check(attempts, &self.editor);
        self.send(Action::Poll);
    }

    /// Runs the most wanted search, and holds back what it finds. Each is cut short at a point that
    /// does not depend on the clock.
    fn begin_search(&mut self) {
        let Some(assignment) = self.host.assign(&self.editor) else { return };
        let (monitor, mut outcomes) = (Monitor::default(), Vec::new());
        let task = match assignment.task().clone() {
            Search::Solve(job) => job.with_node_limit(NODE_LIMIT).into(),
            other => other,
        };
        task.run(assignment.known(), &monitor, &mut |outcome| {
            if !monitor.is_cancelled() {
                outcomes.push(outcome);
            }
            if !matches!(task, Search::Solve(_)) {
                monitor.cancel();
            }
        });
        self.log.push("A search begins".into());
        self.late = Some((assignment, outcomes));
    }

    fn end_search(&mut self) {
        let Some((assignment, outcomes)) = self.late.take() else { return };
        for outcome in outcomes {
            assignment.report(outcome);
        }
        drop(assignment);
        self.send(Action::Poll);
    }

    /// Undoing everything gives the first bytes, and redoing it the last.
    fn undo_everything(&mut self) {
        self.close_dialogs();
        self.send(PlayCommand::Draw);
        let (last, mut steps) = ((self.text().to_owned(), self.ids()), 0);
        while self.editor.document.can_undo() {
            self.send(EditCommand::Undo);
            steps += 1;
        }
        assert_eq!((self.text().to_owned(), self.ids()), self.first);
        for _ in 0..steps {
            self.send(EditCommand::Redo);
        }
        assert_eq!((self.text().to_owned(), self.ids()), last);
    }

    fn close_dialogs(&mut self) {
        while self.editor.shell.dialog.is_some() {
            self.send(Action::Answer(Answer::Cancel));
        }
    }

    /// Returns whether the pack's file then holds it.
    fn save(&mut self) -> bool {
        if self.editor.document.path().is_none() {
            return false;
        }
        self.send(FileCommand::Save);
        self.close_dialogs();
        !self.editor.document.is_dirty()
    }

    /// Another program shuffles the levels, drops some and draws on one. Each stays who it was.
    fn change_on_disk(&mut self) {
        if self.editor.platform != Platform::Desktop || !self.save() {
            return;
        }
        let path = self.editor.document.path().unwrap().to_owned();
        let old = self.editor.document.pack().clone();
        let mut order: Vec<usize> = (0..old.len()).collect();
        self.rng.shuffle(&mut order);
        order.truncate(old.len().saturating_sub(self.rng.usize(..2)).max(1));
        let mut new = old.clone();
        new.apply(&old.rearrange(&order).unwrap_or_default());
        let stroke = [(self.point(), sokoforge_engine::Tile::Wall)];
        if let Some(Ok((edit, _))) = new.entry(0).map(|entry| new.paint(&entry, &stroke)) {
            new.apply(&edit);
        }
        fs::write(path, new.text()).unwrap();
        self.send(Action::CheckDisk);
        assert_eq!(self.text(), new.text());
        kept::check_reload(&old, self.editor.document.pack());
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}\n{}", self.log.join("\n"), self.text());
        }
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SOKOFORGE_SEEDS").map_or(SEEDS, |count| count.parse().unwrap())
}

/// Returns how often each check had something to look at.
fn run(name: &'static str, text: &str) -> (kept::Tally, results::Tally) {
    let (mut kept, mut results) = Default::default();
    for seed in seeds() {
        let platform = [Platform::Desktop, Platform::Browser][usize::from(seed % 4 == 3)];
        let mut session =
            Session::new(&World::with(name, text), platform, Origin::File(name), seed);
        (session.kept.tally, session.results.tally) = (kept, results);
        for _ in 0..TURNS {
            session.take_turn();
        }
        session.undo_everything();
        (kept, results) = (session.kept.tally, session.results.tally);
    }
    eprintln!("{name}: {kept:?} {results:?}");
    (kept, results)
}

/// Two editors take turns on one store, and either may end after any step.
fn run_together(platform: Platform, origins: &[Origin]) {
    let mut tally = (0, 0);
    for (seed, &origin) in seeds().zip(origins.iter().cycle()) {
        let world = World::with("a.sok", CLASSIC);
        let mut sessions = [0, 1].map(|it| Session::new(&world, platform, origin, 2 * seed + it));
        if origin != Origin::NewPack {
            sessions[1].ledger = Rc::clone(&sessions[0].ledger);
        }
        let (mut rng, ledger) = (Rng::with_seed(seed), Rc::clone(&sessions[0].ledger));
        for session in &mut sessions {
            session.is_alone = false;
        }
        for _ in 0..TURNS {
            let session = &mut sessions[rng.usize(..2)];
            match rng.usize(..40) {
                0 => session.restart(),
                1..4 => session.send(Action::CheckDisk),
                _ => session.take_turn(),
            }
        }
        sessions.iter_mut().for_each(Session::restart);
        let (versions, attempts) = ledger.borrow().tally;
        tally = (tally.0 + versions, tally.1 + attempts);
    }
    eprintln!("{platform:?}: {tally:?}");
    assert!(tally.0 > 0 && tally.1 > 0);
}

#[test]
fn two_windows_lose_none_of_each_others_work() {
    let file = Origin::File("a.sok");
    run_together(Platform::Desktop, &[file, Origin::BuiltIn, Origin::NewPack, file]);
}

#[test]
fn two_tabs_lose_none_of_each_others_work() {
    let origins = [Origin::File("a.sok"), Origin::BuiltIn, Origin::NewPack, Origin::Link];
    run_together(Platform::Browser, &origins);
}

#[test]
fn nothing_is_lost_or_misplaced_in_a_classic_pack() {
    let (kept, results) = run("a.sok", CLASSIC);
    assert!(kept.moves > 0 && kept.fitted_moves > 0 && kept.pulls > 0 && kept.versions > 0);
    assert!(results.verdicts > 0 && results.ratings > 0 && results.suggestions > 0);
}

#[test]
fn nothing_is_lost_or_misplaced_among_twins() {
    assert!(run("a.xsb", &[TWIN; 3].join("\n").replace('\n', "\r\n")).0.moves > 0);
}

#[test]
fn nothing_is_lost_or_misplaced_under_warehouse_rules() {
    assert!(run("a.sok", WAREHOUSE).0.moves > 0);
}

#[test]
fn nothing_is_lost_or_misplaced_in_slc() {
    let conversion = Conversion::from(Target::Slc);
    let converted = Pack::parse(CLASSIC).convert(conversion).unwrap();
    assert!(run("a.slc", converted.pack.text()).0.pulls > 0);
}

#[test]
fn nothing_is_lost_or_misplaced_in_a_run() {
    assert!(run("a.txt", RUN).0.versions > 0);
}
