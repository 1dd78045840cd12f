//! Counting things in messages.

/// A regular noun in the number that fits a count: `box` or `boxes`.
pub fn plural(count: usize, noun: &str) -> String {
    let is_hissed = ["x", "s", "sh", "ch"].iter().any(|end| noun.ends_with(end));
    let ending = if is_hissed { "es" } else { "s" };
    format!("{noun}{}", if count == 1 { "" } else { ending })
}

/// The same after its count: `1 push` or `2 pushes`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", plural(count, noun))
}
