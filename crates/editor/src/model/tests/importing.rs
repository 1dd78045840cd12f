//! Choosing levels or solutions from other packs.

use std::fs;

use sokoforge_format::Pack;

use super::Rig;
use crate::model::ImportStep::*;
use crate::model::{
    Action, Answer, Dialog, EditCommand, FileCommand, Likeness, Novelty, Reply, Source,
};

const OWN: &str = "; Own\n######\n#@ $.#\n#  ###\n####\n";
const OTHER: &str = "\
Author: Zed

; Same
######
#@ $.#
#  ###
####

; Mirrored
######
#.$ @#
###  #
  ####

Solution
lL

; Fresh
#####
#@$.#
#####
Mind the gap

; Fresh again
#####
#.$@#
#####

; Redrawn
######
#  $.#
#@ ###
####
";

fn offer<'a>(rig: &'a mut Rig, texts: &[&str]) -> &'a mut Rig {
    let source = |text: &&str| Source { name: "other.sok".into(), pack: Pack::parse(*text) };
    let sources = texts.iter().map(source).collect();
    rig.send(Action::Reply(Reply::Imported { sources, failures: Vec::new() }))
}

fn titles(rig: &Rig) -> Vec<String> {
    rig.editor.document.pack().entries().map(|it| it.title().unwrap().into()).collect()
}

#[test]
fn levels_that_the_pack_has_are_marked_and_left_out_unless_chosen() {
    let mut rig = Rig::new(OWN);
    let candidates = &offer(&mut rig, &[OTHER]).editor.importing.candidates;
    assert_eq!(
        candidates.iter().map(|it| (it.novelty, it.has_new_solution)).collect::<Vec<_>>(),
        [
            (Novelty::InPack(0, Likeness::Same), false),
            (Novelty::InPack(0, Likeness::Mirrored), true),
            (Novelty::New, false),
            (Novelty::Repeats(2), false),
            (Novelty::InPack(0, Likeness::Redrawn), false),
        ]
    );
    assert_eq!(titles(rig.send(AddLevels)), ["Own", "Fresh"]);
    let fresh = rig.editor.document.pack().entry(1).unwrap();
    assert_eq!((fresh.author(), fresh.notes().as_str()), (Some("Zed"), "Mind the gap"));
    assert_eq!(rig.editor.shell.dialog, None);
}

#[test]
fn a_choice_outlasts_a_search_and_is_one_step_across_packs() {
    let mut rig = Rig::new(OWN);
    offer(&mut rig, &[OTHER, "Rules: warehouse\n\n; Wide\n#######\n#@[]..#\n#######\n"]);
    rig.send(Toggle(0)).send(ChooseUpTo(2)).send(Toggle(1)).send(Toggle(99));
    rig.send(Search("wide".into())).send(ChooseAll).send(AddLevels);
    assert_eq!(titles(&rig), ["Own", "Same", "Fresh", "Wide"]);
    assert_eq!(rig.editor.browser.selection.indexes(&rig.editor.document), [1, 2, 3]);
    assert!(rig.editor.document.pack().entry(3).unwrap().level().is_ok());
    assert_eq!(rig.send(EditCommand::Undo).text(), OWN);
}

#[test]
fn solutions_alone_are_turned_to_fit() {
    let mut rig = Rig::new(OWN);
    assert_eq!(
        offer(&mut rig, &[OTHER]).send(TakeSolutions).text(),
        format!("{OWN}\nSolution\nrR\n")
    );
    assert!(offer(&mut rig, &[OTHER]).editor.importing.donors().is_empty());
    assert_eq!(rig.send(Action::Answer(Answer::Cancel)).editor.shell.dialog, None);
    assert_eq!(rig.send(EditCommand::Undo).text(), OWN);
}

#[test]
fn the_blank_level_of_a_new_pack_gives_way() {
    let mut rig = Rig::new(OWN);
    offer(rig.send(FileCommand::NewPack), &[OTHER]).send(AddLevels);
    assert_eq!(titles(&rig), ["Same", "Fresh"]);
}

#[test]
fn the_choice_waits_while_slc_is_saved_as_sok() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.slc");
    let level = "<Level Id=\"Own\"><L>#####</L><L>#@$.#</L><L>#####</L></Level>";
    let text = format!("<SokobanLevels><LevelCollection>{level}</LevelCollection></SokobanLevels>");
    fs::write(&path, &text).unwrap();
    let mut rig = Rig::open(Some(&path), None);
    assert_eq!(offer(&mut rig, &[OTHER]).send(Toggle(1)).send(AddLevels).text(), text);
    assert!(matches!(rig.editor.shell.dialog, Some(Dialog::NeedsSok(_))));
    rig.send(Action::Answer(Answer::Yes)).send(Action::Choose(path.with_extension("sok")));
    assert_eq!(rig.editor.shell.dialog, Some(Dialog::Import));
    assert_eq!(titles(rig.send(AddLevels)), ["Own", "Mirrored"]);
}

#[test]
fn a_file_without_levels_says_so() {
    let mut rig = Rig::new(OWN);
    let dialog = &offer(&mut rig, &["Only words.\n"]).editor.shell.dialog;
    assert!(matches!(dialog, Some(Dialog::Failure { title: "Nothing to import", .. })));
}

#[test]
fn levels_come_with_their_credits_and_do_not_take_the_packs_author() {
    let mut desk = super::desk::Desk::new("Author: Bob\n\n; Own\n######\n#@ $.#\n######\n");
    let other = "; Harbour\n; Copyright: Ann\n\n; Dock\n#####\n#@$.#\n#####\n";
    desk.send(Action::Paste(other.into()));
    assert!(desk.text().ends_with("#####\nAuthor: Unknown\nCopyright: Ann\n"), "{}", desk.text());
    let losses = &desk.0.shell.notice.as_ref().unwrap().losses;
    assert!(matches!(&losses[..], [only] if only.ends_with("left out: \"Harbour\"")));
}
