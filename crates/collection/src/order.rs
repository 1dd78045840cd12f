//! What levels are searched and sorted by.

use sokoforge_format::Entry;

/// What is known of a level, for choosing and sorting.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The columns of its board, walls included.
    pub width: usize,
    /// Its rows.
    pub height: usize,
    /// How many boxes it has.
    pub boxes: usize,
    /// Those of its best solution, once the caller knows them.
    pub pushes: Option<usize>,
    /// Its rating, once the caller knows it.
    pub difficulty: Option<u8>,
    /// In lower case.
    title: Option<String>,
    /// Its author and notes, in lower case.
    other_words: String,
}

/// What levels can be sorted by, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// The rating, and then the pushes.
    Difficulty,
    /// The pushes of the best solution.
    Pushes,
    /// The squares of the board.
    Size,
    /// The number of boxes.
    Boxes,
    /// The title, whatever its case, with numbers by their value: 9 comes before 10.
    Title,
}

/// A stretch of a title, or a measure.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Number(usize),
    Text(String),
}

impl Facts {
    /// What the text says, without any search.
    pub fn of(entry: &Entry) -> Self {
        let draft = entry.draft();
        Self {
            width: draft.width().into(),
            height: draft.height().into(),
            boxes: draft.box_count(),
            pushes: None,
            difficulty: None,
            title: entry.title().map(str::to_lowercase),
            other_words: [entry.author().unwrap_or(""), &entry.notes()].join("\n").to_lowercase(),
        }
    }

    /// Whether the title, the author or the notes hold a text, whatever its case.
    pub fn mentions(&self, query: &str) -> bool {
        let query = query.trim().to_lowercase();
        self.other_words.contains(&query) || self.title_holds(&query)
    }

    pub(crate) fn title_holds(&self, lower_case: &str) -> bool {
        self.title.as_deref().unwrap_or_default().contains(lower_case)
    }
}

impl Order {
    /// What to sort a level by. Levels that lack the value go last.
    pub fn key(self, facts: &Facts) -> impl Ord + use<> {
        let parts = self.parts(facts);
        (parts.is_none(), parts)
    }

    /// Whether a level has the value.
    pub fn is_known(self, facts: &Facts) -> bool {
        self.parts(facts).is_some()
    }

    fn parts(self, facts: &Facts) -> Option<Vec<Part>> {
        let measures = match self {
            Self::Difficulty => vec![facts.difficulty?.into(), facts.pushes.unwrap_or(usize::MAX)],
            Self::Pushes => vec![facts.pushes?],
            Self::Size => vec![facts.width * facts.height],
            Self::Boxes => vec![facts.boxes],
            Self::Title => return Some(title_parts(facts.title.as_deref()?)),
        };
        Some(measures.into_iter().map(Part::Number).collect())
    }
}

fn title_parts(title: &str) -> Vec<Part> {
    let stretches = title.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let part = |stretch: &[u8]| {
        let text = String::from_utf8_lossy(stretch);
        text.parse().map_or_else(|_| Part::Text(text.into_owned()), Part::Number)
    };
    stretches.map(part).collect()
}

#[cfg(test)]
mod tests {
    use sokoforge_format::Pack;

    use super::*;

    fn facts(notes: &str) -> Facts {
        Facts::of(&Pack::parse(format!("#####\n#@$.#\n#####\n{notes}")).entry(0).unwrap())
    }

    #[test]
    fn titles_sort_as_people_count_and_the_untitled_go_last() {
        let sorted =
            ["Title: 2", "Title: Dock 9", "Title: dock 10", "Title: Écluse", ""].map(facts);
        assert!(sorted.windows(2).all(|two| Order::Title.key(&two[0]) < Order::Title.key(&two[1])));
    }

    #[test]
    fn pushes_break_a_tie_in_difficulty_and_the_unrated_go_last() {
        let sorted = [(Some(5), Some(90)), (Some(7), Some(3)), (Some(7), Some(4)), (None, Some(1))]
            .map(|(difficulty, pushes)| Facts { difficulty, pushes, ..facts("") });
        let keys = sorted.each_ref().map(|facts| Order::Difficulty.key(facts));
        assert!(keys.windows(2).all(|two| two[0] < two[1]));
        assert!(!Order::Difficulty.is_known(&sorted[3]));
    }

    #[test]
    fn a_search_looks_at_title_author_and_notes() {
        let level = facts("Title: Dock\nAuthor: Zoë\nMind the gap");
        assert!(["dock", " ZOË ", "the gap", ""].iter().all(|query| level.mentions(query)));
        assert!(!level.mentions("pier"));
    }
}
