//! From the keyboard to actions.

use egui::{Event, Key, Modifiers, Ui};
use sokoforge_engine::Direction;
use sokoforge_format::tile_of;

use crate::model::{Action, Command, DesignCommand, EditCommand, Editor, LevelCommand, Scope};

const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown];
/// They stand for the arrows in play and in pull mode.
const LETTERS: [Key; 4] = [Key::A, Key::W, Key::D, Key::S];

/// A command that cannot run is given too, so that it can say why.
pub(super) fn action_for(
    event: &Event,
    modifiers: Modifiers,
    editor: &Editor,
    is_typing: bool,
) -> Option<Action> {
    let is_drawing = editor.playing.is_drawing();
    let is_in_row = is_drawing && !is_typing && editor.drawing.row_start().is_some();
    let command = |matches: &dyn Fn(&str) -> bool| {
        let is_free = |command: &Command| {
            !is_typing
                || (command.scope() == Scope::Everywhere
                    && !matches!(
                        command,
                        Command::Edits(EditCommand::Copy) | Command::Edits(EditCommand::Paste)
                    ))
        };
        let has_key =
            |command: &Command| command.keys(editor.platform).iter().any(|keys| matches(keys));
        editor.meant(Command::all().filter(is_free).filter(has_key)).map(Action::from)
    };
    let way_of = |key: Key| {
        let arrow = ARROWS.iter().position(|&arrow| arrow == key);
        let letter = LETTERS.iter().position(|&letter| letter == key && !is_drawing);
        arrow.or(letter).map(|way| Direction::ALL[way])
    };
    match event {
        // A switch that is held down is not to flicker.
        Event::Key { key, repeat: true, .. } if (Key::F1..=Key::F12).contains(key) => None,
        Event::Key { key: Key::Escape, pressed: true, .. } if editor.drawing.is_in_gesture() => {
            Some(Action::CancelGesture)
        }
        &Event::Key { key: key @ (Key::Enter | Key::Backspace), pressed: true, .. }
            if is_in_row
                && (key == Key::Backspace || !editor.is_enabled(DesignCommand::TakeSuggestion)) =>
        {
            Some(if key == Key::Enter { Action::TypeNextRow } else { Action::TypeBack })
        }
        // It comes as text too, which types floor.
        Event::Key { key: Key::Space, .. } if is_drawing => None,
        &Event::Key { key, pressed: true, modifiers, .. } => {
            // On a Mac, Alt and a letter type an accent.
            if is_typing && modifiers.alt {
                return None;
            }
            match way_of(key).filter(|_| !is_typing && !modifiers.command && !modifiers.alt) {
                Some(way) => Some(Action::Arrow(way, modifiers.shift)),
                None => command(&|keys| is_chord(keys, key, modifiers)),
            }
        }
        _ if is_typing => None,
        // Its key has moved the player already.
        Event::Text(text) if text.len() == 1 && Key::from_name(text).and_then(way_of).is_some() => {
            None
        }
        // Its key has come as a chord.
        Event::Text(text) if modifiers.alt && text.starts_with(char::is_alphabetic) => None,
        // AltGr, which some layouts need for `#` and `@`, counts as Ctrl and Alt.
        Event::Text(text) if !modifiers.command || modifiers.alt => {
            match text.parse().ok().and_then(tile_of).filter(|_| is_drawing) {
                Some(tile) => Some(Action::Type(tile)),
                None => command(&|keys| keys.eq_ignore_ascii_case(text)),
            }
        }
        // They come as these events with Shift too. Shift+Delete is a cut on Windows.
        Event::Copy if modifiers.command && modifiers.shift => {
            Some(LevelCommand::CopyLevels.into())
        }
        Event::Cut if modifiers.command && modifiers.shift => Some(LevelCommand::CutLevels.into()),
        Event::Copy => Some(EditCommand::Copy.into()),
        Event::Cut => Some(EditCommand::Cut.into()),
        Event::Paste(text) => Some(Action::Paste(text.clone())),
        _ => None,
    }
}

/// Drops each key with Alt that types a square, as Alt+L does `@` on a German Mac. Its text comes
/// right before or after it.
pub(super) fn without_typing_chords(events: Vec<Event>) -> Vec<Event> {
    let is_square = |event: &Event| {
        let Event::Text(text) = event else { return false };
        !text.starts_with(char::is_alphanumeric) && text.parse().ok().and_then(tile_of).is_some()
    };
    let is_input = |event: &&Event| !matches!(event, Event::ModifiersChanged(_));
    let types = |index: usize| {
        let (before, after) =
            (events[..index].iter().rfind(is_input), events[index + 1..].iter().find(is_input));
        matches!(events[index], Event::Key { pressed: true, modifiers, .. } if modifiers.alt)
            && before.into_iter().chain(after).any(is_square)
    };
    (0..events.len()).filter(|&index| !types(index)).map(|index| events[index].clone()).collect()
}

/// Whether it is one of those that go through a menu, and choose from it.
pub(super) fn is_for_menu(event: &Event) -> bool {
    match event {
        Event::Key { key, .. } => ARROWS.contains(key) || matches!(key, Key::Enter | Key::Space),
        Event::Text(text) => text == " ",
        _ => false,
    }
}

fn is_chord(keys: &str, key: Key, modifiers: Modifiers) -> bool {
    let name = keys.rsplit('+').next().unwrap_or(keys);
    // The clipboard's keys come as events of their own, and lone characters as text.
    let comes_otherwise = keys.len() == 1 || matches!(keys, "Ctrl+C" | "Ctrl+X" | "Ctrl+V");
    !comes_otherwise
        && Key::from_name(name) == Some(key)
        && modifiers.alt == keys.contains("Alt+")
        && modifiers.command == keys.contains("Ctrl+")
        && (modifiers.shift == keys.contains("Shift+") || key == Key::Plus)
}

/// Whether a command has these keys, so that a browser is not to act on them too.
#[cfg(target_family = "wasm")]
pub(crate) fn is_taken(key: Key, modifiers: Modifiers) -> bool {
    let mut all = Command::all().flat_map(|command| command.keys(crate::model::Platform::Browser));
    all.any(|keys| is_chord(keys, key, modifiers))
}

/// Keys as this system names them.
pub(super) fn spelt(ui: &Ui, keys: &str) -> String {
    let is_mac = ui.ctx().os().is_mac();
    keys.replace("Ctrl", if is_mac { "Cmd" } else { "Ctrl" })
        .replace("Alt", if is_mac { "Option" } else { "Alt" })
        .replace("Escape", "Esc")
}
