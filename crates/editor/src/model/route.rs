//! From each action to the part of the model that carries it out.

use std::path::PathBuf;

use sokoforge_format::Refusal;

use super::document::Series;
use super::files::{self, Leave};
use super::playing::directions;
use super::{
    Action, Answer, Command, Dialog, Done, Editor, Extent, Named, Play, Purpose, Reply, Selecting,
    Subject, WindowRequest, drawing, levels, linking, solutions,
};

const ZOOM_STEP: f32 = 1.25;

impl Editor {
    pub(super) fn route(&mut self, action: Action) -> Done {
        self.narrow_selection(&action);
        self.bring_solutions_up_to_date(&action);
        let Self {
            document,
            shell,
            drawing,
            playing,
            checks,
            optimising,
            assistant,
            browser,
            importing,
            files,
            clipboard,
            preferences,
            ..
        } = self;
        let (is_drawing, is_locking) = (playing.is_drawing(), assistant.locking.is_picking);
        match action {
            Action::Command(command) => self.run(self.for_selection(command))?,
            Action::Reply(reply) => self.receive(reply)?,
            // Storing a gain in the middle of a gesture would split its undo step.
            Action::Poll if drawing.is_in_gesture() => {}
            Action::Poll => optimising.advance(checks, document, shell),
            Action::SeeTheme(is_dark) => preferences.looks_dark = is_dark,
            Action::Pause => checks.pause(),

            Action::Assist(assist) => assistant.act(assist, document, shell)?,
            Action::Recall(recall) => self.versions.act(recall, document, shell)?,
            Action::BringBack(index) => self.bring_back(index)?,
            Action::Press { point, erase } if is_locking => {
                assistant.locking.press(point, erase, document)
            }
            Action::Drag(point) if is_locking => assistant.locking.drag(point, document),
            Action::Release if is_locking => assistant.locking.release(),

            Action::Arrow(way, extend) if is_drawing => drawing.move_cursor(way, extend, shell),
            Action::Type(tile) if is_drawing => drawing.type_tile(tile, document, shell)?,
            Action::TypeNextRow if is_drawing => drawing.type_next_row(shell),
            Action::TypeBack if is_drawing => drawing.type_back(document, shell)?,
            Action::Type(_) | Action::TypeNextRow | Action::TypeBack => {}
            Action::Press { point, erase } if is_drawing => {
                drawing.press(point, erase, document, shell)?
            }
            Action::Drag(point) => drawing.drag(point, document, shell)?,
            Action::Release => drawing.release(document, shell)?,
            Action::CancelGesture => drawing.cancel_gesture(document),
            Action::Paste(text) => {
                clipboard.paste(&text, &mut browser.selection, drawing, playing, document, shell)?
            }

            Action::Arrow(way, walk) => playing.step(way, !walk, document, shell),
            Action::Press { point, erase } => playing.click(point, erase, document, shell),
            Action::Seek(step) => playing.seek(step, document, shell),
            Action::Tick => playing.in_play(document, shell, Play::tick),

            Action::GoTo(index) => document.go_to(index),
            Action::Select(index, how) => {
                drawing.deselect();
                browser.selection.click(index, how, &browser.rows, document)
            }
            Action::MoveLevel { from, to } => {
                levels::reorder(from, to, &mut browser.selection, document)?
            }
            Action::SetPackDetails(details) => levels::set_pack_details(&details, document, shell)?,
            Action::Import(step) => importing.act(step, &mut browser.selection, document, shell)?,
            Action::Set(field, text) => document
                .in_series(Series::Typing(field, document.level_id()), |document| {
                    levels::set_field(field, &text, document)
                })?,
            Action::SetRules(rules) => levels::set_rules(rules, document)?,
            Action::List(index, edit) => solutions::edit(index, edit, playing, document, shell)?,
            Action::Search(text) => browser.search(text),
            Action::Sort(sort) => browser.sort_by(sort),

            Action::ShowFinding(index) => checks.show(index, drawing, playing, document, shell),
            Action::FixFinding(index) => checks.fix(index, document),
            Action::AllowFinding(index) => checks.allow(index, document)?,

            Action::Export(subject, extension) => {
                files.ask_for_file(Purpose::Export(subject, extension), document, shell)
            }
            Action::Open(path) => files.leave(Leave::Open(path), document, shell)?,
            Action::ReopenAs(encoding) => files::decode(encoding, document, shell),
            Action::Recover(true) => files.leave(Leave::Recover, document, shell)?,
            Action::Recover(false) => files.recovery.ask_to_discard(shell),
            Action::CheckDisk => files::check_disk(document, shell),
            Action::Choose(path) => files.choose(&path, document, shell)?,
            Action::Submit(text) => match shell.dialog {
                Some(Dialog::Rename(named, _)) => {
                    shell.dialog = None;
                    match named {
                        Named::List(list) => solutions::rename(list, &text, document)?,
                        Named::Version(index) => self.versions.name(index, &text, document)?,
                    }
                }
                _ => files.submit(&text, document, shell)?,
            },
            Action::Answer(answer) => match (shell.dialog.take(), answer) {
                (Some(Dialog::ConfirmExport(subject, path)), Answer::Yes) => {
                    self.export(subject, path)
                }
                (Some(Dialog::Generate), _) => assistant.generating.close(document),
                (Some(Dialog::Import), _) => importing.end(shell),
                (Some(dialog), _) => files.answer(dialog, answer, document, shell)?,
                (None, _) => {}
            },
        }
        Ok(())
    }

