//! Feeding the model with the window's events, before any widget sees them.

use egui::{Context, Event, FocusDirection, Key, Modifiers, Popup};

use super::pointer::is_on_board;
use super::{View, keys};
use crate::model::{Action, Dialog, Editor};

/// Who has a claim on the keys, besides the editor.
#[derive(Default)]
pub(super) struct Keyboard {
    /// Whether a text field has the focus.
    is_typing: bool,
    /// Whether a menu or a combo box is open.
    is_in_menu: bool,
    /// Whether Tab has put the focus where it is, so that it was not merely left there.
    has_tabbed: bool,
    /// As the last frame left them. egui tells only those after all of this frame's events.
    modifiers: Modifiers,
}

impl View {
    /// Applies each event in turn, since many can share a frame and one may change what the next
    /// means. The keys that are used never reach a widget.
    pub(crate) fn feed(
        &mut self,
        context: &Context,
        editor: &mut Editor,
        mut apply: impl FnMut(&mut Editor, Action),
    ) {
        let Self { keyboard, pointer, fingers, camera, .. } = self;
        keyboard.is_typing = context.text_edit_focused();
        keyboard.is_in_menu = Popup::is_any_open(context);
        let mut modifiers = keyboard.modifiers;
        let (events, last_modifiers) =
            context.input_mut(|input| (std::mem::take(&mut input.events), input.modifiers));
        // A finger comes as the pointer too.
        let is_touch =
            fingers.are_down() || events.iter().any(|event| matches!(event, Event::Touch { .. }));
        super::hints::follow(context, &events, is_touch);
        let mut unused = Vec::new();
        for event in keys::without_typing_chords(events) {
            if let Event::Key { modifiers: held, .. } | Event::ModifiersChanged(held) = &event {
                modifiers = *held;
            }
            let is_free = editor.shell.dialog.is_none() && !keyboard.is_choosing(editor);
            let typed = keyboard.action_for(&event, modifiers, context, editor);
            // Space acts through the text that follows its key, and is to press no control first.
            let is_space = matches!(event, Event::Key { key: Key::Space, .. });
            let is_used = typed.is_some() || (is_space && is_free && !keyboard.is_typing);
            let actions = match (typed, &event) {
                (Some(action), _) => vec![action],
                (None, &Event::Touch { id, phase, pos, .. }) => {
                    let may_begin = is_free && is_on_board(pos, context, camera);
                    fingers.actions_for((id, phase, pos), may_begin, camera, editor)
                }
                (None, _) => {
                    let may_press = is_free && !is_touch;
                    Vec::from_iter(pointer.action_for(&event, context, camera, editor, may_press))
                }
            };
            for action in actions {
                if !matches!(action, Action::Drag(_) | Action::Release) {
                    keyboard.return_to_board(context);
                }
                apply(editor, action);
            }
            if !is_used {
                unused.push(event);
            }
        }
        keyboard.modifiers = last_modifiers;
        context.input_mut(|input| input.events = unused);
    }
}

impl Keyboard {
    /// The welcome screen has no board, and is worked like a menu.
    fn is_choosing(&self, editor: &Editor) -> bool {
        self.is_in_menu || editor.welcome.is_shown()
    }

    fn action_for(
        &mut self,
        event: &Event,
        modifiers: Modifiers,
        context: &Context,
        editor: &Editor,
    ) -> Option<Action> {
        match event {
            Event::Key { key: Key::Tab, pressed: true, .. } => self.has_tabbed = true,
            Event::PointerButton { .. } => self.has_tabbed = false,
            // No field can take one, and another screenshot may replace the one that is open.
            Event::PasteImage(image)
                if matches!(editor.shell.dialog, None | Some(Dialog::Capture)) =>
            {
                return Some(Action::PastePicture(super::capture::screenshot_of(image)?));
            }
            Event::Key { key: Key::Escape, pressed: true, .. } if self.is_in_menu => {
                self.is_in_menu = false;
                Popup::close_all(context);
                return None;
            }
            _ => {}
        }
        if editor.shell.dialog.is_some() || (self.is_choosing(editor) && keys::is_for_menu(event)) {
            return None;
        }
        let action = keys::action_for(event, modifiers, editor, self.is_typing)?;
        // So that every control can be worked without a mouse.
        let presses_control = self.has_tabbed
            && matches!(event, Event::Key { key: Key::Enter, .. })
            && matches!(action, Action::Command(command) if !editor.is_enabled(command))
            && context.memory(|memory| memory.focused().is_some());
        (!presses_control).then_some(action)
    }

    fn return_to_board(&mut self, context: &Context) {
        *self = Self::default();
        Popup::close_all(context);
        context.memory_mut(|memory| {
            // egui has seen an arrow key already, and would take the focus to the next control.
            memory.move_focus(FocusDirection::None);
            if let Some(id) = memory.focused() {
                memory.surrender_focus(id);
            }
        });
    }
}
