//! Adding, moving and deleting levels, and setting their titles, authors, notes and rules.

use sokoforge_engine::{Draft, Point, Rules};
use sokoforge_format::{Pack, Refusal, TextEdit};

use super::{Document, Done, Field, Place, Shell};

pub(super) fn add(document: &mut Document) -> Done {
    insert(document, |pack, at| pack.add_level(at, &Draft::default()))
}

pub(super) fn duplicate(document: &mut Document) -> Done {
    let original = document.entry()?.clone();
    insert(document, |pack, at| pack.import(at, pack, std::slice::from_ref(&original)))?;
    let Some(title) = original.title() else { return Ok(()) };
    document.change(|pack, entry| pack.set_title(entry, &format!("{title} (copy)")))
}

/// Adds all levels of another pack.
pub(super) fn import(source: &Pack, document: &mut Document) -> Done {
    insert(document, |pack, at| pack.import(at, source, &source.entries().collect::<Vec<_>>()))
}

/// Adds levels after the one in view, and goes to the first of them.
fn insert(
    document: &mut Document,
    plan: impl FnOnce(&Pack, usize) -> Result<TextEdit, Refusal>,
) -> Done {
    let index = document.pack().len().min(document.place().index + 1);
    document.edit(&plan(document.pack(), index)?, Place { index, corner: Point::default() });
    Ok(())
}

pub(super) fn delete(document: &mut Document, shell: &mut Shell) -> Done {
    document.change(|pack, entry| pack.remove_level(entry))?;
    shell.tell("Deleted the level. Undo brings it back.");
    Ok(())
}

pub(super) fn reorder(from: usize, to: usize, document: &mut Document) -> Done {
    let pack = document.pack();
    let edit = pack.move_level(&pack.entry(from).ok_or(Refusal::Missing("level"))?, to)?;
    let mut order: Vec<usize> = (0..pack.len()).filter(|&index| index != from).collect();
    order.insert(to.min(order.len()), from);
    document.rearrange(&edit, &order, Place { index: to, ..document.place() });
    Ok(())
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
