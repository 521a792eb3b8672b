//! Filters of the magnitudes that parts can have, which rule out most subgoals before they are followed.

use smallvec::SmallVec;

use crate::Stop;
use crate::run::Lease;
use crate::search::core::{Filter, Int, Inverse, OnceMap, Part, Ring, Span, Tables, View};

/// The most cards of a part whose filter is made without its table.
const MOST_UNTABLED: usize = 4;
/// Within this bound, a difference is 0 or at least that many times less than its operands. Taken
/// in floats, it is then off by far less than [`TOLERANCE`].
const LARGEST_BOUND: f64 = (1u64 << 32) as f64;
const TOLERANCE: f64 = 1.0 / (1 << 18) as f64;

pub(super) struct Screens<'t, I> {
    tables: &'t Tables<'t, I>,
    built: OnceMap<Part, Result<Filter, Stop>>,
    memory: Lease<'t>,
}

impl<'t, I: Int> Screens<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>) -> Self {
        Self { tables, built: OnceMap::default(), memory: tables.watch.lease() }
    }

    /// The screen of a part, given that those of up to `tabled` cards may have tables.
    #[inline]
    pub fn of(&self, part: Part, tabled: usize) -> Result<Screen<'_>, Stop> {
        let (tables, bound) = (self.tables, self.tables.grammar.bound(part.cards));
        let is_tabled = part.size() <= tabled;
        let is_next = || part.size() <= MOST_UNTABLED.min(tabled + 1) && bound < LARGEST_BOUND;
        let filter = if tables.exceeds_floats() {
            View::OPEN
        } else if is_tabled {
            tables.get(part)?.as_others(usize::MAX, 0.0).filter
        } else if is_next() {
            self.built.get_or_init(part, || self.build(part)).as_ref().map_err(|stop| *stop)?.view()
        } else {
            View::OPEN
        };
        let least = if tables.grammar.unsigned { 0.0 } else { f64::NEG_INFINITY };
        Ok(Screen {
            filter,
            is_blind: tables.exceeds_floats(),
            least,
            bound,
            tolerance: if is_tabled { 0.0 } else { TOLERANCE },
        })
    }

    /// The filter of a part, from the tables of its operands.
    fn build(&self, part: Part) -> Result<Filter, Stop> {
        let (tables, mut filter) = (self.tables, Filter::default());
        let ring = Ring::new(16 << (3 * part.size()), Ring::FINE);
        self.memory.grow(128 + ring.last as usize / 8)?;
        filter.reset(ring);
        // Signs, and steps that the rules forbid, only make the filter pass a little more.
        let mut insert = |magnitude| filter.insert(magnitude);
        tables.literals(part).for_each(|value| insert(value.approx().abs()));
        for split in tables.grammar.splits(part) {
            let (sides, others) =
                (&tables.get(split.side)?.floats, &tables.get(split.other)?.floats);
            let [adds, multiplies] =
                [true, false].map(|is_additive| split.moves.of_family(is_additive).count() > 0);
            for y in sides.iter().map(|y| y.abs()) {
                for z in others.iter().map(|z| z.abs()) {
                    if adds {
                        [y + z, (y - z).abs()].into_iter().for_each(&mut insert);
                    }
                    if multiplies {
                        [y * z, y / z, z * (1.0 / y)].into_iter().for_each(&mut insert);
                    }
                }
            }
        }
        Ok(filter)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Screen<'s> {
    filter: View<'s>,
    least: f64,
    bound: f64,
    tolerance: f64,
    /// Whether the values are too large for floats to say anything.
    is_blind: bool,
}

impl Screen<'_> {
    /// The place of each side that may yield `value` with one of the part's, and a bit for each
    /// inverse by which it may.
    pub fn passing(self, value: f64, sides: &[f64]) -> SmallVec<[(usize, u8); 4]> {
        use Inverse::*;
        if self.is_blind {
            return (0..sides.len()).map(|index| (index, u8::MAX)).collect();
        }
        let mut passing = SmallVec::new();
        for (index, &side) in sides.iter().enumerate() {
            let inverses = self.bit(value, Minus, side)
                | self.bit(value, Plus, side)
                | self.bit(value, From, side)
                | self.bit(value, Over, side)
                | self.bit(value, Times, side)
                | self.bit(value, Into, side);
            if inverses != 0 {
                passing.push((index, inverses));
            }
        }
        passing
    }

    /// The bit of an inverse, which is clear only if the part lacks the operand that it gives.
    #[inline(always)]
    fn bit(self, value: f64, inverse: Inverse, side: f64) -> u8 {
        let span = Span::point(value).undo(inverse, side);
        let Span { lo, hi } = span.magnitudes();
        let is_held = self
            .filter
            .may_hold(lo.abs() * (1.0 - self.tolerance), hi.abs() * (1.0 + self.tolerance));
        u8::from(is_held & (span.hi >= self.least) & (lo <= self.bound)) << inverse as u8
    }
}
