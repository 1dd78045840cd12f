//! From each action to the part of the model that carries it out.

use std::path::PathBuf;

use sokoforge_format::Pack;

use super::document::Series;
use super::files::{self, Leave};
use super::{
    Action, Answer, Dialog, Done, Editor, IdeaStep, Named, Play, Playtests, Purpose, Reply, Source,
    Subject, capturing, levels, linking, solutions,
};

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
        let is_pointing = self.ideas.is_pointing;
        match action {
            Action::Command(command) => self.run(self.for_selection(command))?,
            Action::Reply(reply) => self.receive(reply)?,
            // Storing a gain in the middle of a gesture would split its undo step.
            Action::Poll if drawing.is_in_gesture() => {}
            Action::Poll => optimising.advance(checks, document, shell),
            Action::SeeTheme(is_dark) => preferences.looks_dark = is_dark,
            Action::Pause => checks.searches.is_paused = true,

            Action::Assist(assist) => assistant.act(assist, document, shell)?,
            Action::Recall(recall) => self.versions.act(recall, document, shell)?,
            Action::BringBack(index) => self.bring_back(index)?,
            Action::Playtest(step) => self.playtests.act(step, document, shell)?,
            Action::Idea(step) => {
                let best = checks.verdicts.best(document).map(Vec::from);
                self.ideas.act(step, best.as_deref(), playing, document, shell)?
            }
            Action::Press { point, erase } if is_pointing => {
                self.ideas.press(point, erase, document)
            }
            Action::Drag(point) if is_pointing => self.ideas.drag(point, document),
            Action::Release if is_pointing => self.ideas.release(document, shell)?,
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
            Action::Paste(text)
                if let pack = Pack::parse(text.as_str())
                    && Playtests::wants(&pack, document) =>
            {
                let pasted = vec![Source { name: "Pasted text".into(), pack }];
                self.playtests.take(pasted, Vec::new(), document, shell)
            }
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
            Action::PastePicture(screenshot) => {
                self.take_screenshot("the pasted picture".into(), screenshot)
            }
            Action::Capture(step) => {
                capturing::act(step, &mut self.capturing, &mut browser.selection, document, shell)?
            }
            Action::Set(field, text) => document
                .in_series(Series::Typing(field, document.level_id()), |document| {
                    levels::set_field(field, &text, document)
                })?,
            Action::SetRules(rules) => levels::set_rules(rules, document)?,
            Action::List(index, edit) => solutions::edit(index, edit, playing, document, shell)?,
            Action::Search(text) => browser.search(text),
            Action::Sort(sort) => browser.sort_by(sort),

            Action::ShowFinding(index) => {
                checks.findings.show(index, drawing, playing, document, shell)
            }
            Action::FixFinding(index) => checks.findings.fix(index, document),
            Action::AllowFinding(index) => checks.findings.allow(index, document)?,

            Action::Export(subject, extension) => {
                files.ask_for_file(Purpose::Export(subject, extension), document, shell)
            }
            Action::Open(path) => files.leave(Leave::Open(path), document, shell)?,
            Action::ReopenAs(encoding) => files::decode(encoding, document, shell),
            Action::Recover(true) => files.leave(Leave::Recover, document, shell)?,
            Action::Recover(false) => files.recovery.ask_to_discard(shell),
            Action::CheckDisk => {
                files::check_disk(document, shell);
                self.skins.look_again(shell);
            }
            Action::UseSkin(path) => files.ask_for_skin(&path, shell),
            Action::Choose(path) => files.choose(&path, document, shell)?,
            Action::Submit(text) => match shell.dialog {
                Some(Dialog::Rename(named, _)) => {
                    shell.dialog = None;
                    match named {
                        Named::List(list) => solutions::rename(list, &text, document)?,
                        Named::Requirement => match text.parse() {
                            Ok(claim) => self.ideas.act(
                                IdeaStep::Require(claim),
                                None,
                                playing,
                                document,
                                shell,
                            )?,
                            Err(error) => {
                                shell.complain(format!("That is no claim: {error}."));
                                shell.ask(Dialog::Rename(named, text));
                            }
                        },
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
                (Some(Dialog::Capture), _) => self.capturing = None,
                (Some(Dialog::Import), _) => importing.end(shell),
                (Some(dialog), _) => files.answer(dialog, answer, document, shell)?,
                (None, _) => {}
            },
        }
        Ok(())
    }

    /// Before the pack is saved, exported or left.
    fn bring_solutions_up_to_date(&mut self, action: &Action) {
        use crate::model::commands::all::*;
        let Self { document, checks, optimising, shell, .. } = self;
        let saves = match action {
            Action::Command(Files(Save) | Files(SaveAs)) => true,
            Action::Answer(Answer::Yes) if matches!(shell.dialog, Some(Dialog::Unsaved(_))) => true,
            Action::Command(Files(NewPack) | Files(OpenBuiltIn(_)) | Files(Quit))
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
        match files::export(subject, path, self) {
            Ok(export) => self.shell.request(super::Request::Export(Box::new(export))),
            Err(refusal) => files::exported(Err(refusal.to_string()), &mut self.shell),
        }
    }

    fn receive(&mut self, reply: Reply) -> Done {
        let Self { document, shell, importing, files, .. } = self;
        match reply {
            Reply::Read(purpose, reading) => self.take_reading(purpose, *reading),
            Reply::Listed { folder, packs } => files.listed(&folder, packs, shell),
            Reply::Picture(file) => self.take_picture(&file),
            Reply::Skin(purpose, file) => {
                self.skins.take(purpose, file, &mut self.preferences, shell)
            }
            Reply::Looked { is_gone, has_changed, settings } => {
                files::looked(is_gone, has_changed, settings, document, shell)
            }
            Reply::Imported { sources, failures }
                if sources.iter().any(|it| Playtests::wants(&it.pack, document)) =>
            {
                self.playtests.take(sources, failures, document, shell)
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
}
