//! Runs a program on vectors. Everything here is inlined into one function for each instruction set.

use fearless_simd::{SimdFloatElement, prelude::*};
use num_traits::AsPrimitive;

use super::MOST_CARDS;
use super::program::{Instruction, Program, Run};
use crate::rules::with_constant_op;
use crate::{Goal, Op, Rules};

/// One puzzle, for one lane.
pub(super) struct Job {
    pub index: usize,
    /// Numerators and denominators.
    pub cards: [(f64, f64); MOST_CARDS],
    pub target: i64,
}

/// The best value of an expression with an operator in it.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub value: i64,
    /// The final instruction of the simplest witness.
    pub witness: Option<usize>,
}

/// Jobs with the same number of cards and the same width of float.
pub(super) struct Task<'a> {
    pub rules: &'a Rules,
    pub values: &'a Program,
    pub witnesses: Option<&'a Program>,
    pub jobs: &'a [Job],
}

pub(super) trait Float: SimdFloatElement + AsPrimitive<f64> {
    fn round(x: f64) -> Self;
}

impl Float for f32 {
    #[inline(always)]
    fn round(x: f64) -> Self {
        x as f32
    }
}

impl Float for f64 {
    #[inline(always)]
    fn round(x: f64) -> Self {
        x
    }
}

/// How far `value` is from meeting the goal, as a key to minimise; `None` if it never does.
#[inline]
pub(super) fn shortfall(goal: Goal, target: i64, value: i64) -> Option<(u64, i64)> {
    let meets = match goal {
        Goal::AtLeast => value >= target,
        Goal::AtMost => value <= target,
        Goal::Nearest => true,
        Goal::Exact => value == target,
    };
    meets.then(|| (value.abs_diff(target), value))
}

impl Task<'_> {
    #[inline(always)]
    pub fn run<S: Simd, F: Float>(&self, simd: S) -> Vec<Option<Found>> {
        let mut machine = Machine::<S, F> {
            simd,
            rules: self.rules,
            registers: Vec::new(),
            costs: Vec::new(),
        };
        let (goal, floor) = (
            self.rules.goal,
            self.rules.intermediates.floor().unwrap_or(i64::MIN),
        );
        let mut results: Vec<Option<Found>> = Vec::with_capacity(self.jobs.len());
        for jobs in self.jobs.chunks(F::Native::<S>::LEN) {
            let start = results.len();
            if goal == Goal::Exact && self.witnesses.is_some() {
                // The search for a witness will tell. No value is as large as a rounded target.
                let reachable = |job: &Job| {
                    (job.target >= floor).then_some(Found {
                        value: job.target,
                        witness: None,
                    })
                };
                results.extend(jobs.iter().map(reachable));
            } else {
                machine.load(self.values, jobs, false);
                // A target that rounds is beyond every value, and stays so.
                let low = machine.lanes(jobs, |job| job.target.max(floor) as f64);
                let high = machine.lanes(jobs, |job| job.target as f64);
                let none = machine.splat(f64::INFINITY);
                let above = if goal == Goal::AtMost {
                    none
                } else {
                    machine.nearest::<true>(self.values, low)
                };
                let below = if matches!(goal, Goal::AtMost | Goal::Nearest) {
                    machine.nearest::<false>(self.values, high)
                } else {
                    none
                };
                for (lane, job) in jobs.iter().enumerate() {
                    let key = |value: F| {
                        let value: f64 = value.as_();
                        (value.is_finite() && value as i64 >= floor)
                            .then(|| shortfall(goal, job.target, value as i64))?
                    };
                    let best = match goal {
                        Goal::Nearest => key(above[lane]).into_iter().chain(key(below[lane])).min(),
                        Goal::AtMost => key(below[lane]),
                        _ => key(above[lane]),
                    };
                    results.push(best.map(|(_, value)| Found {
                        value,
                        witness: None,
                    }));
                }
            }
            let Some(program) = self.witnesses else {
                continue;
            };
            let results = &mut results[start..];
            machine.load(program, jobs, true);
            let values = machine.lanes(results, |found| {
                found.map_or(f64::NAN, |found| found.value as f64)
            });
            let simplest = machine.simplest(program, values);
            for (lane, result) in results.iter_mut().enumerate() {
                let index: f64 = simplest[lane].as_();
                *result = result.filter(|_| index >= 0.0).map(|found| Found {
                    witness: Some(index as usize),
                    ..found
                });
            }
        }
        results
    }
}

