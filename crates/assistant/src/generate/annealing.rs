//! Annealing over layouts, in lines of descent that each begin afresh.

use std::cmp::Reverse;

use fastrand::Rng;
use hashbrown::HashMap;
use sokoforge_solver::rooms::Bits;
use sokoforge_solver::{Meter, Stop};

use super::brief::Brief;
use super::finish::{finish, prove_idea};
use super::gallery::{Generated, Lineage};
use super::judge::{Judge, Judged};
use super::layout::{Layout, Site};
use super::tuning;

pub(super) struct Annealer<'a, B> {
    brief: &'a Brief,
    site: Site<B>,
    judge: Judge<B>,
    chance: Rng,
    /// A line that has settled tries the same changes again and again.
    known: HashMap<Layout<B>, Option<Judged<B>>>,
    /// The worth of the best layout that has given a level.
    record: Option<i32>,
    /// The most nodes for each number of boxes. It starts low, so that a first level comes soon.
    stage_nodes: u64,
    /// How many lines have been followed, until one has given a level.
    barren_lines: Option<u32>,
    /// The ends of the best lines, the best first.
    elite: Vec<(Judged<B>, Lineage)>,
    found: &'a mut dyn FnMut(Generated),
}

impl<'a, B: Bits> Annealer<'a, B> {
    pub(super) fn new(
        brief: &'a Brief,
        site: Site<B>,
        chance: Rng,
        found: &'a mut dyn FnMut(Generated),
    ) -> Self {
        let judge = Judge::new(site, brief.quality);
        Self {
            brief,
            site,
            judge,
            chance,
            known: HashMap::new(),
            record: None,
            stage_nodes: tuning::FIRST_STAGE_NODES,
            barren_lines: Some(0),
            elite: Vec::new(),
            found,
        }
    }

    /// Follows one line. Layouts with few boxes are many times quicker to judge, and good ones make
    /// good rooms for more, so the boxes come one by one.
    pub(super) fn descend(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.lower_sights(meter);
        let (mut next, mut lineage) = (None, Lineage(0));
        for _ in 0..tuning::NEW_GOAL_TRIES {
            if next.is_none() {
                let first;
                (first, lineage) = self.origin();
                next = self.assess(first, tuning::FIRST_POSITIONS, meter)?;
            }
        }
        while let Some(current) = next {
            let best = self.anneal(current, lineage, meter)?;
            if self.is_full(&best) {
                self.remember(best, lineage);
                break;
            }
            next = None;
            let end = meter.nodes() + self.stage_nodes;
            for _ in 0..tuning::NEW_GOAL_TRIES {
                if next.is_some() && meter.nodes() > end {
                    break;
                }
                let fuller =
                    self.site.with_another_goal(best.layout, self.judge.is_fussy, &mut self.chance);
                let judged =
                    self.assess(fuller, best.positions * tuning::NEW_GOAL_GROWTH, meter)?;
                next = next.into_iter().chain(judged).max_by_key(|judged| judged.worth);
            }
        }
        if self.stage_nodes < tuning::MOST_STAGE_NODES {
            self.stage_nodes *= 2;
            // Layouts can now be explored further.
            self.known.clear();
        }
        Ok(())
    }

    /// Makes levels of many starts for these goals.
    pub(super) fn try_starts(&mut self, goals: B, meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.lower_sights(meter);
        let layout = Layout { floor: self.site.whole.floor, goals };
        let Some(best) = self.judge.judge(layout, tuning::MOST_POSITIONS, meter)? else {
            return Ok(());
        };
        let mut next = best;
        for _ in 0..tuning::NEW_GOAL_TRIES {
            let lineage = Lineage(self.chance.u64(..));
            self.make(&next, lineage, meter)?;
            next = self.judge.other_start(best, &mut self.chance);
        }
        Ok(())
    }

    /// Gives up on looks where they leave no level.
    fn lower_sights(&mut self, meter: &Meter<'_>) {
        self.barren_lines = self.barren_lines.map(|count| count + 1);
        let is_late = meter.nodes() > meter.nodes_left();
        if self.judge.is_fussy
            && self.barren_lines.is_some_and(|count| is_late || count > tuning::FUSSY_LINES)
        {
            self.judge.is_fussy = false;
            self.known.clear();
        }
    }

    /// A new layout, or one of the best so far with a goal less.
    fn origin(&mut self) -> (Option<Layout<B>>, Lineage) {
        if self.elite.len() < tuning::ELITE
            || self.site.boxes == 1
            || self.brief.has_ceiling()
            || self.chance.u32(..100) >= tuning::ELITE_PERCENT
        {
            return (self.site.first_layout(&mut self.chance), Lineage(self.chance.u64(..)));
        }
        let (judged, lineage) = self.elite[self.chance.u32(..tuning::ELITE as u32) as usize];
        (judged.layout.with_a_goal_less(&mut self.chance), lineage)
    }

    fn remember(&mut self, best: Judged<B>, lineage: Lineage) {
        let is_rival = |(other, theirs): &(Judged<B>, Lineage)| {
            *theirs == lineage || other.worth == best.worth
        };
        match self.elite.iter_mut().find(|entry| is_rival(entry)) {
            Some((other, _)) if other.worth > best.worth => {}
            Some(entry) => *entry = (best, lineage),
            None => self.elite.push((best, lineage)),
        }
        self.elite.sort_by_key(|(judged, _)| Reverse(judged.worth));
        self.elite.truncate(tuning::ELITE);
    }

