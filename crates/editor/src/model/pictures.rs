//! A picture that was dropped, pasted or opened. It is no pack, so the document stays.

use std::path::PathBuf;
use std::sync::Arc;

use sokoforge_capture::Screenshot;
use sokoforge_render::Skin;

use super::{Capturing, Editor};

const UNREADABLE: &str = "The picture cannot be read";

/// As a host hands it in.
#[derive(Clone, Debug)]
pub(crate) struct PictureFile {
    /// In a browser, only a name.
    pub(crate) path: PathBuf,
    pub(crate) bytes: Result<Arc<[u8]>, String>,
}

impl PictureFile {
    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn decode(&self) -> Result<sokoforge_picture::RgbaImage, String> {
        sokoforge_picture::decode(&self.bytes.clone()?)
            .map_err(|error| format!("{}: {error}.", self.name()))
    }
}

impl Editor {
    pub(super) fn take_picture(&mut self, file: &PictureFile) {
        match file.decode() {
            Ok(pixels) if let (Some(skin), Ok(bytes)) = (Skin::recognise(&pixels), &file.bytes) => {
                self.skins.choose(
                    skin,
                    file,
                    Arc::clone(bytes),
                    &mut self.preferences,
                    &mut self.shell,
                )
            }
            Ok(pixels) => self.take_screenshot(file.name(), Screenshot::new(&pixels)),
            Err(reason) => self.shell.fail(UNREADABLE, reason),
        }
    }

    /// Any picture that is not plainly a skin.
    pub(super) fn take_screenshot(&mut self, name: String, screenshot: Screenshot) {
        if self.capturing.as_ref().is_some_and(Capturing::can_undo) {
            return self.shell.complain("Add or cancel the level that you are correcting first.");
        }
        self.capturing = Some(Capturing::new(name, screenshot));
    }
}
