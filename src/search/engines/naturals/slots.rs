//! Where a value lies in the filter of the [lists](super::lists), and the kernel that finds that for
//! many steps at a time.

use fearless_simd::{Simd, f64x4, prelude::*, u64x4};

use super::steps::BOUND;

pub(super) const FILTER_SLOTS: usize = 2048;
/// The values in a vector.
pub(super) const LANES: usize = 4;

#[inline(always)]
pub(super) fn slot(value: u64) -> usize {
    value as usize % FILTER_SLOTS
}

/// The slots of the [steps](super::steps::steps) between `a` and a vector of values, with the sum
/// in place of a quotient that is not whole. The same four are what a step with one of those values
/// needs, to make `a`.
///
/// Below [`BOUND`] floats are exact. A result above it gets any slot, as no set can make it.
#[inline(always)]
pub(super) fn slots<S: Simd>(simd: S, a: u64, others: &[u64; LANES]) -> [[usize; LANES]; 4] {
    // Above this float, each integer that is added to it shows in its low bits.
    const BASE: f64 = BOUND as f64;
    let others: f64x4<S> = (u64x4::from_slice(simd, others) | BASE.to_bits()).bitcast();
    let (a, b) = (a as i64 as f64, others - BASE);
    let (large, small) = (b.max(a), b.min(a));
    let (sum, quotient) = (b + a, large / small);
    let whole = (quotient + BASE - BASE).simd_eq(quotient).select(quotient, sum);
    let slots = |result: f64x4<S>| (result + BASE).to_bits().to_array().map(slot);
    [slots(sum), slots(large - small), slots(b * a), slots(whole)]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::core::{dispatch, simd};
    use crate::search::engines::naturals::steps::steps;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn the_kernel_has_the_slots_of_the_plain_steps(
            a in prop_oneof![0..13u64, 0..1u64 << 26],
            others in prop::array::uniform4(prop_oneof![0..200u64, 0..1u64 << 26]),
        ) {
            for level in simd::tests::levels() {
                simd::tests::force(level);
                let slots = dispatch!(simd => slots(simd, a, &others));
                for (lane, b) in others.into_iter().enumerate() {
                    for (step, (is_whole, value)) in steps(a, b).into_iter().enumerate() {
                        prop_assert!(!is_whole || slots[step][lane] == slot(value), "{:?}", level);
                    }
                }
            }
        }
    }
}
