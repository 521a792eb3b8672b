//! For each part, the sorted table of its distinct values, built on first use.

mod once_map;

pub(crate) use once_map::OnceMap;

use std::cmp::Ordering;
use std::ops::Range;

use super::arithmetic::{Fraction, Int, SLACK, Span};
use super::filter::Filters;
use super::grammar::{Grammar, Part};
use super::moves::{Move, with_constant_op};
use super::probe::{Others, padded};
use crate::run::{Lease, Watch};
use crate::{Stop, Unary};

/// The distinct values of a part, ascending.
pub(crate) struct Table<I> {
    pub part: Part,
    pub values: Vec<Fraction<I>>,
    /// The values as floats, in the same order.
    pub floats: Vec<f64>,
    /// The same without their signs, [`padded`] for the vector kernel.
    pub magnitudes: Vec<f64>,
    /// Where zero is among the values.
    pub zero: Option<usize>,
    /// No magnitude is larger, nor is its reciprocal.
    height: f64,
    filters: Filters,
}

impl<I: Int> Table<I> {
    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The table as so many `probes` see it, whose spans have about this relative `width`.
    #[inline]
    pub fn as_others(&self, probes: usize, width: f64) -> Others<'_> {
        let values = self.floats.iter().map(|x| [x.abs(), x.abs().recip()]);
        Others { filter: self.filters.get(probes, width, values), height: self.height }
    }

    /// The indices of the values that may lie in `span`.
    #[inline]
    pub fn within(&self, span: Span) -> Range<usize> {
        let approx = &self.floats;
        let start = approx.partition_point(|&x| x < span.lo);
        // Nearly always there are none or one.
        let near = approx[start..].iter().take(4).take_while(|&&x| x <= span.hi).count();
        start..if near < 4 { start + near } else { approx.partition_point(|&x| x <= span.hi) }
    }

    pub fn contains(&self, value: &Fraction<I>) -> bool {
        self.values.binary_search_by(|entry| entry.compare(value)).is_ok()
    }
}

/// The tables of one hand, shared by every thread that searches it.
pub(crate) struct Tables<'s, I> {
    pub grammar: &'s Grammar<'s>,
    pub watch: &'s Watch<'s>,
    /// The base-2 logarithm of the bound on every value.
    pub bits: f64,
    built: OnceMap<Part, Result<Table<I>, Stop>>,
    memory: Lease<'s>,
}

/// The values that are handed over at a time.
const BLOCK: usize = 4096;

type Entry<I> = (f64, Fraction<I>);
/// It empties a batch of values.
type Taker<'t, I> = &'t mut dyn FnMut(&mut Vec<Fraction<I>>) -> Result<(), Stop>;

impl<'s, I: Int> Tables<'s, I> {
    /// `I` must be wide enough for the hand.
    pub fn new(grammar: &'s Grammar<'s>, watch: &'s Watch<'s>) -> Self {
        Self::within(grammar, grammar.bits(), watch)
    }

    /// `I` must be wide enough for `bits`, and `bits` must cover every part that is asked for.
    pub fn within(grammar: &'s Grammar<'s>, bits: f64, watch: &'s Watch<'s>) -> Self {
        Self { grammar, watch, bits, built: OnceMap::default(), memory: watch.lease() }
    }

    #[inline]
    pub fn get(&self, part: Part) -> Result<&Table<I>, Stop> {
        self.built.get_or_init(&part, || self.build(part)).as_ref().map_err(|stop| *stop)
    }

    /// Whether values may be too large for floats, which then filter nothing.
    #[inline]
    pub fn exceeds_floats(&self) -> bool {
        I::BITS > 1000 && self.bits > 1000.0
    }

    /// [`Span::undo`], as far as floats can tell.
    #[inline]
    pub fn undo(&self, span: Span, how: Move, sibling: f64) -> Span {
        if self.exceeds_floats() { Span::EVERYTHING } else { span.undo(how, sibling) }
    }

    /// The result of one step, if the rules allow it.
    #[inline(always)]
    pub fn step(&self, step: Move, side: &Fraction<I>, other: &Fraction<I>) -> Option<Fraction<I>> {
        self.allowed(other.step(step, side)?)
    }

    /// `value`, if a step may yield it.
    #[inline(always)]
    pub fn allowed(&self, value: Fraction<I>) -> Option<Fraction<I>> {
        if self.grammar.unsigned && value.is_negative() {
            return None;
        }
        value.into_step(self.grammar.rules.intermediates)
    }

