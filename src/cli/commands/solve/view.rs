//! How an answer is shown, as text or as a record.

use numgame::fields::{self, Value};
use numgame::{Answer, Expr, Goal, Puzzle, Solution, Step};
use smallvec::SmallVec;

use crate::args::SolveArgs;
use crate::commands::rows::Sink;
use crate::input::Row;
use crate::output::{push_line, push_number};

/// What is shown beyond the value.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Value,
    Witness,
    Steps,
    All,
    Count,
    Difficulty,
}

/// An answer, with what its view needs besides.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub goal: Goal,
    pub puzzle: &'a Puzzle,
    pub answer: &'a Answer,
    pub solutions: &'a [Expr],
    pub difficulty: Option<f64>,
}

impl View {
    pub fn of(args: &SolveArgs) -> Self {
        match () {
            () if args.steps => Self::Steps,
            () if args.all => Self::All,
            () if args.count => Self::Count,
            () if args.difficulty => Self::Difficulty,
            () if args.witness || args.rules.game().is_some() => Self::Witness,
            () => Self::Value,
        }
    }

    pub fn columns(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Self::Value | Self::Witness => &[],
            Self::Steps => &["steps"],
            Self::All => &["solutions"],
            Self::Count => &["count"],
            Self::Difficulty => &["difficulty"],
        };
        [fields::PUZZLE, fields::ANSWER, own, fields::BEST, &["line", "error"]].concat()
    }

    /// In text, a stopped answer shows nothing.
    #[inline(always)]
    pub fn show(self, row: Row, solved: Solved, sink: &mut Sink) {
        match (sink.text(), solved.answer) {
            (None, _) => self.record(row, solved, sink),
            (Some(out), Answer::Solved(solution)) => self.text(out, solution, solved),
            (Some(out), Answer::None) => out.extend_from_slice(self.text_for_none(solved)),
            (Some(_), _) => {}
        }
    }

    fn record(self, row: Row, solved: Solved, sink: &mut Sink) {
        let (answer, solutions) = (solved.answer, solved.solutions);
        let lines: Vec<String> = match (self, answer.witness()) {
            (Self::Steps, Some(witness)) => witness.steps().iter().map(Step::to_string).collect(),
            (Self::All, _) => solutions.iter().map(Expr::to_string).collect(),
            _ => Vec::new(),
        };
        let extra = match self {
            Self::Value | Self::Witness => None,
            _ if matches!(answer, Answer::Stopped { .. }) => Some(Value::Null),
            Self::Steps | Self::All => Some(Value::List(&lines)),
            Self::Count => Some(Value::Count(solutions.len() as u64)),
            Self::Difficulty => Some(Value::or_null(solved.difficulty, Value::Score)),
        };
        let mut values = SmallVec::<[Value; 8]>::new();
        values.extend_from_slice(fields::puzzle(solved.puzzle).as_ref());
        values.extend_from_slice(fields::answer(answer).as_ref());
        values.extend_from_slice(extra.as_slice());
        if matches!(answer, Answer::Stopped { .. }) {
            values.extend(fields::best(answer));
        }
        sink.record(row.fields(), &values);
    }

    #[inline(always)]
    fn text(self, out: &mut Vec<u8>, solution: &Solution, solved: Solved) {
        let equation = |out: &mut Vec<u8>, witness: &Expr| {
            push_number(out, &solution.value);
            out.extend_from_slice(b" = ");
            push_line(out, witness);
        };
        match (self, &solution.witness) {
            (Self::Count, _) => push_line(out, solved.solutions.len()),
            (Self::Difficulty, _) => {
                let score = solved.difficulty.unwrap_or_default();
                push_line(out, format_args!("{score:.1}"));
            }
            (Self::All, _) => solved.solutions.iter().for_each(|each| equation(out, each)),
            (Self::Steps, Some(witness)) if !witness.steps().is_empty() => {
                witness.steps().iter().for_each(|step| push_line(out, step))
            }
            (_, Some(witness)) => equation(out, witness),
            (_, None) => {
                push_number(out, &solution.value);
                out.push(b'\n');
            }
        }
    }

    #[inline]
    fn text_for_none(self, solved: Solved) -> &'static [u8] {
        // -1 says "none" only where it cannot be an answer.
        let is_unambiguous = solved.goal == Goal::AtLeast && *solved.puzzle.target() >= 0.into();
        match self {
            Self::Count => b"0\n",
            _ if is_unambiguous => b"-1\n",
            _ => b"No solution found\n",
        }
    }
}
