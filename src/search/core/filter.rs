//! A bitmap of the magnitudes in a set, so that a lookup that misses costs one load.
//!
//! The bits of a float from zero up grow with its logarithm. Without the low ones, they cut the
//! number line into cells of about equal relative width, which are folded onto a ring.

use std::sync::OnceLock;

use fearless_simd::prelude::*;

use super::arithmetic::Span;

/// Keeps round numbers, which are common, away from the ends of cells of any width.
const OFFSET: u64 = 0x0006_A09E_667F_3BCD;

/// A ring of cells that goes round once in some doublings of the magnitude.
#[derive(Default, Clone, Copy)]
pub(crate) struct Ring {
    /// The low bits of a float that a cell does not tell apart.
    shift: u32,
    /// One less than the cells, which are as many as a power of two.
    pub last: u64,
}

impl Ring {
    /// The doublings that suit narrow spans, and wide ones.
    pub const FINE: u32 = 4;
    pub const COARSE: u32 = 32;

    #[inline]
    pub fn new(cells: usize, doublings: u32) -> Self {
        let cells = cells.next_power_of_two().clamp(64, 1 << 25);
        Self {
            shift: f64::MANTISSA_DIGITS - 1 + doublings.ilog2() - cells.ilog2(),
            last: cells as u64 - 1,
        }
    }

    /// At most so many `cells`, each about as wide as a span of this relative `width`, or wider.
    #[inline]
    pub fn for_spans(cells: usize, width: f64) -> Self {
        let cells = cells.min((f64::from(Self::COARSE) / width) as usize);
        let doublings = (cells as f64 * width) as u32;
        Self::new(cells, doublings.clamp(Self::FINE, Self::COARSE))
    }

    /// Whether a span from zero up touches at most 64 cells.
    #[inline(always)]
    pub fn is_narrow(self, span: Span) -> bool {
        self.cell(span.hi).wrapping_sub(self.cell(span.lo)) < 64
    }

    /// The cell of a magnitude, before it is folded.
    #[inline(always)]
    pub fn cell(self, magnitude: f64) -> u64 {
        place(magnitude) >> self.shift
    }

    /// The shifts of a sharp filter's further bits. The first cuts each cell into 64. The second
    /// tells a plain fraction from its sum with a tiny one, which a high target often asks for.
    #[inline(always)]
    fn finer_shifts(self) -> [u32; 2] {
        [self.shift - 6, 15]
    }
}

#[inline(always)]
fn place(magnitude: f64) -> u64 {
    magnitude.to_bits().wrapping_add(OFFSET)
}

#[derive(Default)]
pub(crate) struct Filter {
    ring: Ring,
    /// Whether each magnitude sets two further bits of its word, for its place within its cell. A span
    /// that is far narrower than a cell must find those too, and so seldom passes by chance.
    is_sharp: bool,
    words: Vec<u64>,
}

impl Filter {
    pub fn reset(&mut self, ring: Ring) {
        self.ring = ring;
        self.words.clear();
        self.words.resize(ring.last as usize / 64 + 1, 0);
    }

    #[inline(always)]
    pub fn insert(&mut self, magnitude: f64) {
        let cell = self.ring.cell(magnitude) & self.ring.last;
        let [a, b] = self.ring.finer_shifts().map(|shift| place(magnitude) >> shift & 63);
        let further = if self.is_sharp { 1 << a | 1 << b } else { 0 };
        self.words[cell as usize / 64] |= 1 << (cell % 64) | further;
    }

    /// Inserts every magnitude of a span that [is narrow](Ring::is_narrow).
    #[inline(always)]
    pub fn insert_span(&mut self, span: Span) {
        let (first, last) = (self.ring.cell(span.lo), self.ring.cell(span.hi));
        let run = u128::from(u64::MAX >> (63 - (last - first))) << (first % 64);
        self.words[(first & self.ring.last) as usize / 64] |= run as u64;
        self.words[(last & self.ring.last) as usize / 64] |= (run >> 64) as u64;
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View { ring: self.ring, is_sharp: self.is_sharp, words: &self.words }
    }
}

