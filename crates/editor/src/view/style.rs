//! Colours and spacing.

use egui::{Color32, Context, CornerRadius, FontId, TextStyle, ThemePreference, Ui, vec2};
use sokoforge_render::Theme;

use crate::model::{Appearance, Status};

pub(crate) fn install(context: &Context) {
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        let (visuals, grey) = (&mut style.visuals, |[r, g, b]: [u8; 3]| Color32::from_rgb(r, g, b));
        // Panels, fields, buttons, text and the selection.
        let palette = match visuals.dark_mode {
            true => [
                [0x1f, 0x22, 0x29],
                [0x15, 0x17, 0x1c],
                [0x33, 0x38, 0x44],
                [0xd0, 0xd4, 0xdc],
                [0x2b, 0x47, 0x78],
            ],
            false => [
                [0xf7, 0xf8, 0xfa],
                [0xff, 0xff, 0xff],
                [0xe3, 0xe6, 0xec],
                [0x2a, 0x30, 0x3c],
                [0xd2, 0xe2, 0xfc],
            ],
        };
        let [panel, field, button, text, selection] = palette.map(grey);
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, field);
        (visuals.widgets.inactive.weak_bg_fill, visuals.widgets.inactive.bg_fill) =
            (button, button);
        (
            visuals.widgets.noninteractive.fg_stroke.color,
            visuals.widgets.inactive.fg_stroke.color,
        ) = (text, text);
        (visuals.selection.bg_fill, visuals.weak_text_alpha, visuals.slider_trailing_fill) =
            (selection, 0.68, true);
        // A blinking cursor would draw frames for ever.
        visuals.text_cursor.blink = false;
        for widget in [
            &mut visuals.widgets.inactive,
            &mut visuals.widgets.hovered,
            &mut visuals.widgets.active,
            &mut visuals.widgets.open,
        ] {
            widget.corner_radius = CornerRadius::same(5);
        }
    });
}

pub(super) fn follow(context: &Context, appearance: Appearance) {
    context.set_theme(match appearance {
        Appearance::System => ThemePreference::System,
        Appearance::Light => ThemePreference::Light,
        Appearance::Dark => ThemePreference::Dark,
    });
}

pub(super) fn theme(ui: &Ui) -> Theme {
    let theme = if ui.visuals().dark_mode { Theme::DARK } else { Theme::LIGHT };
    theme.with_skin(super::skin::shown(ui.ctx()))
}

pub(super) fn pick(ui: &Ui, light: u32, dark: u32) -> Color32 {
    let [_, r, g, b] = (if ui.visuals().dark_mode { dark } else { light }).to_be_bytes();
    Color32::from_rgb(r, g, b)
}

pub(super) fn accent(ui: &Ui) -> Color32 {
    pick(ui, 0x2f6fe0, 0x74a7fa)
}

pub(super) fn colour_of(ui: &Ui, status: Status) -> Color32 {
    match status {
        Status::Error => pick(ui, 0xcf2f2f, 0xff7b72),
        Status::Warning => pick(ui, 0xa86400, 0xf0b849),
        Status::Solvable => pick(ui, 0x14804f, 0x56d39b),
        Status::Undecided | Status::Unchecked => ui.visuals().weak_text_color(),
    }
}
