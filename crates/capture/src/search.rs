//! From a picture to its best reading: every likely grid roughly, then the best few with care.

use sokoforge_solver::Monitor;

use crate::NoBoard;
use crate::canvas::Canvas;
use crate::cost::{Cost, DOUBTFUL};
use crate::grid::{self, Grid};
use crate::guess::{self, Guess};
use crate::reading::Reading;
use crate::sheet::{Sheet, Tolerance};
use crate::study::Study;

/// A guess of this cost is as likely a board as not. One that is within doubt of it is given with a doubt.
const BELIEVABLE: Cost = 0.0;
/// One so cheap ends the search.
const CONVINCING: Cost = -10.0;
/// How many grids are tried again in other ways, and how many are tried at all in any case.
const FIRST_GRIDS: usize = 12;
const SURE_GRIDS: usize = 22;
/// How many guesses are studied, if they are within `BEHIND` of the best.
const STUDIED: usize = 4;
const BEHIND: Cost = 9.0;
/// Of all grids together, which bounds the time. A grid costs something however few it has.
const MOST_SQUARES: usize = 80_000;
const SQUARES_A_GRID: usize = 250;
/// The same for the grids that are studied, beyond the first.
const MOST_STUDIED_SQUARES: usize = 12_000;
/// No study brings a dearer guess within belief.
const FAR_FETCHED: Cost = 8.0;
/// As a share of a square.
const SAME_GRID: f32 = 0.04;
const USUAL: Tolerance = Tolerance(1.0);
/// For floors that vary, and for walls that barely differ from them.
const UNUSUAL: [Tolerance; 2] = [Tolerance(2.0), Tolerance(0.5)];

/// The guesses so far, the cheapest first.
struct Trials<'a> {
    canvas: &'a Canvas,
    monitor: &'a Monitor,
    guesses: Vec<(Sheet, Guess)>,
    tried: Vec<(Grid, Tolerance)>,
    squares: usize,
}

impl Trials<'_> {
    fn least(&self) -> Cost {
        self.guesses.first().map_or(Cost::MAX, |(_, guess)| guess.cost)
    }

    /// Unless that would take the work beyond a share of all.
    fn attempt(&mut self, grid: Grid, tolerance: Tolerance, share: f32) {
        let squares = self.squares + grid.len() + SQUARES_A_GRID;
        let is_known = self
            .tried
            .iter()
            .any(|other| other.1 == tolerance && other.0.is_near(&grid, SAME_GRID));
        if is_known || squares as f32 > share * MOST_SQUARES as f32 || self.monitor.is_cancelled() {
            return;
        }
        self.squares = squares;
        self.tried.push((grid, tolerance));
        let sheet = Sheet::new(self.canvas, grid, tolerance);
        let guess = guess::best(&sheet, self.least().min(BELIEVABLE));
        if let Some(guess) = guess {
            let place = self.guesses.partition_point(|(_, other)| other.cost <= guess.cost);
            self.guesses.insert(place, (sheet, guess));
            self.guesses.truncate(2 * STUDIED);
        }
    }

    fn over_the_whole_picture(&mut self) {
        let mut grids = grid::guesses(self.canvas);
        for index in 0.. {
            let goes_on = index < SURE_GRIDS || self.least() > CONVINCING;
            let Some(grid) =
                (goes_on && self.squares < MOST_SQUARES / 2).then(|| grids.next()).flatten()
            else {
                break;
            };
            self.attempt(grid, USUAL, 0.55);
        }
    }

    /// Even a wrong guess is mostly about the right part of the picture, where no clutter misleads.
    fn around_the_best(&mut self) {
        let mut areas: Vec<Grid> = Vec::new();
        for (sheet, guess) in &self.guesses {
            let (first, last) = guess.room.bounds(sheet, 2);
            let area = sheet.grid.part(first, last);
            let middle = [0, 1].map(|axis| (area.origin[axis] + area.end()[axis]) / 2.0);
            if 3 * area.len() < 2 * sheet.grid.len()
                && areas.iter().all(|it| it.square_at(middle).is_none())
            {
                areas.push(area);
            }
        }
        for area in areas.iter().take(2) {
            for grid in grid::guesses_within(self.canvas, area, FIRST_GRIDS) {
                self.attempt(grid, USUAL, 0.7);
            }
            if self.least() < CONVINCING {
                break;
            }
        }
    }

    /// A small board may be drowned by all else on a large screen, and leave no guess to go by.
    fn in_each_part(&mut self) {
        const LARGE: usize = 1000;
        let size = [self.canvas.width, self.canvas.height];
        if self.least() < BELIEVABLE - DOUBTFUL || size.iter().all(|&side| side < LARGE) {
            return;
        }
        // The parts overlap, so that a board of a quarter of the screen's sides is whole in one.
        let pitch = size.map(|side| side as f32 / 4.0);
        let quarters = Grid { origin: [0.0; 2], pitch, counts: [3, 3] };
        for corner in quarters.squares().map(|square| quarters.corner(square)) {
            let area = Grid { origin: corner, pitch, counts: [2, 2] };
            for grid in grid::guesses_within(self.canvas, &area, 3) {
                self.attempt(grid.within(&area), USUAL, 1.0);
            }
            if self.least() < CONVINCING || self.monitor.is_cancelled() {
                break;
            }
        }
    }

    fn with_other_tolerances(&mut self) {
        let best = self.guesses.iter().take(3).map(|(sheet, _)| sheet.grid);
        let grids: Vec<Grid> =
            best.chain(self.tried.iter().take(FIRST_GRIDS).map(|it| it.0)).collect();
        for grid in grids {
            UNUSUAL.into_iter().for_each(|tolerance| self.attempt(grid, tolerance, 0.78));
        }
    }
}

