//! The values of five cards, in stages: a program for each degree, with and without division.
//!
//! A stage's [outline](super::outline) bounds its terms far below the hand's bound. So a hand skips
//! the stages that cannot come near its target, and runs most others on `f32`.

use std::collections::BTreeMap;

use super::expressions::Expressions;
use super::group::{F32_BELOW, Group};
use super::outline::{Outline, Polynomial, outlines};
use super::program::{Final, Program, finals};
use super::vector::Job;
use crate::Rules;
use crate::search::core::{Window, best_of};

pub(super) struct Stage {
    program: Program,
    /// No numerator or denominator in it is larger.
    largest: Polynomial,
}

/// The stages, the cheapest first, since each may spare a hand the rest.
pub(super) fn compile(rules: &Rules, all: &Expressions) -> Vec<Stage> {
    let (outlines, mut kinds) = (outlines(all), BTreeMap::<_, (usize, Vec<Final>)>::new());
    for last in finals(rules, all) {
        let Outline { num, den, .. } = Outline::of(last.1, &outlines);
        let (terms, finals) =
            kinds.entry((den.degree > 0, num.degree.max(den.degree))).or_default();
        *terms = num.terms.max(den.terms).max(*terms);
        finals.push(last);
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|((divides, _), (_, finals))| (*divides, finals.len()));
    let stage = |((_, degree), (terms, finals))| Stage {
        program: Program::ending_with(rules, all, &outlines, finals),
        largest: Polynomial { degree, terms },
    };
    kinds.into_iter().map(stage).collect()
}

/// For each job, the best value of an expression with an operator in it.
pub(super) fn best_values(rules: &Rules, stages: &[Stage], jobs: &[Job]) -> Vec<Option<i64>> {
    let (mut bests, products): (_, Vec<_>) =
        (vec![None; jobs.len()], jobs.iter().map(largest_products).collect());
    for Stage { program, largest } in stages {
        let mut groups = [false, true].map(|needs_f64| Group::new(program.size, needs_f64));
        for (index, job) in jobs.iter().enumerate() {
            let bound = largest.terms as f64 * products[index][largest.degree];
            let window = Window::beating(rules.goal, &job.target, bests[index].as_ref(), false);
            if window.reaches(&(bound as i64)) {
                groups[usize::from(bound >= F32_BELOW)].jobs.push(Job { index, ..*job });
            }
        }
        for group in groups.iter().filter(|group| !group.jobs.is_empty()) {
            for (job, value) in group.jobs.iter().zip(group.best_values(rules, program)) {
                let found = bests[job.index].into_iter().chain(value);
                bests[job.index] = best_of(rules.goal, &job.target, found);
            }
        }
    }
    bests
}

/// For each degree, the most that a product of so many cards can be. Fractions have no such bound.
fn largest_products(job: &Job) -> [f64; 6] {
    let mut sizes =
        job.cards.map(|(num, den)| if den == 1.0 { num.abs().max(1.0) } else { f64::INFINITY });
    sizes.sort_unstable_by(|a, b| b.total_cmp(a));
    std::array::from_fn(|degree| sizes[..degree].iter().product())
}
