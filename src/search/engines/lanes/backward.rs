//! Finds the expressions that make a known value, by taking their last step backwards.
//!
//! For each side of that step and each move, one division gives the value that the other operand
//! needs, and a comparison is all that each candidate costs.

use fearless_simd::prelude::*;
use num_traits::AsPrimitive;

use super::expressions::{Expressions, Hit, Instruction, Join};
use super::vector::{Float, Fractions, Job, Vector, whole_floor};
use crate::Intermediates;
use crate::search::core::{BasicOp, Move, bits_of, in_own_frame};

/// The order of `solutions::Cost`, in three floats.
#[derive(Clone, Copy)]
struct LaneCost<V> {
    /// 16 for each operator, 4 for each fractional step, 1 for each negative one.
    counts: V,
    largest: V,
    products: V,
}

impl<S: Simd, V: Vector<S> + ExtractToken<S = S>> LaneCost<V> {
    #[inline(always)]
    fn of_step(simd: S, op: BasicOp, value: V) -> Self {
        let (zero, one) = (V::constant(simd, 0.0), V::constant(simd, 1.0));
        let (whole, fractional) = (V::constant(simd, 16.0), V::constant(simd, 20.0));
        Self {
            counts: value.simd_eq(value.floor()).select(whole, fractional)
                + value.simd_lt(zero).select(one, zero),
            largest: value.abs(),
            products: if op.is_additive() { zero } else { one },
        }
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self {
            counts: self.counts + other.counts,
            largest: self.largest.max(other.largest),
            products: self.products + other.products,
        }
    }

    /// One lane's cost with a `last` operator, as an integer in the same order. Its low 16 bits are free.
    #[inline(always)]
    fn key(self, lane: usize, last: BasicOp) -> Hit {
        // The bits of floats from zero up are in the order of the floats.
        let products = self.products[lane].as_() as f32 + f32::from(!last.is_additive());
        let [counts, products] = [self.counts[lane].as_() as f32, products]
            .map(|count| u128::from(count.to_bits() >> 16));
        counts << 96 | u128::from(self.largest[lane].as_().to_bits()) << 32 | products << 16
    }
}

#[derive(Clone, Copy)]
struct Operand<V> {
    exact: Fractions<V>,
    cost: LaneCost<V>,
}

/// Runs `body` for each move that a join allows, unrolled, so that no loop chooses an operator.
macro_rules! each_move {
    ($simd:expr, $join:expr, |$how:ident| $body:expr) => {
        each_move!(@ $simd, $join, $how, $body, 0 1 2 3 4 5 6 7)
    };
    (@ $simd:expr, $join:expr, $how:ident, $body:expr, $($index:literal)*) => {
        $(if $join.moves.contains(Move::at($index)) {
            in_own_frame!($simd, {
                let $how = Move::at($index);
                $body
            })
        })*
    };
}

/// Shows `found` the place of each job, and the expressions that yield its value.
#[inline(always)]
pub(super) fn every_expression<S: Simd, F: Float>(
    simd: S,
    allowed: Intermediates,
    all: &Expressions,
    jobs: &[Job],
    values: &[Option<i64>],
    found: &mut dyn FnMut(usize, &mut Vec<Hit>),
) {
    let (zero, lanes) = (F::Native::<S>::constant(simd, 0.0), F::Native::<S>::LEN);
    let blank = Operand {
        exact: Fractions { num: zero, den: zero },
        cost: LaneCost { counts: zero, largest: zero, products: zero },
    };
    let mut machine = Machine {
        all,
        operands: vec![blank; all.operands],
        values: vec![zero; all.size + all.origins.len()],
    };
    let (floor, mut hits) = (whole_floor(allowed), vec![Vec::new(); lanes]);
    for (block, (jobs, values)) in jobs.chunks(lanes).zip(values.chunks(lanes)).enumerate() {
        machine.load(simd, floor, jobs);
        machine.add_hits(simd, floor, values, &mut hits);
        for (lane, hits) in hits[..jobs.len()].iter_mut().enumerate() {
            let is_hit = |&&card: &&usize| {
                values[lane].is_some() && jobs[lane].whole_card(card) == values[lane]
            };
            hits.extend(all.lone_cards.iter().filter(is_hit).map(|&card| card as Hit));
            found(block * lanes + lane, hits);
            hits.clear();
        }
    }
}

struct Machine<'e, V> {
    all: &'e Expressions,
    /// The registers of one or two cards, in full.
    operands: Vec<Operand<V>>,
    /// Every register, as a rounded quotient.
    values: Vec<V>,
}

