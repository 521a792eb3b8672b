//! Holes: expressions with one gap, each with what is known of the value that must fill it.

use std::ops::Range;

use super::values::{FAMILIES, Family, Rank, Value, Values, exact};
use crate::Stop;
use crate::run::Lease;
use crate::search::core::BasicOp::{Add, Div, Mul, Sub};
use crate::search::core::arithmetic::{Fraction, Inverse, SLACK, Span};
use crate::search::core::chain::Need;
use crate::search::core::grammar::{Mask, Move};
use crate::search::core::units::Unit;
use crate::search::core::window::Window;

/// The moves of each family.
pub(super) const MOVES: [[Move; 3]; 2] = [
    [
        Move {
            op: Mul,
            side_first: false,
        },
        Move {
            op: Div,
            side_first: false,
        },
        Move {
            op: Div,
            side_first: true,
        },
    ],
    [
        Move {
            op: Add,
            side_first: false,
        },
        Move {
            op: Sub,
            side_first: false,
        },
        Move {
            op: Sub,
            side_first: true,
        },
    ],
];

/// The innermost step of a hole; its `parent` is the rest. The empty hole comes first, and has none.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    /// Where the gap's value must lie.
    pub span: Span,
    /// Its denominator is no smaller.
    pub least_den: f64,
    side: (f64, f64),
    parent: u32,
    rank: Rank,
    how: Move,
}

impl Hole {
    /// Whether a step of this family, with a side of this rank, may come next.
    #[inline(always)]
    pub fn takes(&self, family: Family, rank: Rank) -> bool {
        (self.how.op.is_additive() != (family == Family::Sums)) | (self.rank <= rank)
    }

    #[inline(always)]
    pub fn least_height(&self) -> f64 {
        self.least_den * (1.0 + self.span.lo)
    }

    /// The hole one step further in.
    ///
    /// If `w = g op y`, the denominator of `w` is at most that of `g` times a term of `y`; and for
    /// `w = y / g`, so is its numerator. That bounds the denominator of `g` from below.
    #[inline(always)]
    fn inner(&self, parent: usize, how: Move, side: &Value, rank: Rank, height: f64) -> Self {
        let Span { lo, hi } = self.span.undo(how.inverse(), side.quotient);
        let least_den = self.least_den
            * match how.inverse() {
                Inverse::Times => 1.0 / side.num,
                Inverse::Into => self.span.lo * (1.0 / side.num),
                _ => 1.0 / side.den,
            };
        Self {
            span: Span {
                lo: at_least(lo, 0.0),
                hi: if hi < height { hi } else { height },
            },
            least_den: at_least(least_den, 1.0),
            side: (side.num, side.den),
            parent: parent as u32,
            rank,
            how,
        }
    }

    /// Whether a value of at most this height could fill the gap.
    #[inline(always)]
    fn is_in_reach(&self, height: f64) -> bool {
        let Span { lo, hi } = self.span;
        (self.least_height() <= height) & (lo <= hi) & ((lo == 0.0) | (hi * height >= 1.0))
    }
}

/// `f64::max` costs more, for its care over NaN.
#[inline(always)]
pub(super) fn at_least(x: f64, floor: f64) -> f64 {
    if x > floor { x } else { floor }
}

/// Every hole around the gap of one unit, and those on the way to them.
pub(super) struct Holes<'v> {
    values: &'v Values<'v>,
    pub all: Vec<Hole>,
    /// For each set of cards that may be left in the gap, its holes.
    by_gap: Vec<Range<usize>>,
    memory: Lease<'v>,
}

impl<'v> Holes<'v> {
    pub fn new(values: &'v Values<'v>) -> Self {
        let by_gap = vec![0..0; 1 << values.grammar.size()];
        Self {
            values,
            all: Vec::with_capacity(128),
            by_gap,
            memory: values.watch.lease(),
        }
    }

    /// Makes the holes of a unit afresh. Returns those around its gap.
    pub fn make(&mut self, unit: Unit, window: &Window<i128>) -> Result<Range<usize>, Stop> {
        let (values, root) = (self.values, unit.root.cards);
        let (Span { lo, hi }, height) = (window.span(), values.height(root));
        let empty = Hole {
            span: Span {
                lo: at_least(lo, 0.0) * (1.0 - SLACK),
                hi: hi.min(height) * (1.0 + SLACK),
            },
            least_den: 1.0,
            side: (0.0, 1.0),
            parent: 0,
            rank: 0,
            how: MOVES[0][0],
        };
        self.all.clear();
        self.all
            .extend(Some(empty).filter(|hole| hole.is_in_reach(height)));
        self.by_gap[root as usize] = 0..self.all.len();
        // Gaps shrink, so the holes around each larger one are there when they are needed.
        let mut spare = root ^ unit.gap;
        while spare != 0 {
            spare = (spare - 1) & (root ^ unit.gap);
            let gap = unit.gap | spare;
            if values.grammar.canonical(gap) == gap {
                let start = self.all.len();
                for side in values.grammar.choices(root ^ gap) {
                    self.extend(side, gap, unit.tabled, window)?;
                }
                self.by_gap[gap as usize] = start..self.all.len();
            }
        }
        Ok(self.by_gap[unit.gap as usize].clone())
    }

