//! Works back under the four operators, from the tables of the smaller parts.
//!
//! A *screen* is a filter of the magnitudes that a part can have. It rules out most subgoals before
//! they are followed.

use smallvec::SmallVec;

use super::last_step::{LastStep, WorksBack};
use super::simplest::Simplest;
use crate::expr::Node;
use crate::rules::arithmetic::Bound;
use crate::run::{Lease, Resources, Watch};
use crate::search::core::{
    BasicOp, Family, Filter, Fraction, Grammar, Int, Move, OnceMap, Part, Ring, Span, Split,
    Subgoal, Tables, View, with_width,
};
use crate::{Expr, Number, Stop, Unary};

/// The most cards of a part whose filter is made without its table.
const MOST_UNTABLED: usize = 4;
/// Within this bound, a difference is 0 or at least that many times less than its operands. Taken
/// in floats, it is then off by far less than [`TOLERANCE`].
const LARGEST_BOUND: f64 = (1u64 << 32) as f64;
const TOLERANCE: f64 = 1.0 / (1 << 18) as f64;

/// Lends `job` a deriver in the narrowest integers that the hand allows.
pub(crate) fn with_deriver<T>(
    grammar: &Grammar,
    watch: &Watch,
    job: impl FnOnce(&mut dyn WorksBack) -> T,
) -> T {
    with_width!(grammar.bits(), I => job(&mut Deriver::new(&Tables::<I>::new(grammar, watch))))
}

/// Lends `write` a picker of witnesses for the operands that a meet found. They are small, so no limit
/// applies, and even a stopped search can be written out.
pub(crate) fn with_operands(
    grammar: &Grammar,
    write: impl FnOnce(&mut Simplest) -> Result<Option<Expr>, Stop>,
) -> Option<Expr> {
    let unlimited = Resources::default();
    let watch = Watch::start(&unlimited);
    with_deriver(grammar, &watch, |search| write(&mut Simplest::new(search, grammar, &watch)))
        .ok()?
}

pub(crate) struct Deriver<'t, I> {
    tables: &'t Tables<'t, I>,
    /// Parts of up to this many cards are looked up in their tables.
    tabled: usize,
    /// Of the parts that have no table.
    filters: OnceMap<Part, Result<Filter, Stop>>,
    memory: Lease<'t>,
}

impl<'t, I: Int> Deriver<'t, I> {
    pub fn new(tables: &'t Tables<'t, I>) -> Self {
        Self {
            tables,
            tabled: tabled_size(tables.grammar),
            filters: OnceMap::default(),
            memory: tables.watch.lease(),
        }
    }

    /// For when the tables of every smaller part are built already.
    pub fn with_all_tables(self) -> Self {
        Self { tabled: usize::MAX, ..self }
    }

