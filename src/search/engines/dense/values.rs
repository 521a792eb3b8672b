//! The values of every set of up to three cards, unsorted, and without their signs.

use std::ops::Range;

use super::kernel::LANES;
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::Fraction;
use crate::search::core::grammar::{Grammar, Move, bits_of};

/// The multiplicative moves, then the additive ones.
pub(super) const MOVES: [[Move; 3]; 2] = {
    const fn family(op: BasicOp, inverse: BasicOp) -> [Move; 3] {
        [
            Move {
                op,
                side_first: false,
            },
            Move {
                op: inverse,
                side_first: false,
            },
            Move {
                op: inverse,
                side_first: true,
            },
        ]
    }
    [
        family(BasicOp::Mul, BasicOp::Div),
        family(BasicOp::Add, BasicOp::Sub),
    ]
};

pub(super) struct Value {
    pub exact: Fraction<i64>,
    pub approx: f64,
}

pub(super) struct Values {
    all: Vec<Value>,
    lanes: Vec<f32>,
    sets: [(Range<usize>, Summary); 64],
    /// For each set, the product of its cards' heights, rounded up.
    pub heights: [f64; 64],
    /// The least height that is of use in the table being built.
    least: i64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub largest: f64,
    pub largest_den: i64,
    /// No value is higher.
    pub height: i64,
    pub has_zero: bool,
}

/// The values of one set.
#[derive(Clone, Copy)]
pub(super) struct Table<'v> {
    pub all: &'v [Value],
    /// The same, rounded for the kernel.
    pub lanes: &'v [f32],
    /// The lanes, and at least a vector of floats after them.
    pub onwards: &'v [f32],
    pub summary: Summary,
}

impl Table<'_> {
    /// Of the values of two cards, those of one family. The summary still bounds them.
    #[inline]
    pub fn pair_family(self, additive: bool) -> Self {
        let range = if additive { 0..2 } else { 2..self.all.len() };
        Self {
            all: &self.all[range.clone()],
            onwards: &self.onwards[range.start..],
            lanes: &self.lanes[range],
            ..self
        }
    }
}

impl Values {
    /// For a search in which no result below `lowest` is of use.
    pub fn new(grammar: &Grammar, lowest: i64) -> Self {
        let cards: Vec<Fraction<i64>> = grammar
            .cards()
            .iter()
            .filter_map(Fraction::from_number)
            .collect();
        let mut values = Self {
            all: Vec::with_capacity(1024),
            lanes: Vec::new(),
            sets: std::array::from_fn(|_| Default::default()),
            heights: [1.0 + 1e-9; 64],
            least: 0,
        };
        for set in 1..1usize << cards.len() {
            let card = &cards[set.trailing_zeros() as usize];
            values.heights[set] =
                values.heights[set & (set - 1)] * (card.num() + card.den()) as f64;
        }
        let least_share = lowest as f64 / values.heights[(1 << cards.len()) - 1] * (1.0 - 1e-8);
        for set in (1..1usize << cards.len()).filter(|set| set.count_ones() <= super::TABLED) {
            let start = values.all.len();
            // The values of a pair keep their places, by which their family is known.
            values.least =
                (least_share * values.heights[set]) as i64 * i64::from(set.count_ones() == 3);
            let mut members = bits_of(set as u64).map(|card| &cards[card]);
            match (members.next(), members.next(), members.next()) {
                (Some(a), Some(b), Some(c)) => values.push_triple(a, b, c),
                (Some(a), Some(b), None) => {
                    values.push_sums(a, b);
                    values.push_products(a, b);
                }
                (a, ..) => values.push(a.cloned()),
            }
            let summary = values.all[start..]
                .iter()
                .fold(Summary::default(), |summary, value| Summary {
                    largest: if value.approx > summary.largest {
                        value.approx
                    } else {
                        summary.largest
                    },
                    largest_den: summary.largest_den.max(*value.exact.den()),
                    height: summary.height.max(value.exact.num() + value.exact.den()),
                    has_zero: summary.has_zero | value.exact.is_zero(),
                });
            values.sets[set] = (start..values.all.len(), summary);
        }
        values.lanes = values
            .all
            .iter()
            .map(|value| value.approx as f32)
            .chain([f32::NAN; LANES])
            .collect();
        values
    }

    #[inline]
    pub fn of(&self, set: usize) -> Table<'_> {
        let (range, summary) = self.sets[set].clone();
        Table {
            all: &self.all[range.clone()],
            onwards: &self.lanes[range.start..],
            lanes: &self.lanes[range],
            summary,
        }
    }

    /// The 47 functions of three cards, up to sign.
    fn push_triple(&mut self, a: &Fraction<i64>, b: &Fraction<i64>, c: &Fraction<i64>) {
        let all = |op| a.apply(op, b).and_then(|ab| ab.apply(op, c));
        self.push(all(BasicOp::Add));
        self.push(all(BasicOp::Mul));
        for (a, b, c) in [(a, b, c), (a, c, b), (b, c, a)] {
            if let (Some(sum), Some(difference), Some(product)) = (
                a.apply(BasicOp::Add, b),
                a.apply(BasicOp::Sub, b),
                a.apply(BasicOp::Mul, b),
            ) {
                self.push(sum.apply(BasicOp::Sub, c));
                self.push_products(&sum, c);
                self.push_products(&difference, c);
                self.push(product.apply(BasicOp::Div, c));
                self.push(c.apply(BasicOp::Div, &product));
                self.push_sums(&product, c);
            }
            for quotient in [a.apply(BasicOp::Div, b), b.apply(BasicOp::Div, a)]
                .iter()
                .flatten()
            {
                self.push_sums(quotient, c);
            }
        }
    }

    #[inline(always)]
    fn push_sums(&mut self, a: &Fraction<i64>, b: &Fraction<i64>) {
        self.push(a.apply(BasicOp::Add, b));
        self.push(a.apply(BasicOp::Sub, b));
    }

    #[inline(always)]
    fn push_products(&mut self, a: &Fraction<i64>, b: &Fraction<i64>) {
        self.push(a.apply(BasicOp::Mul, b));
        self.push(a.apply(BasicOp::Div, b));
        self.push(b.apply(BasicOp::Div, a));
    }

    #[inline(always)]
    fn push(&mut self, value: Option<Fraction<i64>>) {
        if let Some(exact) = value.map(|value| Fraction::new(value.num().abs(), *value.den())) {
            // With no branch, since none could be predicted.
            let kept = self.all.len() + usize::from(exact.num() + exact.den() >= self.least);
            self.all.push(Value {
                approx: exact.approx(),
                exact,
            });
            self.all.truncate(kept);
        }
    }
}
