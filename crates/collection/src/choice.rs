//! Which levels to take, by what their text says.

use crate::Facts;

/// Conditions that a level has to meet. The default takes every one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// A text that its title holds, whatever the case.
    pub title: Option<String>,
    /// The most columns and rows, walls included.
    pub max_size: Option<(u16, u16)>,
    /// The fewest boxes.
    pub min_boxes: Option<usize>,
    /// The most boxes.
    pub max_boxes: Option<usize>,
}

impl Choice {
    /// Whether a level meets them all.
    pub fn admits(&self, facts: &Facts) -> bool {
        let fits = |(width, height): (u16, u16)| {
            facts.width <= width.into() && facts.height <= height.into()
        };
        self.title.as_ref().is_none_or(|text| facts.title_holds(&text.to_lowercase()))
            && self.max_size.is_none_or(fits)
            && self.min_boxes.is_none_or(|least| facts.boxes >= least)
            && self.max_boxes.is_none_or(|most| facts.boxes <= most)
    }
}
