//! Rough float results of small parts, which rule out most needs before they are followed.

use crate::search::core::simd::dispatch;

use crate::Stop;
use crate::search::core::BasicOp;
use crate::search::core::arithmetic::{Int, Span};
use crate::search::core::grammar::{Move, Moves, Part};
use crate::search::core::simd;
use crate::search::core::tables::{LANES, Table, Tables};
use crate::search::core::with_constant_op;

const MOST_CARDS: usize = 3;
/// Within this bound, a value that two float steps made is far less than [`TOLERANCE`] off.
const MOST_BITS: f64 = 28.0;
const TOLERANCE: f64 = 1e-4;

/// One vector of a padded table.
type Block = [f64; LANES];

/// The magnitudes as floats, unsorted, with repeats and illegal steps left in. That takes a tenth
/// of the time of a table.
pub(super) struct Sketch(Vec<Block>);

impl Sketch {
    /// `None` if the part or its values are too large.
    pub fn of<I: Int>(tables: &Tables<I>, part: Part) -> Result<Option<Self>, Stop> {
        if part.size() > MOST_CARDS || tables.bits > MOST_BITS {
            return Ok(None);
        }
        // Three splits of six moves, each on one block.
        let mut blocks = Vec::with_capacity(3 * 6);
        let literals = tables.literals(part);
        blocks.extend(literals.map(|value| [value.approx().abs(); LANES]));
        for split in tables.grammar.splits(part) {
            let (sides, others) = (tables.get(split.side)?, tables.get(split.other)?);
            dispatch!(simd::level(), _ => for how in split.moves {
                each_block(how, sides, others, |block| blocks.push(block));
            });
        }
        Ok(Some(Self(blocks)))
    }

    pub fn may_reach(&self, span: Span) -> bool {
        let near = near(span);
        dispatch!(simd::level(), _ => near.holds_any(self.0.as_flattened()))
    }
}

/// Those of `moves` that may give `value` from the two tables. Long tables are not worth the test,
/// and keep every move.
pub(super) fn promising_moves<I: Int>(
    tables: &Tables<I>,
    moves: Moves,
    (sides, others): (&Table<I>, &Table<I>),
    value: f64,
) -> Moves {
    if sides.len().max(others.len()) > LANES || tables.bits > MOST_BITS {
        return moves;
    }
    let (near, mut promising) = (near(Span::point(value)), Moves::default());
    dispatch!(simd::level(), _ => for how in moves {
        let mut is_near = false;
        each_block(how, sides, others, |block| is_near |= near.holds_any(&block));
        if is_near {
            promising = promising.with(how.op, how.side_first);
        }
    });
    promising
}

/// The magnitudes that a rough result in `span` may have.
fn near(span: Span) -> Span {
    let Span { lo, hi } = span.magnitudes();
    Span {
        lo: lo - TOLERANCE,
        hi: hi + TOLERANCE,
    }
}

/// Shows `found` the magnitude of every result of one move.
#[inline(always)]
fn each_block<I: Int>(
    how: Move,
    sides: &Table<I>,
    others: &Table<I>,
    mut found: impl FnMut(Block),
) {
    with_constant_op!(how.op, |op| for &side in sides.floats() {
        for &others in others.approx.as_chunks::<LANES>().0 {
            let (left, right) = how.order([side; LANES], others);
            found(std::array::from_fn(|lane| {
                apply(left[lane], op, right[lane]).abs()
            }));
        }
    });
}

#[inline(always)]
fn apply(left: f64, op: BasicOp, right: f64) -> f64 {
    match op {
        BasicOp::Add => left + right,
        BasicOp::Sub => left - right,
        BasicOp::Mul => left * right,
        BasicOp::Div => left / right,
    }
}