pub(crate) fn read(canvas: &Canvas, monitor: &Monitor) -> Result<Reading, NoBoard> {
    let mut trials = Trials { canvas, monitor, guesses: Vec::new(), tried: Vec::new(), squares: 0 };
    trials.over_the_whole_picture();
    for further in [Trials::around_the_best, Trials::with_other_tolerances, Trials::in_each_part] {
        if trials.least() > CONVINCING {
            further(&mut trials);
        }
    }
    if trials.guesses.is_empty() {
        return Err(if trials.tried.is_empty() { NoBoard::NoGrid } else { NoBoard::NoRoom });
    }
    let (least, guesses) = (trials.least(), trials.guesses);
    let mut studies: Vec<Study> = Vec::new();
    let mut fitted: Vec<(Grid, usize)> = Vec::new();
    let is_close = |(_, guess): &(Sheet, Guess)| guess.cost < FAR_FETCHED.min(least + BEHIND);
    let mut squares = 0;
    for (sheet, guess) in guesses.into_iter().filter(is_close).take(STUDIED) {
        squares += sheet.grid.len();
        if !studies.is_empty() && squares > MOST_STUDIED_SQUARES {
            continue;
        }
        let (sheet, guess) =
            improved(canvas, sheet, guess, |it| Some(Grid::covering(canvas, it.origin, it.pitch)));
        if !fitted.iter().any(|other| {
            other.0.is_near(&sheet.grid, SAME_GRID) && other.1 == guess.room.inside.len()
        }) {
            fitted.push((sheet.grid, guess.room.inside.len()));
            studies.extend(Study::new(canvas, sheet, guess, monitor));
        }
    }
    studies.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
    studies.iter_mut().take(1).for_each(|best| best.settle(monitor));
    let best = studies.first().ok_or(NoBoard::NoLevel)?;
    let cost_as_board = best.cost_as_board();
    if cost_as_board >= BELIEVABLE + DOUBTFUL {
        return Err(NoBoard::NoLevel);
    }
    let mut reading = best.reading();
    let mut rivals = studies.iter().skip(1).filter(|rival| rival.cost() < best.cost() + DOUBTFUL);
    if rivals.any(|rival| rival.reading().inside() != reading.inside())
        || best.cost().max(cost_as_board) > BELIEVABLE - DOUBTFUL
    {
        reading.doubt_grid();
    }
    Ok(reading)
}

/// The same board on a grid that was fitted to it, if that is no worse. `extended` makes the sheet's
/// grid from the board's.
fn improved(
    canvas: &Canvas,
    sheet: Sheet,
    guess: Guess,
    extended: impl Fn(Grid) -> Option<Grid>,
) -> (Sheet, Guess) {
    let (first, last) = guess.room.bounds(&sheet, 1);
    let fitted = grid::refined(canvas, sheet.grid.part(first, last), &guess.kinds(&sheet, first));
    let Some(grid) = extended(fitted).filter(|grid| !grid.is_near(&sheet.grid, 0.002)) else {
        return (sheet, guess);
    };
    let again = Sheet::new(canvas, grid, sheet.tolerance);
    match guess::best(&again, guess.cost) {
        Some(better) if better.cost < guess.cost + 1.0 => (again, better),
        _ => (sheet, guess),
    }
}

/// The best that can be made of a grid that was placed by hand, and so may be a little off.
pub(crate) fn read_on(canvas: &Canvas, given: Grid, monitor: &Monitor) -> Reading {
    /// The share of a square by which a hand may miss.
    const SLIP: f32 = 0.4;
    /// Whatever encloses something will do, since a person has said that there is a board.
    const ANY: Cost = 30.0;
    let found = grid::guesses_within(canvas, &given, 2 * FIRST_GRIDS);
    let grids =
        found.iter().filter_map(|other| given.snapped_to(other, SLIP)).take(4).chain([given]);
    let guessed = |(grid, tolerance)| {
        let sheet = Sheet::new(canvas, grid, tolerance);
        guess::best(&sheet, ANY).map(|guess| (sheet, guess))
    };
    let trials = grids.map(|grid| (grid, USUAL)).chain(UNUSUAL.map(|tolerance| (given, tolerance)));
    let best = trials.filter_map(guessed).min_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
    let best = best.map(|(sheet, guess)| {
        improved(canvas, sheet, guess, |fitted| given.snapped_to(&fitted, SLIP))
    });
    match best.and_then(|(sheet, guess)| Study::new(canvas, sheet, guess, monitor)) {
        Some(mut study) => {
            study.settle(monitor);
            study.reading_of_whole_sheet()
        }
        None => Reading::unnamed(&Sheet::new(canvas, given, USUAL)),
    }
}