/// The filters of a table's magnitudes and their reciprocals, for narrow spans and for wide ones.
/// Each is built on first use.
#[derive(Default)]
pub(crate) struct Filters([OnceLock<Filter>; 2]);

impl Filters {
    const CELLS_A_VALUE: usize = 80;
    /// At least, once both are built.
    pub const BYTES_A_VALUE: usize = Self::CELLS_A_VALUE / 4;

    /// The one for spans of about this relative `width`. Unless it is built already, a few `probes`
    /// are not worth it. `values` are each magnitude and its reciprocal.
    #[inline]
    pub fn get(
        &self,
        probes: usize,
        width: f64,
        values: impl ExactSizeIterator<Item = [f64; 2]>,
    ) -> View<'_> {
        let cells = Self::CELLS_A_VALUE * values.len();
        // From here on, most spans are too wide for a sharp filter's further bits to rule them out.
        let is_wide = width * cells as f64 > 0.15;
        let filter = &self.0[usize::from(is_wide)];
        if filter.get().is_none() && probes < values.len() / 12 {
            return View::OPEN;
        }
        let build = || {
            let mut filter = Filter { is_sharp: !is_wide, ..Filter::default() };
            filter.reset(Ring::new(cells, if is_wide { Ring::COARSE } else { Ring::FINE }));
            values.flatten().for_each(|magnitude| filter.insert(magnitude));
            filter
        };
        filter.get_or_init(build).view()
    }
}

/// A filter, as a loop can keep it in registers.
#[derive(Clone, Copy)]
pub(crate) struct View<'f> {
    ring: Ring,
    is_sharp: bool,
    words: &'f [u64],
}

impl View<'static> {
    /// It passes everything.
    pub const OPEN: Self =
        Self { ring: Ring { shift: 63, last: 63 }, is_sharp: false, words: &[u64::MAX] };
}

