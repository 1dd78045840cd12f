use serde::Serialize;

use crate::{Pack, Record, Refusal};

#[derive(Serialize)]
struct Object<'a> {
    title: Option<&'a str>,
    author: Option<&'a str>,
    notes: String,
    comments: Vec<String>,
    levels: Vec<Record>,
}

/// The whole file, with a row of a board on each line.
pub(crate) fn file(pack: &Pack) -> Result<String, Refusal> {
    let header = pack.header();
    let object = Object {
        title: header.title(),
        author: header.author(),
        notes: header.notes(),
        comments: pack.header_comments(),
        levels: pack.entries().map(|entry| pack.record(&entry)).collect(),
    };
    let text = serde_json::to_string_pretty(&object).map_err(|_| Refusal::WouldMisread)?;
    Ok(text + "\n")
}