    /// Adds the holes around `gap` whose innermost step has a value of `side`.
    fn extend(
        &mut self,
        side: Mask,
        gap: Mask,
        tabled: usize,
        window: &Window<i128>,
    ) -> Result<(), Stop> {
        let (values, parents) = (self.values, self.by_gap[(gap | side) as usize].clone());
        let (rank, height) = (values.rank(side), values.height(gap));
        if parents.is_empty() || rank > values.rank(gap) {
            return Ok(());
        }
        let untabled;
        let sides = if side.count_ones() as usize <= tabled {
            values.table(side)?
        } else {
            untabled = values.list(side)?;
            &untabled
        };
        if parents.len() * sides.len() > 1024 {
            values.watch.check()?;
        }
        for family in FAMILIES {
            for side in sides.iter().filter(|side| side.may_join(family)) {
                self.memory
                    .reserve(&mut self.all, 3 * parents.len() + 1, 2 * size_of::<Hole>())?;
                match family {
                    Family::Sums => self.add(parents.clone(), Family::Sums, side, rank, height),
                    _ if side.num == 0.0 => {
                        self.add_absorbing(parents.clone(), rank, height, window)
                    }
                    _ => self.add(parents.clone(), Family::Products, side, rank, height),
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(
        &mut self,
        parents: Range<usize>,
        family: Family,
        side: &Value,
        rank: Rank,
        height: f64,
    ) {
        for parent in parents {
            let outer = self.all[parent];
            if outer.takes(family, rank) {
                let [a, b, c] = MOVES[family as usize];
                for hole in [
                    outer.inner(parent, a, side, rank, height),
                    outer.inner(parent, b, side, rank, height),
                    outer.inner(parent, c, side, rank, height),
                ] {
                    // With no branch, since none could be predicted.
                    let kept = self.all.len() + usize::from(hole.is_in_reach(height));
                    self.all.push(hole);
                    self.all.truncate(kept);
                }
            }
        }
    }

    /// Where a zero would do, zero times anything does.
    fn add_absorbing(
        &mut self,
        parents: Range<usize>,
        rank: Rank,
        height: f64,
        window: &Window<i128>,
    ) {
        for parent in parents {
            if self.all[parent].span.lo == 0.0
                && self
                    .fill(parent, Fraction::whole(0))
                    .is_some_and(|value| window.contains(&value))
            {
                let (span, parent) = (
                    Span {
                        lo: 0.0,
                        hi: height,
                    },
                    parent as u32,
                );
                self.all.push(Hole {
                    span,
                    least_den: 1.0,
                    side: (0.0, 1.0),
                    parent,
                    rank,
                    how: MOVES[0][0],
                });
            }
        }
    }

    /// The steps of a hole, from the inside out.
    #[inline]
    fn steps(&self, hole: usize) -> impl Iterator<Item = &Hole> {
        let places =
            std::iter::successors(Some(hole), |&hole| Some(self.all[hole].parent as usize));
        places
            .take_while(|&hole| hole != 0)
            .map(|hole| &self.all[hole])
    }

    /// The exact value of a hole with `gap` in it, if that is an integer.
    #[inline]
    pub fn fill(&self, hole: usize, gap: Fraction<i128>) -> Option<i128> {
        let value = self.steps(hole).try_fold(gap, |inner, step| {
            let (left, right) = step.how.order(exact(step.side.0, step.side.1), inner);
            left.apply(step.how.op, &right)
        });
        value?.to_integer()
    }

    /// The steps of a hole, as links of a chain.
    pub fn links(&self, hole: usize) -> impl Iterator<Item = (Move, Need<i128>)> {
        self.steps(hole).map(|step| {
            let part = self
                .values
                .grammar
                .tree(Mask::from(step.rank) % (1 << super::MOST_CARDS));
            (step.how, Need::new(part, &exact(step.side.0, step.side.1)))
        })
    }
}
