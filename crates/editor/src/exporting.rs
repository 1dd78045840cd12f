//! Making the file of an export, which either host may do wherever suits it.

use std::collections::BTreeSet;
use std::error::Error;

use serde::{Deserialize, Serialize};
use sokoforge_export::{Spoilers, Still, Tileset, is_page};
use sokoforge_format::{Entry, Pack, Syntax, Target, parse_moves};
use sokoforge_render::{Skin, Style, Theme};
use sokoforge_solutions::{Solutions, keep_best};

use crate::model::{Export, Subject};

#[derive(Serialize, Deserialize)]
pub(crate) struct Exported {
    pub(crate) bytes: Vec<u8>,
    /// The name and the bytes of a map's tileset, which goes beside it.
    pub(crate) tileset: Option<(String, Vec<u8>)>,
    /// What the format cannot hold.
    pub(crate) losses: Vec<String>,
    /// Whether the bytes are an SVG in place of a PNG, since only the browser has fonts for its captions.
    pub(crate) is_to_be_rastered: bool,
}

const NO_FONT: &str = "No font on this computer has all letters of the captions. SVG keeps them.";
const NO_SOLUTIONS: &str = "Some levels have no known solution, so they have none on the page. \
    Pack, Verify pack looks for them.";

impl Export {
    pub(crate) fn make(&self) -> Result<Exported, Box<dyn Error>> {
        let (pack, mut losses) = (Pack::parse(&self.text), self.losses.clone());
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let (mut is_to_be_rastered, mut tileset) = (false, None);
        let skin = self.skin.as_deref().map(Skin::read).transpose()?;
        let theme = if self.is_dark { Theme::DARK } else { Theme::LIGHT }.with_skin(skin);
        let bytes = match Target::of_extension(&extension) {
            _ if self.subject == Subject::Tiles => sokoforge_picture::encode_png(&theme.template()),
            _ if self.subject == Subject::Map => {
                let tiles = Tileset::new(&theme);
                let map = sokoforge_export::map(&self.with_best(pack), &self.path, &tiles)?;
                tileset = Some((tiles.file_name, tiles.png));
                losses.extend(map.warnings);
                map.text.into()
            }
            _ if is_page(&self.path) => self.page(pack, theme.skin.as_ref(), &mut losses)?,
            Some(Target::Sok) => pack.text().into(),
            Some(target) => {
                let pack = if target == Target::Json { self.with_best(pack) } else { pack };
                let converted = pack.convert(target.into())?;
                losses.extend(converted.warnings);
                converted.pack.text().into()
            }
            None => {
                let style = Style::new(&theme);
                let mut still = Still::of(&self.path);
                if still == Some(Still::Png) && !style.can_letter(&self.captions(&pack)) {
                    is_to_be_rastered = cfg!(target_family = "wasm");
                    still = Some(if is_to_be_rastered { Still::Svg } else { Still::Png });
                    losses.extend((!is_to_be_rastered).then(|| NO_FONT.into()));
                }
                self.picture(&pack, still.unwrap_or_default(), &style)?
            }
        };
        Ok(Exported { bytes, tileset, losses, is_to_be_rastered })
    }

    fn page(
        &self,
        pack: Pack,
        skin: Option<&Skin>,
        losses: &mut Vec<String>,
    ) -> Result<Vec<u8>, Box<dyn Error>> {
        let (pack, has_solutions) =
            (self.with_best(pack), self.subject == Subject::PageWithSolutions);
        let spoilers = if has_solutions { Spoilers::With } else { Spoilers::Without };
        let page = sokoforge_export::page(&pack, &self.name, spoilers, skin)?;
        let is_unsolved = |entry: Entry| {
            entry
                .certain_level()
                .is_ok_and(|level| Solutions::stored(&entry, &level).best().is_none())
        };
        losses.extend(page.warnings);
        if has_solutions && pack.entries().any(is_unsolved) {
            losses.push(NO_SOLUTIONS.into());
        }
        Ok(page.html.into())
    }

    /// With the solutions that the editor shows, though they are not stored.
    fn with_best(&self, pack: Pack) -> Pack {
        let holder = match pack.syntax() {
            _ if self.found.is_empty() => return pack,
            Syntax::Sok => pack,
            _ => pack.convert(Target::Sok.into()).map_or(pack, |converted| converted.pack),
        };
        let edit = |(index, letters): &(usize, String)| {
            let entry = holder.entry(*index)?;
            let moves = entry.level().ok()?.start().replay(parse_moves(letters).ok()?).moves;
            Some(keep_best(&holder, &entry, &[moves]).ok().filter(|it| !it.stored.is_empty())?.edit)
        };
        let (mut text, mut copied) = (String::new(), 0);
        for edit in self.found.iter().filter_map(edit) {
            if let Some(before) = holder.text().get(copied..edit.span.start) {
                text.extend([before, &edit.text]);
                copied = edit.span.end;
            }
        }
        Pack::parse(text + &holder.text()[copied..])
    }

    /// Each letter that a picture of it may show.
    fn captions(&self, pack: &Pack) -> String {
        let name = pack.header().title().unwrap_or(&self.name);
        let letters: BTreeSet<char> = match self.subject {
            Subject::Level => {
                pack.entry(self.index).map(|it| it.caption()).unwrap_or_default().chars().collect()
            }
            _ => pack
                .entries()
                .map(|it| it.caption())
                .collect::<String>()
                .chars()
                .chain(name.chars())
                .collect(),
        };
        letters.into_iter().collect()
    }

    fn picture(&self, pack: &Pack, still: Still, style: &Style) -> Result<Vec<u8>, Box<dyn Error>> {
        let entry = || pack.entry(self.index).ok_or("the pack has no level");
        Ok(match self.subject {
            Subject::Level => sokoforge_export::level(&entry()?, still, style)?,
            Subject::Solution => {
                sokoforge_export::solution(pack, &entry()?, self.verdict.as_ref(), style)?
            }
            _ => sokoforge_export::sheet(pack, 0..pack.len(), &self.name, still, style)?,
        })
    }
}
