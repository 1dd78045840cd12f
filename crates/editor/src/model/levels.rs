//! Adding, copying, moving, turning and deleting levels, and setting what they and the pack say.

use sokoforge_engine::{Draft, Point, Rules, Symmetry, counted};
use sokoforge_format::{Entry, Header, Holder, Pack, Refusal, TextEdit};

use super::{Browser, Dialog, Document, Done, Field, Place, Selection, Shell, WindowRequest};

/// What a pack says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PackDetails {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) notes: String,
}

impl PackDetails {
    pub(crate) fn of(header: &Header) -> Self {
        Self {
            title: header.title().unwrap_or_default().into(),
            author: header.author().unwrap_or_default().into(),
            notes: header.notes(),
        }
    }
}

pub(super) fn add(document: &mut Document) -> Done {
    let index = document.pack().len().min(document.place().index + 1);
    document.edit(&document.pack().add_level(index, &Draft::default())?, at(index));
    Ok(())
}

/// Adds a level with this board after the selected ones, and selects it.
pub(super) fn add_drawn(
    board: &Draft,
    selection: &mut Selection,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let index = selection.indexes(document).last().map_or(0, |last| last + 1);
    document.edit(&document.pack().add_level(index, board)?, at(index));
    selection.set([index], document);
    shell.tell("Added 1 level.");
    Ok(())
}

/// The same, in place of a level in view that has nothing in it yet.
pub(super) fn add_in_place_of_blank(
    board: &Draft,
    selection: &mut Selection,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let mut pack = Pack::default();
    pack.apply(&pack.add_level(0, board)?);
    import(&[(&pack, vec![0])], selection, document, shell)
}

fn at(index: usize) -> Place {
    Place { index, corner: Point::default() }
}

fn entry(index: usize, document: &Document) -> Result<Entry, Refusal> {
    document.pack().entry(index).ok_or(Refusal::Missing("level"))
}

/// The copies follow the last of the originals, and are selected in their place.
pub(super) fn duplicate(selection: &mut Selection, document: &mut Document) -> Done {
    let (pack, indexes) = (document.pack(), selection.indexes(document));
    let originals: Vec<Entry> = indexes.iter().filter_map(|&index| pack.entry(index)).collect();
    let first = indexes.last().ok_or(Refusal::Missing("level"))? + 1;
    document.edit(&pack.copy_levels(first, pack, &indexes)?, at(first));
    for (index, original) in (first..).zip(&originals) {
        let Some(title) = original.title() else { continue };
        let edit =
            document.pack().set_title(&entry(index, document)?, &format!("{title} (copy)"))?;
        document.edit(&edit, at(first));
    }
    selection.set(first..first + originals.len(), document);
    Ok(())
}

/// Adds levels of other packs after the selected ones, and selects them. They take the place of a
/// level in view that has nothing in it yet.
pub(super) fn import(
    sources: &[(&Pack, Vec<usize>)],
    selection: &mut Selection,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let is_blank = !selection.is_several() && document.entry().is_ok_and(is_blank);
    let mut first = selection.indexes(document).last().map_or(0, |last| last + 1);
    let (mut added, mut losses) = (0, Vec::new());
    for (source, indexes) in sources {
        document.edit(&document.pack().import(first + added, source, indexes)?, at(first));
        added += indexes.len();
        losses.extend(source.losses(indexes, Holder::OtherPack));
    }
    if is_blank && added > 0 {
        first -= 1;
        document.edit(&document.pack().remove_level(&entry(first, document)?)?, at(first));
    }
    selection.set(first..first + added, document);
    shell.ask_window(WindowRequest::Fit);
    shell.tell_with_losses(format!("Added {}.", counted(added, "level")), losses);
    Ok(())
}

fn is_blank(entry: &Entry) -> bool {
    entry.draft().tiles().is_empty()
        && entry.title().is_none()
        && entry.notes().is_empty()
        && entry.move_lists().is_empty()
}

pub(super) fn copy(selection: &Selection, document: &Document, shell: &mut Shell) -> Done {
    let losses = put_on_clipboard(selection, document, shell)?;
    shell.tell_with_losses(format!("Copied {}.", counted(selection.count(), "level")), losses);
    Ok(())
}

pub(super) fn cut(selection: &mut Selection, document: &mut Document, shell: &mut Shell) -> Done {
    let (count, losses) = (selection.count(), put_on_clipboard(selection, document, shell)?);
    delete(selection, document, shell)?;
    shell.tell_with_losses(format!("Cut {}.", counted(count, "level")), losses);
    Ok(())
}

/// As a pack in plain text, with their solutions and what they inherited. Returns what stays behind.
fn put_on_clipboard(
    selection: &Selection,
    document: &Document,
    shell: &mut Shell,
) -> Result<Vec<String>, Refusal> {
    let (pack, indexes) = (document.pack(), selection.indexes(document));
    shell.ask_window(WindowRequest::Copy(pack.extract(&indexes)?.text().into()));
    Ok(pack.losses(&indexes, Holder::OtherPack))
}

pub(super) fn delete(
    selection: &mut Selection,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let indexes = selection.indexes(document);
    if let [first, _, ..] = indexes[..] {
        let kept = unselected(selection, document);
        document.rearrange(&document.pack().rearrange(&kept)?, &kept, at(first));
        shell.tell(format!("Deleted {} levels. Undo brings them back.", indexes.len()));
    } else {
        document.change(|pack, entry| pack.remove_level(entry))?;
        shell.tell("Deleted the level. Undo brings it back.");
    }
    selection.clear();
    Ok(())
}

fn unselected(selection: &Selection, document: &Document) -> Vec<usize> {
    (0..document.pack().len()).filter(|&index| !selection.contains(index, document)).collect()
}

