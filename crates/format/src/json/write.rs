use serde::Serialize;

use crate::{Listing, Pack, Refusal};

#[derive(Serialize)]
struct Object {
    title: Option<String>,
    author: Option<String>,
    notes: String,
    comments: Vec<String>,
    levels: Vec<Listing>,
}

/// The whole file, with a row of a board on each line.
pub(crate) fn file(pack: &Pack) -> Result<String, Refusal> {
    let mut header = pack.header_record();
    // A game reads the credits of all levels in one place.
    header.remarks.extend(pack.credits().of_footer.iter().map(|notice| notice.line().into()));
    let object = Object {
        title: header.title,
        author: header.author,
        notes: header.notes,
        comments: header.remarks,
        levels: pack.entries().map(|entry| pack.listing(&entry).with_best_first()).collect(),
    };
    let text = serde_json::to_string_pretty(&object).map_err(|_| Refusal::WouldMisread)?;
    Ok(text + "\n")
}
