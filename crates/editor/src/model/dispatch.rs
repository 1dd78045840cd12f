//! From each action to the part of the model that carries it out.

use sokoforge_engine::{Draft, Point, Rules};
use sokoforge_format::Pack;

use super::{Action, Command, Dialog, Done, Editor, Mode, Purpose, Request};

impl Editor {
    pub(super) fn dispatch(&mut self, action: Action) -> Done {
        let drops_work = matches!(
            action,
            Action::Open(_)
                | Action::Recover(true)
                | Action::Command(Command::NewPack | Command::OpenBuiltIn(_) | Command::Quit)
        );
        if drops_work && self.document.is_dirty() {
            self.dialog = Some(Dialog::Unsaved(Box::new(action)));
            return Ok(());
        }
        self.carry_out(action)
    }

    pub(super) fn carry_out(&mut self, action: Action) -> Done {
        let is_drawing = matches!(self.mode, Mode::Draw);
        match action {
            Action::Command(command) if self.is_enabled(command) => self.run(command)?,
            Action::Arrow(direction, extend) if is_drawing => self.move_cursor(direction, extend),
            Action::Arrow(direction, walk) => self.step(direction, !walk),
            Action::Type(tile) if is_drawing => self.type_tile(tile)?,
            Action::Press { point, erase } if is_drawing => self.press(point, erase)?,
            Action::Press { point, erase } => self.click(self.on_board(point), erase),
            Action::Drag(point) => self.drag(point)?,
            Action::Release => self.release()?,
            Action::Paste(text) => self.paste(&text)?,
            Action::GoTo(index) => self.go_to(index),
            Action::MoveLevel { from, to } => self.move_level(from, to)?,
            Action::Set(field, text) => self.set_field(field, &text)?,
            Action::SetRules(rules) => self.change(|pack, entry| pack.set_rules(entry, rules))?,
            Action::Search(text) => self.browser.search(text),
            Action::Sort(sort) => self.browser.sort_by(sort),
            Action::ShowFinding(index) => self.show_finding(index),
            Action::FixFinding(index) => self.fix_finding(index),
            Action::AllowFinding(index) => self.allow_finding(index)?,
            Action::List(index, edit) => self.edit_list(index, edit)?,
            Action::Seek(step) => self.with_play(|play| play.seek(step)),
            Action::Tick => self.with_play(super::Play::tick),
            Action::Open(path) => self.open(&path),
            Action::Submit(text) => self.submit(&text)?,
            Action::Choose(path) => self.choose(&path)?,
            Action::Answer(answer) => self.answer(answer)?,
            Action::Recover(is_wanted) => self.recover(is_wanted),
            Action::CheckDisk => self.check_disk(),
            Action::Poll | Action::Command(_) | Action::Type(_) => {}
        }
        Ok(())
    }

