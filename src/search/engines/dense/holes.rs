//! The holes around a gap: at most two steps, made of the one or two cards that it leaves.

use super::magnitude::Magnitude;
use super::tables::{Join, Tables};
use crate::search::core::{Family, Move, Span, bits_of, is_in_reach, least_den};

/// Two cards make 30 holes of one step, and 36 of two. With one of them or neither, there are 13 more.
const MOST_HOLES: usize = 79;

/// A move, and the place of its side in the tables.
type SideMove = (Move, u16);

/// An expression with one gap.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    /// Where the gap's value must lie.
    pub span: Span,
    /// Its denominator is no smaller.
    least_den: f64,
    /// The outer step and the inner. A step that it lacks multiplies by one.
    steps: [SideMove; 2],
}

impl Hole {
    #[inline(always)]
    fn empty(span: Span) -> Self {
        Self { span, least_den: 1.0, steps: [(Family::Products.moves()[0], Tables::ONE); 2] }
    }

    /// The hole one step further in, for one that has at most one step.
    #[inline(always)]
    fn inner(&self, tables: &Tables, how: Move, side: usize) -> Self {
        let Magnitude { num, den, .. } = tables.exact[side];
        Self {
            span: undo(self.span, how, tables.fine[side]),
            least_den: least_den(self.least_den, self.span, how, (num, den)),
            steps: [self.steps[1], (how, side as u16)],
        }
    }

    /// Its span for a narrower window than it was made for.
    pub fn span_for(&self, tables: &Tables, window: Span) -> Span {
        let step = |span, (how, side): SideMove| undo(span, how, tables.fine[usize::from(side)]);
        self.steps.into_iter().fold(window, step)
    }

    /// Its value with `gap` in it.
    #[inline(always)]
    pub fn fill(&self, tables: &Tables, gap: Magnitude) -> Magnitude {
        let step = |gap: Magnitude, (how, side): SideMove| match side {
            Tables::ONE => gap,
            _ => gap.step(how, tables.exact[usize::from(side)]),
        };
        step(step(gap, self.steps[1]), self.steps[0])
    }

    /// False only if no step of the join is large enough, or has a large enough denominator.
    #[inline(always)]
    pub fn may_take(&self, join: &Join) -> bool {
        (self.span.lo <= join.most.num) & (self.least_den <= join.most.den)
    }
}

/// Where the gap must lie for its step with `side` to lie in `span`. It may be empty.
#[inline(always)]
fn undo(span: Span, how: Move, side: f64) -> Span {
    if how.absorbs_zero() && side == 0.0 {
        let hi = if span.lo <= 0.0 { f64::MAX } else { -1.0 };
        return Span { lo: 0.0, hi };
    }
    // Where no one value would do, an end is NaN, and the span is empty. The span of `gap / 0` is
    // not, but its least denominator is infinite.
    let Span { lo, hi } = span.undo(how, side);
    let lo = if lo <= 0.0 { 0.0 } else { lo };
    Span { lo, hi }
}

pub(super) struct Holes<'t> {
    tables: &'t Tables,
    may_leave_cards: bool,
    /// The first `len` are in use.
    slots: [Hole; MOST_HOLES + 1],
    len: usize,
}

impl<'t> Holes<'t> {
    #[inline(always)]
    pub fn new(tables: &'t Tables, may_leave_cards: bool) -> Self {
        Self { tables, may_leave_cards, slots: [Hole::empty(Span::EVERYTHING); _], len: 0 }
    }

    /// The holes made of the cards `rest`, whose result lies in `window`, that `gap` may fill.
    #[inline(always)]
    pub fn around(&mut self, gap: usize, rest: usize, window: Span) -> &[Hole] {
        let (tables, empty, height) = (self.tables, Hole::empty(window), self.tables.height(gap));
        self.len = 0;
        if rest == 0 || self.may_leave_cards {
            self.push(empty, height);
        }
        for side in tables.all(rest) {
            self.extend_once(&empty, side, height);
        }
        // Two steps of one family are a single step with a value of both cards.
        for card in bits_of(rest as u64).filter(|_| rest.count_ones() == 2) {
            if self.may_leave_cards {
                self.extend_once(&empty, tables.all(1 << card).start, height);
            }
            self.extend_twice(&empty, Family::Products, [1 << card, rest ^ 1 << card], gap);
            self.extend_twice(&empty, Family::Sums, [1 << card, rest ^ 1 << card], gap);
        }
        &self.slots[..self.len]
    }

    #[inline(always)]
    fn extend_once(&mut self, empty: &Hole, side: usize, height: f64) {
        self.extend(empty, Family::Products, side, height);
        self.extend(empty, Family::Sums, side, height);
    }

    #[inline(always)]
    fn extend_twice(&mut self, empty: &Hole, first: Family, cards: [usize; 2], gap: usize) {
        let (tables, [a, b, c]) = (self.tables, *first.moves());
        let [outer, inner] = [tables.all(cards[0]).start, tables.all(cards[1]).start];
        for hole in [
            empty.inner(tables, a, outer),
            empty.inner(tables, b, outer),
            empty.inner(tables, c, outer),
        ] {
            if is_in_reach(hole.span, hole.least_den, tables.height(gap | cards[1])) {
                self.extend(&hole, first.opposite(), inner, tables.height(gap));
            }
        }
    }

    #[inline(always)]
    fn extend(&mut self, outer: &Hole, family: Family, side: usize, height: f64) {
        let [a, b, c] = *family.moves();
        self.push(outer.inner(self.tables, a, side), height);
        self.push(outer.inner(self.tables, b, side), height);
        self.push(outer.inner(self.tables, c, side), height);
    }

    /// With no branch, since none could be predicted.
    #[inline(always)]
    fn push(&mut self, hole: Hole, height: f64) {
        self.slots[self.len] = hole;
        self.len += usize::from(is_in_reach(hole.span, hole.least_den, height));
    }
}