    /// The part as a single number, and as its negation where that is allowed.
    pub fn literals(&self, part: Part) -> impl Iterator<Item = Fraction<I>> + use<I> {
        let plain = self.grammar.literal(part).and_then(|number| Fraction::from_number(&number));
        let negated = plain
            .as_ref()
            .filter(|_| self.grammar.unary(Unary::Negate, part).is_some())
            .and_then(|value| self.allowed(value.negated()));
        plain.into_iter().chain(negated)
    }

    /// The memory that one value takes.
    pub fn value_bytes(&self) -> usize {
        let digits = if I::BITS > 1000 { 64 + self.bits as usize / 4 } else { 0 };
        size_of::<Fraction<I>>() + digits
    }

    /// Hands `take` every value of a part, with repeats, a few thousand at a time.
    pub fn each_value(&self, part: Part, take: Taker<I>) -> Result<(), Stop> {
        let mut values = Vec::with_capacity(1 << (2 * part.size()).min(10));
        values.extend(self.literals(part));
        let mirrors =
            self.grammar.unary(Unary::Negate, part) == Some(part) && !self.grammar.unsigned;
        for split in self.grammar.splits(part) {
            let (sides, others) = (self.get(split.side)?, self.get(split.other)?);
            for step in split.moves {
                for side in &sides.values {
                    for others in others.values.chunks(BLOCK) {
                        with_constant_op!(step.op, |op| for other in others {
                            if let Some(value) = self.step(Move { op, ..step }, side, other) {
                                values.extend(mirrors.then(|| value.negated()));
                                values.push(value);
                            }
                        });
                        if values.len() >= BLOCK {
                            take(&mut values)?;
                        }
                        self.watch.spend(2 * others.len())?;
                    }
                }
            }
            self.watch.spend(16)?;
        }
        self.watch.spend(16)?;
        take(&mut values)
    }

    #[inline(never)]
    fn build(&self, part: Part) -> Result<Table<I>, Stop> {
        let (scratch, entry_bytes) = (self.watch.lease(), size_of::<f64>() + self.value_bytes());
        let (mut entries, mut distinct) = (Vec::<Entry<I>>::new(), 0);
        self.each_value(part, &mut |values| {
            scratch.reserve(&mut entries, values.len(), entry_bytes)?;
            entries.extend(values.drain(..).map(|value| (value.approx(), value)));
            // Where most results repeat, memory should follow the distinct ones.
            if entries.len() > 4 * distinct + (1 << 20) {
                self.sort_distinct(part, &mut entries)?;
                distinct = entries.len();
            }
            Ok(())
        })?;
        self.sort_distinct(part, &mut entries)?;

        let per_value = self.value_bytes() + 2 * size_of::<f64>() + Filters::BYTES_A_VALUE;
        self.memory.grow(512 + entries.len() * per_value)?;
        // The exact order can leave floats a rounding out of order.
        let mut highest = f64::NEG_INFINITY;
        let floats = Vec::from_iter(entries.iter().map(|entry| {
            highest = highest.max(entry.0);
            highest
        }));
        let mut values = Vec::with_capacity(entries.len());
        values.extend(entries.into_iter().map(|entry| entry.1));
        let zero = Some(values.partition_point(Fraction::is_negative))
            .filter(|&index| values.get(index).is_some_and(Fraction::is_zero));
        let magnitudes = padded(floats.iter().map(|x| x.abs()));
        let height =
            magnitudes.iter().filter(|&&x| x > 0.0).fold(0.0, |most, x| x.max(x.recip()).max(most))
                * (1.0 + SLACK);
        Ok(Table { part, values, floats, magnitudes, zero, height, filters: Filters::default() })
    }

    /// Sorts by float, and then exactly wherever floats are too close to tell.
    fn sort_distinct(&self, part: Part, entries: &mut Vec<Entry<I>>) -> Result<(), Stop> {
        self.watch.sort_by(entries, |a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal))?;
        let apart = |a: &Entry<I>, b: &Entry<I>| b.0 - a.0 > a.0.abs() * SLACK + f64::MIN_POSITIVE;
        // Below 2^24, unequal fractions are always apart.
        if self.grammar.bound(part.cards) < f64::from(1 << 24) {
            entries.dedup_by(|b, a| !apart(a, b));
            return Ok(());
        }
        for run in entries.chunk_by_mut(|a, b| !apart(a, b)) {
            self.watch.spend(1)?;
            if run.len() > 1 {
                self.watch.sort_by(run, |a, b| a.1.compare(&b.1))?;
            }
        }
        entries.dedup_by(|b, a| !apart(a, b) && a.1.compare(&b.1).is_eq());
        Ok(())
    }
}
