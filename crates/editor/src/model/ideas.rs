//! The idea of the level in view: its intended solution, its requirements, and what it forces.

use sokoforge_engine::{Claim, Direction, Event, Level, Move, Point, Square};
use sokoforge_format::{ListRecord, Refusal, Revision};
use sokoforge_ideas::{Analysis, AnalysisTask, Brief};
use sokoforge_solver::Limits;

use super::assistant::{Asking, Situation};
use super::playing::directions;
use super::{Dialog, Document, Done, Panel, Playing, Shell, Stage, solutions};

#[derive(Default)]
pub(crate) struct Ideas {
    /// Of the level as it is now, as far as it has come.
    pub(crate) analysis: Option<Analysis>,
    /// Whether a click on the board makes a requirement.
    pub(crate) is_pointing: bool,
    /// While its dialog is open.
    pub(crate) parting: Option<Parting>,
    pub(super) asking: Asking<AnalysisTask>,
    /// The state of the level that was asked about, and whether all was asked.
    asked: Option<(Revision, bool)>,
    /// Where the button went down, whether it was the second, and where it is now.
    gesture: Option<(Square, bool, Point)>,
}

/// A bypass beside the solution that it gets round.
pub(crate) struct Parting {
    pub(crate) level: Level,
    pub(crate) sentence: String,
    /// The intended solution, or else the best one, and then the bypass.
    pub(crate) ways: [Vec<Move>; 2],
    pub(crate) is_intended: bool,
    /// How many pushes both begin with.
    pub(crate) shared: usize,
}

/// What the views of the idea ask for, besides commands.
#[derive(Clone, Debug)]
pub(crate) enum IdeaStep {
    Require(Claim),
    /// For the requirement at an index.
    Drop(usize),
    /// A bypass, with a sentence on what it avoids.
    Compare(String, Vec<Move>),
    Watch(Vec<Move>),
}

impl Ideas {
    pub(crate) fn is_searching(&self) -> bool {
        self.asking.stage() == Stage::Searching
    }

    pub(super) fn update(&mut self, situation: &Situation<'_>, shell: &mut Shell) {
        let (document, is_whole) = (situation.document, situation.panel == Panel::Idea);
        let now = document.pack().revision(document.place().index).map(|it| (it, is_whole));
        if now.map(|it| it.0) != self.asked.map(|it| it.0) {
            (self.analysis, self.asking, self.asked, self.parting) = Default::default();
        }
        self.parting.take_if(|_| shell.dialog != Some(Dialog::Bypass));
        shell.dialog.take_if(|dialog| *dialog == Dialog::Bypass && self.parting.is_none());
        self.is_pointing &=
            situation.is_drawing && matches!(situation.panel, Panel::Level | Panel::Idea);
        // It waits for the verdict, so that it costs a stroke nothing.
        if now != self.asked && situation.checks.verdicts.best(document).is_some() {
            (self.asked, self.asking) =
                (now, task(situation, is_whole).map(Asking::new).unwrap_or_default());
        }
        if let Some(outcome) = self.asking.news(situation.checks.agenda()) {
            self.analysis = Some(outcome.found);
        }
    }

    pub(super) fn act(
        &mut self,
        step: IdeaStep,
        best: Option<&[Move]>,
        playing: &mut Playing,
        document: &mut Document,
        shell: &mut Shell,
    ) -> Done {
        match step {
            IdeaStep::Require(claim) => require(&claim, document, shell)?,
            IdeaStep::Drop(index) => {
                document.change(|pack, entry| pack.drop_requirement(entry, index))?
            }
            IdeaStep::Watch(moves) => playing.watch(&directions(&moves), document, shell),
            IdeaStep::Compare(sentence, bypass) => {
                let entry = document.entry()?;
                let level = entry.level().map_err(|_| Refusal::Missing("level to play"))?;
                let intended =
                    entry.intended().and_then(|(_, it)| level.start().solved_by(&it.moves()));
                let is_intended = intended.is_some();
                let Some(own) = intended.or(best.map(Vec::from)).filter(|own| *own != bypass)
                else {
                    playing.watch(&directions(&bypass), document, shell);
                    return Ok(());
                };
                let pushes = |moves| level.deeds(moves).into_iter().filter(|deed| deed.boxes > 0);
                let shared = pushes(&own).zip(pushes(&bypass)).take_while(|(a, b)| a == b).count();
                self.parting =
                    Some(Parting { level, sentence, ways: [own, bypass], is_intended, shared });
                shell.ask(Dialog::Bypass);
            }
        }
        Ok(())
    }

