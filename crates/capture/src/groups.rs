//! The squares of a room, in few enough groups for all their names to be tried.

use crate::canvas::Canvas;
use crate::patch::{Difference, Patch};
use crate::room::{Room, looks_of};
use crate::sheet::{Sheet, Tolerance, alike};

const MOST_GROUPS: usize = 12;

#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) patch: Patch,
    pub(crate) cells: Vec<usize>,
}

pub(crate) struct Groups {
    /// The largest first.
    pub(crate) groups: Vec<Group>,
    /// How far apart any were that had to be joined.
    pub(crate) strains: Vec<f32>,
    /// How far apart two copies of a tile are, as a share of [`Groups::unit`].
    noise: f32,
    units: Vec<f32>,
    /// From each group to those before it.
    differences: Vec<Vec<Difference>>,
}

impl Groups {
    /// From the looks of the sheet, which is quick.
    pub(crate) fn rough(sheet: &Sheet, room: &Room) -> Self {
        let group = |&look: &usize| {
            let cells = room.inside.iter().copied().filter(|&cell| sheet.look_of[cell] == look);
            Group { patch: sheet.looks[look].patch.clone(), cells: cells.collect() }
        };
        Self::joined(looks_of(sheet, room.inside.iter().copied()).keys().map(group).collect(), 0.25)
    }

    /// From the picture, as finely as its noise allows: a goal may barely show under a box.
    pub(crate) fn fine(canvas: &Canvas, sheet: &Sheet, room: &Room) -> Self {
        // Some games mark a goal only along its edges.
        let inset = (1.0 / sheet.grid.pitch[0]).clamp(0.015, 0.05);
        let patch = |&cell: &usize| sheet.grid.patch(canvas, sheet.grid.square(cell), inset);
        let patches: Vec<Patch> = room.inside.iter().map(patch).collect();
        let noise = noise_among(&patches);
        let mut tolerance = noise * 1.2;
        let sets = loop {
            let sets = alike(&patches, Tolerance(tolerance));
            if sets.len() <= 80 || tolerance > 20.0 {
                break sets;
            }
            tolerance *= 1.3;
        };
        let group = |set: Vec<usize>| Group {
            patch: Patch::mean(set.iter().map(|&member| (&patches[member], 1))),
            cells: set.iter().map(|&member| room.inside[member]).collect(),
        };
        Self::joined(sets.into_iter().map(group).collect(), noise)
    }

    fn joined(mut groups: Vec<Group>, noise: f32) -> Self {
        let mut strains = Vec::new();
        let apart = |groups: &[Group], units: &[f32], a: usize, b: usize| {
            groups[a].patch.distance(&groups[b].patch) / units[a].min(units[b])
        };
        let mut units: Vec<f32> = groups.iter().map(|group| Self::unit(&group.patch)).collect();
        let pairs = (0..groups.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut pairs: Vec<_> = pairs.map(|(a, b)| (apart(&groups, &units, a, b), a, b)).collect();
        while let Some(&(least, a, b)) = pairs.iter().min_by(|x, y| x.0.total_cmp(&y.0))
            && (groups.len() - strains.len() > MOST_GROUPS || least <= noise * 1.2)
        {
            let (first, second) = (&groups[a], &groups[b]);
            strains.push(beyond_noise(
                first.patch.difference(&second.patch).own,
                units[a].min(units[b]),
                noise,
            ));
            groups[a].patch = Patch::mean([first, second].map(|it| (&it.patch, it.cells.len())));
            let cells = std::mem::take(&mut groups[b].cells);
            groups[a].cells.extend(cells);
            units[a] = Self::unit(&groups[a].patch);
            pairs.retain(|pair| pair.1 != b && pair.2 != b);
            for pair in pairs.iter_mut().filter(|pair| pair.1 == a || pair.2 == a) {
                pair.0 = apart(&groups, &units, pair.1, pair.2);
            }
        }
        groups.retain(|group| !group.cells.is_empty());
        groups.sort_by_key(|group| std::cmp::Reverse(group.cells.len()));
        let row =
            |a: usize| groups[..a].iter().map(|b| groups[a].patch.difference(&b.patch)).collect();
        let differences = (0..groups.len()).map(row).collect();
        let units = groups.iter().map(|group| Self::unit(&group.patch)).collect();
        Self { groups, strains, noise, units, differences }
    }

    fn unit(patch: &Patch) -> f32 {
        Tolerance(1.0).around(patch)
    }

    fn between(&self, a: usize, b: usize) -> Difference {
        self.differences[a.max(b)].get(a.min(b)).copied().unwrap_or_default()
    }

    /// How different two groups look, but for noise.
    pub(crate) fn difference(&self, a: usize, b: usize) -> f32 {
        beyond_noise(self.between(a, b).own, self.units[a].min(self.units[b]), self.noise)
    }

    /// The same, if something that is no part of the level lies on one of them.
    pub(crate) fn difference_under_clutter(&self, a: usize, b: usize) -> f32 {
        beyond_noise(self.between(a, b).balanced, self.units[a].min(self.units[b]), self.noise)
    }

    /// How many times as far apart two groups are as noise would make them.
    pub(crate) fn distinctness(&self, a: usize, b: usize) -> f32 {
        self.between(a, b).visible / (1.3 * self.noise.max(0.22) * self.units[a].min(self.units[b]))
    }
}

fn beyond_noise(difference: f32, unit: f32, noise: f32) -> f32 {
    (difference.powi(2) - ((2.0 * noise).max(0.45) * unit).powi(2)).max(0.0).sqrt()
}

/// Most squares have a twin. This is how far off it usually is.
fn noise_among(patches: &[Patch]) -> f32 {
    const LEAST: f32 = 0.15;
    let sample: Vec<&Patch> = patches.iter().step_by(patches.len().div_ceil(150).max(1)).collect();
    let mut apart = Vec::new();
    for (index, patch) in sample.iter().enumerate() {
        let unit = Groups::unit(patch);
        apart.extend(
            sample[..index].iter().map(|other| patch.distance(other) / unit).filter(|&it| it < 1.0),
        );
    }
    apart.sort_by(f32::total_cmp);
    apart.get(apart.len() / 2).map_or(LEAST, |median| median.max(LEAST))
}
