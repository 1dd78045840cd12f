//! Which level is which, after another program has rewritten the pack.

use std::collections::HashMap;

use sokoforge_format::{Entry, LevelId, Pack};

/// The ids for the levels of `new`, which is `old` edited. A pack knows its levels by their boards,
/// and hands the ids that are left to the redrawn ones in turn. Here those go by their titles first.
pub(super) fn by_title(old: &Pack, new: &Pack) -> Vec<LevelId> {
    let mut unmatched: HashMap<LevelId, Entry> = old.entries().map(|it| (it.id(), it)).collect();
    let mut redrawn = Vec::new();
    for entry in new.entries() {
        if unmatched.get(&entry.id()).is_some_and(|was| was.draft() == entry.draft()) {
            unmatched.remove(&entry.id());
        } else {
            redrawn.push(entry);
        }
    }
    let owners = sole_titles(unmatched.values());
    let namesakes = sole_titles(redrawn.iter());

    let mut ids: Vec<LevelId> = new.ids().collect();
    let mut holders: HashMap<LevelId, usize> = new.ids().zip(0..).collect();
    for entry in &redrawn {
        let title = entry.title().filter(|title| namesakes.contains_key(title));
        let Some(&id) = title.and_then(|title| owners.get(title)) else { continue };
        let given_up = std::mem::replace(&mut ids[entry.index()], id);
        holders.remove(&given_up);
        if let Some(holder) = holders.insert(id, entry.index()) {
            ids[holder] = given_up;
            holders.insert(given_up, holder);
        }
    }
    ids
}

/// The titles that only one of the levels has.
fn sole_titles<'a>(entries: impl Iterator<Item = &'a Entry>) -> HashMap<&'a str, LevelId> {
    let mut titles: HashMap<&str, Option<LevelId>> = HashMap::new();
    for entry in entries {
        if let Some(title) = entry.title() {
            titles.entry(title).and_modify(|sole| *sole = None).or_insert(Some(entry.id()));
        }
    }
    titles.into_iter().filter_map(|(title, id)| Some((title, id?))).collect()
}
