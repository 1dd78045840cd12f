//! Thousands of mixed commands, from fixed seeds. After each, nothing is lost or in the wrong place.
//!
//! `SOKOFORGE_SEEDS=200` tries more seeds. A failure prints its seed and the actions that led to it.

mod kept;
mod results;
mod user;

use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use sokoforge_assistant::tasks::{Outcome, Search};
use sokoforge_engine::Draft;
use sokoforge_format::{Conversion, LevelId, Pack, Syntax, Target};
use sokoforge_solver::Monitor;
use sokoforge_solver::tasks::{Assignment, Task};

use self::kept::Kept;
use self::results::Results;
use crate::model::{Action, Answer, Command, Editor, Start};
use crate::native::Host;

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
    folder: tempfile::TempDir,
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
    fn new(name: &str, text: &str, seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        write(name, text);
        write("other.sok", &format!("{CLASSIC}\n{WAREHOUSE}"));
        write("sokoforge.toml", &format!("node-limit = {NODE_LIMIT}\n"));
        // The host's thread searches for the editor that comes with it. This one's searches wait.
        let (host, _) = Host::start(None, Some(&folder.path().join("home")), || ());
        let mut session = Self {
            editor: Editor::new(Start::default()),
            host,
            folder,
            rng: Rng::with_seed(seed),
            late: None,
            first: Default::default(),
            kept: Kept::default(),
            results: Results::default(),
            log: vec![format!("{name}, seed {seed}")],
        };
        session.send(Action::Open(session.path(name)));
        session
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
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
        self.host.apply(&mut self.editor, action.clone());
        self.editor.shell.window_requests.clear();

        let document = &self.editor.document;
        let is_converted = document.pack().syntax() != before.syntax && !document.can_undo();
        if document.serial() != before.serial || is_converted {
            self.first = (self.text().into(), self.ids());
        }
        if self.editor.document.serial() != before.serial {
            self.kept.change_pack(&self.editor);
        } else {
            kept::check_levels(&action, &before, &self.editor);
        }
        self.kept.check(&action, &self.editor);
        self.results.check(&action, &before, &self.editor);
    }

    /// Runs the most wanted search, and holds back what it finds. Each is cut short at a point that
    /// does not depend on the clock.
    fn begin_search(&mut self) {
        let Some(assignment) = self.editor.checks.scheduler().assign() else { return };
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
        self.send(Command::Draw);
        let (last, mut steps) = ((self.text().to_owned(), self.ids()), 0);
        while self.editor.document.can_undo() {
            self.send(Command::Undo);
            steps += 1;
        }
        assert_eq!((self.text().to_owned(), self.ids()), self.first);
        for _ in 0..steps {
            self.send(Command::Redo);
        }
        assert_eq!((self.text().to_owned(), self.ids()), last);
    }

    fn close_dialogs(&mut self) {
        while self.editor.shell.dialog.is_some() {
            self.send(Action::Answer(Answer::Cancel));
        }
    }

    /// Returns the file, if it then holds the pack.
    fn save(&mut self) -> Option<PathBuf> {
        let path = self.editor.document.path()?.to_owned();
        self.send(Command::Save);
        self.close_dialogs();
        (fs::read_to_string(&path).ok()? == self.text()).then_some(path)
    }

    fn open_again(&mut self) {
        let Some(path) = self.save() else { return };
        self.kept.expect_again(self.ids());
        self.send(Action::Open(path));
    }

    /// Another program shuffles the levels, drops some and draws on one. Each stays who it was.
    fn change_on_disk(&mut self) {
        let Some(path) = self.save() else { return };
        let old = self.editor.document.pack().clone();
        let mut order: Vec<usize> = (0..old.len()).collect();
        self.rng.shuffle(&mut order);
        order.truncate(old.len().saturating_sub(self.rng.usize(..2)).max(1));
        let mut new = old.clone();
        new.apply(&old.rearrange(&order).unwrap_or_default());
        let stroke = [(self.point(), sokoforge_engine::Tile::Wall)];
        if let Some(Ok(edit)) = new.entry(0).map(|entry| new.paint(&entry, &stroke)) {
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

/// Returns how often each check had something to look at.
fn run(name: &str, text: &str) -> (kept::Tally, results::Tally) {
    let seeds = std::env::var("SOKOFORGE_SEEDS").map_or(SEEDS, |count| count.parse().unwrap());
    let (mut kept, mut results) = Default::default();
    for seed in 0..seeds {
        let mut session = Session::new(name, text, seed);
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
