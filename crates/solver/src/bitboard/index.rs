//! An index from hashes to numbered positions. Its owner compares the positions themselves, since a proof
//! cannot rest on a hash.

pub(crate) struct Index {
    /// The high half of a hash, over a number plus one. Zero is a free slot.
    slots: Vec<u64>,
    /// By how much a hash is shifted to give its slot.
    shift: u32,
    len: usize,
}

impl Index {
    const FIRST_BITS: u32 = 8;

    pub(crate) fn new() -> Self {
        Self { slots: vec![0; 1 << Self::FIRST_BITS], shift: u64::BITS - Self::FIRST_BITS, len: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.slots.truncate(1 << Self::FIRST_BITS);
        self.slots.fill(0);
        (self.shift, self.len) = (u64::BITS - Self::FIRST_BITS, 0);
    }

    /// With the room that it needs while it grows.
    pub(crate) fn bytes(&self) -> usize {
        self.len * 6 * size_of::<u64>()
    }

    /// False if no position has this hash. Several of these wait for memory at the same time.
    #[inline(always)]
    pub(crate) fn may_have(&self, hash: u64) -> bool {
        self.slots[(hash >> self.shift) as usize] != 0
    }

    #[inline(always)]
    pub(crate) fn find(&self, hash: u64, mut is_it: impl FnMut(u32) -> bool) -> Option<u32> {
        let mut at = (hash >> self.shift) as usize;
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return None;
            }
            if (slot ^ hash) >> u32::BITS == 0 && is_it(slot as u32 - 1) {
                return Some(slot as u32 - 1);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u64, number: u32) {
        self.len += 1;
        if self.len * 2 > self.slots.len() {
            self.grow();
        }
        self.fill(hash >> u32::BITS << u32::BITS | u64::from(number + 1));
    }

    #[inline]
    fn fill(&mut self, slot: u64) {
        let mut at = (slot >> self.shift) as usize;
        while self.slots[at] != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }

    /// Slots are in the order of their hashes, so this reads and writes straight through memory.
    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; self.slots.len() * 2];
        self.shift -= 1;
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot != 0 {
                self.fill(slot);
            }
        }
    }
}
