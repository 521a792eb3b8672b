//! How an answer is shown, as text or as a record.

use anyhow::{Result, ensure};
use numgame::fields::{self, Extras, Value};
use numgame::{Answer, Doubt, Expr, Goal, Puzzle, Solution, Solver};
use smallvec::SmallVec;

use crate::args::SolveArgs;
use crate::commands::rows::{Sink, no_solution};
use crate::input::Row;
use crate::output::{Format, push_line, push_number};

const LAST: &[&str] = &["line", "error", "exact"];

/// What is shown beyond the value. Text has room for one of these, and a record for all.
#[derive(Clone, Copy)]
pub struct View {
    pub witness: bool,
    pub all: bool,
    pub count: bool,
    pub extras: Extras,
}

/// An answer, with what its view needs besides.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub solver: &'a Solver,
    pub puzzle: &'a Puzzle,
    pub answer: &'a Answer,
    pub solutions: &'a [Expr],
    pub difficulty: Option<f64>,
}

impl View {
    pub fn of(args: &SolveArgs) -> Result<Self> {
        let (is_text, is_figure) =
            (args.common.format == Format::Text, args.count || args.difficulty);
        let asked = [args.steps, args.all, args.count, args.difficulty, args.witness && is_figure];
        ensure!(
            !is_text || asked.iter().filter(|&&is_asked| is_asked).count() < 2,
            "text has room for only one of --witness, --steps, --all, --count and --difficulty; to combine them, use --format json or csv"
        );
        let mut extras = Extras::default();
        (extras.steps, extras.left, extras.difficulty) = (args.steps, args.left, args.difficulty);
        let shows_game = args.common.rules.game().is_some() && !is_figure;
        let witness = !is_text || args.witness || args.steps || shows_game;
        Ok(Self { witness, all: args.all, count: args.count, extras })
    }

    pub fn columns(self) -> Vec<&'static str> {
        let own = [
            self.extras.steps.then_some("steps"),
            self.all.then_some("solutions"),
            self.count.then_some("count"),
            self.extras.difficulty.then_some("difficulty"),
        ];
        let own = Vec::from_iter(own.into_iter().flatten());
        [fields::PUZZLE, fields::ANSWER, &own, fields::BEST, LAST].concat()
    }

    /// In text, a stopped answer shows nothing.
    #[inline(always)]
    pub fn show(self, row: Row, solved: Solved, doubt: Option<Doubt>, sink: &mut Sink) {
        match (sink.text(), solved.answer) {
            (Some(out), Answer::None) if !self.count => {
                return text_for_none(out, solved, doubt.unwrap_or_default());
            }
            (Some(out), Answer::None) => out.extend_from_slice(b"0\n"),
            (Some(out), Answer::Solved(solution)) => self.text(out, solution, solved),
            _ => {}
        }
        if let Some(doubt) = doubt {
            sink.rest_on(doubt);
        }
        if sink.text().is_none() {
            self.record(row, solved, sink);
        }
    }

    fn record(self, row: Row, solved: Solved, sink: &mut Sink) {
        let Solved { solver, puzzle, answer, solutions, difficulty } = solved;
        let steps = self.extras.steps.then(|| self.extras.working(solver, puzzle, answer));
        let all = self.all.then(|| Vec::from_iter(solutions.iter().map(Expr::to_string)));
        let mut values = SmallVec::<[Value; 16]>::new();
        values.extend_from_slice(fields::puzzle(puzzle).as_ref());
        values.extend_from_slice(fields::answer(answer).as_ref());
        let first_own = values.len();
        values.extend(steps.as_deref().map(Value::List));
        values.extend(all.as_deref().map(Value::List));
        values.extend(self.count.then_some(Value::Count(solutions.len() as u64)));
        values.extend(self.extras.difficulty.then(|| Value::or_null(difficulty, Value::Score)));
        let mut exact = Value::Bool(answer.value() == Some(puzzle.target()));
        if matches!(answer, Answer::Stopped { .. }) {
            values[first_own..].fill(Value::Null);
            exact = Value::Null;
        }
        values.extend(fields::best(answer));
        values.extend([Value::Absent, Value::Absent, exact]);
        sink.record(row.fields(), &values);
    }

    #[inline(always)]
    fn text(self, out: &mut Vec<u8>, solution: &Solution, solved: Solved) {
        let equation = |out: &mut Vec<u8>, witness: &Expr| {
            push_number(out, &solution.value);
            out.extend_from_slice(b" = ");
            push_line(out, witness);
        };
        match (solved.difficulty, &solution.witness) {
            _ if self.count => push_line(out, solved.solutions.len()),
            _ if self.all => solved.solutions.iter().for_each(|each| equation(out, each)),
            (Some(score), _) => push_line(out, format_args!("{score:.1}")),
            (_, Some(witness)) if self.extras.steps && !witness.steps().is_empty() => {
                let steps = self.extras.working(solved.solver, solved.puzzle, solved.answer);
                push_line(out, steps.join("\n"));
            }
            (_, Some(witness)) => equation(out, witness),
            (_, None) => {
                push_number(out, &solution.value);
                out.push(b'\n');
            }
        }
    }
}

#[inline]
fn text_for_none(out: &mut Vec<u8>, solved: Solved, doubt: Doubt) {
    // -1 says "none" only where it cannot be an answer.
    let is_unambiguous =
        solved.solver.rules().goal == Goal::AtLeast && *solved.puzzle.target() >= 0.into();
    match is_unambiguous && doubt.is_none() {
        true => out.extend_from_slice(b"-1\n"),
        false => push_line(out, no_solution(&doubt)),
    }
}
