//! What the user has seen of each level's moves, pulls and versions, and so may expect to see again.

use std::collections::{HashMap, HashSet};

use sokoforge_engine::{Draft, Level, Move, Rules, Symmetry};
use sokoforge_format::{Entry, LevelId, Pack};

use super::Before;
use crate::model::{Action, Command, DesignCommand, EditCommand, Editor, Mode, Recall, Version};

#[derive(Default)]
pub(super) struct Kept {
    levels: HashMap<LevelId, Seen>,
    /// The user's own game before the action under way.
    game: Option<Game>,
    /// The ids of the levels of a pack that is about to be opened again.
    again: Option<Vec<LevelId>>,
    /// Those that came back from an earlier run, with records that no id here leads to.
    strangers: HashSet<LevelId>,
    pub(super) tally: Tally,
}

/// How often something had to be there, and was.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) moves: usize,
    /// On a board that had changed.
    pub(super) fitted_moves: usize,
    pub(super) pulls: usize,
    pub(super) versions: usize,
}

#[derive(Default)]
struct Seen {
    boards: HashSet<Draft>,
    /// Every state that the user has brought a game to, the newest last.
    games: Vec<Game>,
    versions: Vec<Snapshot>,
}

#[derive(Clone, Debug, PartialEq)]
struct Game {
    is_pulled: bool,
    start: Draft,
    rules: Option<Rules>,
    made: Vec<Move>,
    /// With those that are undone.
    length: usize,
    position: Draft,
}

#[derive(Debug)]
struct Snapshot {
    board: Draft,
    lists: Vec<String>,
}

impl Kept {
    pub(super) fn look_before(&mut self, editor: &Editor) {
        self.game = Game::of(editor);
    }

    pub(super) fn expect_again(&mut self, ids: Vec<LevelId>) {
        self.again = Some(ids);
    }

    pub(super) fn change_pack(&mut self, editor: &Editor) {
        let mut earlier = std::mem::take(&mut self.levels);
        let strangers = std::mem::take(&mut self.strangers);
        for (old, new) in self.again.take().into_iter().flatten().zip(editor.document.pack().ids())
        {
            self.strangers.extend(strangers.contains(&old).then_some(new));
            self.levels.insert(new, earlier.remove(&old).unwrap_or_default());
        }
    }

    pub(super) fn check(&mut self, action: &Action, editor: &Editor) {
        let may_be_old = matches!(
            action,
            Action::BringBack(_)
                | Action::Recall(Recall::BringBack(_))
                | Action::Command(Command::Edits(EditCommand::Undo))
        );
        for entry in editor.document.pack().entries() {
            if may_be_old && !self.levels.contains_key(&entry.id()) {
                self.strangers.insert(entry.id());
            }
            self.levels.entry(entry.id()).or_default().boards.insert(entry.draft().clone());
        }
        let Ok(entry) = editor.document.entry() else { return };
        if self.strangers.contains(&entry.id()) {
            return;
        }
        self.check_versions(action, entry, editor);
        let Some(game) = Game::of(editor) else { return };
        let seen = self.levels.entry(entry.id()).or_default();
        if !is_move(action) {
            seen.check_resumed(&game, entry, &mut self.tally);
        } else if self.game.as_ref() != Some(&game) {
            seen.games.push(game);
        }
    }

    fn check_versions(&mut self, action: &Action, entry: &Entry, editor: &Editor) {
        let seen = self.levels.entry(entry.id()).or_default();
        let versions: Vec<Snapshot> =
            editor.versions.of(&editor.document).iter().map(Snapshot::of).collect();
        assert!(versions.len() >= seen.versions.len(), "a version is lost");
        for (was, is) in seen.versions.iter().zip(&versions) {
            assert_eq!(was.board, is.board, "a version has changed");
            assert!(was.lists.iter().all(|list| is.lists.contains(list)), "{was:?} lost a list");
        }
        for version in &versions {
            assert!(seen.boards.contains(&version.board), "{version:?} is another level's");
        }
        let is_refused = editor.shell.notice.as_ref().is_none_or(|notice| notice.is_problem);
        match action {
            Action::Command(Command::Design(DesignCommand::KeepVersion)) if !is_refused => {
                assert!(versions.iter().any(|version| version.board == *entry.draft()));
            }
            Action::Recall(Recall::Restore(index)) if !is_refused => {
                assert_eq!(versions[*index].board, *entry.draft());
            }
            _ => {}
        }
        self.tally.versions += versions.len().saturating_sub(seen.versions.len().max(1));
        seen.versions = versions;
    }
}

