use sokoforge_engine::{Defects, Draft, Level, Rules};

use crate::{Board, KeySlip, LevelId, MoveList, Span, Stray};

/// One level of a pack, as its text stood when [`Pack::entry`](crate::Pack::entry) read it.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) index: usize,
    pub(crate) id: LevelId,
    pub(crate) revision: crate::Revision,
    pub(crate) span: Span,
    pub(crate) board: Board,
    pub(crate) notes: Notes,
    /// What the level takes from the pack's header, where it has no such key.
    pub(crate) inherited_author: Option<Field>,
    pub(crate) inherited_rules: Option<Field>,
}

/// All that stands around a board.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    /// The value of a `Title:` key, or of an `Id` attribute.
    pub(crate) title: Option<Field>,
    /// A title that is a line of its own, which the key outranks.
    pub(crate) heading: Option<Field>,
    pub(crate) author: Option<Field>,
    pub(crate) rules: Option<Field>,
    /// The free text, line by line.
    pub(crate) text: Vec<String>,
    /// The whole lines that the free text stands on.
    pub(crate) text_lines: Vec<Span>,
    /// Other keys and comments, directives included.
    pub(crate) remarks: Vec<Span>,
    /// Other keys that stand in the text in another spelling, as JSON's do.
    pub(crate) keys: Vec<String>,
    pub(crate) directives: Vec<Directive>,
    pub(crate) move_lists: Vec<MoveList>,
    pub(crate) slips: Vec<KeySlip>,
}

/// What a pack says before its first level.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub(crate) notes: Notes,
}

/// A value, and where it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(crate) value: String,
    pub(crate) span: Span,
    /// What has to go for the field to be gone.
    pub(crate) whole: Span,
}

/// A comment that speaks to Sokoforge, such as `; sokoforge: allow(spare-boxes)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive(pub(crate) Field);

/// Why a level cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unplayable {
    /// The `Rules:` key has this value.
    #[error("the rules {0:?} are unknown; there are classic and warehouse")]
    UnknownRules(String),
    /// The board breaks an invariant.
    #[error(transparent)]
    Defects(#[from] Defects),
    /// The board has a typo, so what it shows may not be what was meant.
    #[error("the board has a stray {:?}", .0.symbol)]
    Stray(Stray),
    /// The same for a Tiled map, with one of its [doubts](Board::doubts).
    #[error("{0}")]
    Doubt(String),
}

impl Entry {
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        self.board == other.board
            && self.notes == other.notes
            && self.inherited_author == other.inherited_author
            && self.inherited_rules == other.inherited_rules
    }

    /// Its place in the pack, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its identity, which outlasts edits.
    pub fn id(&self) -> LevelId {
        self.id
    }

    /// All its text, from its title to the next level's.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board's squares.
    pub fn draft(&self) -> &Draft {
        &self.board.draft
    }

    /// The title.
    pub fn title(&self) -> Option<&str> {
        self.title_field().map(Field::value)
    }

    /// The index and the list of the solution that the designer means.
    pub fn intended(&self) -> Option<(usize, &MoveList)> {
        self.move_lists()
            .iter()
            .enumerate()
            .find(|(_, list)| list.is_intended() && !list.is_reverse())
    }

    /// Its number and title, for a message: `level 3 "Dock"`.
    pub fn name(&self) -> String {
        crate::level_name(self.index, self.title())
    }

    /// Its number and title, for a list: `3. Dock`, or `Level 3` if the title says no more.
    pub fn caption(&self) -> String {
        let plain = format!("Level {}", self.index + 1);
        match self.title().filter(|title| !is_number_of(title, self.index)) {
            None => plain,
            // `4. 15` would read as a fraction.
            Some(title) if title.parse::<usize>().is_ok() => format!("{plain} ({title})"),
            Some(title) => format!("{}. {title}", self.index + 1),
        }
    }

    /// The title, and where it is written.
    pub fn title_field(&self) -> Option<&Field> {
        self.notes.title.as_ref().or(self.notes.heading.as_ref())
    }

    /// Whether the notes of one of its move lists may be meant for the level, since its title stands
    /// among them. Such a list should not be removed unasked.
    pub fn shares_notes_with(&self, list: &MoveList) -> bool {
        let Some(title) = self.title_field() else { return false };
        let lists = self.move_lists();
        let earlier = &lists[..lists.partition_point(|it| it.span.start < title.span.start)];
        list.has_notes() && earlier.last().is_some_and(|last| last.span == list.span)
    }

    /// Its own author, or else the pack's.
    pub fn author(&self) -> Option<&str> {
        self.notes.author.as_ref().or(self.inherited_author.as_ref()).map(Field::value)
    }

    /// The free text of its notes, without keys and comments.
    pub fn notes(&self) -> String {
        self.notes.text.join("\n")
    }

    /// Its other keys and comments.
    pub fn remarks(&self) -> &[Span] {
        &self.notes.remarks
    }

    /// Its own rules, or else the pack's. The error is a `Rules:` value that is not known.
    pub fn rules(&self) -> Result<Rules, &Field> {
        if self.board.syntax == crate::Syntax::Run {
            return Ok(Rules::Warehouse);
        }
        match self.notes.rules.as_ref().or(self.inherited_rules.as_ref()) {
            Some(field) => field.as_rules(),
            None => Ok(Rules::Classic),
        }
    }

    /// Its solutions and saved games.
    pub fn move_lists(&self) -> &[MoveList] {
        &self.notes.move_lists
    }

    /// The comments in it that speak to Sokoforge.
    pub fn directives(&self) -> &[Directive] {
        &self.notes.directives
    }

    /// The keys in it that are not read as they seem to be meant.
    pub fn key_slips(&self) -> &[KeySlip] {
        &self.notes.slips
    }

    /// The level to play, with any typos read as floor.
    pub fn level(&self) -> Result<Level, Unplayable> {
        let rules = self.rules().map_err(|field| Unplayable::UnknownRules(field.value.clone()))?;
        Ok(Level::new(self.draft().clone(), rules)?)
    }

    /// The level to pass a verdict on, which a board with a typo or a tab is not.
    pub fn certain_level(&self) -> Result<Level, Unplayable> {
        if let Some(doubt) = self.board.doubts().first() {
            return Err(Unplayable::Doubt(doubt.clone()));
        }
        match self.board.strays().first().or(self.board.tabs().first()) {
            Some(&stray) => Err(Unplayable::Stray(stray)),
            None => self.level(),
        }
    }
}

