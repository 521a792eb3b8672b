//! The kernel that finds the best value: it runs a [`Program`] forwards, and tests every result.
//!
//! Each lane holds another hand, so all of them take the same instructions and nothing branches on a
//! value. An illegal step leaves NaN in its lane, which fails every later test. The last steps are
//! most of the work: each is one fraction, one division, and a minimum over the lanes that are whole.

use fearless_simd::prelude::*;

use super::program::{Program, Run};
use super::vector::{Float, Fractions, Job, Vector, whole_floor};
use crate::search::core::{BasicOp, LongVectors, in_own_frame, with_constant_op};
use crate::{Goal, Rules};

/// For each job, the best value of an expression with an operator in it.
#[inline(always)]
pub(super) fn best_values<S: LongVectors, F: Float>(
    simd: S,
    rules: &Rules,
    program: &Program,
    jobs: &[Job],
) -> Vec<Option<i64>> {
    let (goal, zero) = (rules.goal, F::Long::<S>::constant(simd, 0.0));
    let floor = rules.intermediates.floor().unwrap_or(i64::MIN);
    let mut registers = vec![Fractions { num: zero, den: zero }; program.registers()];
    let signs: &[f64] = match goal {
        Goal::AtLeast | Goal::Exact => &[1.0],
        Goal::AtMost => &[-1.0],
        Goal::Nearest => &[-1.0, 1.0],
    };
    let mut values = vec![None::<i64>; jobs.len()];
    let lanes = F::Long::<S>::LEN;
    for (jobs, values) in jobs.chunks(lanes).zip(values.chunks_mut(lanes)) {
        load(simd, rules, program, jobs, &mut registers);
        // Looking below a target is looking above it in a mirror.
        for &sign in signs {
            let lowest = if sign > 0.0 { floor } else { i64::MIN };
            // A target that rounds is beyond every value, and stays so.
            let limit = Vector::gather(simd, jobs, |job| sign * job.target.max(lowest) as f64);
            let nearest = lowest_from(simd, &program.finals, &registers, limit, sign);
            for ((best, job), lane) in values.iter_mut().zip(jobs).zip(nearest.as_slice()) {
                let found: f64 = lane.as_();
                let (value, target) = ((sign * found) as i64, job.target);
                let is_legal = found.is_finite() & (value >= floor);
                let is_better =
                    best.is_none_or(|best| value.abs_diff(target) < best.abs_diff(target));
                let is_wanted = (goal != Goal::Exact) | (value == target);
                *best = if is_legal & is_better & is_wanted { Some(value) } else { *best };
            }
        }
    }
    values
}

/// Fills the registers for one job in each lane.
#[inline(always)]
fn load<S: Simd, V: Vector<S>>(
    simd: S,
    rules: &Rules,
    program: &Program,
    jobs: &[Job],
    registers: &mut [Fractions<V>],
) {
    let mut next = program.size;
    for (card, register) in registers[..next].iter_mut().enumerate() {
        *register = Fractions::card(simd, jobs, card);
    }
    let is_normal = program.has_normal_forms;
    for run in &program.steps {
        // A normal form stands for every order and sign of its terms, so only its products must keep the floor.
        let is_free = is_normal && run.kind.op.is_additive();
        let floor = whole_floor(rules.intermediates).map(|floor| if is_free { 0.0 } else { floor });
        let (done, results) = registers.split_at_mut(next);
        let mut results = results.iter_mut();
        each_step(
            simd,
            run,
            done,
            #[inline(always)]
            |left, op, right| {
                if let Some(result) = results.next() {
                    *result = left.step(simd, op, right, floor, is_normal);
                }
            },
        );
        next += run.instructions.len();
    }
}

/// The lowest whole `sign * result` from `limit` up; infinite if there is none.
#[inline(always)]
fn lowest_from<S: Simd, V: Vector<S>>(
    simd: S,
    finals: &[Run],
    registers: &[Fractions<V>],
    limit: V,
    sign: f64,
) -> V {
    let wants_negatives = limit.simd_lt(V::constant(simd, 0.0)).any_true();
    let (mut best, sign) = (V::constant(simd, f64::INFINITY), V::constant(simd, sign));
    for run in finals {
        best = match (run.kind.twins.opposite, wants_negatives) {
            (false, _) => lower(
                simd,
                run,
                registers,
                limit,
                best,
                #[inline(always)]
                |value| value * sign,
            ),
            (true, false) => lower(
                simd,
                run,
                registers,
                limit,
                best,
                #[inline(always)]
                |value| value.abs(),
            ),
            (true, true) => lower(
                simd,
                run,
                registers,
                limit,
                best,
                #[inline(always)]
                |value| (-value.abs()).simd_ge(limit).select(-value.abs(), value.abs()),
            ),
        };
    }
    best
}

/// Lowers `best` to any whole result from `limit` up, once `signed` has picked its sign. A result
/// gives way to its [reciprocal](super::program::Twins) if that is the larger.
#[inline(always)]
fn lower<S: Simd, V: Vector<S>>(
    simd: S,
    run: &Run,
    registers: &[Fractions<V>],
    limit: V,
    mut best: V,
    signed: impl Fn(V) -> V,
) -> V {
    each_step(
        simd,
        run,
        registers,
        #[inline(always)]
        |left, op, right| {
            let Fractions { mut num, mut den } = left.apply(op, right);
            if op == BasicOp::Div && run.kind.twins.reciprocal {
                let is_proper = num.abs().simd_lt(den.abs());
                (num, den) = (is_proper.select(den, num), is_proper.select(num, den));
            }
            let value = signed(num / den);
            best = value.is_whole_from(limit).select(best.min(value), best);
        },
    );
    best
}

/// Shows `step` the operands of each instruction. Each kind gets a loop of its own, in which the
/// operator and any denominator of 1 are constants that the compiler folds away.
#[inline(always)]
fn each_step<S: Simd, V: Vector<S>>(
    simd: S,
    run: &Run,
    registers: &[Fractions<V>],
    mut step: impl FnMut(Fractions<V>, BasicOp, Fractions<V>),
) {
    let one = V::constant(simd, 1.0);
    macro_rules! with_whole {
        ($left:literal, $right:literal) => {
            in_own_frame!(
                simd,
                with_constant_op!(run.kind.op, |op| for instruction in &run.instructions {
                    let (&left, &right) = instruction.operands(registers);
                    let left = Fractions { den: if $left { one } else { left.den }, ..left };
                    let right = Fractions { den: if $right { one } else { right.den }, ..right };
                    step(left, op, right);
                })
            )
        };
    }
    // Portable code is not worth the time that its copies take to compile.
    if const { !V::Element::HAS_WHOLE_CARDS || V::LEN < 8 } {
        with_whole!(false, false)
    } else {
        match run.kind.undivided {
            [false, false] => with_whole!(false, false),
            [false, true] => with_whole!(false, true),
            [true, false] => with_whole!(true, false),
            [true, true] => with_whole!(true, true),
        }
    }
}
