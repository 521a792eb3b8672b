//! The three-way meet for five or six cards, under the default rules, for the value alone.
//!
//! At this size no table has more than 47 values, and sorting and indexing one costs more than
//! comparing with all of it. So tables are unsorted arrays, and the [`kernel`] compares every span
//! with every value, on `f32` lanes. The walk and its proof are those of [`super::meet`], and it
//! prunes by height as [`super::flat`] does, whose setting up alone would take as long.

mod kernel;
mod values;

use crate::search::core::simd::Level;

use crate::Goal;
use crate::search::core::Features;
use crate::search::core::arithmetic::{Fraction, SLACK, Span};
use crate::search::core::bound::least_den;
use crate::search::core::grammar::{Grammar, Move, bits_of, halves};
use crate::search::core::window::Window;
use kernel::Pairs;
use values::{MOVES, Table, Value, Values};

/// The most cards that a table has.
const TABLED: u32 = 3;

pub(crate) const ACCEPTS: Features = Features::NONE;

/// Whether this search covers a hand. It leaves out negative values, as the grammar must allow.
pub(crate) fn fits(grammar: &Grammar) -> bool {
    (5..=6).contains(&grammar.size()) && grammar.unsigned && grammar.bits(grammar.size()) < 60.0
}

/// The best value of a hand that [`fits`].
pub(crate) fn solve(level: Level, grammar: &Grammar, goal: Goal, target: i64) -> Option<i64> {
    let values = Values::new(
        grammar,
        if matches!(goal, Goal::AtLeast | Goal::Exact) {
            target
        } else {
            0
        },
    );
    let mut search = Search {
        level,
        bound: grammar.bound(grammar.all_cards()),
        values: &values,
        goal,
        target,
        best: None,
        window: Window::open(goal, &target),
        holes: Vec::with_capacity(64),
    };
    let mut pairs = Pairs::new();
    let all = grammar.all_cards() as usize;
    for size in (TABLED + 1..=all.count_ones()).rev() {
        for gap in (1..=all)
            .filter(|&gap| gap.count_ones() == size && grammar.canonical(gap as u64) == gap as u64)
        {
            search.fill(gap, all ^ gap, &mut pairs);
            if search.window.is_empty() {
                return search.best;
            }
        }
    }
    search.best
}

/// An expression with one gap.
#[derive(Clone, Copy)]
struct Hole<'v> {
    span: Span,
    /// The gap's denominator is no smaller.
    least_den: f64,
    /// The steps above the gap, the outermost first.
    steps: [Option<(Move, &'v Value)>; 2],
    /// For the multiplicative family, then the additive: if the step next to the gap is of it, how
    /// many more cards its table has room for. Two steps of one family are a single step with a
    /// larger table, so a side that fits is tried elsewhere.
    room: [u8; 2],
}

struct Search<'v> {
    level: Level,
    /// No value is larger.
    bound: f64,
    values: &'v Values,
    goal: Goal,
    target: i64,
    best: Option<i64>,
    window: Window<i64>,
    holes: Vec<Hole<'v>>,
}

impl<'v> Search<'v> {
    /// Tries every step between two tables over `gap`, in every hole made of `around`.
    fn fill(&mut self, gap: usize, around: usize, pairs: &mut Pairs) {
        let mut built_for = None;
        for side in halves(gap).filter(|side| (gap ^ side).count_ones() <= TABLED) {
            for additive in [false, true] {
                loop {
                    // A hole keeps the window that it was made for, so remake it when that narrows.
                    while built_for != Some(self.best) {
                        built_for = Some(self.best);
                        self.make_holes(gap, around);
                    }
                    if self.holes.is_empty() {
                        return;
                    }
                    if self.join(side, gap ^ side, additive, pairs) {
                        break;
                    }
                }
            }
        }
    }

    fn root_span(&self) -> Span {
        let Span { lo, hi } = self.window.span();
        Span {
            lo: lo.max(0.0) * (1.0 - SLACK),
            hi: hi.min(self.bound) * (1.0 + SLACK),
        }
    }

    fn make_holes(&mut self, gap: usize, around: usize) {
        let root = Hole {
            span: self.root_span(),
            least_den: 1.0,
            steps: [None; 2],
            room: [0; 2],
        };
        self.holes.clear();
        if self.window.is_empty() || root.span.lo > root.span.hi {
            return;
        }
        if around == 0 {
            return self.holes.push(root);
        }
        self.extend(root, around, gap);
        for card in bits_of(around as u64).filter(|_| around.count_ones() == 2) {
            let start = self.holes.len();
            self.extend(root, 1 << card, gap | around ^ 1 << card);
            let end = self.holes.len();
            (start..end).for_each(|outer| self.extend(self.holes[outer], around ^ 1 << card, gap));
            self.holes.drain(start..end);
        }
    }

