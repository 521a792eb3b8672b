//! How an answer is shown, as text or as a record.

use numgame::fields::{self, Extras, Value};
use numgame::{Answer, Doubt, Expr, Goal, Puzzle, Solution, Solver};

use super::Args;
use crate::cli::input::Row;
use crate::cli::output::{Sink, no_solution, push_line, push_number};

/// An answer, with all that may be shown beside it.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub args: &'a Args,
    pub solver: &'a Solver,
    pub row: &'a Row<'a>,
    pub puzzle: &'a Puzzle,
    pub answer: &'a Answer,
    pub solutions: &'a [Expr],
    pub difficulty: Option<f64>,
}

impl Solved<'_> {
    #[inline(always)]
    pub fn show(self, doubt: Option<Doubt>, sink: &mut Sink) {
        match (sink.text(), self.answer) {
            (Some(out), Answer::Solved(solution)) => self.text(out, solution),
            (Some(out), Answer::None) if self.args.count => out.extend(b"0\n"),
            (Some(out), Answer::None) => return self.text_for_none(out, doubt.unwrap_or_default()),
            (Some(out), _) => out.extend(b"stopped\n"),
            (None, _) => {}
        }
        if let Some(doubt) = doubt {
            sink.rest_on(doubt);
        }
        if sink.text().is_none() {
            self.record(sink);
        }
    }

    fn record(self, sink: &mut Sink) {
        let Self { args, puzzle, answer, solutions, .. } = self;
        let steps = args.steps.then(|| self.steps());
        let all = args.all.then(|| Vec::from_iter(solutions.iter().map(Expr::to_string)));
        let own = [
            steps.as_deref().map(Value::List),
            all.as_deref().map(Value::List),
            args.count.then_some(Value::Count(solutions.len() as u64)),
            args.difficulty.then(|| Value::or_null(self.difficulty, Value::Score)),
        ];
        let is_stopped = matches!(answer, Answer::Stopped { .. });
        let if_proven = |value| if is_stopped { Value::Null } else { value };
        let exact = Value::Bool(answer.value() == Some(puzzle.target()));
        let (mut values, mut len) = ([Value::Absent; 14], 0);
        let mut add = |more: &[_]| {
            values[len..][..more.len()].copy_from_slice(more);
            len += more.len();
        };
        add(fields::puzzle(puzzle).as_ref());
        add(fields::answer(answer).as_ref());
        own.iter().flatten().for_each(|&value| add(&[if_proven(value)]));
        add(fields::best(answer).as_ref());
        add(&[Value::Absent, Value::Absent, if_proven(exact)]);
        sink.record(self.row.fields, &values[..len]);
    }

    fn steps(self) -> Vec<String> {
        Extras { left: self.args.left, ..Extras::default() }.working(
            self.solver,
            self.puzzle,
            self.answer,
        )
    }

    #[inline(always)]
    fn text(self, out: &mut Vec<u8>, solution: &Solution) {
        let equation = |out: &mut Vec<u8>, witness: &Expr| {
            push_number(out, &solution.value);
            out.extend(b" = ");
            push_line(out, witness);
        };
        match (self.difficulty, &solution.witness) {
            _ if self.args.count => push_line(out, self.solutions.len()),
            _ if self.args.all => self.solutions.iter().for_each(|each| equation(out, each)),
            (Some(score), _) => push_line(out, format_args!("{score:.1}")),
            (_, Some(witness)) if self.args.steps && !witness.steps().is_empty() => {
                push_line(out, self.steps().join("\n"))
            }
            (_, Some(witness)) => equation(out, witness),
            (_, None) => {
                push_number(out, &solution.value);
                out.push(b'\n');
            }
        }
    }

    #[inline]
    fn text_for_none(self, out: &mut Vec<u8>, doubt: Doubt) {
        // -1 says "none" only where it cannot be an answer.
        let is_unambiguous =
            self.solver.rules().goal == Goal::AtLeast && *self.puzzle.target() >= 0.into();
        match is_unambiguous && doubt.is_none() {
            true => out.extend(b"-1\n"),
            false => push_line(out, no_solution(&doubt)),
        }
    }
}
