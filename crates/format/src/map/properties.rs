//! What a level says, as the custom properties of a map.

use super::element::Element;
use super::seal::SEAL_NAME;
use crate::edit::{one_line, with_lf};
use crate::entry::Notes;
use crate::json::read::as_remark;
use crate::sok::{items, jsoko, write};
use crate::{Directive, Entry, Field, Pack};

/// A name and its text.
pub type MapProperty = (&'static str, String);

impl Pack {
    /// Those that a map of a level has, apart from its par. The level has to hold its own credits,
    /// as after [`Pack::extract`].
    pub fn map_properties(&self, entry: &Entry) -> Vec<MapProperty> {
        let record = self.record_of(entry);
        let (mut licence, mut copyright, mut comments) = (Vec::new(), Vec::new(), record.remarks);
        for notice in self.notices_of(entry).iter().filter(|notice| notice.states_terms()) {
            let Some((name, value)) = items::key(notice.line()) else { continue };
            let value = jsoko::unguarded(value).into_owned();
            match name.to_lowercase().as_str() {
                "copyright" => copyright.push(value),
                "licence" | "license" | "credit" => licence.push(value),
                _ => licence.push(format!("{name}: {value}")),
            }
            comments.retain(|remark| remark != notice.line());
        }
        let rules = entry.rules().map_or_else(Field::value, |rules| rules.name());
        let all = [
            ("title", record.title.unwrap_or_default()),
            ("author", record.author.unwrap_or_default()),
            ("licence", licence.join("\n")),
            ("copyright", copyright.join("\n")),
            ("rules", rules.into()),
            ("notes", record.notes),
            ("comments", comments.join("\n")),
        ];
        all.into_iter().filter(|(_, value)| !value.is_empty()).collect()
    }
}

/// With the properties that are passed over.
pub(super) fn read(map: &Element) -> (Notes, Vec<String>) {
    let (mut notes, mut unread) = (Notes::default(), Vec::new());
    for (name, value, property) in map.properties() {
        let value = with_lf(value).replace('\0', " ");
        let field = |value: String| Field { value, span: property.span, whole: property.span };
        let lines = || value.lines().filter(|line| !line.trim().is_empty());
        let keys =
            |key| lines().map(move |line| write::key(key, line.trim()).trim_end().to_owned());
        match name.trim().to_lowercase().as_str() {
            "title" => notes.title = one_line(&value).map(field),
            "author" => notes.author = one_line(&value).map(field),
            "rules" => notes.rules = one_line(&value).map(field),
            "notes" => notes.text = value.trim_matches('\n').lines().map(Into::into).collect(),
            "licence" | "license" => notes.keys.extend(keys("License")),
            "copyright" => notes.keys.extend(keys("Copyright")),
            "description" => notes.keys.extend(keys("Description")),
            "comments" => {
                let directives =
                    lines().filter_map(|it| items::directive(it.trim_start_matches([';', ' '])));
                notes.directives.extend(directives.map(|it| Directive(field(it.into()))));
                notes.keys.extend(lines().map(|line| as_remark(line.into())));
            }
            SEAL_NAME if value.starts_with("sokoforge") => {}
            _ => unread.push(format!("{name}: {value}")),
        }
    }
    (notes, unread)
}
