//! The one scale on which all evidence is weighed.

/// How much speaks against a guess. Each unit makes it about half as believable.
pub(crate) type Cost = f32;

/// A guess that costs no more than this above the best one might be the right one.
pub(crate) const DOUBTFUL: Cost = 3.0;

/// 0 up to `from`, 1 beyond `to`, and even in between. Either may be the larger.
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
