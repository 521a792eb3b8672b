//! The solver's methods for templates.

use std::sync::OnceLock;

use itertools::Itertools;

use super::Template;
use super::choices::choices;
use super::walk::Search;
use crate::check::Token;
use crate::expr::Node;
use crate::run::{Turns, Watch};
use crate::solver::{Prover, doubt};
use crate::{Doubt, Error, Goal, Hand, Number, Op, Puzzle, Rules, Solver, Stop, Usage};

/// The lines that fill a template.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Fillings {
    /// Each is a true equation, such as `3 * 4 + 5 = 17`.
    pub lines: Vec<String>,
    /// What it rests on that there are no others.
    pub doubt: Doubt,
}

/// A template with no more lines than this is walked in about a millisecond, on one thread.
const FEW_LINES: f64 = 50_000.0;
/// A larger one is cut into about this many tasks, which the threads share.
const TASKS: usize = 1024;

impl Solver {
    /// One line that fills the template, or none if it is proven that there is none. Of a short
    /// template, it adds few brackets. The goal plays no part. [`Template`] has an example.
    pub fn fill(&self, template: &Template) -> Result<Fillings, Error> {
        let rules = self.rules();
        template.validate(rules)?;
        let (most, watch) = (template.brackets_to_place(rules), self.watch());
        let mut found = Fillings::default();
        let is_large = |most| is_large(template, rules, most);
        for most in (0..most.min(3)).filter(|&fewer| !is_large(fewer)).chain([most]) {
            found = match is_large(most).then(|| as_puzzle(template, rules, most)).flatten() {
                Some((puzzle, rules)) => solve(template, &puzzle, rules, &watch)?,
                None => search(template, rules, most, true, &watch)?,
            };
            if !found.lines.is_empty() {
                return Ok(Fillings { doubt: Doubt::default(), ..found });
            }
        }
        Ok(found)
    }

    /// Every different line that fills the template. None has added brackets that change nothing.
    pub fn fillings(&self, template: &Template) -> Result<Fillings, Error> {
        template.validate(self.rules())?;
        let most = template.brackets_to_place(self.rules());
        Ok(search(template, self.rules(), most, false, &self.watch())?)
    }
}

/// Whether a walk would try more than a few lines.
fn is_large(template: &Template, rules: &Rules, most_added: usize) -> bool {
    let operands = template.tokens.len() as f64 / 2.0;
    let groupings = (operands * operands / 2.0).powf(most_added as f64).min(3f64.powf(operands));
    choices(template, rules).iter().map(|it| it.len() as f64).product::<f64>() * groupings
        > FEW_LINES
}

/// A template that leaves every operator open, between numbers that are all written or all blank, is
/// an ordinary puzzle under narrower rules. The engines solve that far faster than any walk.
fn as_puzzle(template: &Template, rules: &Rules, most_added: usize) -> Option<(Puzzle, Rules)> {
    let left = template.tokens.split(|token| *token == Token::Equals).next()?;
    let target: Number = template.fixed_side()?.parse().ok()?;
    let written = |token: &Token| match token {
        Token::Number(Node::Number(number)) => Some(number.clone()),
        _ => None,
    };
    let operands = left.iter().step_by(2);
    let is_dealt = operands.clone().eq(vec![&Token::Blank; template.numbers.len()])
        && rules.usage != Usage::Repeat;
    let cards = if is_dealt {
        template.numbers.clone()
    } else {
        operands.map(written).collect::<Option<_>>()?
    };
    let rules = Rules {
        goal: Goal::Exact,
        in_order: rules.in_order || !is_dealt,
        brackets: most_added > 0,
        max_brackets: Some(most_added).filter(|most| (1..usize::MAX).contains(most)),
        ops: rules.ops.clone(),
        with_ops: rules.with_ops.clone(),
        intermediates: rules.intermediates,
        max_step: rules.max_step.clone(),
        ..Rules::default()
    };
    let is_open = left.iter().skip(1).step_by(2).all(|token| *token == Token::OpBlank);
    // A witness puts brackets around a join, which a template may not have.
    let fits = is_open && !rules.allows(Op::Join);
    Some((Puzzle::new(Hand::new(cards).ok()?, target).ok()?, rules)).filter(|_| fits)
}

fn solve(
    template: &Template,
    puzzle: &Puzzle,
    rules: Rules,
    watch: &Watch,
) -> Result<Fillings, Error> {
    let prover = Prover::new(rules)?;
    let answer = prover.solve(puzzle, true, watch)?.proven()?;
    let sides = answer.witness().zip(template.fixed_side());
    let line = sides.map(|(left, right)| format!("{left} = {right}"));
    let doubt = doubt::of_answer(&prover.rules, puzzle, &answer, false, watch);
    Ok(Fillings { lines: Vec::from_iter(line), doubt })
}

/// The lines come in the walk's order, whatever the threads.
fn search(
    template: &Template,
    rules: &Rules,
    most_added: usize,
    wants_one: bool,
    watch: &Watch,
) -> Result<Fillings, Stop> {
    let choices = choices(template, rules);
    let mut tasks = vec![choices.iter().map(Vec::as_slice).collect_vec()];
    let most_tasks = if is_large(template, rules, most_added) { TASKS } else { 0 };
    for (at, choices) in choices.iter().enumerate() {
        if tasks.len() * choices.len() > most_tasks {
            break;
        }
        let narrowed = tasks.into_iter().cartesian_product(choices.chunks(1));
        tasks = narrowed.update(|(task, only)| task[at] = only).map(|(task, _)| task).collect();
    }
    let can_grow = rules.allows(Op::Pow) || rules.allows(Op::Join);
    let default_bound = rules.implied_max_step().filter(|_| can_grow).cloned();
    let search = Search {
        rules: Rules {
            max_step: rules.max_step.clone().or(default_bound.clone()),
            ..rules.clone()
        },
        most_added,
        wants_one,
        watch,
        memory: watch.lease(),
        is_cut: false.into(),
        turns: Turns::new(tasks.len() > 1, watch),
    };
    let (turns, walked) = (&search.turns, vec![OnceLock::new(); tasks.len()]);
    let stopped = turns.run(&|| {
        for ((task, lines), turn) in tasks.iter().zip(&walked).zip(1..) {
            if turns.is_needed(turn) && turns.claim(turn, (turn - 1) as f64 / tasks.len() as f64) {
                _ = lines.set(search.walk(turn, task)?);
            }
        }
        Ok(())
    });
    let most = if wants_one { 1 } else { usize::MAX };
    let lines: Vec<_> =
        walked.into_iter().filter_map(OnceLock::into_inner).flatten().take(most).collect();
    // A line is its own proof, so only a list that may lack some has been stopped.
    let stopped = stopped.filter(|_| lines.len() < most);
    let max_step = default_bound.filter(|_| search.is_cut.into_inner());
    stopped.map_or(Ok(Fillings { lines, doubt: Doubt { max_step, max_numbers: None } }), Err)
}