    /// Adds the holes that take `outer` one step further, with a value of `side`, down to `gap`.
    fn extend(&mut self, outer: Hole<'v>, side: usize, gap: usize) {
        let (bound, depth) = (
            self.values.heights[gap],
            usize::from(outer.steps[0].is_some()),
        );
        let room = (TABLED - side.count_ones()) as u8;
        for additive in [false, true]
            .into_iter()
            .filter(|&additive| outer.room[usize::from(additive)] == 0)
        {
            for value in self.values.of(side).all {
                if value.exact.is_zero() && !additive {
                    self.offer(&outer, Some(value.exact.clone()));
                    continue;
                }
                let terms = (*value.exact.num() as f64, *value.exact.den() as f64);
                for how in MOVES[usize::from(additive)] {
                    let Span { lo, hi } = outer.span.undo(how.inverse(), value.approx);
                    let least_den = least_den(outer.least_den, outer.span, how, terms);
                    let is_in_reach = (least_den * (1.0 + lo) <= bound) & (least_den <= bound);
                    if is_in_reach & (hi >= 0.0) & ((lo <= 0.0) | (hi * bound >= 1.0)) {
                        let mut hole = Hole {
                            least_den,
                            span: Span {
                                lo: if lo > 0.0 { lo } else { 0.0 },
                                hi: hi.min(bound),
                            },
                            room: if additive { [0, room] } else { [room, 0] },
                            ..outer
                        };
                        hole.steps[depth] = Some((how, value));
                        self.holes.push(hole);
                    }
                }
            }
        }
    }

    /// Tries the steps of one family between two tables. Returns false if it gave up, because the
    /// window narrowed with so many candidates left that sifting again is cheaper.
    fn join(&mut self, side: usize, other: usize, additive: bool, pairs: &mut Pairs) -> bool {
        let (mut sides, mut others) = (self.values.of(side), self.values.of(other));
        let side_cards = side.count_ones() as u8;
        if side_cards == 2 && other.count_ones() == 2 {
            // Within one family, `(a + b) + c` is `a + (b + c)`, a split of one card and three.
            (sides, others) = (sides.pair_family(!additive), others.pair_family(!additive));
        }
        let (a, b) = (sides.summary, others.summary);
        // A sum is no larger than its terms allow, and no finer than their common denominator.
        let sums = Span {
            lo: 0.99 / (a.largest_den * b.largest_den) as f64,
            hi: 1.01 * (a.largest + b.largest),
        };
        let height = a.height as f64 * b.height as f64 * (1.0 + 1e-9);
        let is_open = |hole: &Hole| {
            let Span { lo, hi } = hole.span;
            (hole.least_den * (1.0 + lo) <= height)
                & (!additive | ((lo <= sums.hi) & ((hi >= sums.lo) | (lo == 0.0))))
                & (hole.room[usize::from(additive)] < side_cards)
        };
        pairs.cross(
            self.holes.iter().map(|hole| (hole.span, is_open(hole))),
            sides.lanes,
        );
        if a.has_zero && !additive {
            for hole in 0..self.holes.len() {
                if self.holes[hole].span.has_zero() {
                    self.offer(&self.holes[hole].clone(), Some(Fraction::whole(0)));
                }
            }
        }

        let (passed, best) = (pairs.sift(self.level, additive, others), self.best);
        passed.iter().enumerate().all(|(done, &(hole, side, nth))| {
            let (hole, side) = (self.holes[usize::from(hole)], &sides.all[usize::from(side)]);
            self.confirm(
                &hole,
                MOVES[usize::from(additive)][usize::from(nth)],
                side,
                others,
            );
            self.best == best || done < 4 || passed.len() - done < 12
        })
    }

    /// Tries the values that could complete a hole and a side, by the window as it is now.
    fn confirm(&mut self, hole: &Hole, how: Move, side: &Value, others: Table) {
        let height = (side.exact.num() + side.exact.den()) as f64 * others.summary.height as f64;
        let is_too_low = height * (1.0 + 1e-9) < hole.least_den * (1.0 + hole.span.lo);
        if is_too_low || (side.exact.is_zero() && !how.op.is_additive()) {
            return;
        }
        let steps = hole.steps.iter().flatten().copied().chain([(how, side)]);
        let span = steps.fold(self.root_span(), |span, (how, value)| {
            Span {
                lo: if span.lo > 0.0 { span.lo } else { 0.0 },
                ..span
            }
            .undo(how.inverse(), value.approx)
        });
        for other in
            bits_of(kernel::within(self.level, others, span)).map(|index| &others.all[index])
        {
            let (left, right) = how.order(&side.exact, &other.exact);
            self.offer(hole, left.apply(how.op, right));
        }
    }

    /// Fills a hole exactly, and keeps the value if it is the best so far.
    fn offer(&mut self, hole: &Hole, gap: Option<Fraction<i64>>) {
        let value = hole
            .steps
            .iter()
            .rev()
            .flatten()
            .fold(gap, |inner, (how, side)| {
                let (left, right) = how.order(&side.exact, inner.as_ref()?);
                left.apply(how.op, right)
            });
        if let Some(value) = value
            .and_then(|value| value.to_integer())
            .filter(|value| self.window.contains(value))
        {
            (self.best, self.window) = (
                Some(value),
                Window::beating(self.goal, &self.target, &value, false),
            );
        }
    }
}
