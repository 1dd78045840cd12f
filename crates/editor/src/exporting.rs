//! Making the file of an export, which either host may do wherever suits it.

use std::error::Error;

use serde::{Deserialize, Serialize};
use sokoforge_export::{Spoilers, Still, is_page};
use sokoforge_format::{Pack, Target};
use sokoforge_render::{Style, Theme};

use crate::model::{Export, Subject};

#[derive(Serialize, Deserialize)]
pub(crate) struct Exported {
    pub(crate) bytes: Vec<u8>,
    /// What the format cannot hold.
    pub(crate) losses: Vec<String>,
}

impl Export {
    /// Without a `font`, captions are set in one of the system's.
    pub(crate) fn make(&self, font: Option<&'static [u8]>) -> Result<Exported, Box<dyn Error>> {
        let Exported { bytes, losses } = self.encode(font)?;
        Ok(Exported { bytes, losses: [self.losses.clone(), losses].concat() })
    }

    fn encode(&self, font: Option<&'static [u8]>) -> Result<Exported, Box<dyn Error>> {
        let pack = Pack::parse(&self.text);
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        if is_page(&self.path) {
            let has_solutions = self.subject == Subject::PageWithSolutions;
            let spoilers = if has_solutions { Spoilers::With } else { Spoilers::Without };
            let page = sokoforge_export::page(&pack, &self.name, spoilers)?;
            return Ok(Exported { bytes: page.html.into(), losses: page.warnings });
        }
        let target = match Target::of_extension(&extension) {
            None => return Ok(Exported { bytes: self.picture(&pack, font)?, losses: Vec::new() }),
            Some(Target::Sok) => {
                return Ok(Exported { bytes: pack.text().into(), losses: Vec::new() });
            }
            Some(target) => target,
        };
        let converted = pack.convert(target.into())?;
        Ok(Exported { bytes: converted.pack.text().into(), losses: converted.warnings })
    }

    fn picture(&self, pack: &Pack, font: Option<&'static [u8]>) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut style = Style::new(if self.is_dark { &Theme::DARK } else { &Theme::LIGHT });
        style.font = font;
        let still = Still::of(&self.path).unwrap_or_default();
        let entry = || pack.entry(self.index).ok_or("the pack has no level");
        Ok(match self.subject {
            Subject::Level => sokoforge_export::level(&entry()?, still, &style)?,
            Subject::Solution => {
                sokoforge_export::solution(pack, &entry()?, self.verdict.as_ref(), &style)?
            }
            _ => sokoforge_export::sheet(pack, 0..pack.len(), &self.name, still, &style)?,
        })
    }
}
