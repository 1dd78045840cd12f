//! How the eight squares around a cell fall into stretches of free floor.
//!
//! ```text
//! 1 2 3        a a #      The places of a ring are numbered clockwise from the left. Here it has
//! 0 . 4        a . b      two arcs, and the player cannot get from `a` to `b` close to the cell.
//! 7 6 5        # $ b
//! ```

/// The stretches of free floor in a ring, each with the place of the obstacle that ends it.
#[derive(Clone, Copy)]
pub(crate) struct Arcs {
    pub(crate) count: u8,
    /// The sides of the cell that each holds, as a mask of ways.
    pub(crate) ways: [u8; 4],
    pub(crate) ends: [u8; 4],
    pub(crate) all_ways: u8,
    /// For each side, the sides in its stretch.
    pub(crate) apart: [u8; 4],
}

/// For each mask of the places in a ring that are taken.
pub(crate) const ARCS: [Arcs; 256] = {
    let (mut table, mut taken) =
        ([Arcs { count: 0, ways: [0; 4], ends: [0; 4], all_ways: 0, apart: [0; 4] }; 256], 1usize);
    table[0] = Arcs { count: 1, ways: [15, 0, 0, 0], ends: [0; 4], all_ways: 15, apart: [15; 4] };
    while taken < 256 {
        let (arcs, mut ways, mut step) = (&mut table[taken], 0, 1);
        while step <= 8 {
            let place = (taken.trailing_zeros() as usize + step) % 8;
            if taken >> place & 1 == 0 {
                ways |= (place.is_multiple_of(2) as u8) << (place / 2);
            } else if ways != 0 {
                (arcs.ways[arcs.count as usize], arcs.ends[arcs.count as usize]) =
                    (ways, place as u8);
                (arcs.count, arcs.all_ways) = (arcs.count + 1, arcs.all_ways | ways);
                while ways != 0 {
                    arcs.apart[ways.trailing_zeros() as usize] = arcs.ways[arcs.count as usize - 1];
                    ways &= ways - 1;
                }
            }
            step += 1;
        }
        taken += 1;
    }
    table
};
