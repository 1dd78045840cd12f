use super::Rig;
use crate::model::{Action, Answer, Dialog, FileCommand, Purpose, Subject};

const MAP: &str = r#"<map orientation="orthogonal" tilewidth="8" tileheight="8"><tileset firstgid="1" source="t.tsx"/>
<layer width="6" height="3"><data encoding="csv">1,1,1,1,1,1,1,2,3,0,4,1,1,1,1,1,1,1</data></layer></map>"#;
const TILESET: &str = r#"<tileset><tile id="0" type="wall"/><tile id="1" type="player"/><tile id="2" type="box"/>
<tile id="3" type="goal"/></tileset>"#;

#[test]
fn a_map_follows_its_file_and_is_never_written_to() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("a.tmx"), MAP).unwrap();
    std::fs::write(path("t.tsx"), TILESET).unwrap();
    let mut rig = Rig::open(Some(&path("a.tmx")), None);
    assert_eq!(rig.row(1), "#@$ .#");
    let changed = MAP.replace("3,0", "0,3");
    std::fs::write(path("a.tmx"), &changed).unwrap();
    assert_eq!(rig.send(Action::CheckDisk).row(1), "#@ $.#");

    assert!(matches!(rig.click(2, 1).editor.shell.dialog, Some(Dialog::NeedsSok(_))));
    rig.send(Action::Answer(Answer::Cancel)).send(Action::Export(Subject::Map, "tmx"));
    rig.send(Action::Choose(path("b.tmx")));
    assert!(path("b.tmx").is_file());
    rig.send(FileCommand::Save);
    assert_eq!(rig.editor.shell.dialog, Some(Dialog::ChooseFile(Purpose::SaveAs, path("a.sok"))));
    assert_eq!(rig.send(Action::Choose(path("a.sok"))).click(2, 1).row(1), "#@#$.#");

    rig.send(Action::Export(Subject::Map, "tmx")).send(Action::Choose(path("a.tmx")));
    rig.send(Action::Answer(Answer::Yes));
    assert!(
        matches!(&rig.editor.shell.dialog, Some(Dialog::Failure { reason, .. }) if reason.contains("never"))
    );
    assert_eq!(std::fs::read_to_string(path("a.tmx")).unwrap(), changed);
}
