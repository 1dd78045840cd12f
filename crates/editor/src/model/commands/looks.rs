//! The camera, the overlays, the colours and the skin.

use super::{Part, Row};
use crate::model::{Appearance, Dialog, Done, Editor, Purpose, WindowRequest};

const ZOOM_STEP: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ViewCommand {
    ZoomIn,
    ZoomOut,
    Fit,
    ShowDead,
    ShowTraffic,
    ShowUnused,
    Appearance(Appearance),
    ChooseSkin,
    OwnTiles,
    Keys,
}

impl Part for ViewCommand {
    const ROWS: &[Row<Self>] = &[
        Row::everywhere(Self::ZoomIn, "Zoom in", &["Ctrl+Plus", "Ctrl+Equals"]),
        Row::everywhere(Self::ZoomOut, "Zoom out", &["Ctrl+Minus"]),
        Row::everywhere(Self::Fit, "Fit board", &["Ctrl+0"]),
        Row::everywhere(Self::ShowDead, "Dead squares", &["F2"]),
        Row::everywhere(Self::ShowTraffic, "Solution traffic", &["F3"]),
        Row::everywhere(Self::ShowUnused, "Unused floor and boxes", &["F4"]),
        Row::everywhere(Self::Appearance(Appearance::System), "System theme", &[]),
        Row::everywhere(Self::Appearance(Appearance::Light), "Light theme", &[]),
        Row::everywhere(Self::Appearance(Appearance::Dark), "Dark theme", &[]),
        Row::everywhere(Self::ChooseSkin, "Choose a skin…", &[]),
        Row::everywhere(Self::OwnTiles, "Sokoforge's tiles", &[]),
        Row::everywhere(Self::Keys, "Keys", &["F1"]),
    ];

    fn is_on(self, Editor { preferences, skins, .. }: &Editor) -> Option<bool> {
        Some(match self {
            Self::Appearance(appearance) => preferences.appearance == appearance,
            Self::ShowDead => preferences.shows_dead,
            Self::ShowTraffic => preferences.shows_traffic,
            Self::ShowUnused => preferences.shows_unused,
            Self::OwnTiles => skins.shown().is_none(),
            _ => return None,
        })
    }

    fn run(self, editor: &mut Editor) -> Done {
        let Editor { shell, preferences, skins, files, document, .. } = editor;
        match self {
            Self::ChooseSkin => files.ask_for_file(Purpose::Skin, document, shell),
            Self::OwnTiles => skins.choose_own_tiles(preferences, shell),
            Self::ZoomIn => shell.ask_window(WindowRequest::Zoom(ZOOM_STEP)),
            Self::ZoomOut => shell.ask_window(WindowRequest::Zoom(ZOOM_STEP.recip())),
            Self::Fit => shell.ask_window(WindowRequest::Fit),
            Self::Keys => shell.ask(Dialog::Keys),
            Self::ShowDead => preferences.update(shell, |new| new.shows_dead ^= true),
            Self::ShowTraffic => preferences.update(shell, |new| new.shows_traffic ^= true),
            Self::ShowUnused => preferences.update(shell, |new| new.shows_unused ^= true),
            Self::Appearance(chosen) => preferences.update(shell, |new| new.appearance = chosen),
        }
        Ok(())
    }
}
