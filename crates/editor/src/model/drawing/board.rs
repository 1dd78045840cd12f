//! Changes to the board in view that need no cursor and no selection.

use sokoforge_engine::{Point, Rules, Tile};

use super::Brush;
use crate::model::{Document, Done, Place, Shell, WindowRequest, levels};

/// Paints points of the board, and keeps it in its place on the canvas.
pub(in crate::model) fn paint(
    strokes: &[(Point, Tile)],
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    if document.pack().is_empty() {
        levels::add(document)?;
    }
    if strokes.iter().any(|(_, tile)| tile.has_half())
        && document.is_classic()
        && document.draft().count(Tile::has_half) == 0
    {
        document.change(|pack, entry| pack.set_rules(entry, Rules::Warehouse))?;
        shell.tell("Wide boxes need warehouse rules, so the level has them now.");
    }
    let (edit, shift) = document.pack().paint(document.entry()?, strokes)?;
    let place = document.place();
    document.edit(&edit, Place { corner: place.corner + shift, ..place });
    Ok(())
}

fn brush_over(brush: Brush, points: &[Point], document: &mut Document, shell: &mut Shell) -> Done {
    paint(&brush.strokes(document.draft(), points), document, shell)
}

pub(in crate::model) fn wall_in(document: &mut Document, shell: &mut Shell) -> Done {
    let walls = document.draft().missing_walls();
    shell.tell(if walls.is_empty() {
        "No wall is missing around the player, boxes and goals."
    } else {
        "Walled in."
    });
    brush_over(Brush::Wall, &walls, document, shell)
}

pub(in crate::model) fn trim_walls(document: &mut Document, shell: &mut Shell) -> Done {
    let walls: Vec<Point> =
        document.draft().needless_walls().into_iter().map(Point::from).collect();
    shell.tell(if walls.is_empty() { "Every wall is needed." } else { "Trimmed." });
    brush_over(Brush::Floor, &walls, document, shell)
}

pub(in crate::model) fn widen(document: &mut Document, shell: &mut Shell) -> Done {
    if document.draft().count(Tile::has_half) > 0 {
        shell.complain("This level has wide boxes already.");
        return Ok(());
    }
    if !can_redraw(document, shell) {
        return Ok(());
    }
    document.change(|pack, entry| pack.set_rules(entry, Rules::Warehouse))?;
    shell.ask_window(WindowRequest::Fit);
    document.change(|pack, entry| pack.widen(entry))
}

/// Writing a board afresh would turn its typos into floor, and so hide them.
pub(super) fn can_redraw(document: &Document, shell: &mut Shell) -> bool {
    let is_clean = document.current().is_none_or(|current| current.entry.board().is_clean());
    if !is_clean {
        shell.complain("Paint over the board's typos and tabs first.");
    }
    is_clean
}