    /// Adds the steps over one split that could yield `value`.
    fn add_steps(
        &self,
        split: Split,
        &Subgoal { ref value, absorbs, .. }: &Subgoal,
        steps: &mut Vec<LastStep>,
    ) -> Result<(), Stop> {
        let tables = self.tables;
        let sides = tables.get(split.side)?;
        let passing = if absorbs {
            SmallVec::new()
        } else if tables.exceeds_floats() {
            (0..sides.len()).map(|at| (at, u8::MAX)).collect()
        } else {
            let rounded = f64::from(value.sign() as i8) * value.magnitude();
            self.screen(split.other)?.passing(rounded, &sides.floats)
        };
        if passing.is_empty() && !absorbs {
            return Ok(());
        }
        for how in split.moves {
            let mut add = |side: Number, other: Number| {
                if !(how.op == BasicOp::Div && how.order(&side, &other).1.is(0)) {
                    steps.push(LastStep::Binary {
                        how: Move { op: how.op.into(), side_first: how.side_first },
                        side: Subgoal::new(split.side, side),
                        other: Subgoal::new(split.other, other),
                    });
                }
            };
            if absorbs && sides.zero.is_some() && how.absorbs_zero() {
                let others = &tables.get(split.other)?.values;
                tables.watch.lease().grow(3 * size_of::<LastStep>() * others.len())?;
                others.iter().for_each(|other| add(0.into(), other.to_number()));
            }
            for &(at, inverses) in &passing {
                if inverses >> how.inverse().index() & 1 == 1
                    && let side = sides.values[at].to_number()
                    && let Ok(operand) = how.undo(value, &side, &Bound::None)
                    && let Some(fraction) = Fraction::from_number(&operand)
                    && (split.other.size() > self.tabled
                        || tables.get(split.other)?.contains(&fraction))
                {
                    add(side, operand);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn screen(&self, part: Part) -> Result<Screen<'_>, Stop> {
        let (tables, bound) = (self.tables, self.tables.grammar.bound(part.cards));
        let filter = if part.size() <= self.tabled {
            tables.get(part)?.as_others(usize::MAX, 0.0).filter
        } else if part.size() <= MOST_UNTABLED.min(self.tabled + 1) && bound < LARGEST_BOUND {
            self.filters
                .get_or_init(&part, || self.filter(part))
                .as_ref()
                .map_err(|stop| *stop)?
                .view()
        } else {
            View::OPEN
        };
        let least = if tables.grammar.unsigned { 0.0 } else { f64::NEG_INFINITY };
        Ok(Screen { filter, least, bound })
    }

    /// The filter of a part, from the tables of its operands.
    fn filter(&self, part: Part) -> Result<Filter, Stop> {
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
            for y in sides.iter().map(|y| y.abs()) {
                for z in others.iter().map(|z| z.abs()) {
                    let apart =
                        [1.0 - TOLERANCE, 1.0 + TOLERANCE].map(|share| share * (y - z).abs());
                    [y + z, apart[0], apart[1], y * z, y / z, z / y]
                        .into_iter()
                        .for_each(&mut insert);
                }
            }
        }
        Ok(filter)
    }
}

impl<I: Int> WorksBack for Deriver<'_, I> {
    fn last_steps(&mut self, subgoal: &Subgoal) -> Result<Vec<LastStep>, Stop> {
        let (grammar, &Subgoal { part, ref value, is_negated, .. }) =
            (self.tables.grammar, subgoal);
        let literal = grammar.literal(part).filter(|number| number == value);
        let mut steps =
            Vec::from_iter(literal.map(|number| LastStep::Number(Node::Number(number))));
        // With no negative values, all that is left to negate is the number 0.
        let may_be_step = !(grammar.unsigned && is_negated);
        let fraction = Fraction::from_number(value).and_then(|value| self.tables.allowed(value));
        if fraction.is_none() || !may_be_step {
            return Ok(steps);
        }
        if part.size() > 1 {
            for split in grammar.splits(part) {
                if part.size() > 4 {
                    self.tables.watch.lease().grow(3 * size_of_val(&steps[..]))?;
                    self.tables.watch.check()?;
                }
                self.add_steps(split, subgoal, &mut steps)?;
            }
        }
        if subgoal.absorbs {
            return Ok(steps);
        } else if value.is(0) && part.size() > 1 {
            steps.push(LastStep::Same(Subgoal { absorbs: true, ..subgoal.clone() }));
        }
        if let Some(part) = grammar.unary(Unary::Negate, part)
            && !is_negated
            && (!grammar.unsigned || value.is(0))
        {
            let operand = Subgoal { is_negated: true, ..Subgoal::new(part, value.negated()) };
            steps.push(LastStep::Unary(Unary::Negate, operand));
        }
        Ok(steps)
    }
}

/// Half of the hand where the next size can have a screen, and else a little more: a subgoal costs far
/// more to follow than a table entry to build.
fn tabled_size(grammar: &Grammar) -> usize {
    let half = grammar.size() / 2;
    match (grammar.size(), grammar.rules.keeps_order()) {
        (..=4, _) | (..=6 | 10.., false) => half,
        _ => half + 1,
    }
}

#[derive(Clone, Copy)]
struct Screen<'s> {
    filter: View<'s>,
    least: f64,
    bound: f64,
}

impl Screen<'_> {
    /// The place of each side that may yield `value` with one of the part's, and a bit for the
    /// inverse of each move by which it may.
    fn passing(self, value: f64, sides: &[f64]) -> SmallVec<[(usize, u8); 4]> {
        let (mut passing, value) = (SmallVec::new(), Span::point(value));
        let [[times, into, over], [plus, from, minus]] =
            [*Family::Products.moves(), *Family::Sums.moves()];
        for (at, &side) in sides.iter().enumerate() {
            // Two of the operands differ only in their sign, so they share one look at the filter.
            let difference = value.undo(plus, side);
            let inverses = self.bit(difference, plus)
                | self.bit(difference.negated(), from)
                | self.bit(value.undo(minus, side), minus)
                | self.bit(value.undo(times, side), times)
                | self.bit(value.undo(into, side), into)
                | self.bit(value.undo(over, side), over);
            if inverses != 0 {
                passing.push((at, inverses));
            }
        }
        passing
    }

    /// The bit for a move, which is clear only if the part has no operand in `span`.
    #[inline(always)]
    fn bit(self, span: Span, how: Move) -> u8 {
        let size = span.magnitudes();
        let is_held =
            self.filter.may_hold(size) & (span.hi >= self.least) & (size.lo <= self.bound);
        u8::from(is_held) << how.inverse().index()
    }
}