    /// Before the pack is saved, exported or left.
    fn bring_solutions_up_to_date(&mut self, action: &Action) {
        use Command::*;
        let Self { document, checks, optimising, shell, .. } = self;
        let saves = match action {
            Action::Command(Save | SaveAs) => true,
            Action::Answer(Answer::Yes) if matches!(shell.dialog, Some(Dialog::Unsaved(_))) => true,
            Action::Command(NewPack | OpenBuiltIn(_) | Quit)
            | Action::Open(_)
            | Action::Choose(_)
            | Action::Submit(_)
            | Action::Recover(true)
            | Action::Reply(Reply::Looked { has_changed: true, .. }) => false,
            _ => return,
        };
        if saves {
            solutions::mend_best(checks, document);
        }
        optimising.store_gains(checks, document);
    }

    fn export(&mut self, subject: Subject, path: PathBuf) {
        let Self { document, shell, checks, browser, preferences, .. } = self;
        files::export(subject, path, &browser.selection, checks, preferences, document, shell);
    }

    fn receive(&mut self, reply: Reply) -> Done {
        let Self { document, shell, importing, files, .. } = self;
        match reply {
            Reply::Read(purpose, reading) => self.take_reading(purpose, *reading),
            Reply::Listed { folder, packs } => files.listed(&folder, packs, shell),
            Reply::Looked { is_gone, has_changed, settings } => {
                files::looked(is_gone, has_changed, settings, document, shell)
            }
            Reply::Imported { sources, failures } => {
                importing.begin(sources, failures, document, shell)?
            }
            Reply::ProbedSave(destination) => files.probed(destination, document, shell)?,
            Reply::Saved(outcome) => self.take_save(outcome)?,
            Reply::ProbedExport { subject, path, exists: true } => {
                shell.ask(Dialog::ConfirmExport(subject, path))
            }
            Reply::ProbedExport { subject, path, exists: false } => self.export(subject, path),
            Reply::Records(found) => self.take_up_records(found),
            Reply::Linked(link) => linking::copy(link, document, shell),
            Reply::NotCopied(advice) => {
                document.take_back_series(Series::Cutting);
                shell.complain(format!("The browser refused to copy. {advice}"));
            }
            Reply::Failed(title, reason) => shell.fail(title, reason),
            Reply::Exported(outcome) => files::exported(outcome, shell),
        }
        Ok(())
    }