    /// For a point of the canvas.
    pub(super) fn press(&mut self, point: Point, is_secondary: bool, document: &Document) {
        let point = document.on_board(point);
        self.gesture = point.square().map(|square| (square, is_secondary, point));
    }

    pub(super) fn drag(&mut self, point: Point, document: &Document) {
        if let Some((.., end)) = &mut self.gesture {
            *end = document.on_board(point);
        }
    }

    /// A drag is a push, and the second button is for the player. A click on a box asks that it leaves,
    /// and one elsewhere that a box enters.
    pub(super) fn release(&mut self, document: &mut Document, shell: &mut Shell) -> Done {
        let Some((square, is_secondary, end)) = self.gesture.take() else { return Ok(()) };
        let (Point { x, y }, draft) = (end - square.into(), document.draft());
        if !draft.inside().contains(&square) {
            shell.complain("A requirement is about a square of the floor.");
            return Ok(());
        }
        let along = |way: &Direction| way.offset().x * x + way.offset().y * y;
        let event = match Direction::ALL.into_iter().max_by_key(along).filter(|way| along(way) > 0)
        {
            Some(way) => Event::Push(square, way),
            None if is_secondary => Event::PlayerEnters(square),
            None if draft.get(square).has_box() => Event::BoxLeaves(square),
            None => Event::BoxEnters(square),
        };
        self.is_pointing = false;
        require(&event.into(), document, shell)
    }
}

/// `None` if nothing is to be asked.
fn task(situation: &Situation<'_>, is_whole: bool) -> Option<AnalysisTask> {
    let (document, checks) = (situation.document, situation.checks);
    let entry = document.entry().ok()?;
    let intended = entry.intended().map(|(_, list)| list.moves());
    let requirements = if is_whole { document.pack().claims(entry) } else { Vec::new() };
    let brief = Brief { level: entry.certain_level().ok()?, requirements, intended, is_whole };
    let leads = checks
        .verdicts
        .best(document)
        .map(Vec::from)
        .into_iter()
        .chain(checks.verdicts.leads_for(entry));
    let budget = Limits::nodes(document.settings.node_limit);
    (is_whole || brief.intended.is_some())
        .then(|| AnalysisTask::new(brief, leads.collect(), budget))
}

fn require(claim: &Claim, document: &mut Document, shell: &mut Shell) -> Done {
    document.change(|pack, entry| pack.require(entry, claim))?;
    shell.tell(format!("The level now requires “{claim}”."));
    Ok(())
}

/// Makes moves the intended solution. The one that was stays, as a solution of the designer's own.
pub(super) fn intend(moves: &[Move], document: &mut Document, shell: &mut Shell) -> Done {
    let record = ListRecord::intended(moves);
    while let Some((index, old)) = document.entry()?.intended() {
        solutions::rename(index, &old.label_as_former(), document)?;
    }
    let mut lists = document.entry()?.move_lists().iter().enumerate();
    match lists.find(|(_, it)| !it.is_reverse() && it.letters().eq_ignore_ascii_case(&record.moves))
    {
        Some((index, same)) => solutions::rename(index, &same.label_as_intended(), document)?,
        None => document.change(|pack, entry| pack.add_list(entry, &record))?,
    }
    shell.panel = Panel::Level;
    shell.tell("This is now the intended solution. Any way round it is shown under Idea.");
    Ok(())
}
