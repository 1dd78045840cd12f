//! Copy gives plain XSB. Paste takes a part of a board, levels or moves.

use sokoforge_engine::{Direction, Draft, Move, Point, Tile};
use sokoforge_format::{Pack, parse_moves, tile_of};

use super::strokes;
use super::{Area, Done, Editor, Mode, Request, Tool};

impl Editor {
    /// Copies the moves in play, the selection, or else the board.
    pub(super) fn copy(&mut self, cut: bool) -> Done {
        let selected = self.drawing.selection.filter(|_| matches!(self.mode, Mode::Draw));
        let part = selected.and_then(|area| {
            strokes::cut_out(&self.draft(), area.moved(self.on_board(Point::default())))
        });
        let (text, what) = match (&self.mode, &part) {
            (Mode::Play(play), _) if !play.game.moves().is_empty() => {
                (Move::spell(play.game.moves()), "moves")
            }
            (_, Some(part)) => (xsb(part), "selection"),
            _ => (self.board().map(xsb).unwrap_or_default(), "board"),
        };
        self.drawing.copied = part.map(|part| (part, text.clone()));
        self.requests.push(Request::Copy(text));
        self.tell(format!("Copied the {what}."));
        match selected {
            _ if !cut => Ok(()),
            Some(_) => self.erase(),
            None => self.change(|pack, entry| pack.set_board(entry, &Draft::default())),
        }
    }

    pub(super) fn paste(&mut self, text: &str) -> Done {
        let own = self
            .drawing
            .copied
            .as_ref()
            .filter(|(_, copied)| copied.lines().eq(text.lines()))
            .map(|(part, _)| part.clone());
        let pack = Pack::parse(text);
        let is_level = pack.len() > 1
            || pack.entry(0).is_some_and(|entry| entry.draft().count(Tile::has_player) > 0);
        if let Some(fault) = pack.fault() {
            self.complain(format!("Not pasted: {fault}."));
        } else if own.is_none() && is_level {
            return self.paste_levels(&pack);
        } else if let Some(part) =
            own.or_else(|| fragment(text)).or_else(|| Some(pack.entry(0)?.draft().clone()))
        {
            self.mode = Mode::Draw;
            let cursor = self.drawing.cursor;
            self.paint(&strokes::stamp(&self.draft(), &part, self.on_board(cursor)))?;
            (self.drawing.selection, self.drawing.tool) =
                (Some(Area::of(&part, cursor)), Tool::Select);
        } else if let Some(steps) = moves(text) {
            self.play_pasted(&steps);
        } else {
            self.complain("The clipboard holds no board and no moves.");
        }
        Ok(())
    }

    /// Levels come after the one in view, or into it if that is still empty.
    fn paste_levels(&mut self, source: &Pack) -> Done {
        let blank = self
            .current
            .as_ref()
            .map(|current| current.entry.clone())
            .filter(|entry| entry.draft().tiles().is_empty());
        let bare = source.entry(0).filter(|entry| {
            source.len() == 1
                && entry.span() == entry.board().span()
                && source.header().rules() == entry.rules()
        });
        self.requests.push(Request::Fit);
        if let Some((_, pasted)) = blank
            .as_ref()
            .zip(bare)
            .filter(|(_, pasted)| pasted.rules().is_ok_and(|rules| rules == Default::default()))
        {
            return self.change(|pack, entry| pack.set_board(entry, pasted.draft()));
        }
        self.import(source)?;
        if let Some(blank) = blank.filter(|blank| {
            blank.title().is_none() && blank.notes().is_empty() && blank.move_lists().is_empty()
        }) {
            self.go_to(blank.index());
            self.change(|pack, entry| pack.remove_level(entry))?;
        }
        Ok(())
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
