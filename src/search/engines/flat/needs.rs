//! Where only one value will fill a hole, the one that each next step needs, in lowest terms.
//!
//! Most of those are too high for the gap. They are dropped here, before any hole is made.

use std::ops::Range;

use super::hole::Hole;
use super::table::{Rank, Value};
use crate::search::core::{Family, Move};

/// What the gap must be, for the first two of a family's moves or for the third.
#[derive(Clone, Copy, Default)]
pub(super) struct Need {
    /// NaN if floats cannot hold the terms.
    num: f64,
    den: f64,
    /// A multiple of the gcd of the terms.
    shared: f64,
    pub parent: u32,
    /// Its place among the sides that were given.
    pub side: u16,
    pub is_third: bool,
}

impl Need {
    /// Gives its value to the hole that one of its moves made.
    #[inline(always)]
    pub fn settle(&self, hole: &mut Hole, how: Move) {
        let (num, den) =
            if how.divides_side() { (self.den, self.num) } else { (self.num, self.den) };
        if num >= 0.0 && den > 0.0 {
            (hole.num, hole.least_den) = (num, den);
        }
    }

    /// Whether it is too high even without a factor as large as `common`. Never, for NaN.
    #[inline(always)]
    fn exceeds(&self, height: f64, common: f64) -> bool {
        self.num + self.den > height * common
    }
}

/// Floats hold every integer below this.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;
/// The most pairs of a hole and a side that are taken at a time.
pub(super) const BATCH: usize = 128;

/// Each stage keeps its survivors with no branch, since none could be predicted.
pub(super) struct Needs {
    /// The first `len` are in use.
    slots: [Need; 2 * BATCH + 1],
    len: usize,
}

impl Needs {
    pub fn new() -> Self {
        Self { slots: [Need::default(); _], len: 0 }
    }

    /// The needs of at most this `height`, for the steps of one family from `parents` with `sides`.
    #[inline(always)]
    pub fn find(
        &mut self,
        (holes, parents): (&[Hole], Range<usize>),
        family: Family,
        (sides, rank): (&[Value], Rank),
        height: f64,
    ) -> &[Need] {
        self.len = 0;
        for (parent, outer) in parents.clone().zip(&holes[parents]) {
            if outer.takes(family, rank) {
                self.list(outer, parent as u32, family, sides, height);
            }
        }
        self.retain(|need| {
            let least = (need.num + need.den) / height;
            need.shared = gcd(need.num, need.shared, least);
            !need.exceeds(height, need.shared)
        });
        self.retain(|need| {
            let common = gcd(need.den, need.shared, 0.0);
            (need.num, need.den) = (need.num / common, need.den / common);
            !need.exceeds(height, 1.0)
        });
        &self.slots[..self.len]
    }

    /// For `p/q` in lowest terms and a side `n/d`, the gcd of the terms of a product or a quotient
    /// divides `n·d`, and that of a sum's divides `d²`. So a gcd starts from a small number.
    #[inline(always)]
    fn list(&mut self, outer: &Hole, parent: u32, family: Family, sides: &[Value], height: f64) {
        let (p, q, mut len) = (outer.num, outer.least_den, self.len);
        for (side, &Value { num: n, den: d, .. }) in (0..).zip(sides) {
            // A product with zero has a hole of another kind.
            let is_legal = (family == Family::Sums) | (n > 0.0);
            let (pd, qn, qd) = (p * d, q * n, q * d);
            let (terms, shared) = match family {
                Family::Products => ([(pd, qn), (p * n, qd)], n * d),
                Family::Sums => ([((pd - qn).abs(), qd), (pd + qn, qd)], d * d),
            };
            for ((num, den), is_third) in terms.into_iter().zip([false, true]) {
                let is_exact = pd + qn + num + den + shared < EXACT_BELOW;
                let (num, shared) = if is_exact { (num, shared) } else { (f64::NAN, 1.0) };
                let need = Need { num, den, shared, parent, side, is_third };
                self.slots[len] = need;
                let common = if den < shared { den } else { shared };
                len += usize::from(is_legal & !need.exceeds(height, common));
            }
        }
        self.len = len;
    }

    #[inline(always)]
    fn retain(&mut self, keep: impl Fn(&mut Need) -> bool) {
        let (slots, mut kept) = (&mut self.slots[..self.len], 0);
        for at in 0..slots.len() {
            let mut need = slots[at];
            let is_kept = keep(&mut need);
            slots[kept] = need;
            kept += usize::from(is_kept);
        }
        self.len = kept;
    }
}

/// Euclid's, with a table for its last steps, whose number no branch could predict. If the gcd is
/// below `least`, it may give an upper bound that is also below `least`.
#[inline(always)]
fn gcd(large: f64, small: f64, least: f64) -> f64 {
    const TABLED: usize = 128;
    static GCDS: [[u8; TABLED]; TABLED] = {
        let (mut gcds, mut pair) = ([[0; TABLED]; TABLED], 0);
        while pair < TABLED * TABLED {
            let (a, b) = (pair / TABLED, pair % TABLED);
            if b < a {
                gcds[a][b] = if b == 0 { a as u8 } else { gcds[b][a % b] };
            }
            pair += 1;
        }
        gcds
    };
    let [mut large, mut small, least] = [large, small, least].map(|term| term as i64 as u64);
    while small >= TABLED as u64 {
        if small < least {
            return small as i64 as f64;
        }
        (large, small) = (small, large % small);
    }
    let common =
        large.checked_rem(small).map_or(large, |rest| GCDS[small as usize][rest as usize].into());
    common as i64 as f64
}