    fn is_full(&self, judged: &Judged<B>) -> bool {
        judged.layout.goals.count() == self.site.boxes
    }

    /// Changes a layout until that stalls, or it has become harder than is wanted. Returns the best.
    fn anneal(
        &mut self,
        mut current: Judged<B>,
        lineage: Lineage,
        meter: &mut Meter<'_>,
    ) -> Result<Judged<B>, Stop> {
        let is_full = self.is_full(&current);
        let patience = if is_full { tuning::PATIENCE } else { self.early_patience() };
        let (mut best, mut tries) = (current, 0);
        let end = meter.nodes() + self.stage_nodes * if is_full { tuning::LAST_STAGE } else { 1 };
        while tries == 0 || (tries < patience && meter.nodes() < end) {
            if tries == 0
                && is_full
                && self.offer(best, lineage, meter)? > *self.brief.difficulty.end()
            {
                break;
            }
            tries += 1;
            let changed = self.site.changed(current.layout, &mut self.chance);
            if let Some(next) = self.assess(changed, current.positions * tuning::GROWTH, meter)?
                && current.worth - next.worth <= self.bearable_loss(current.worth)
            {
                current = next;
            }
            if current.worth > best.worth {
                (best, tries) = (current, 0);
            }
        }
        Ok(best)
    }

    /// With the same patience every time, most lines would come to the same room. With a ceiling, they
    /// would pass it before the last box came.
    fn early_patience(&mut self) -> u32 {
        let halvings =
            if self.brief.has_ceiling() { u32::BITS / 2 } else { tuning::EARLY_HALVINGS };
        tuning::EARLY_PATIENCE >> self.chance.u32(..=halvings)
    }

    fn assess(
        &mut self,
        layout: Option<Layout<B>>,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Judged<B>>, Stop> {
        meter.charge(1)?;
        let is_fit = |it: &Layout<B>| !self.judge.is_fussy || self.site.is_figure(it.goals);
        let Some(layout) = layout.filter(is_fit) else { return Ok(None) };
        if let Some(&judged) = self.known.get(&layout) {
            return Ok(judged);
        }
        if self.known.len() >= tuning::KNOWN_LAYOUTS
            || self.known.allocation_size() > meter.memory_limit() / 4
        {
            self.known = HashMap::new();
        }
        let most = most.min(self.stage_nodes as usize * tuning::POSITIONS_PER_STAGE_NODE);
        let judged = self.judge.judge(layout, most, meter)?;
        self.known.insert(layout, judged);
        Ok(judged)
    }

    /// Drawn without logarithms, whose last digits differ between machines.
    fn bearable_loss(&mut self, worth: i32) -> i32 {
        let halving = worth.max(tuning::STEP * tuning::LEAST_STEPS) * tuning::HALVING_LOSS / 1000;
        self.chance.u32(..).leading_zeros() as i32 * halving + self.chance.i32(0..=halving)
    }

    /// Makes a level of a layout that shows promise. Returns its difficulty, or else 0.
    fn offer(
        &mut self,
        judged: Judged<B>,
        lineage: Lineage,
        meter: &mut Meter<'_>,
    ) -> Result<u8, Stop> {
        let is_promising = self.brief.has_ceiling()
            || self.record.is_none_or(|record| {
                (record - judged.worth) * 100 <= record.abs() * (100 - tuning::PROMISING_PERCENT)
            });
        if !is_promising || !judged.start.idle.is_empty() {
            return Ok(0);
        }
        let judged = self.without_niches(judged, meter)?;
        self.make(&judged, lineage, meter)
    }

    /// Returns the level's difficulty, or else 0.
    fn make(
        &mut self,
        judged: &Judged<B>,
        lineage: Lineage,
        meter: &mut Meter<'_>,
    ) -> Result<u8, Stop> {
        let Some(mut level) = finish(self.brief, &self.site, judged, lineage, meter)? else {
            return Ok(0);
        };
        self.barren_lines = None;
        let difficulty = level.rating.difficulty;
        if self.brief.difficulty.contains(&difficulty) && prove_idea(self.brief, &mut level, meter)
        {
            self.record = self.record.max(Some(judged.worth));
            (self.found)(level);
        }
        Ok(difficulty)
    }

    /// Walls off the dead ends that the level is no worse without.
    fn without_niches(
        &mut self,
        mut judged: Judged<B>,
        meter: &mut Meter<'_>,
    ) -> Result<Judged<B>, Stop> {
        let mut tried = if self.site.has_fixed_walls { judged.layout.floor } else { B::NONE };
        loop {
            let Layout { floor, goals } = judged.layout;
            let is_niche = |&square: &B| (self.site.whole.beside(square) & floor).count() < 2;
            let Some(niche) = (floor & !goals & !tried).each().find(is_niche) else {
                return Ok(judged);
            };
            let niche = self.site.with_image(niche);
            tried = tried | niche;
            let walled = (!niche.meets(goals)).then_some(Layout { floor: floor & !niche, goals });
            if let Some(next) = self.assess(walled, judged.positions * tuning::GROWTH, meter)?
                && next.worth >= judged.worth
                && next.start.idle.is_empty()
            {
                judged = next;
            }
        }
    }
}
