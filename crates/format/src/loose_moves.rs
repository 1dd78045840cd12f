//! Files that hold moves and no board, such as the `.sol` files of other programs.

use crate::lines::lines;
use crate::pack::end_of;
use crate::sok::items::has_only_move_symbols;
use crate::sok::read;
use crate::{ListRecord, MoveList, Pack, Span, Syntax, moves};

impl Pack {
    /// The move lists of a text that has no level. Lines of moves that follow each other may be one
    /// list that `is_wrapped`, or a list each, and only playing them can tell.
    pub fn loose_lists(&self, is_wrapped: bool) -> Vec<(MoveList, ListRecord)> {
        if self.syntax != Syntax::Sok || !self.is_empty() {
            return Vec::new();
        }
        let is_moves = |text: &str| has_only_move_symbols(text) && text.contains(moves::is_step);
        let (mut text, mut follows_moves) = (String::new(), false);
        for line in lines(&self.text, Span::new(0, end_of(&self.text))) {
            let line = line.body.trim();
            let labelled = line.rsplit_once([':', '\t']).filter(|(_, rest)| is_moves(rest.trim()));
            match labelled {
                Some((label, moves)) => text.extend(["\n", label, "\n", moves]),
                None if follows_moves && !is_wrapped && is_moves(line) => text.extend(["\n", line]),
                None => text += line,
            }
            text.push('\n');
            follows_moves = labelled.is_some() || is_moves(line);
        }
        let with_record = |list| {
            let record = ListRecord::of(&list, &text, Syntax::Sok);
            (list, record)
        };
        read::lists(&text).into_iter().map(with_record).collect()
    }
}