/// A fraction in each lane. The denominator may be negative; a numerator of NaN marks a lane whose
/// expression breaks a rule.
#[derive(Clone, Copy)]
struct Register<V> {
    num: V,
    den: V,
}

/// The order of `derive::Cost`, in two floats.
#[derive(Clone, Copy)]
struct Cost<V> {
    /// 16 for each operator, 4 for each fractional step, 1 for each negative one.
    counts: V,
    largest: V,
}

struct Machine<'a, S: Simd, F: Float> {
    simd: S,
    rules: &'a Rules,
    registers: Vec<Register<F::Native<S>>>,
    costs: Vec<Cost<F::Native<S>>>,
}

impl<S: Simd, F: Float> Machine<'_, S, F> {
    #[inline(always)]
    fn splat(&self, x: f64) -> F::Native<S> {
        F::Native::<S>::splat(self.simd, F::round(x))
    }

    /// One lane for each item, and NaN in the rest.
    #[inline(always)]
    fn lanes<T>(&self, items: &[T], value: impl Fn(&T) -> f64) -> F::Native<S> {
        let mut vector = self.splat(f64::NAN);
        for (lane, item) in vector.as_mut_slice().iter_mut().zip(items) {
            *lane = F::round(value(item));
        }
        vector
    }

    #[inline(always)]
    fn execute(&self, op: Op, instruction: Instruction) -> Register<F::Native<S>> {
        let Register { num: a, den: b } = self.registers[usize::from(instruction.left)];
        let Register { num: c, den: d } = self.registers[usize::from(instruction.right)];
        match op {
            Op::Add => Register {
                num: a.mul_add(d, c * b),
                den: b * d,
            },
            Op::Sub => Register {
                num: a.mul_sub(d, c * b),
                den: b * d,
            },
            Op::Mul => Register {
                num: a * c,
                den: b * d,
            },
            Op::Div => Register {
                num: a * d,
                den: b * c,
            },
        }
    }

    /// Fills the registers, and perhaps their costs.
    #[inline(always)]
    fn load(&mut self, program: &Program, jobs: &[Job], with_costs: bool) {
        let (zero, broken) = (self.splat(0.0), self.splat(f64::NAN));
        let (count, intermediates) = (program.size + program.steps.len(), self.rules.intermediates);
        let floor = self.splat(
            intermediates
                .floor()
                .map_or(f64::NEG_INFINITY, |floor| floor as f64),
        );
        self.registers.resize(
            count.max(self.registers.len()),
            Register {
                num: zero,
                den: zero,
            },
        );
        self.costs.resize(
            if with_costs { count } else { self.costs.len() },
            Cost {
                counts: zero,
                largest: zero,
            },
        );
        for card in 0..program.size {
            let (num, den) = (
                self.lanes(jobs, |job| job.cards[card].0),
                self.lanes(jobs, |job| job.cards[card].1),
            );
            self.registers[card] = Register { num, den };
        }
        for (index, &step) in (program.size..).zip(&program.steps) {
            let Register { mut num, den } = self.execute(step.op, step);
            if step.op == Op::Div {
                num = den.simd_eq(zero).select(broken, num);
            }
            if intermediates.are_whole() || with_costs {
                let value = num / den;
                let is_whole = value.simd_eq(value.floor());
                if intermediates.are_whole() {
                    num = (is_whole & value.simd_ge(floor)).select(num, broken);
                }
                if with_costs {
                    let Cost { counts, largest } = self.operand_cost(step);
                    let own = is_whole.select(self.splat(16.0), self.splat(20.0))
                        + value.simd_lt(zero).select(self.splat(1.0), zero);
                    self.costs[index] = Cost {
                        counts: counts + own,
                        largest: largest.max(value.abs()),
                    };
                }
            }
            self.registers[index] = Register { num, den };
        }
    }

    #[inline(always)]
    fn operand_cost(&self, instruction: Instruction) -> Cost<F::Native<S>> {
        let (left, right) = (
            self.costs[usize::from(instruction.left)],
            self.costs[usize::from(instruction.right)],
        );
        Cost {
            counts: left.counts + right.counts,
            largest: left.largest.max(right.largest),
        }
    }

    /// The nearest whole result at or above `limit` (or at or below it); infinite if there is none.
    #[inline(always)]
    fn nearest<const ABOVE: bool>(&self, program: &Program, limit: F::Native<S>) -> F::Native<S> {
        // Looking below a limit is looking above it in a mirror.
        let limit = if ABOVE { limit } else { -limit };
        let mut best = self.splat(f64::INFINITY);
        let has_low_limit = limit.simd_le(self.splat(0.0)).any_true();
        for run in &program.runs {
            let finals = &program.finals[run.finals.clone()];
            // Each closure gets loops of its own, with no choice left in them.
            best = match (run.mirrored, has_low_limit) {
                (false, _) => self.lowest(
                    run.op,
                    finals,
                    limit,
                    best,
                    #[inline(always)]
                    |value| if ABOVE { value } else { -value },
                ),
                (true, false) => self.lowest(
                    run.op,
                    finals,
                    limit,
                    best,
                    #[inline(always)]
                    |value| value.abs(),
                ),
                (true, true) => self.lowest(
                    run.op,
                    finals,
                    limit,
                    best,
                    #[inline(always)]
                    |value| {
                        (-value.abs())
                            .simd_ge(limit)
                            .select(-value.abs(), value.abs())
                    },
                ),
            };
        }
        if ABOVE { best } else { -best }
    }

    /// Lowers `best` to any whole result at or above `limit`, once `signed` has picked its sign.
    #[inline(always)]
    fn lowest(
        &self,
        op: Op,
        finals: &[Instruction],
        limit: F::Native<S>,
        mut best: F::Native<S>,
        signed: impl Fn(F::Native<S>) -> F::Native<S>,
    ) -> F::Native<S> {
        with_constant_op!(op, |op| for &instruction in finals {
            let Register { num, den } = self.execute(op, instruction);
            let value = signed(num / den);
            best =
                (value.simd_eq(value.floor()) & value.simd_ge(limit)).select(value.min(best), best);
        });
        best
    }

    /// The index of the simplest final instruction that yields `values`; -1 if none does.
    #[inline(always)]
    fn simplest(&self, program: &Program, values: F::Native<S>) -> F::Native<S> {
        let (zero, none) = (self.splat(0.0), self.splat(f64::INFINITY));
        let (mut best, mut chosen) = (
            Cost {
                counts: none,
                largest: none,
            },
            self.splat(-1.0),
        );
        for Run { op, finals, .. } in &program.runs {
            with_constant_op!(*op, |op| for (index, &instruction) in
                finals.clone().zip(&program.finals[finals.clone()])
            {
                let Register { num, den } = self.execute(op, instruction);
                // A product that rounds is beyond every numerator, so it cannot match by chance.
                let hit = num.simd_eq(values * den);
                if hit.any_true() {
                    let cost = self.operand_cost(instruction);
                    let tied =
                        cost.counts.simd_eq(best.counts) & cost.largest.simd_lt(best.largest);
                    let better =
                        hit & den.simd_ne(zero) & (cost.counts.simd_lt(best.counts) | tied);
                    best = Cost {
                        counts: better.select(cost.counts, best.counts),
                        largest: better.select(cost.largest, best.largest),
                    };
                    chosen = better.select(self.splat(index as f64), chosen);
                }
            });
        }
        chosen
    }
}