/// Whether a title says no more than the number of the level at an index.
pub(crate) fn is_number_of(title: &str, index: usize) -> bool {
    let has_word = title.get(.."level ".len()).is_some_and(|it| it.eq_ignore_ascii_case("level "));
    title[if has_word { "level ".len() } else { 0 }..].parse() == Ok(index + 1)
}

impl Header {
    /// The pack's name.
    pub fn title(&self) -> Option<&str> {
        self.notes.title.as_ref().map(Field::value)
    }

    /// The author of the levels that name none.
    pub fn author(&self) -> Option<&str> {
        self.notes.author.as_ref().map(Field::value)
    }

    /// Its free text, without keys and comments.
    pub fn notes(&self) -> String {
        self.notes.text.join("\n")
    }

    /// The rules of the levels that name none. The error is a value that is not known.
    pub fn rules(&self) -> Result<Rules, &Field> {
        self.notes.rules.as_ref().map_or(Ok(Rules::Classic), Field::as_rules)
    }

    /// The comments in it that speak to Sokoforge.
    pub fn directives(&self) -> &[Directive] {
        &self.notes.directives
    }

    /// The keys in it that are not read as they seem to be meant.
    pub fn key_slips(&self) -> &[KeySlip] {
        &self.notes.slips
    }

    /// Whether levels inherit the same author and rules from both.
    pub fn gives_the_same_as(&self, other: &Self) -> bool {
        self.author() == other.author()
            && self.rules().map_err(Field::value) == other.rules().map_err(Field::value)
    }

    /// Only what levels take from it, which is cheap to copy however long it is.
    pub(crate) fn inheritance(&self) -> Self {
        let (author, rules) = (self.notes.author.clone(), self.notes.rules.clone());
        Self { notes: Notes { author, rules, ..Notes::default() } }
    }
}

impl Field {
    pub(crate) fn new(text: &str, value: &str, whole: Span) -> Self {
        Self { value: value.into(), span: Span::of(value, text), whole }
    }

    /// The value, without white space around it.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Where the value is written.
    pub fn span(&self) -> Span {
        self.span
    }

    fn as_rules(&self) -> Result<Rules, &Self> {
        Rules::ALL
            .iter()
            .copied()
            .find(|rules| rules.name().eq_ignore_ascii_case(&self.value))
            .ok_or(self)
    }
}

impl Directive {
    /// What follows `sokoforge:`.
    pub fn text(&self) -> &str {
        &self.0.value
    }

    /// Where that is written.
    pub fn span(&self) -> Span {
        self.0.span
    }
}