    fn run(&mut self, command: Command) -> Done {
        let (index, preferences) = (self.place.index, &mut self.preferences);
        match command {
            Command::NewPack => {
                let mut pack = Pack::default();
                pack.apply(&pack.add_level(0, &Draft::default())?);
                self.load(None, pack);
            }
            Command::OpenBuiltIn(Rules::Classic) => {
                self.load(None, Pack::parse(sokoforge_levels::STARTER))
            }
            Command::OpenBuiltIn(_) => self.load(None, Pack::parse(sokoforge_levels::WAREHOUSE)),
            Command::Open => self.choose_file(Purpose::Open),
            Command::SaveAs => self.choose_file(Purpose::SaveAs),
            Command::Import => self.choose_file(Purpose::Import),
            Command::Export(subject) => self.choose_file(Purpose::Export(subject)),
            Command::Save => self.save(),
            Command::Quit => {
                // Work that was dropped on purpose is not to be recovered.
                self.document.mark_saved();
                self.requests.push(Request::Close);
            }
            Command::Undo | Command::Redo => {
                self.place = self.document.travel(command == Command::Redo).unwrap_or(self.place);
                self.drawing.selection = None;
            }
            Command::Cut | Command::Copy => self.copy(command == Command::Cut)?,
            Command::Paste => self.requests.push(Request::Paste),
            Command::Erase => self.erase()?,
            Command::SelectAll => self.drawing.selection = self.board_area(),
            Command::Deselect => self.drawing.selection = None,
            Command::Brush(brush) => self.drawing.pick_brush(brush),
            Command::Tool(tool) => self.drawing.tool = tool,
            Command::Turn(symmetry) => self.turn(symmetry)?,
            Command::WallIn => self.wall_in()?,
            Command::TrimWalls => self.trim_walls()?,
            Command::Widen => self.widen()?,
            Command::NewLevel => self.add_level()?,
            Command::DuplicateLevel => self.duplicate_level()?,
            Command::DeleteLevel => self.delete_level()?,
            Command::PreviousLevel | Command::NextLevel => {
                self.go_to(self.browser.beside(index, command == Command::NextLevel))
            }
            Command::MoveLevelUp => self.move_level(index, index - 1)?,
            Command::MoveLevelDown => self.move_level(index, index + 1)?,
            Command::FindLevel => self.requests.push(Request::FocusSearch),
            Command::Verify => self.checks.verify(),
            Command::StopSolver => self.checks.stop(),
            Command::SearchLonger => self.checks.search_longer(),
            Command::WatchSolver => self.watch(
                self.checks
                    .solution()
                    .unwrap_or_default()
                    .iter()
                    .map(|made| made.direction)
                    .collect(),
            ),
            Command::KeepSolver => {
                let moves = self.checks.solution().unwrap_or_default().to_vec();
                self.keep(&moves)?;
            }
            Command::TogglePlay if !matches!(self.mode, Mode::Play(_)) => self.start_play(),
            Command::TogglePull if !matches!(self.mode, Mode::Pull(_)) => self.start_pull(),
            Command::TogglePlay | Command::TogglePull | Command::Draw => self.mode = Mode::Draw,
            Command::UndoMove => self.undo_move(),
            Command::RedoMove => self.with_play(|play| play.seek(play.step() + 1)),
            Command::Restart if matches!(self.mode, Mode::Pull(_)) => self.start_pull(),
            Command::Restart => self.with_play(|play| play.seek(0)),
            Command::ToEnd => self.with_play(|play| play.seek(play.length())),
            Command::Replay => self.with_play(super::Play::toggle_replay),
            Command::Hint => self.hint(),
            Command::KeepMoves => self.keep_moves()?,
            Command::UseAsStart => self.use_as_start()?,
            Command::ZoomIn => self.requests.push(Request::Zoom(1.25)),
            Command::ZoomOut => self.requests.push(Request::Zoom(0.8)),
            Command::Fit => self.requests.push(Request::Fit),
            Command::ShowDead => preferences.update(|new| new.shows_dead ^= true),
            Command::ShowTraffic => preferences.update(|new| new.shows_traffic ^= true),
            Command::ShowUnused => preferences.update(|new| new.shows_unused ^= true),
            Command::Appearance(appearance) => {
                preferences.update(|new| new.appearance = appearance)
            }
            Command::Keys => self.dialog = Some(Dialog::Keys),
        }
        Ok(())
    }

    /// Takes the view along to another level, or to the new state of this one.
    pub(super) fn follow_level(&mut self, has_moved: bool) {
        if has_moved {
            (self.drawing.cursor, self.drawing.selection) = (self.place.corner, None);
            self.requests.push(Request::Fit);
        }
        let level = self.current.as_ref().and_then(|current| current.level.as_ref().ok());
        if matches!(&self.mode, Mode::Play(play) if has_moved || level != Some(&play.level)) {
            self.start_play();
        }
    }

    pub(super) fn go_to(&mut self, index: usize) {
        if index != self.place.index {
            self.place = super::Place { index, corner: Point::default() };
        }
    }
}
