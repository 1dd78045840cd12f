//! Controls that send commands. Each has an accessible name, and a tooltip with its key and with the
//! reason if it is disabled.

use egui::{Button, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::{Cx, icons, keys, style};
use crate::model::{Command, Status};

impl Cx<'_> {
    pub(super) fn button(&mut self, ui: &mut Ui, command: impl Into<Command>, label: &str) {
        let command = command.into();
        let button = Button::new(label).selected(self.editor.is_on(command) == Some(true));
        let response = ui.add_enabled(self.editor.is_enabled(command), button);
        self.attach(response, command);
    }

    pub(super) fn icon(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        let (is_enabled, is_on) = (self.editor.is_enabled(command), self.editor.is_on(command));
        let response = ui.add_enabled(
            is_enabled,
            Button::selectable(is_on == Some(true), "").min_size(vec2(30.0, 28.0)),
        );
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, is_enabled, is_on == Some(true), command.label())
        });
        let ink = ui.visuals().text_color().gamma_multiply(if is_enabled { 1.0 } else { 0.35 });
        icons::command(
            ui,
            Rect::from_center_size(response.rect.center(), vec2(18.0, 18.0)),
            command,
            ink,
        );
        self.attach(response, command);
    }

    /// With a line between each two.
    pub(super) fn menu_groups(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            self.menu_items(ui, group);
        }
    }

    pub(super) fn menu_items(&mut self, ui: &mut Ui, commands: &[Command]) {
        for &command in commands {
            if !command.exists_on(self.editor.platform) {
                continue;
            }
            let mut button = Button::new(self.editor.label(command))
                .selected(self.editor.is_on(command) == Some(true));
            if let Some(first) = command.keys(self.editor.platform).first()
                && !super::hints::is_touch(ui)
            {
                button = button.shortcut_text(keys::spelt(ui, first));
            }
            let reason = self.editor.why_not(command);
            let response = ui.add_enabled(reason.is_none(), button);
            if response.on_disabled_hover_text(reason.unwrap_or_default()).clicked() {
                self.send(command);
            }
        }
    }

    fn attach(&mut self, response: Response, command: Command) {
        let tip = |ui: &mut Ui| {
            ui.label(match command.keys(self.editor.platform).first() {
                Some(first) => format!("{} ({})", command.label(), keys::spelt(ui, first)),
                None => command.label().into(),
            });
            if let Some(reason) = self.editor.why_not(command) {
                ui.weak(reason);
            }
        };
        if response.on_hover_ui(tip).on_disabled_hover_ui(tip).clicked() {
            self.send(command);
        }
    }
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(10.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

/// Some controls, after a name that takes this much room.
pub(super) fn row(ui: &mut Ui, name: &str, width: f32, add: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        let taken = ui.weak(name).rect.width();
        ui.add_space((width - taken).max(0.0));
        add(ui);
    });
}

/// A mark and some text that wraps beside it. The text can be clicked.
pub(super) fn marked(ui: &mut Ui, status: Status, text: impl Into<RichText>) -> Response {
    let row = ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(15.0, 15.0), Sense::hover());
        icons::status(ui, rect, status);
        ui.add(egui::Label::new(text.into()).wrap().sense(Sense::CLICK))
    });
    row.inner
}

pub(super) fn tinted(ui: &Ui, status: Status, text: impl Into<String>) -> RichText {
    RichText::new(text).color(style::colour_of(ui, status))
}
