//! Feeding the model with the window's events, before any widget sees them.

use egui::{Context, Event, Key, Popup};

use super::{View, keys};
use crate::model::{Action, Editor};

impl View {
    /// Applies each event in turn, since many can share a frame and one may change what the next
    /// means. The keys that are used never reach a widget.
    pub(crate) fn feed(
        &mut self,
        context: &Context,
        editor: &mut Editor,
        mut apply: impl FnMut(&mut Editor, Action),
    ) {
        let (mut is_typing, mut is_in_menu) =
            (context.text_edit_focused(), Popup::is_any_open(context));
        let mut focus = context.memory(|memory| memory.focused());
        let (events, mut modifiers) =
            context.input_mut(|input| (std::mem::take(&mut input.events), input.modifiers));
        let mut unused = Vec::new();
        for event in events {
            let is_free = editor.shell.dialog.is_none() && !is_in_menu;
            let mut is_for_widget = matches!(&event, Event::Text(text) if text == " ");
            if let Event::Key { key, modifiers: held, pressed, .. } = &event {
                (modifiers, is_for_widget) = (*held, matches!(key, Key::Enter | Key::Space));
                if *key == Key::Escape && *pressed && is_in_menu {
                    is_in_menu = false;
                    Popup::close_all(context);
                }
            }
            let typed = (is_free && !(is_for_widget && focus.is_some()))
                .then(|| keys::action_for(&event, modifiers, editor, is_typing))
                .flatten();
            let is_used = typed.is_some();
            if let Some(action) =
                typed.or_else(|| self.pointer.action_for(&event, context, &self.camera, is_free))
            {
                if !matches!(action, Action::Drag(_) | Action::Release) {
                    // The keyboard is the board's again.
                    if let Some(id) = focus.take() {
                        context.memory_mut(|memory| memory.surrender_focus(id));
                    }
                    is_typing = false;
                }
                apply(editor, action);
            }
            if !is_used {
                unused.push(event);
            }
        }
        context.input_mut(|input| input.events = unused);
    }
}
