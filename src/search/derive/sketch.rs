//! A rough list of a small part's values, which rules out most needs before they are followed.

use smallvec::SmallVec;

use crate::rules::with_constant_op;
use crate::search::arithmetic::{Int, Span};
use crate::search::grammar::Part;
use crate::search::tables::Tables;
use crate::{Op, Stop};

const MOST_CARDS: usize = 3;
/// Within this bound, a value that two float steps made is far less than [`TOLERANCE`] off.
const MOST_BITS: f64 = 28.0;
const TOLERANCE: f64 = 1e-4;

/// The magnitudes as floats, unsorted, with repeats and illegal steps left in. That takes a tenth
/// of the time of a table.
pub(super) struct Sketch(SmallVec<[f64; 128]>);

impl Sketch {
    /// `None` if the part or its values are too large.
    pub fn of<I: Int>(tables: &Tables<I>, part: Part) -> Result<Option<Self>, Stop> {
        if part.size() > MOST_CARDS || tables.bits > MOST_BITS {
            return Ok(None);
        }
        let literals = tables.literals(part).map(|value| value.approx().abs());
        let mut magnitudes: SmallVec<_> = literals.collect();
        for split in tables.grammar.splits(part) {
            let (sides, others) = (tables.get(split.side)?, tables.get(split.other)?);
            for how in split.moves {
                with_constant_op!(how.op, |op| for &side in sides.floats() {
                    magnitudes.extend(others.floats().iter().map(|&other| {
                        let (left, right) = how.order(side, other);
                        apply(left, op, right).abs()
                    }));
                });
            }
        }
        Ok(Some(Self(magnitudes)))
    }

    pub fn may_reach(&self, span: Span) -> bool {
        let Span { lo, hi } = span.magnitudes();
        Span {
            lo: lo - TOLERANCE,
            hi: hi + TOLERANCE,
        }
        .holds_any(&self.0)
    }
}

#[inline(always)]
fn apply(left: f64, op: Op, right: f64) -> f64 {
    match op {
        Op::Add => left + right,
        Op::Sub => left - right,
        Op::Mul => left * right,
        Op::Div => left / right,
    }
}
