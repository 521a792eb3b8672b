//! The main command: the answer to each puzzle.

use std::sync::Mutex;

use anyhow::Result;
use numgame::fields::{self, Value};
use numgame::{
    Answer, Distinct, Error, Expr, Goal, Puzzle, Rules, Solution, Solutions, Solver, Step, Stop,
};
use smallvec::SmallVec;

use super::rows::{FirstFew, Job, Sink, Trouble};
use crate::args::SolveArgs;
use crate::exit::{self, Status};
use crate::input::{Place, Row, Rows};
use crate::lock::lock;
use crate::output::{Format, Schema, Signature, push_line, push_number};
use crate::session::Solvers;
use crate::terminal;

const SIGNATURE: Signature = Signature {
    names: ["status", "value", "expression"],
    words: &["solved", "none", "stopped", "error"],
};

/// What is shown beyond the value.
#[derive(Clone, Copy, PartialEq)]
enum View {
    Value,
    Witness,
    Steps,
    All,
    Count,
    Difficulty,
}

/// An answer, with what its view needs besides.
#[derive(Clone, Copy)]
struct Solved<'a> {
    row: Row<'a>,
    rules: &'a Rules,
    /// Whether anything is to be said if the target is missed.
    minds_miss: bool,
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    solutions: &'a [Expr],
    difficulty: Option<f64>,
}

struct Solving {
    view: View,
    distinct: Distinct,
    /// The rows that miss their targets, where that fails the run.
    misses: Option<Mutex<FirstFew>>,
}

pub fn run(args: &SolveArgs) -> Result<Status> {
    let views = [
        (args.steps, View::Steps, "steps"),
        (args.all, View::All, "solutions"),
        (args.count, View::Count, "count"),
        (args.difficulty, View::Difficulty, "difficulty"),
    ];
    let chosen = views.into_iter().find(|view| view.0);
    let plain = match args.witness || args.rules.game().is_some() {
        true => View::Witness,
        false => View::Value,
    };
    let (view, format) = (chosen.map_or(plain, |view| view.1), args.format.format);
    let wants_witness = format != Format::Text || matches!(view, View::Witness | View::Steps);
    let extra = chosen.map(|view| view.2);
    let columns = [
        fields::PUZZLE,
        fields::ANSWER,
        extra.as_slice(),
        fields::BEST,
        &["line", "error"],
    ];
    if args.difficulty {
        args.rules.rules().validate_difficulty()?;
    }
    let job = Job {
        command: None,
        numbers: &args.numbers,
        answer: None,
        input: &args.input,
        options: args.input.rows.options(&args.rules),
        format,
        schema: Schema {
            signature: Some(SIGNATURE),
            ..Schema::new(&columns.concat())
        },
        solvers: Solvers::new(
            &args.rules,
            |options| Ok(options.rules()),
            &args.limits,
            wants_witness,
        )?,
        limits: &args.limits,
    };
    if args.exit_status {
        exit::code_is_a_verdict();
    }
    let solving = Solving {
        view,
        distinct: args.distinct.unwrap_or_default().into(),
        misses: args.exit_status.then(Mutex::default),
    };
    let status = job.run(&|solver, rows, sink| match view {
        View::All | View::Count => solving.list(solver, rows, sink),
        _ => solving.solve(solver, rows, sink),
    });
    if let Some(misses) = &solving.misses {
        lock(misses).lines().for_each(|line| terminal::note(&line));
    }
    status
}

const ONE_EACH: &str = "a batch has a result for each puzzle";

impl Solving {
    fn solve(&self, solver: &Solver, rows: &Rows, sink: &mut Sink) {
        let mut answers = solver.solve_batch(&rows.puzzles);
        let minds_miss = self.minds_miss(solver);
        for row in rows.iter() {
            let Some(puzzle) = self.start(row, sink) else {
                continue;
            };
            // It is only ever lent, since moving it costs as much as printing it.
            let mut next = answers.next();
            if next.iter().flatten().any(lacked_memory) {
                next = sink.outlet.alone(|| solver.solve(puzzle)).or(next);
            }
            let answer = match next.as_ref().expect(ONE_EACH) {
                Ok(answer) => answer,
                Err(error) => {
                    give_up(row, error.clone().into(), sink);
                    continue;
                }
            };
            let difficulty = match (self.view, answer.value()) {
                (View::Difficulty, Some(value)) => {
                    match sink.search(|| solver.difficulty(puzzle)) {
                        Ok(difficulty) => difficulty,
                        Err(error) => {
                            let cause = format!(
                                "{error}; the answer is {value}, but its difficulty is not known"
                            );
                            give_up(
                                row,
                                Trouble {
                                    cause,
                                    ..error.into()
                                },
                                sink,
                            );
                            continue;
                        }
                    }
                }
                _ => None,
            };
            let (rules, solutions) = (solver.rules(), &[]);
            self.report(
                Solved {
                    row,
                    rules,
                    minds_miss,
                    puzzle,
                    answer,
                    solutions,
                    difficulty,
                },
                sink,
            );
        }
    }