    fn run(&mut self, command: Command) -> Done {
        use Command::*;
        if let Some(reason) = self.why_not(command) {
            self.shell.complain(reason);
            return Ok(());
        }
        let is_on_levels = self.is_on_levels();
        let Self {
            document,
            shell,
            drawing,
            playing,
            checks,
            optimising,
            assistant,
            browser,
            files,
            clipboard,
            preferences,
            ..
        } = self;
        let index = document.place().index;
        if matches!(command, Deselect | Brush(_) | Tool(_) | WallsFollow) {
            assistant.locking.is_picking = false;
        }
        match command {
            NewPack => files.leave(Leave::NewPack, document, shell)?,
            OpenBuiltIn(pack) => files.leave(Leave::BuiltIn(pack), document, shell)?,
            Quit => files.leave(Leave::Quit, document, shell)?,
            Open => files.ask_for_file(Purpose::Open, document, shell),
            SaveAs => files.ask_for_file(Purpose::SaveAs, document, shell),
            Import => files.ask_for_file(Purpose::Import, document, shell),
            Export => shell.ask(Dialog::Export),
            CopyLink => linking::ask_for_link(document, shell)?,
            Save => files.save(document, shell),

            Undo => {
                drawing.deselect();
                document.undo();
            }
            Redo => {
                drawing.deselect();
                document.redo();
            }
            Cut => document.in_series(Series::Cutting, |document| {
                clipboard.cut(drawing, playing, document, shell)
            })?,
            Copy => clipboard.copy(drawing, playing, document, shell),
            Erase => drawing.erase(document, shell)?,
            SelectAll => drawing.select_all(document),
            Deselect => drawing.deselect(),
            Brush(brush) => drawing.pick_brush(brush),
            Tool(tool) => drawing.pick_tool(tool, shell),
            WallsFollow => drawing.toggle_walls_follow(shell),
            Turn(symmetry) if is_on_levels => self.turn_levels(symmetry)?,
            Turn(symmetry) => {
                assistant.locking.expect_turn(symmetry, document.draft());
                drawing.turn(symmetry, document, shell)?;
                checks.turn_last_shown(symmetry, document.entry()?.id());
            }
            WallIn => drawing::wall_in(document, shell)?,
            TrimWalls => drawing::trim_walls(document, shell)?,
            Widen => drawing::widen(document, shell)?,

            NewLevel => {
                playing.stop();
                levels::add(document)?;
                browser.search(String::new());
            }
            DeleteLevel => {
                playing.stop();
                levels::delete(&mut browser.selection, document, shell)?;
            }
            CopyLevels => levels::copy(&browser.selection, document, shell)?,
            CutLevels => {
                playing.stop();
                document.in_series(Series::Cutting, |document| {
                    levels::cut(&mut browser.selection, document, shell)
                })?;
            }
            DuplicateLevel => levels::duplicate(&mut browser.selection, document)?,
            PreviousLevel | NextLevel => {
                document.go_to(browser.beside(index, command == NextLevel))
            }
            SelectPreviousLevel | SelectNextLevel => {
                drawing.deselect();
                let beside = browser.beside(index, command == SelectNextLevel);
                browser.selection.click(beside, Selecting::Range, &browser.rows, document);
            }
            SelectAllLevels => {
                drawing.deselect();
                browser.selection.select_all(&browser.rows, document);
            }
            MoveLevelUp => levels::shift(false, &mut browser.selection, document)?,
            MoveLevelDown => levels::shift(true, &mut browser.selection, document)?,
            MoveLevelFirst => levels::gather(0, &mut browser.selection, document)?,
            MoveLevelLast => {
                levels::gather(document.pack().len(), &mut browser.selection, document)?
            }
            ReverseList => browser.reverse(),
            ApplySort => levels::apply_sort(browser, document, shell)?,
            EditPackDetails => shell.ask(Dialog::PackDetails),

            Verify => checks.verify(),
            OptimiseLevel => optimising.start(Extent::Level, document)?,
            OptimisePack => optimising.start(Extent::Pack, document)?,
            StopSolver => {
                optimising.end(checks, document, shell);
                checks.stop();
                assistant.stop();
            }
            SearchLonger => checks.search_longer(),
            WatchBest => playing.watch(
                &directions(checks.best(document).unwrap_or_default()),
                document,
                shell,
            ),
            KeepSolver => {
                let moves =
                    checks.solution().ok_or(Refusal::Missing("solution from the solver"))?;
                solutions::keep_found(moves, document, shell)?
            }

            ShowAssistant => {
                self.versions.is_open = false;
                assistant.suggesting.is_open =
                    !(assistant.suggesting.is_open && playing.is_drawing());
                playing.stop();
                checks.pause();
            }
            TakeSuggestion => assistant.suggesting.take_first(document, shell)?,
            LockSquares => {
                self.versions.is_open = false;
                assistant.suggesting.is_open = true;
                assistant.locking.is_picking ^= true;
            }
            ShowWhatIf => {
                assistant.what_if.is_on ^= true;
                checks.pause();
            }
            ShowVersions => {
                self.versions.is_open ^= true;
                assistant.suggesting.is_open = false;
            }
            KeepVersion => self.versions.keep_by_hand(document, shell),
            ShowCurve => assistant.ratings.shows_curve ^= true,
            Generate => {
                playing.stop();
                assistant.generating.open(document, shell);
            }

            TogglePlay if playing.play().is_none() => playing.start_play(document, shell),
            TogglePull if playing.pull().is_none() => playing.start_pull(document, shell),
            TogglePlay | TogglePull | Draw => playing.stop(),
            UndoMove => playing.undo_move(document, shell),
            RedoMove => playing.redo_move(document, shell),
            Restart => playing.seek(0, document, shell),
            ToEnd => playing.seek(usize::MAX, document, shell),
            OtherAttempt => playing.other_attempt(document, shell),
            Replay => playing.in_play(document, shell, Play::toggle_replay),
            Hint => playing.hint(checks, document, shell),
            KeepMoves => playing.keep_moves(document, shell)?,
            UseAsStart => playing.use_as_start(document, shell)?,

            Paste => shell.ask_window(WindowRequest::Paste),
            FindLevel => shell.ask_window(WindowRequest::FocusSearch),
            ZoomIn => shell.ask_window(WindowRequest::Zoom(ZOOM_STEP)),
            ZoomOut => shell.ask_window(WindowRequest::Zoom(ZOOM_STEP.recip())),
            Fit => shell.ask_window(WindowRequest::Fit),
            Keys => shell.ask(Dialog::Keys),

            ShowDead => preferences.update(shell, |new| new.shows_dead ^= true),
            ShowTraffic => preferences.update(shell, |new| new.shows_traffic ^= true),
            ShowUnused => preferences.update(shell, |new| new.shows_unused ^= true),
            Appearance(appearance) => preferences.update(shell, |new| new.appearance = appearance),
        }
        Ok(())
    }

    /// Whether a command stands for a state, and that state holds.
    pub(crate) fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Brush(brush) => self.drawing.brush == brush,
            Command::Tool(tool) => self.drawing.tool == tool,
            Command::WallsFollow => self.drawing.walls_follow,
            Command::Appearance(appearance) => self.preferences.appearance == appearance,
            Command::ShowDead => self.preferences.shows_dead,
            Command::ShowTraffic => self.preferences.shows_traffic,
            Command::ShowUnused => self.preferences.shows_unused,
            Command::ShowAssistant => {
                self.assistant.suggesting.is_open && self.playing.is_drawing()
            }
            Command::ReverseList => self.browser.is_reversed,
            Command::LockSquares => self.assistant.locking.is_picking,
            Command::ShowWhatIf => self.assistant.what_if.is_on,
            Command::ShowVersions => self.versions.is_open,
            Command::ShowCurve => self.assistant.ratings.shows_curve,
            Command::TogglePlay => self.playing.play().is_some(),
            Command::TogglePull => self.playing.pull().is_some(),
            _ => return None,
        })
    }
}
