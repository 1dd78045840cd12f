use sokoforge_engine::{Draft, Symmetry};
use sokoforge_format::{Conversion, Pack, Target};

use super::*;

const A: &str = "#######\n#@ $ .#\n# * ###\n#   #\n#####";
const B: &str = "  #####\n###   #\n#.$@$ #\n# ##  #\n#   . #\n#######";
const C: &str = "##########\n#@$     .#\n#$ ####  #\n#.     * #\n##########";
const D: &str = "####\n#. #\n#$ #\n#  ##\n# *@#\n#   #\n#####";

/// Each change as `old>new` from 1, then `moved` and what differs.
fn told(old: &[&str], new: &[&str]) -> Vec<String> {
    let pack = |levels: &[&str]| Pack::parse(levels.join("\n\n") + "\n");
    let number = |index: Option<usize>| index.map_or(String::new(), |it| (it + 1).to_string());
    let tell = |change: Change| {
        let mut words = vec![format!("{}>{}", number(change.old), number(change.new))];
        words.extend(change.is_moved.then(|| "moved".into()));
        words.extend(change.what.iter().map(|aspect| aspect.name().into()));
        words.join(" ")
    };
    changes(&pack(old), &pack(new)).into_iter().map(tell).collect()
}

#[test]
fn an_insertion_a_removal_and_a_move_are_one_change_each() {
    assert_eq!(told(&[A, B, C], &[D, A, B, C]), [">1"]);
    assert_eq!(told(&[A, B, C], &[A, C]), ["2>"]);
    assert_eq!(told(&[A, B, C, D], &[B, C, D, A]), ["1>4 moved"]);
    assert_eq!(told(&[A, B, C], &[A, D, C]), [">2", "2>"]);
}

#[test]
fn equal_levels_are_told_apart_by_their_neighbours() {
    assert_eq!(told(&[A, B, A, C, A], &[B, A, C, A, D]), ["1>", ">5"]);
}

#[test]
fn an_edited_level_is_found_where_it_went_and_however_it_is_turned() {
    let edited = Draft::from_diagram(&B.replace("#   . #", "##  . #")).unwrap();
    let turned = Symmetry::Rotate90.draft(&edited).unwrap().to_string();
    assert_eq!(told(&[B, A, C], &[D, A, C, &turned]), [">1", "1>4 moved board"]);
}

#[test]
fn a_title_keeps_a_level_that_is_drawn_anew() {
    let titled = |board| format!("{board}\nTitle: Dock");
    assert_eq!(told(&[A, &titled(B)], &[A, &titled(C)]), ["2>2 board"]);
}

#[test]
fn each_aspect_is_named() {
    for (notes, aspect) in [
        ("Rules: warehouse", "rules"),
        ("Title: Dock", "title"),
        ("Author: Me", "author"),
        ("Comment: Easy", "notes"),
        ("; sokoforge: allow(dead-box)", "notes"),
        ("Solution: rRR", "solutions"),
    ] {
        assert_eq!(told(&[A], &[&format!("{A}\n{notes}")]), [format!("1>1 {aspect}")]);
    }
}

#[test]
fn how_a_pack_is_written_is_no_change() {
    let pack =
        Pack::parse(format!("Title: Set\nAuthor: Me\n\n{A}\nTitle: One\n\n{B}\nTitle: Two\n"));
    let (mut slc, mut counted) = (Conversion::default(), Conversion::default());
    (slc.target, counted.run_length) = (Target::Slc, true);
    let mut others = [slc, counted].map(|it| pack.convert(it).unwrap().pack).to_vec();
    others.push(Pack::parse(pack.text().replace('\n', " \r\n")));
    for other in others {
        assert_eq!((changes(&pack, &other), header_changes(&pack, &other)), (vec![], vec![]));
    }
    let renamed = Pack::parse(pack.text().replace("Set", "Sets"));
    assert_eq!(
        (changes(&pack, &renamed), header_changes(&pack, &renamed)),
        (vec![], vec![Aspect::Title])
    );
}
