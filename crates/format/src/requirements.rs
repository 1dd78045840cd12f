//! `Requires:` lines. To other programs they are notes, so they are found in a level's text wherever
//! a note can stand: as a key, in a comment or a block, or in a string of JSON or a comment of SLC.

use sokoforge_engine::{Claim, ClaimError, Direction, Square};

use crate::{Entry, Pack, Span, Syntax, TextEdit};

const KEY: &str = "requires";

/// A claim that every solution of a level is to meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    /// The claim's text.
    pub span: Span,
    /// What that says. The place of a mistake counts from its start.
    pub claim: Result<Claim, ClaimError>,
}

impl Pack {
    /// Those of a level, in the order of the text.
    pub fn requirements(&self, entry: &Entry) -> Vec<Requirement> {
        let start = entry.span().start;
        let read = |span: Span| {
            let span = Span::new(start + span.start, start + span.end);
            Requirement { span, claim: self.text()[span].parse() }
        };
        claims_in(&self.text()[entry.span()], self.syntax()).map(read).collect()
    }

    /// Those of them that can be read.
    pub fn claims(&self, entry: &Entry) -> Vec<Claim> {
        self.requirements(entry).into_iter().filter_map(|it| it.claim.ok()).collect()
    }

    /// Widens an edit of a level's board, so that its requirements follow their squares.
    pub(crate) fn with_claims_following(
        &self,
        entry: &Entry,
        edit: TextEdit,
        place: impl Fn(Square) -> Option<Square>,
        turn: impl Fn(Direction) -> Direction,
    ) -> TextEdit {
        let (text, own) = (self.text(), entry.span());
        if claims_in(&text[own], self.syntax()).next().is_none() {
            return edit;
        }
        let whole = Span::new(own.start.min(edit.span.start), own.end.max(edit.span.end));
        let mut new =
            [&text[whole.start..edit.span.start], &edit.text, &text[edit.span.end..whole.end]]
                .concat();
        for span in claims_in(&new, self.syntax()).collect::<Vec<_>>().into_iter().rev() {
            let Ok(claim) = new[span.range()].parse::<Claim>() else { continue };
            let moved = claim.spelt(&place, &turn);
            if moved != claim.to_string() {
                new.replace_range(span.range(), &moved);
            }
        }
        let TextEdit { span, text } = TextEdit::between(&text[whole], &new);
        TextEdit::new(Span::new(whole.start + span.start, whole.start + span.end), text)
    }
}

/// A claim as a level's notes have it.
pub(crate) fn line(claim: &Claim) -> String {
    format!("Requires: {claim}")
}

/// Whether a line of notes is a requirement, and so gives the level's trick away.
pub(crate) fn is_requirement(line: &str) -> bool {
    claims_in(line, Syntax::Sok).next().is_some()
}

fn claims_in(text: &str, syntax: Syntax) -> impl Iterator<Item = Span> {
    let (openers, closers): (&[&str], &[&str]) = match syntax {
        Syntax::Json => (&["\"", "\\n"], &["\"", "\\n", "\\r"]),
        Syntax::Map => {
            (&["\"", "\\n", "\n", ">", "&#10;"], &["\"", "\\n", "\\r", "\n", "\r", "<", "&#10;"])
        }
        Syntax::Slc => (&["\n", "<!--", ">"], &["\n", "\r", "-->", "<"]),
        _ => (&["\n", "\r", "Comment:"], &["\n", "\r"]),
    };
    memchr::memchr_iter(b':', text.as_bytes()).filter_map(move |colon| {
        let head = text[..colon].trim_end_matches([' ', '\t']);
        let (before, key) = head.split_at_checked(head.len().checked_sub(KEY.len())?)?;
        let before =
            key.eq_ignore_ascii_case(KEY).then_some(before)?.trim_end_matches([' ', '\t', ';']);
        if !(before.is_empty() || openers.iter().any(|opener| before.ends_with(opener))) {
            return None;
        }
        let rest = text[colon + 1..].trim_start_matches([' ', '\t']);
        let is_end = |&(at, _): &(usize, char)| closers.iter().any(|it| rest[at..].starts_with(it));
        let length = rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at);
        let start = text.len() - rest.len();
        Some(Span::new(start, start + rest[..length].trim_end().len()))
    })
}

#[cfg(test)]
mod tests {
    use sokoforge_engine::{Point, Symmetry, Tile};

    use super::*;
    use crate::Target;

    const LEVEL: &str = "#####\n#@$.#\n#####\nTitle: A\nREQUIRES : push c2 right\n\
        ; Requires: box enters D2\nComment:\nRequires: 1 push\nIt requires: thought\nComment-End:\n";

    fn claims(pack: &Pack) -> Vec<String> {
        let mut all: Vec<_> =
            pack.claims(&pack.entry(0).unwrap()).iter().map(Claim::to_string).collect();
        all.sort();
        all
    }

    #[test]
    fn requirements_follow_their_squares_in_every_format() {
        for target in [Target::Sok, Target::Slc, Target::Json] {
            let mut pack = Pack::parse(LEVEL).convert(target.into()).unwrap().pack;
            assert_eq!(
                claims(&pack),
                ["1 push", "box enters D2", "push C2 right"],
                "{}",
                pack.text()
            );
            if target == Target::Json {
                continue;
            }
            let corner = [(Point::new(-1, -2), Tile::Wall)];
            pack.apply(&pack.paint(&pack.entry(0).unwrap(), &corner).unwrap().0);
            assert_eq!(claims(&pack), ["1 push", "box enters E4", "push D4 right"]);
            pack.apply(&pack.transform(&pack.entry(0).unwrap(), Symmetry::Rotate90).unwrap());
            assert_eq!(claims(&pack), ["1 push", "box enters B5", "push B4 down"]);
        }
    }

    #[test]
    fn a_requirement_is_added_and_removed_and_stays_out_of_the_description() {
        let mut pack = Pack::parse(LEVEL);
        assert_eq!(pack.record(0).unwrap().description(), "It requires: thought");
        pack.apply(&pack.require(&pack.entry(0).unwrap(), &"chain push".parse().unwrap()).unwrap());
        let added = pack
            .claims(&pack.entry(0).unwrap())
            .iter()
            .position(|it| it.to_string() == "chain push");
        pack.apply(&pack.drop_requirement(&pack.entry(0).unwrap(), added.unwrap()).unwrap());
        assert_eq!(pack.text(), LEVEL);
    }
}
