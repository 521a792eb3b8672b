//! The values of every set of up to three cards, unsorted, in columns that all the sets share.

use std::ops::Range;

use super::magnitude::{Magnitude, handicap};
use crate::search::core::{Family, Grammar, Signs, bound, larger};

/// The most cards that a table has.
pub(super) const TABLED: u32 = 3;
/// The values that a kernel works out at a time.
pub(super) const WIDTH: usize = 16;
/// A one, six cards, 15 pairs of 5 values, 20 triples of 49, and a row of padding.
const ROOM: usize = 1 + 6 + 15 * 5 + 20 * 49 + WIDTH;

pub(super) struct Tables {
    /// The first `len` are in use.
    pub exact: [Magnitude; ROOM],
    len: usize,
    sets: [Stretch; 64],
    /// The same values, rounded. These are for differences, which would magnify the error of an `f32`.
    pub fine: [f64; ROOM],
    pub coarse: [f32; ROOM],
    pub reciprocals: [f32; ROOM],
}

/// A set's products, by their side from the first card on; then its sums, from the last card back.
/// So those that may be joined with a card lie together. A lone card counts as both.
#[derive(Clone, Copy, Default)]
struct Stretch {
    /// By how many of its cards come before the side that it is joined with: where the operands of a
    /// product start, and where those of a sum end.
    starts: [u16; 4],
    ends: [u16; 4],
    /// The product of the cards' heights, rounded up.
    height: f64,
    /// The largest numerator and denominator of its products, and of its sums.
    most: [Magnitude; 2],
}

/// The steps of one family between two runs of the columns.
#[derive(Clone)]
pub(super) struct Join {
    pub sides: Range<usize>,
    pub family: Family,
    pub others: Range<usize>,
    /// No result exceeds `most.num`, or has a denominator above `most.den`.
    pub most: Magnitude,
}

impl Tables {
    /// The place of a one.
    pub const ONE: u16 = 0;

    pub fn new() -> Self {
        Self {
            exact: [Magnitude::default(); _],
            len: 0,
            sets: [Stretch::default(); _],
            fine: [0.0; _],
            coarse: [0.0; _],
            reciprocals: [0.0; _],
        }
    }

    /// Overwrites the tables of the last hand. What is left of those lies only in the padding.
    #[inline(always)]
    pub fn fill(&mut self, grammar: &Grammar) {
        self.exact[0] = Magnitude { num: 1.0, den: 1.0, signs: Signs::PLUS, uses: 0 };
        (self.len, self.sets[0].height) = (1, 1.0 + 1e-9);
        for set in 1..1usize << grammar.size() {
            let card = &grammar.cards()[set.trailing_zeros() as usize];
            let (num, den) = bound::terms(card);
            self.sets[set].height = self.sets[set & (set - 1)].height * (num + den);
            match set.count_ones() {
                1 => self.add_card(
                    set,
                    Magnitude { num, den, signs: Signs::of_card(card, grammar), uses: 0 },
                ),
                2..=TABLED => self.add_steps(set),
                _ => {}
            }
        }
        let handicap = handicap(grammar.rules);
        for (at, value) in self.exact[..self.len].iter().enumerate() {
            self.fine[at] = value.quotient(handicap);
            self.coarse[at] = self.fine[at] as f32;
            self.reciprocals[at] = 1.0 / self.coarse[at];
        }
    }

    fn add_card(&mut self, set: usize, card: Magnitude) {
        let (table, at) = (&mut self.sets[set], self.len as u16);
        (table.starts, table.ends, table.most) = ([at; 4], [at + 1; 4], [card; 2]);
        self.exact[self.len] = card;
        self.len += 1;
    }

    #[inline(always)]
    fn add_steps(&mut self, set: usize) {
        self.sets[set].most = Default::default();
        let (first, last) = (1 << set.trailing_zeros(), 1 << set.ilog2());
        // The two cards of a pair have one step between them, and the first is its side.
        let middle = set ^ first ^ last;
        let sides = [first, middle, if middle == 0 { 0 } else { last }];
        for (nth, side) in sides.into_iter().enumerate() {
            self.sets[set].starts[nth] = self.len as u16;
            self.add_beside(side, Family::Products, set);
        }
        (self.sets[set].starts[3], self.sets[set].ends[3]) = (self.len as u16, self.len as u16);
        for (nth, side) in sides.into_iter().enumerate().rev() {
            self.add_beside(side, Family::Sums, set);
            self.sets[set].ends[nth] = self.len as u16;
        }
    }

    /// Adds the steps whose side is the card `side`, if there is one.
    #[inline(always)]
    fn add_beside(&mut self, side: usize, family: Family, set: usize) {
        if side == 0 {
            return;
        }
        let (card, [a, b, c]) = (self.exact[self.all(side).start], *family.moves());
        let (mut most, mut len) = (self.sets[set].most[family as usize], self.len);
        for other in self.operands(set ^ side, family, side).0 {
            let other = self.exact[other];
            let values = [other.step(a, card), other.step(b, card), other.step(c, card)];
            most = most.widened(values[0].widened(values[1]).widened(values[2]));
            self.exact[len..][..3].copy_from_slice(&values);
            len += family.unsigned_moves().len();
        }
        (self.sets[set].most[family as usize], self.len) = (most, len);
    }

    /// The values of every set that has a table.
    pub fn values(&self) -> &[Magnitude] {
        &self.exact[1..self.len]
    }

    /// No value of the set is higher.
    #[inline(always)]
    pub fn height(&self, set: usize) -> f64 {
        self.sets[set].height
    }

    #[inline(always)]
    pub fn all(&self, set: usize) -> Range<usize> {
        self.sets[set].starts[0].into()..self.sets[set].ends[0].into()
    }

    #[inline(always)]
    pub fn join(&self, side: usize, family: Family, other: usize) -> Join {
        let (sides, a) = self.operands(side, family, other);
        let (others, b) = self.operands(other, family, side);
        let (num, den) = match family {
            Family::Sums => (a.num + b.num, a.den * b.den),
            Family::Products => [larger(a.num, a.den) * larger(b.num, b.den); 2].into(),
        };
        Join {
            sides,
            family,
            others,
            most: Magnitude { num: num * (1.0 + 1e-9), den: den * (1.0 + 1e-9), ..a },
        }
    }

    /// The values of `set` that a step of this family joins with those of `beside`, in the
    /// [order](super#order) that is kept; and their largest terms.
    #[inline(always)]
    fn operands(&self, set: usize, family: Family, beside: usize) -> (Range<usize>, Magnitude) {
        let Stretch { starts, ends, most, .. } = &self.sets[set];
        let (earlier, most) = if beside.is_power_of_two() {
            ((set & (beside - 1)).count_ones(), most[0].widened(most[1]))
        } else {
            (3, most[family.opposite() as usize])
        };
        let (start, end) = match family {
            Family::Products => (starts[earlier as usize], ends[0]),
            Family::Sums => (starts[0], ends[earlier as usize]),
        };
        (start.into()..end.into(), most)
    }
}