/// Drops a level past the one at `to`. One that is selected takes the others along.
pub(super) fn reorder(
    from: usize,
    to: usize,
    selection: &mut Selection,
    document: &mut Document,
) -> Done {
    if selection.is_several() && selection.contains(from, document) {
        return gather(to + usize::from(from < to), selection, document);
    }
    let edit = document.pack().move_level(&entry(from, document)?, to)?;
    let mut order: Vec<usize> = (0..document.pack().len()).filter(|&it| it != from).collect();
    order.insert(to.min(order.len()), from);
    document.rearrange(&edit, &order, Place { index: to, ..document.place() });
    selection.clear();
    Ok(())
}

/// Puts the selected levels side by side, before the level that is now at `gap`.
pub(super) fn gather(gap: usize, selection: &mut Selection, document: &mut Document) -> Done {
    let mut order = unselected(selection, document);
    let place = order.partition_point(|&index| index < gap);
    if !selection.is_several() {
        return reorder(document.place().index, place, selection, document);
    }
    order.splice(place..place, selection.indexes(document));
    rearrange(&order, selection, document)
}

/// Whether some level that is not selected stands after, or before, one that is.
pub(super) fn can_shift(is_down: bool, selection: &Selection, document: &Document) -> bool {
    match selection.indexes(document)[..] {
        [first, ..] if is_down => first + selection.count() < document.pack().len(),
        [.., last] => !is_down && last >= selection.count(),
        [] => false,
    }
}

/// Moves each selected level one place, as far as there is room.
pub(super) fn shift(is_down: bool, selection: &mut Selection, document: &mut Document) -> Done {
    if !selection.is_several() {
        let index = document.place().index;
        let to = if is_down { index + 1 } else { index.saturating_sub(1) };
        return reorder(index, to, selection, document);
    }
    let mut order: Vec<usize> = (0..document.pack().len()).collect();
    if is_down {
        order.reverse();
    }
    for place in 1..order.len() {
        let [ahead, own] = [place - 1, place].map(|it| selection.contains(order[it], document));
        if own && !ahead {
            order.swap(place - 1, place);
        }
    }
    if is_down {
        order.reverse();
    }
    rearrange(&order, selection, document)
}

/// Gives the pack the list's order, also for the levels that a search hides.
pub(super) fn apply_sort(
    browser: &mut Browser,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    rearrange(&browser.order, &mut browser.selection, document)?;
    shell.tell(match browser.unsorted {
        _ if browser.order.is_sorted() => "The pack is in this order already.".into(),
        0 => "Sorted the pack. Undo brings back its order.".into(),
        count => {
            let lack = browser.sort.lack();
            format!("Sorted the pack. {} with {lack} went last.", counted(count, "level"))
        }
    });
    browser.sort_by(Default::default());
    Ok(())
}

/// The same levels stay in view and selected.
fn rearrange(order: &[usize], selection: &mut Selection, document: &mut Document) -> Done {
    let place = document.place();
    let index = order.iter().position(|&old| old == place.index).unwrap_or_default();
    let selected: Vec<usize> =
        (0..order.len()).filter(|&new| selection.contains(order[new], document)).collect();
    document.rearrange(&document.pack().rearrange(order)?, order, Place { index, ..place });
    selection.set(selected, document);
    Ok(())
}

/// Turns all the selected levels with their solutions, or says why none is. Returns those that it
/// has turned, as they were.
pub(super) fn turn(
    symmetry: Symmetry,
    selection: &mut Selection,
    document: &mut Document,
    shell: &mut Shell,
) -> Result<Vec<Entry>, Refusal> {
    let indexes = selection.indexes(document);
    let entries: Vec<Entry> = indexes.iter().filter_map(|&it| document.pack().entry(it)).collect();
    for entry in &entries {
        let obstacle = match symmetry.draft(entry.draft()) {
            Err(reason) => reason.to_string(),
            Ok(_) if !entry.board().is_clean() => "paint over its typos and tabs first".into(),
            Ok(_) => continue,
        };
        shell.complain(format!("Not done, because of level {}: {obstacle}.", entry.index() + 1));
        return Ok(Vec::new());
    }
    // One edit for each, so that no level is taken for another that it now looks like.
    for &index in &indexes {
        let edit = document.pack().transform(&entry(index, document)?, symmetry)?;
        document.edit(&edit, document.place());
    }
    selection.set(indexes, document);
    shell.ask_window(WindowRequest::Fit);
    shell.tell(format!("Turned {}.", counted(entries.len(), "level")));
    Ok(entries)
}

pub(super) fn set_rules(rules: Rules, document: &mut Document) -> Done {
    document.change(|pack, entry| pack.set_rules(entry, rules))
}

pub(super) fn set_field(field: Field, text: &str, document: &mut Document) -> Done {
    document.change(|pack, entry| match field {
        Field::Title => pack.set_title(entry, text),
        Field::Author => pack.set_author(entry, text),
        Field::Notes => pack.set_notes(entry, text),
    })
}

/// Writes only what differs. If that is refused, the dialog stays with what was typed.
pub(super) fn set_pack_details(
    new: &PackDetails,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    type Setter = fn(&Pack, &str) -> Result<TextEdit, Refusal>;
    let old = PackDetails::of(document.pack().header());
    let fields: [(&str, &str, Setter); 3] = [
        (&old.title, &new.title, Pack::set_pack_title),
        (&old.author, &new.author, Pack::set_pack_author),
        (&old.notes, new.notes.trim_end(), Pack::set_pack_notes),
    ];
    for (old, new, set) in fields {
        if old != new {
            document.edit(&set(document.pack(), new)?, document.place());
        }
    }
    shell.dialog.take_if(|dialog| *dialog == Dialog::PackDetails);
    Ok(())
}