impl View<'_> {
    /// Reads each cache line in order, which is far quicker than missing them one probe at a time.
    pub fn preload(self) {
        std::hint::black_box(self.words.iter().step_by(8).max());
    }

    /// Written so that a loop needs no check of the index.
    #[inline(always)]
    fn word(self, cell: u64) -> u64 {
        let wrap = self.words.len() - 1;
        self.words[..=wrap][(cell / 64) as usize & wrap]
    }

    /// False only if nothing in the set lies in a span of magnitudes.
    /// It is meant for points. A span always passes that is not within one word or, in a sharp
    /// filter, within one 64th of a cell.
    #[inline(always)]
    pub fn may_hold(self, span: Span) -> bool {
        // A zero may have a minus sign.
        let (lo, hi) = (span.lo.abs(), span.hi.abs());
        let (first, last) = (self.ring.cell(lo), self.ring.cell(hi));
        let word = self.word(first);
        if self.is_sharp {
            let [shift, _] = self.ring.finer_shifts();
            let (start, end) = (place(lo) >> shift, place(hi) >> shift);
            return (word >> (first % 64) & word >> (start % 64) & 1 == 1) | (start != end);
        }
        let wanted = (u64::MAX << (first % 64)) & (u64::MAX >> (!last % 64));
        (word & wanted != 0) | (first / 64 != last / 64)
    }

    /// A bit for each of up to 64 operands, which is clear only if the set lacks its `result`.
    ///
    /// The compiler puts this loop on lanes, with a true gather where there is one.
    #[inline(always)]
    pub fn may_hold_results(self, operands: &[f64], result: impl Fn(f64) -> f64) -> u64 {
        let mut held = 0;
        for (at, &operand) in operands.iter().enumerate() {
            let cell = self.ring.cell(result(operand));
            held |= (self.word(cell) >> (cell % 64) & 1) << (at % 64);
        }
        held
    }

    /// [`View::may_hold`] on lanes, where each bit of a sharp filter rules out what it can.
    #[inline(always)]
    pub fn may_hold_each<S: Simd>(self, lo: S::f64s, hi: S::f64s) -> S::mask64s {
        let (lo, hi) = (lo.to_bits() + OFFSET, hi.to_bits() + OFFSET);
        let (first, last) = (lo >> self.ring.shift, hi >> self.ring.shift);
        let wrap = self.ring.last as usize / 64;
        let (mut found, words) = (first >> 6, &self.words[..=wrap]);
        for word in found.as_mut_slice() {
            *word = words[*word as usize & wrap];
        }
        // Only the bits from the first cell to the last stay in the word.
        let held = found >> (first & 63) << (!(last - first) & 63);
        let mut fails = held.simd_eq(0) & (first >> 6).simd_eq(last >> 6);
        if self.is_sharp {
            for shift in self.ring.finer_shifts() {
                let start = lo >> shift;
                fails |= (found >> (start & 63) & 1).simd_eq(0) & start.simd_eq(hi >> shift);
            }
        }
        !fails
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::core::simd::{self, dispatch, tests::levels};

    fn magnitude() -> impl Strategy<Value = f64> {
        (0..300, 1..40).prop_map(|(num, den)| f64::from(num) / f64::from(den))
    }

    #[inline(always)]
    fn on_lanes<S: Simd>(simd: S, view: View, lo: f64, hi: f64) -> bool {
        view.may_hold_each::<S>(S::f64s::splat(simd, lo), S::f64s::splat(simd, hi)).all_true()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn a_narrow_span_sets_its_own_cells_and_no_others(
            (lo, width) in (magnitude(), 1.0..1.1f64),
            probes in prop::collection::vec(0.9..1.2f64, 64),
            cells in 1..5000usize,
        ) {
            let (ring, span) = (Ring::new(cells, Ring::FINE), Span { lo, hi: lo * width });
            prop_assume!(ring.is_narrow(span));
            let mut filter = Filter::default();
            filter.reset(ring);
            filter.insert_span(span);
            let cells = Vec::from_iter((ring.cell(span.lo)..=ring.cell(span.hi)).map(|cell| cell & ring.last));
            for level in levels() {
                simd::tests::force(level);
                let held = dispatch!(_ => filter.view().may_hold_results(&probes, |x| x * lo));
                for (at, x) in probes.iter().enumerate() {
                    prop_assert_eq!(held >> at & 1 == 1, cells.contains(&(ring.cell(x * lo) & ring.last)), "{:?}", level);
                }
            }
        }

        #[test]
        fn the_filter_misses_nothing_and_its_kernel_matches_its_plain_twin(
            set in prop::collection::vec(magnitude(), 1..40),
            probes in prop::collection::vec(magnitude(), 40),
            (cells, doublings, is_sharp) in (1..5000usize, Ring::FINE..=Ring::COARSE, any::<bool>()),
            width in (-45..4).prop_map(|exponent| 1.0 + 2f64.powi(exponent)),
        ) {
            let mut filter = Filter { is_sharp, ..Filter::default() };
            filter.reset(Ring::new(cells, doublings));
            set.iter().for_each(|&value| filter.insert(value));
            let view = filter.view();
            for &x in set.iter().chain(&probes) {
                for (lo, hi) in [(x, x), (x / width, x), (x, x * width), (0.0, x)] {
                    let span = Span { lo, hi };
                    let holds = set.iter().any(|value| (lo..=hi).contains(value));
                    prop_assert!(View::OPEN.may_hold(span) && (view.may_hold(span) || !holds));
                    let plain = on_lanes(fearless_simd::Fallback::new(), view, lo, hi);
                    prop_assert!(plain || !holds);
                    prop_assert!(plain == view.may_hold(span) || (is_sharp && !plain));
                    for level in levels() {
                        simd::tests::force(level);
                        let passes = dispatch!(simd => on_lanes(simd, view, lo, hi));
                        prop_assert_eq!(passes, plain, "{:?}", level);
                    }
                }
            }
        }
    }
}
