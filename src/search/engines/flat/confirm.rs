//! What a pass over a unit does with the few pairs that get through a filter.

use super::holes::Holes;
use super::signed::Signed;
use super::table::{FloatTable, Value};
use super::values::{Split, Values};
use crate::search::core::{Chain, Flow, Move, Pass, Subgoal};

pub(super) struct Confirmer<'a> {
    values: &'a Values<'a>,
    pub pass: Pass<'a, i128>,
    pub candidates: usize,
}

impl<'a> Confirmer<'a> {
    pub fn new(values: &'a Values<'a>, pass: Pass<'a, i128>) -> Self {
        Self { values, pass, candidates: 0 }
    }

    /// Tries the values of `others` that could complete a hole and a side.
    #[inline(never)]
    pub fn look_up(
        &mut self,
        (holes, hole): (&Holes, usize),
        moves: &[Move],
        (side, other): Split,
        (y, others): (&Value, &FloatTable),
    ) -> Flow {
        let Values { grammar, level, .. } = *self.values;
        for &how in moves {
            let mut consider = |z: &Value| {
                self.consider((holes, hole), Signed::from(z).step(how, y.into()), || Chain {
                    core: Subgoal::of_fraction(grammar.tree(other), &z.exact()),
                    links: vec![(how, Subgoal::of_fraction(grammar.tree(side), &y.exact()))],
                })
            };
            let span = holes[hole].span.undo(how.inverse(), y.quotient);
            if y.num == 0.0 && !how.op.is_additive() {
                // A zero absorbs any one value.
                others.values.iter().take(1).try_for_each(consider)?;
            } else if span.hi >= 0.0 {
                others.each_within(level, span.up_to(f64::MAX), &mut consider)?;
            }
        }
        self.pass.spend()
    }

    /// Fills a hole exactly, and offers the value if it is wanted.
    pub fn consider(
        &mut self,
        (holes, hole): (&Holes, usize),
        gap: Option<Signed>,
        inside: impl Fn() -> Chain,
    ) -> Flow {
        self.candidates += 1;
        self.values.watch.check_step(self.candidates)?;
        for value in holes.fill(hole, gap) {
            self.pass.offer(value, || {
                let mut chain = inside();
                chain.links.extend(holes.links(hole));
                chain
            })?;
        }
        self.pass.spend()
    }
}