    fn list(&self, solver: &Solver, rows: &Rows, sink: &mut Sink) {
        let mut listings = solver.solutions_batch(&rows.puzzles, self.distinct);
        let minds_miss = self.minds_miss(solver);
        for row in rows.iter() {
            let Some(puzzle) = self.start(row, sink) else {
                continue;
            };
            let mut listed: Result<Solutions, Error> = listings.next().expect(ONE_EACH);
            if listed
                .as_ref()
                .is_ok_and(|listed| lacked_memory(&listed.answer))
            {
                listed = sink
                    .outlet
                    .alone(|| solver.solutions(puzzle, self.distinct))
                    .unwrap_or(listed);
            }
            match listed {
                Ok(Solutions {
                    answer,
                    expressions,
                    ..
                }) => {
                    let (rules, answer, solutions) = (solver.rules(), &answer, &expressions[..]);
                    self.report(
                        Solved {
                            row,
                            rules,
                            minds_miss,
                            puzzle,
                            answer,
                            solutions,
                            difficulty: None,
                        },
                        sink,
                    );
                }
                Err(error) => give_up(row, error.into(), sink),
            }
        }
    }

    fn minds_miss(&self, solver: &Solver) -> bool {
        self.misses.is_some() || solver.rules().implied_max_step().is_some()
    }

    /// The row's puzzle. A row that has none is reported.
    #[inline(always)]
    fn start<'r>(&self, row: Row<'r>, sink: &mut Sink) -> Option<&'r Puzzle> {
        sink.start_row(row);
        if matches!(self.view, View::Steps | View::All) {
            sink.start_paragraph();
        }
        row.puzzle()
            .map_err(|cause| give_up(row, cause.into(), sink))
            .ok()
    }

    #[inline(always)]
    fn report(&self, solved: Solved, sink: &mut Sink) {
        let Solved {
            row,
            rules,
            puzzle,
            answer,
            ..
        } = solved;
        if let Answer::Stopped { reason, best, .. } = answer {
            let cause = format!("stopped by {reason}; {}", so_far(puzzle, best.as_ref()));
            sink.report(
                row.place(),
                &Trouble {
                    cause,
                    status: Status::Stopped,
                },
            );
        } else if (solved.minds_miss || puzzle.hand().numbers().len() == 1)
            && answer.value() != Some(puzzle.target())
        {
            sink.remarks.on_missed_puzzle(rules, puzzle);
            if let Some(misses) = &self.misses {
                count_miss(misses, row.place(), puzzle, sink);
            }
        }
        match (sink.text(), answer) {
            (None, _) => self.record(solved, sink),
            (Some(out), Answer::Solved(solution)) => self.text(out, solution, solved),
            (Some(out), Answer::None) => out.extend_from_slice(self.text_for_none(solved)),
            (Some(_), _) => {}
        }
    }

    fn record(&self, solved: Solved, sink: &mut Sink) {
        let Solved {
            row,
            puzzle,
            answer,
            solutions,
            ..
        } = solved;
        let lines: Vec<String> = match (self.view, answer.witness()) {
            (View::Steps, Some(witness)) => witness.steps().iter().map(Step::to_string).collect(),
            (View::All, _) => solutions.iter().map(Expr::to_string).collect(),
            _ => Vec::new(),
        };
        let extra = match self.view {
            View::Value | View::Witness => None,
            _ if matches!(answer, Answer::Stopped { .. }) => Some(Value::Null),
            View::Steps | View::All => Some(Value::List(&lines)),
            View::Count => Some(Value::Count(solutions.len() as u64)),
            View::Difficulty => Some(Value::or_null(solved.difficulty, Value::Score)),
        };
        let mut values = SmallVec::<[Value; 8]>::new();
        values.extend_from_slice(fields::puzzle(puzzle).as_ref());
        values.extend_from_slice(fields::answer(answer).as_ref());
        values.extend_from_slice(extra.as_slice());
        if matches!(answer, Answer::Stopped { .. }) {
            values.extend(fields::best(answer));
        }
        sink.record(row.fields(), &values);
    }

    #[inline(always)]
    fn text(&self, out: &mut Vec<u8>, solution: &Solution, solved: Solved) {
        let equation = |out: &mut Vec<u8>, witness: &Expr| {
            push_number(out, &solution.value);
            out.extend_from_slice(b" = ");
            push_line(out, witness);
        };
        match (self.view, &solution.witness) {
            (View::Count, _) => push_line(out, solved.solutions.len()),
            (View::Difficulty, _) => {
                let score = solved.difficulty.unwrap_or_default();
                push_line(out, format_args!("{score:.1}"));
            }
            (View::All, _) => solved.solutions.iter().for_each(|each| equation(out, each)),
            (View::Steps, Some(witness)) if !witness.steps().is_empty() => {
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
    fn text_for_none(&self, solved: Solved) -> &'static [u8] {
        // -1 says "none" only where it cannot be an answer.
        let is_unambiguous =
            solved.rules.goal == Goal::AtLeast && *solved.puzzle.target() >= 0.into();
        match self.view {
            View::Count => b"0\n",
            _ if is_unambiguous => b"-1\n",
            _ => b"No solution found\n",
        }
    }
}

#[inline(always)]
fn lacked_memory(answer: &Answer) -> bool {
    matches!(
        answer,
        Answer::Stopped {
            reason: Stop::Memory,
            ..
        }
    )
}

#[cold]
fn give_up(row: Row, trouble: Trouble, sink: &mut Sink) {
    sink.give_up(row, row.fields(), &trouble, |name| {
        match fields::BEST.contains(&name) {
            true => Value::Absent,
            false => Value::Null,
        }
    });
}

#[inline(never)]
fn count_miss(misses: &Mutex<FirstFew>, place: Place, puzzle: &Puzzle, sink: &mut Sink) {
    sink.raise(Status::Missed);
    if place != Place::CommandLine {
        let name = || format!("{place}{} cannot make {}", puzzle.hand(), puzzle.target());
        lock(misses).add(sink.outlet.number, name);
    }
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
