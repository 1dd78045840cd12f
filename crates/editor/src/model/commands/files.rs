//! Opening, saving, importing and exporting.

use super::{NEEDS_SOK, NO_LEVEL, Part, Row};
use crate::model::files::Leave;
use crate::model::{BuiltIn, Dialog, Done, Editor, Purpose, linking};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileCommand {
    NewPack,
    Open,
    OpenBuiltIn(BuiltIn),
    Save,
    SaveAs,
    Import,
    Capture,
    Export,
    CopyLink,
    Quit,
}

impl Part for FileCommand {
    const ROWS: &[Row<Self>] = &[
        Row::everywhere(Self::NewPack, "New pack", &["Ctrl+Shift+N"]).in_browser(&["Alt+Shift+N"]),
        Row::everywhere(Self::Open, "Open…", &["Ctrl+O"]),
        Row::everywhere(Self::OpenBuiltIn(BuiltIn::Starter), "Starter pack", &[]),
        Row::everywhere(Self::OpenBuiltIn(BuiltIn::Warehouse), "Warehouse pack", &[]),
        Row::everywhere(Self::OpenBuiltIn(BuiltIn::Foundry), "Foundry pack", &[]),
        Row::everywhere(Self::Save, "Save", &["Ctrl+S"]),
        Row::everywhere(Self::SaveAs, "Save as…", &["Ctrl+Shift+S"]),
        Row::everywhere(Self::Import, "Import levels…", &["Ctrl+I"]),
        Row::everywhere(Self::Capture, "Level from a screenshot…", &[]),
        Row::everywhere(Self::Export, "Export…", &[]),
        Row::everywhere(Self::CopyLink, "Copy link", &["Alt+K"]),
        Row::everywhere(Self::Quit, "Quit", &["Ctrl+Q"]),
    ];

    fn why_not(self, Editor { document, .. }: &Editor) -> Option<&'static str> {
        match self {
            Self::Export | Self::CopyLink if document.pack().is_empty() => Some(NO_LEVEL),
            Self::Import | Self::Capture if document.is_run() => Some(NEEDS_SOK),
            _ => None,
        }
    }

    fn run(self, Editor { document, shell, files, .. }: &mut Editor) -> Done {
        match self {
            Self::NewPack => files.leave(Leave::NewPack, document, shell)?,
            Self::OpenBuiltIn(pack) => files.leave(Leave::BuiltIn(pack), document, shell)?,
            Self::Quit => files.leave(Leave::Quit, document, shell)?,
            Self::Open => files.ask_for_file(Purpose::Open, document, shell),
            Self::Save => files.save(document, shell),
            Self::SaveAs => files.ask_for_file(Purpose::SaveAs, document, shell),
            Self::Import => files.ask_for_file(Purpose::Import, document, shell),
            Self::Capture => files.ask_for_file(Purpose::Screenshot, document, shell),
            Self::Export => shell.ask(Dialog::Export),
            Self::CopyLink => linking::ask_for_link(document, shell)?,
        }
        Ok(())
    }
}