impl<S: Simd, V: Vector<S> + ExtractToken<S = S>> Machine<'_, V> {
    /// Takes one job in each lane.
    #[inline(always)]
    fn load(&mut self, simd: S, floor: Option<f64>, jobs: &[Job]) {
        let (operands, values) = (&mut self.operands[..], &mut self.values[..]);
        let mut next = self.all.size;
        for card in 0..next {
            let exact = Fractions::card(simd, jobs, card);
            (operands[card].exact, values[card]) = (exact, exact.num / exact.den);
        }

        for join in &self.all.steps {
            for side in join.sides.clone() {
                for other in join.others.clone() {
                    let (side, other) = (operands[side].exact, operands[other].exact);
                    each_move!(simd, join, |how| {
                        let (left, right) = how.order(side, other);
                        let exact = left.step(simd, how.op, right, floor, false);
                        values[next] = exact.num / exact.den;
                        if let Some(operand) = operands.get_mut(next) {
                            let cost = LaneCost::of_step(simd, how.op, values[next]);
                            *operand = Operand { exact, cost };
                        }
                        next += 1;
                    });
                }
            }
        }
    }

    /// Adds to the `hits` of each lane the expressions that give its job its value.
    #[inline(always)]
    fn add_hits(&self, simd: S, floor: Option<f64>, values: &[Option<i64>], hits: &mut [Vec<Hit>]) {
        let zero = V::constant(simd, 0.0);
        let as_step =
            |value: &Option<i64>| value.map(|it| it as f64).filter(|&it| Some(it) >= floor);
        let wanted = V::gather(simd, values, |value| as_step(value).unwrap_or(f64::NAN));
        let mut before = 0;
        for join in &self.all.finals {
            for side in join.sides.clone() {
                let Operand { exact, mut cost } = self.operands[side];
                cost.largest = cost.largest.max(wanted.abs());
                let needs = needs(simd, join, exact, wanted);
                let absorbs = exact.num.simd_eq(zero) & wanted.simd_eq(zero);
                for (other, &value) in join.others.clone().zip(&self.values[join.others.clone()]) {
                    let mut may_hit = absorbs;
                    for need in needs {
                        may_hit |= value.simd_eq(need);
                    }
                    if !may_hit.any_true() {
                        continue;
                    }
                    let cost = cost.plus(self.cost(simd, other));
                    // One bit for each lane of each move, so that one loop serves them all.
                    let mut each = 0;
                    each_move!(simd, join, |how| {
                        let mut yields = value.simd_eq(needs[NEED_OF_MOVE[how.index()]]);
                        if how.absorbs_zero() {
                            let least = if how.op == BasicOp::Div { 0.0 } else { -1.0 };
                            yields |= absorbs & value.abs().simd_gt(V::constant(simd, least));
                        }
                        each |= u128::from(yields.to_bitmask()) << (16 * how.index());
                    });
                    let pair = before + other - join.others.start;
                    for bit in
                        bits_of(each as u64).chain(bits_of((each >> 64) as u64).map(|bit| 64 + bit))
                    {
                        let (how, lane) = (Move::at(bit / 16), bit % 16);
                        let number = self.all.size + 8 * pair + how.index();
                        hits[lane].push(cost.key(lane, how.op) | number as Hit);
                    }
                }
                before += join.others.len();
            }
        }
    }

    #[inline(always)]
    fn cost(&self, simd: S, register: usize) -> LaneCost<V> {
        if let Some(operand) = self.operands.get(register) {
            return operand.cost;
        }
        // Of the operands of three cards, one is a card, which costs nothing and stands first.
        let Instruction { op, left, right } = self.all.origins[register - self.all.size];
        LaneCost::of_step(simd, op, self.values[register])
            .plus(self.operands[usize::from(left.max(right))].cost)
    }
}

/// The two orders of a sum need the same operand, and so do those of a product.
const NEED_OF_MOVE: [usize; 8] = [0, 0, 1, 2, 3, 3, 4, 5];

/// For each move, the value that the other operand needs to give `wanted` with `side`; NaN where
/// the join has no such move, or no single value will do.
#[inline(always)]
fn needs<S: Simd, V: Vector<S>>(simd: S, join: &Join, side: Fractions<V>, wanted: V) -> [V; 6] {
    let (zero, none) = (V::constant(simd, 0.0), V::constant(simd, f64::NAN));
    let wanted = Fractions { num: wanted, den: V::constant(simd, 1.0) };
    let mut needs = [none; 6];
    each_move!(simd, join, |how| {
        let (left, right) = how.inverse().order(side, wanted);
        let Fractions { num, den } = left.apply(how.inverse().op, right);
        needs[NEED_OF_MOVE[how.index()]] = if how.op.is_additive() {
            num / den
        } else {
            side.num.simd_eq(zero).select(none, num / den)
        };
    });
    needs
}
