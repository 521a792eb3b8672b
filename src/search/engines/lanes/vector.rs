//! What the kernels share: their input, and fractions on lanes.
//!
//! Every function of a kernel is inlined into one for each instruction set.

use fearless_simd::{SimdFloatElement, prelude::*};
use num_traits::AsPrimitive;

use crate::Intermediates;
use crate::search::core::{BasicOp, LongVectors};

pub(crate) const MOST_CARDS: usize = 5;
/// The most cards whose expressions are found too, and not only their value.
pub(crate) const MOST_WRITTEN: usize = 4;

/// One puzzle, for one lane.
#[derive(Clone, Copy)]
pub(super) struct Job {
    /// Its place in the batch.
    pub index: usize,
    /// Numerators and denominators.
    pub cards: [(f64, f64); MOST_CARDS],
    pub target: i64,
}

impl Job {
    pub fn whole_card(&self, place: usize) -> Option<i64> {
        let (num, den) = self.cards[place];
        (den == 1.0).then_some(num as i64)
    }
}

pub(super) trait Float: SimdFloatElement + AsPrimitive<f64> {
    type Long<S: LongVectors>: SimdFloat<S, Element = Self>;

    /// Whether only hands without fractions are given this width.
    const HAS_WHOLE_CARDS: bool;

    fn round(x: f64) -> Self;
}

impl Float for f32 {
    type Long<S: LongVectors> = S::F32;
    const HAS_WHOLE_CARDS: bool = true;

    #[inline(always)]
    fn round(x: f64) -> Self {
        x as f32
    }
}

impl Float for f64 {
    type Long<S: LongVectors> = S::F64;
    const HAS_WHOLE_CARDS: bool = false;

    #[inline(always)]
    fn round(x: f64) -> Self {
        x
    }
}

/// A vector of floats, on any instruction set.
pub(super) trait Vector<S: Simd>: SimdFloat<S, Element: Float> {
    #[inline(always)]
    fn constant(simd: S, x: f64) -> Self {
        Self::splat(simd, Float::round(x))
    }

    /// One lane for each item, and NaN in the rest.
    #[inline(always)]
    fn gather<T>(simd: S, items: &[T], value: impl Fn(&T) -> f64) -> Self {
        let mut vector = Self::constant(simd, f64::NAN);
        for (lane, item) in vector.as_mut_slice().iter_mut().zip(items) {
            *lane = Float::round(value(item));
        }
        vector
    }

    /// The lanes that are whole and at least `limit`.
    #[inline(always)]
    fn is_whole_from(self, limit: Self) -> Self::Mask {
        self.floor().simd_ge(self.max(limit))
    }
}

impl<S: Simd, V: SimdFloat<S, Element: Float>> Vector<S> for V {}

/// A fraction in each lane. The denominator may be negative; a numerator of NaN marks a lane whose
/// expression breaks a rule.
#[derive(Clone, Copy)]
pub(super) struct Fractions<V> {
    pub num: V,
    pub den: V,
}

impl<S: Simd, V: Vector<S> + ExtractToken<S = S>> Fractions<V> {
    #[inline(always)]
    pub fn card(simd: S, jobs: &[Job], card: usize) -> Self {
        Self {
            num: V::gather(simd, jobs, |job| job.cards[card].0),
            den: if V::Element::HAS_WHOLE_CARDS {
                V::constant(simd, 1.0)
            } else {
                V::gather(simd, jobs, |job| job.cards[card].1)
            },
        }
    }

    #[inline(always)]
    pub fn apply(self, op: BasicOp, right: Self) -> Self {
        let (Self { num: a, den: b }, Self { num: c, den: d }) = (self, right);
        let (num, den) = match op {
            BasicOp::Add => (a.mul_add(d, c * b), b * d),
            BasicOp::Sub => (a.mul_sub(d, c * b), b * d),
            BasicOp::Mul => (a * c, b * d),
            BasicOp::Div => (a * d, b * c),
        };
        Self { num, den }
    }

    /// [`Fractions::apply`], for a step that must be legal. If there is a `floor`, it must be whole
    /// and no lower, or with `drops_sign`, no lower without its sign.
    #[inline(always)]
    pub fn step(
        self,
        simd: S,
        op: BasicOp,
        right: Self,
        floor: Option<f64>,
        drops_sign: bool,
    ) -> Self {
        let (Self { mut num, den }, broken) = (self.apply(op, right), V::constant(simd, f64::NAN));
        if op == BasicOp::Div {
            num = den.simd_eq(V::constant(simd, 0.0)).select(broken, num);
        }
        if let Some(floor) = floor {
            let value = if drops_sign { (num / den).abs() } else { num / den };
            num = value.is_whole_from(V::constant(simd, floor)).select(num, broken);
        }
        Self { num, den }
    }
}

/// The least that a step may yield, if steps must be whole.
pub(super) fn whole_floor(allowed: Intermediates) -> Option<f64> {
    allowed.are_whole().then(|| allowed.floor().map_or(f64::MIN, |floor| floor as f64))
}
