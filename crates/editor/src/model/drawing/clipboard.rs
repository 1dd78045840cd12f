//! Copy gives plain XSB. Paste takes a part of a board, levels or moves.

use sokoforge_engine::{Direction, Draft, Move, Tile};
use sokoforge_format::{Entry, Pack, parse_moves, tile_of};

use super::Drawing;
use crate::model::{Document, Done, Mode, Playing, Selection, Shell, WindowRequest, levels};

#[derive(Default)]
pub(in crate::model) struct Clipboard {
    /// The part of a board that was last copied, and its text.
    copied: Option<(Draft, String)>,
}

impl Clipboard {
    /// Copies the moves in play, the selection, or else the board.
    pub(in crate::model) fn copy(
        &mut self,
        drawing: &Drawing,
        playing: &Playing,
        document: &Document,
        shell: &mut Shell,
    ) {
        let part = if playing.is_drawing() { drawing.selected(document) } else { None };
        let (text, what) = match (playing.mode(), &part) {
            (Mode::Play(play), _) if !play.game.moves().is_empty() => {
                (Move::spell(play.game.moves()), "moves")
            }
            (_, Some(part)) => (xsb(part), "selection"),
            _ => (xsb(playing.board().unwrap_or(document.draft())), "board"),
        };
        self.copied = part.map(|part| (part, text.clone()));
        shell.ask_window(WindowRequest::Copy(text));
        shell.tell(format!("Copied the {what}."));
    }

    pub(in crate::model) fn cut(
        &mut self,
        drawing: &Drawing,
        playing: &Playing,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let earlier = self.copied.take();
        self.copy(drawing, playing, document, shell);
        let done = match drawing.selection {
            Some(_) => drawing.erase(document, shell),
            None => document.change(|pack, entry| pack.set_board(entry, &Draft::default())),
        };
        if done.is_err() {
            self.copied = earlier;
        }
        done
    }

    pub(in crate::model) fn paste(
        &self,
        text: &str,
        selection: &mut Selection,
        drawing: &mut Drawing,
        playing: &mut Playing,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        let own = match &self.copied {
            Some((part, copied)) if copied.lines().eq(text.lines()) => Some(part.clone()),
            _ => None,
        };
        let pack = Pack::parse(text);
        let is_level = pack.len() > 1
            || pack.entry(0).is_some_and(|entry| entry.draft().count(Tile::has_player) > 0);
        if let Some(fault) = pack.fault() {
            shell.complain(format!("Not pasted: {fault}."));
        } else if own.is_none() && is_level {
            paste_levels(&pack, selection, document, shell)?;
        } else if let Some(part) =
            own.or_else(|| fragment(text)).or_else(|| Some(pack.entry(0)?.draft().clone()))
        {
            playing.stop();
            drawing.stamp(&part, document, shell)?;
        } else if let Some(steps) = moves(text) {
            playing.play_pasted(&steps, document, shell);
        } else {
            shell.complain("The clipboard holds no board and no moves.");
        }
        Ok(())
    }
}

/// Levels come after the selected ones, or into the one in view if that is still empty.
fn paste_levels(
    source: &Pack,
    selection: &mut Selection,
    document: &mut Document,
    shell: &mut Shell,
) -> Done {
    let is_blank = document.entry().is_ok_and(|entry| entry.draft().tiles().is_empty());
    // A board with no text at all is a drawing, and has no credits to keep.
    let is_bare =
        |entry: &Entry| source.text()[entry.board().span()].trim() == source.text().trim();
    shell.ask_window(WindowRequest::Fit);
    match source.entry(0).filter(is_bare) {
        Some(bare) if is_blank => {
            document.change(|pack, entry| pack.set_board(entry, bare.draft()))
        }
        Some(bare) => levels::add_drawn(bare.draft(), selection, document, shell),
        None => {
            levels::import(&[(source, (0..source.len()).collect())], selection, document, shell)
        }
    }
}

/// An empty row is written as `-`, or other programs would end the board there.
fn xsb(draft: &Draft) -> String {
    draft
        .to_string()
        .split('\n')
        .map(|row| format!("{}\n", if row.is_empty() { "-" } else { row }))
        .collect()
}

/// Lines of board characters, however few.
fn fragment(text: &str) -> Option<Draft> {
    let symbol = |symbol: char| {
        if symbol == '\n' {
            Some(symbol)
        } else {
            tile_of(symbol).filter(|_| !symbol.is_alphabetic()).map(Tile::symbol)
        }
    };
    let diagram: String = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .chars()
        .map(symbol)
        .collect::<Option<_>>()?;
    Some(Draft::from_diagram(&diagram)?.trimmed()).filter(|part| !part.tiles().is_empty())
}

/// Bare moves, or the first list among labels and notes, unless it has a typo.
fn moves(text: &str) -> Option<Vec<Direction>> {
    let labelled = || {
        let pack = Pack::parse(format!("###\n#@#\n###\n\n{text}"));
        let entry = pack.entry(0)?;
        let list = entry.move_lists().iter().find(|list| !list.is_reverse())?;
        list.typo(pack.text()).is_none().then(|| list.steps())
    };
    parse_moves(text).ok().or_else(labelled).filter(|steps| !steps.is_empty())
}