impl Seen {
    /// A game that the user has not just moved in is the one that they left.
    fn check_resumed(&self, game: &Game, entry: &Entry, tally: &mut Tally) {
        let own: Vec<&Game> =
            self.games.iter().filter(|it| it.is_pulled == game.is_pulled).collect();
        let Some(&last) = own.last() else {
            return assert_eq!(game.length, 0, "these moves were made elsewhere");
        };
        if (&last.start, last.rules) == (&game.start, game.rules) {
            // Pasted moves that begin an attempt leave the rest of it there, as undone.
            let length = game.length.min(last.length);
            assert_eq!(&Game { length, ..game.clone() }, last, "an attempt is lost");
            *(if game.is_pulled { &mut tally.pulls } else { &mut tally.moves }) += 1;
            return;
        }
        let is_back = own.iter().any(|earlier| is_image(&earlier.start, &game.start));
        if let (false, false, Ok(level)) = (game.is_pulled, is_back, entry.level()) {
            let fits = |turn| game.made.starts_with(&legal_part(&last.made, turn, &level));
            assert!(Symmetry::ALL.into_iter().any(fits), "legal moves of {last:?} are lost");
            tally.fitted_moves += 1;
        }
    }
}

impl Game {
    fn of(editor: &Editor) -> Option<Self> {
        let (is_pulled, made, length) = match editor.playing.mode() {
            Mode::Play(play) if !play.is_watched => (false, play.game.moves(), play.length()),
            Mode::Pull(pull) => (true, pull.game.steps(), pull.length()),
            _ => return None,
        };
        Some(Self {
            is_pulled,
            start: editor.document.draft().clone(),
            rules: editor.document.entry().ok()?.rules().ok(),
            made: made.into(),
            length,
            position: editor.board()?.clone(),
        })
    }
}

impl Snapshot {
    fn of(version: &Version) -> Self {
        let lists = version.entry().move_lists().iter().map(|it| it.letters().to_lowercase());
        Self { board: version.draft().clone(), lists: lists.collect() }
    }
}

/// Whether it may change the user's game. Ticks and the timeline are among them, but count only in a
/// game that is not watched.
fn is_move(action: &Action) -> bool {
    use crate::model::commands::all::*;
    match action {
        Action::Command(command) => [
            Moves(UndoMove),
            Moves(RedoMove),
            Moves(Restart),
            Moves(ToEnd),
            Moves(Replay),
            Moves(Hint),
            Moves(OtherAttempt),
        ]
        .contains(command),
        Action::Paste(text) => sokoforge_format::parse_moves(text).is_ok(),
        Action::Arrow(..) | Action::Press { .. } | Action::Seek(_) | Action::Tick => true,
        _ => false,
    }
}

fn is_image(one: &Draft, other: &Draft) -> bool {
    Symmetry::ALL.into_iter().any(|turn| turn.draft(one).is_ok_and(|image| image == *other))
}

fn legal_part(moves: &[Move], turn: Symmetry, level: &Level) -> Vec<Move> {
    level.start().replay(moves.iter().map(|made| turn.direction(made.direction))).moves
}

/// All else is known by a level's id, so an id has to stay with its level.
pub(super) fn check_levels(action: &Action, before: &Before, editor: &Editor) {
    use crate::model::commands::all::*;
    let (document, pack) = (&editor.document, editor.document.pack());
    match action {
        Action::Command(Edits(Undo) | Edits(Redo) | Edits(Turn(_)))
        | Action::CheckDisk
        | Action::FixFinding(_) => {
            return;
        }
        Action::Command(Design(ShowVersions) | Design(KeepVersion))
        | Action::Recall(Recall::Compare(_))
        | Action::Pause => {
            assert_eq!(pack.text(), before.text, "a version has entered the pack unasked");
        }
        Action::Command(Levels(MoveLevelUp) | Levels(MoveLevelDown)) => {
            assert_eq!(document.level_id(), before.in_view)
        }
        _ => {}
    }
    let is_edited_in_place =
        pack.len() == before.levels.len() && document.level_id() == before.in_view;
    for (id, board) in &before.levels {
        match pack.index_of(*id).and_then(|index| pack.entry(index)) {
            Some(_) if is_edited_in_place && Some(*id) == before.in_view => {}
            Some(entry) => assert_eq!(entry.draft(), board, "an id has gone to another level"),
            None => assert!(pack.len() < before.levels.len() || board.tiles().is_empty()),
        }
    }
}

/// After a reload, a level with a title and a board of its own has the id that it had.
pub(super) fn check_reload(old: &Pack, new: &Pack) {
    for entry in new.entries().filter(|entry| entry.title().is_some()) {
        let is_like = |it: &Entry| it.title() == entry.title() || it.draft() == entry.draft();
        let (was, is): (Vec<Entry>, usize) =
            (old.entries().filter(is_like).collect(), new.entries().filter(is_like).count());
        if let ([was], 1) = (&was[..], is) {
            assert_eq!(entry.id(), was.id(), "{:?} is taken for another level", entry.title());
        }
    }
}
