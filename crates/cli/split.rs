//! A folder that gets one file for each level.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::console::Console;
use crate::output::ensure_free;

/// Well within every file system's limit, even if each character takes four bytes.
const MAX_TITLE_CHARS: usize = 40;

/// The file for each level, given its number and its title. Makes the folder, unless a name is taken.
///
/// A name starts with the number, so no two are alike where case or accents are ignored, and none
/// is a device such as `CON`.
pub(crate) fn files(
    folder: &Path,
    levels: &[(usize, Option<&str>)],
    extension: &str,
    force: bool,
    console: &mut Console,
) -> anyhow::Result<Vec<PathBuf>> {
    let digits = levels.iter().map(|level| level.0).max().unwrap_or(0).to_string().len().max(2);
    let mut paths = Vec::new();
    for &(number, title) in levels {
        let path = folder.join(format!("{}.{extension}", stem(number, digits, title)));
        ensure_free(&path, force)?;
        // Writing would follow it out of the folder.
        ensure!(!path.is_symlink(), "{}: it is a link; remove it first", path.display());
        paths.push(path);
    }
    std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    if let [first, rest @ ..] = &left_over(folder, extension, &paths)[..] {
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        console.warn(format!(
            "{}{more}: numbered like these files, but left as before",
            first.display()
        ));
    }
    Ok(paths)
}

/// The files of an earlier run whose levels have since moved, or got other titles. A game would load them too.
fn left_over(folder: &Path, extension: &str, written: &[PathBuf]) -> Vec<PathBuf> {
    let written: HashSet<&PathBuf> = written.iter().collect();
    let is_numbered = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let number = stem.split('-').next().unwrap_or_default();
        path.extension().is_some_and(|own| own == extension)
            && number.len() >= 2
            && number.bytes().all(|digit| digit.is_ascii_digit())
    };
    let all = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut others: Vec<PathBuf> =
        all.filter(|it| is_numbered(it) && !written.contains(it)).collect();
    others.sort();
    others
}

fn stem(number: usize, digits: usize, title: Option<&str>) -> String {
    let title: String = title.unwrap_or_default().to_lowercase();
    let words = title.split(|symbol: char| !symbol.is_alphanumeric()).filter(|it| !it.is_empty());
    let words: String = words.collect::<Vec<_>>().join("-").chars().take(MAX_TITLE_CHARS).collect();
    let words = if words.parse() == Ok(number) { "" } else { &words };
    format!("{number:0digits$}-{words}").trim_end_matches('-').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_only_its_letters_and_digits() {
        for (title, expected) in [
            ("../../Etc/passwd", "07-etc-passwd"),
            ("CON", "07-con"),
            ("a:b*?\"<>|\\ .", "07-a-b"),
            ("倉庫番 Écluse", "07-倉庫番-écluse"),
            ("7", "07"),
            ("...", "07"),
        ] {
            assert_eq!(stem(7, 2, Some(title)), expected);
        }
        assert_eq!(stem(7, 3, Some(&"x".repeat(999))).len(), 4 + MAX_TITLE_CHARS);
    }
}
