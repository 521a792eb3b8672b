//! The main command: the answer to each puzzle.

mod view;

use std::sync::Mutex;

use anyhow::Result;
use numgame::fields::{self, Value};
use numgame::{Answer, Distinct, Puzzle, Solution, Solver, Stop};

use super::rows::{FirstFew, Job, Sink, Trouble};
use crate::args::SolveArgs;
use crate::exit::{self, Status};
use crate::input::{Place, Row, Rows};
use crate::lock::lock;
use crate::output::{Format, Schema, Signature};
use crate::session::{RulesOf, Solvers};
use crate::terminal;
use view::{Solved, View};

const SIGNATURE: Signature = Signature {
    names: ["status", "value", "expression"],
    words: &["solved", "none", "stopped", "error"],
};

const ONE_EACH: &str = "a batch has a result for each puzzle";

pub fn run(args: &SolveArgs) -> Result<Status> {
    let (view, format) = (View::of(args), args.format.format);
    let wants_witness = format != Format::Text || matches!(view, View::Witness | View::Steps);
    if view == View::Difficulty {
        args.rules.rules().validate_difficulty()?;
    }
    if args.exit_status {
        exit::code_is_a_verdict();
    }
    // A figure does not show which value it is for, so that is the target unless a goal is named.
    let rules_of: RulesOf = match args.count || args.difficulty {
        true => |options| Ok(options.checking_rules()),
        false => |options| Ok(options.rules()),
    };
    let job = Job {
        command: None,
        numbers: &args.numbers,
        answer: None,
        input: &args.input,
        options: args.input.rows.options(&args.rules, &args.limits),
        format,
        schema: Schema { signature: Some(SIGNATURE), ..Schema::new(&view.columns()) },
        solvers: Solvers::new(&args.rules, rules_of, &args.limits, wants_witness)?,
        limits: &args.limits,
    };
    let misses = args.exit_status.then(Mutex::default);
    let status = job.run(&|solver, rows, sink| {
        let solving = Solving {
            solver,
            view,
            misses: misses.as_ref(),
            minds_misses: misses.is_some() || solver.rules().implied_max_step().is_some(),
        };
        match view {
            View::All | View::Count => {
                solving.list(rows, args.distinct.unwrap_or_default().into(), sink)
            }
            _ => solving.solve(rows, sink),
        }
    });
    if let Some(misses) = &misses {
        lock(misses).lines().for_each(|line| terminal::note(&line));
    }
    status
}

struct Solving<'a> {
    solver: &'a Solver,
    view: View,
    /// The rows that miss their targets, where that fails the run.
    misses: Option<&'a Mutex<FirstFew>>,
    /// Whether every miss is worth a remark.
    minds_misses: bool,
}

impl Solving<'_> {
    fn solve(&self, rows: &Rows, sink: &mut Sink) {
        let mut answers = self.solver.solve_batch(&rows.puzzles);
        self.each_puzzle(rows, sink, |row, puzzle, sink| {
            // It is only ever lent, since moving it costs as much as printing it.
            let mut next = answers.next();
            if next.iter().flatten().any(lacked_memory) {
                next = sink.outlet.alone(|| self.solver.solve(puzzle)).or(next);
            }
            let answer = next.as_ref().expect(ONE_EACH).as_ref().map_err(Clone::clone)?;
            let mut solved = self.solved(puzzle, answer);
            if let (View::Difficulty, Some(value)) = (self.view, answer.value()) {
                let score = sink.search(|| self.solver.difficulty(puzzle));
                solved.difficulty = score.map_err(|error| Trouble {
                    cause: format!(
                        "{error}; the answer is {value}, but its difficulty is not known"
                    ),
                    ..error.into()
                })?;
            }
            self.report(row, solved, sink);
            Ok(())
        });
    }

    fn list(&self, rows: &Rows, distinct: Distinct, sink: &mut Sink) {
        let mut listings = self.solver.solutions_batch(&rows.puzzles, distinct);
        self.each_puzzle(rows, sink, |row, puzzle, sink| {
            let mut listed = listings.next().expect(ONE_EACH)?;
            if lacked_memory(&listed.answer) {
                let again = sink.outlet.alone(|| self.solver.solutions(puzzle, distinct));
                listed = again.unwrap_or(Ok(listed))?;
            }
            let mut solved = self.solved(puzzle, &listed.answer);
            solved.solutions = &listed.expressions;
            self.report(row, solved, sink);
            Ok(())
        });
    }

    /// Reports the rows that have no puzzle, or that `work` gives up on.
    #[inline(always)]
    fn each_puzzle(
        &self,
        rows: &Rows,
        sink: &mut Sink,
        mut work: impl FnMut(Row, &Puzzle, &mut Sink) -> Result<(), Trouble>,
    ) {
        let blank = |name: &str| match fields::BEST.contains(&name) {
            true => Value::Absent,
            false => Value::Null,
        };
        for row in rows.iter() {
            sink.start_row(row);
            if matches!(self.view, View::Steps | View::All) {
                sink.start_paragraph();
            }
            let done = match row.puzzle() {
                Ok(puzzle) => work(row, puzzle, sink),
                Err(cause) => Err(cause.into()),
            };
            if let Err(trouble) = done {
                sink.give_up(row, row.fields(), &trouble, blank);
            }
        }
    }

    #[inline(always)]
    fn solved<'s>(&self, puzzle: &'s Puzzle, answer: &'s Answer) -> Solved<'s> {
        Solved { goal: self.solver.rules().goal, puzzle, answer, solutions: &[], difficulty: None }
    }

    #[inline(always)]
    fn report(&self, row: Row, solved: Solved, sink: &mut Sink) {
        let Solved { puzzle, answer, .. } = solved;
        if let Answer::Stopped { reason, best, .. } = answer {
            let cause = format!("stopped by {reason}; {}", so_far(puzzle, best.as_ref()));
            let status = Status::Stopped;
            sink.report(row.place(), &Trouble { cause, status });
        } else if (self.minds_misses || puzzle.hand().numbers().len() == 1)
            && answer.value() != Some(puzzle.target())
        {
            self.note_miss(row.place(), puzzle, sink);
        }
        self.view.show(row, solved, sink);
    }

    #[inline(never)]
    fn note_miss(&self, place: Place, puzzle: &Puzzle, sink: &mut Sink) {
        sink.remarks.on_missed_puzzle(self.solver.rules(), puzzle);
        let Some(misses) = self.misses else { return };
        sink.raise(Status::Missed);
        if place != Place::CommandLine {
            let name = || format!("{place}{} cannot make {}", puzzle.hand(), puzzle.target());
            lock(misses).add(sink.outlet.number, name);
        }
    }
}

#[inline(always)]
fn lacked_memory(answer: &Answer) -> bool {
    matches!(answer, Answer::Stopped { reason, .. } if *reason == Stop::Memory)
}

fn so_far(puzzle: &Puzzle, best: Option<&Solution>) -> String {
    match best.map(|best| (&best.value, &best.witness)) {
        // Only a listing goes on past an exact hit.
        Some((value, Some(witness))) if value == puzzle.target() => {
            format!("the list is incomplete, but one solution is {value} = {witness}")
        }
        Some((value, Some(witness))) => {
            format!("the best so far, unproven, is {value} = {witness}")
        }
        Some((value, None)) => format!("the best so far, unproven, is {value}"),
        None => "nothing was found yet".into(),
    }
}
