//! The main command: the answer to each puzzle.

use anyhow::Result;
use numgame::{Answer, Error, Expr, Goal, Puzzle, Solution, Solutions, Solver, Step};

use super::job::Job;
use super::sink::{Sink, Trouble, line_cell, puzzle_cells};
use crate::args::{Format, SolveArgs};
use crate::exit::Status;
use crate::input::{Options, Row, Rows};
use crate::output::{Cell, Schema, push_line, push_number};
use crate::session;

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
struct Solved<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    solutions: &'a [Expr],
    difficulty: Option<f64>,
}

struct Solving<'a> {
    args: &'a SolveArgs,
    solver: Solver,
    view: View,
}

/// The first columns of a solved puzzle's record; `generate` writes the same.
pub const COLUMNS: [&str; 5] = ["numbers", "target", "status", "value", "expression"];

pub fn cells<'a>(puzzle: &'a Puzzle, answer: &'a Answer) -> [Cell<'a>; 5] {
    let status = match answer {
        Answer::Solved(_) => "solved",
        Answer::None => "none",
        _ => "stopped",
    };
    let (value, witness) = (
        Cell::or_null(answer.value(), Cell::Number),
        Cell::or_null(answer.witness(), Cell::Expr),
    );
    [
        Cell::Hand(puzzle.hand()),
        Cell::Number(puzzle.target()),
        Cell::Text(status),
        value,
        witness,
    ]
}

pub fn run(args: &SolveArgs) -> Result<Status> {
    let views = [
        (args.steps, View::Steps, "steps"),
        (args.all, View::All, "solutions"),
        (args.count, View::Count, "count"),
        (args.difficulty, View::Difficulty, "difficulty"),
    ];
    let chosen = views.into_iter().find(|view| view.0);
    let plain = if args.witness || args.rules.game().is_some() {
        View::Witness
    } else {
        View::Value
    };
    let view = chosen.map_or(plain, |view| view.1);
    let wants_witness =
        args.format.format != Format::Text || matches!(view, View::Witness | View::Steps);
    let solver = session::solver(args.rules.rules(), &args.limits)?.with_witnesses(wants_witness);
    let solving = Solving { args, solver, view };
    let columns = COLUMNS.into_iter().chain(chosen.map(|view| view.2)).chain([
        "best",
        "best_expression",
        "line",
        "error",
    ]);
    let job = Job {
        command: None,
        numbers: &args.numbers,
        answer: None,
        input: &args.input,
        options: Options::new(&args.input, &args.rules),
        format: args.format.format,
        schema: Schema {
            columns: columns.collect(),
            signature: &["status", "value", "expression"],
        },
        limits: &args.limits,
    };
    job.run(|rows, sink| solving.solve(rows, sink))
}

impl Solving<'_> {
    fn solve(&self, rows: &Rows, sink: &mut Sink) {
        let mut answers = self.solver.solve_batch(&rows.puzzles);
        let distinct = self.args.distinct.unwrap_or_default().into();
        let mut listings = self.solver.solutions_batch(&rows.puzzles, distinct);
        for row in &rows.rows {
            sink.start_row(rows, row);
            if matches!(self.view, View::Steps | View::All) {
                sink.start_paragraph();
            }
            let report = |solved: &Solved| self.report(rows, row, solved, sink);
            let trouble = match rows.puzzle(row) {
                Ok(puzzle) => self
                    .solve_one(puzzle, (&mut answers, &mut listings), report)
                    .err(),
                Err(cause) => Some(cause.into()),
            };
            if let Some(trouble) = trouble {
                self.report_trouble(rows, row, &trouble, sink);
            }
        }
    }

    /// Lends the result to `report`, since moving it costs as much as printing it.
    #[inline(always)]
    fn solve_one(
        &self,
        puzzle: &Puzzle,
        (answers, listings): (
            &mut impl Iterator<Item = Result<Answer, Error>>,
            &mut impl Iterator<Item = Result<Solutions, Error>>,
        ),
        report: impl FnOnce(&Solved),
    ) -> Result<(), Trouble> {
        const ONE_EACH: &str = "a batch has a result for each puzzle";
        let (listed, next);
        let (answer, solutions) = if matches!(self.view, View::All | View::Count) {
            listed = listings.next().expect(ONE_EACH)?;
            (&listed.answer, &listed.expressions[..])
        } else {
            next = answers.next();
            let answer = next.as_ref().expect(ONE_EACH);
            (answer.as_ref().map_err(Error::clone)?, &[][..])
        };
        let difficulty = match (self.view, answer.value()) {
            (View::Difficulty, Some(value)) => {
                self.solver.difficulty(puzzle).map_err(|error| Trouble {
                    cause: format!(
                        "{error}; the answer is {value}, but its difficulty is not known"
                    ),
                    ..error.into()
                })?
            }
            _ => None,
        };
        report(&Solved {
            puzzle,
            answer,
            solutions,
            difficulty,
        });
        Ok(())
    }

    #[inline(always)]
    fn report(&self, rows: &Rows, row: &Row, solved: &Solved, sink: &mut Sink) {
        let Solved { puzzle, answer, .. } = *solved;
        if let Answer::Stopped { reason, best, .. } = answer {
            sink.stop(
                row,
                &format!("stopped by {reason}; {}", so_far(puzzle, best.as_ref())),
            );
        } else if self.args.exit_status && answer.value() != Some(puzzle.target()) {
            sink.output.raise(Status::Missed);
        }
        let out = &mut sink.output.text;
        match (sink.records, answer) {
            (Some(records), _) => {
                self.record(solved, |cells| records.write(out, rows.fields(row), cells))
            }
            (None, Answer::Solved(solution)) => self.text(out, solution, solved),
            (None, Answer::None) => out.extend_from_slice(self.text_for_none(puzzle)),
            (None, _) => {}
        }
    }

    fn record(&self, solved: &Solved, write: impl FnOnce(&[Cell])) {
        let Solved {
            puzzle,
            answer,
            solutions,
            difficulty,
        } = *solved;
        let stopped_at = match answer {
            Answer::Stopped { best, .. } => Some(best.as_ref()),
            _ => None,
        };
        let lines: Vec<String> = match (self.view, answer.witness()) {
            (View::Steps, Some(witness)) => witness.steps().iter().map(Step::to_string).collect(),
            _ => solutions
                .iter()
                .filter(|_| self.view == View::All)
                .map(Expr::to_string)
                .collect(),
        };
        let extra = match self.view {
            View::Value | View::Witness if stopped_at.is_none() => {
                return write(&cells(puzzle, answer));
            }
            View::Value | View::Witness => None,
            _ if stopped_at.is_some() => Some(Cell::Null),
            View::Steps | View::All => Some(Cell::List(&lines)),
            View::Count => Some(Cell::Count(solutions.len() as u64)),
            View::Difficulty => Some(Cell::or_null(difficulty, Cell::Score)),
        };
        let mut cells = Vec::from(cells(puzzle, answer));
        cells.extend(extra);
        if let Some(best) = stopped_at {
            cells.push(Cell::or_null(best, |best| Cell::Number(&best.value)));
            cells.push(Cell::or_null(
                best.and_then(|best| best.witness.as_ref()),
                Cell::Expr,
            ));
        }
        write(&cells);
    }

    #[inline(always)]
    fn text(&self, out: &mut Vec<u8>, solution: &Solution, solved: &Solved) {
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

    fn text_for_none(&self, puzzle: &Puzzle) -> &'static [u8] {
        // -1 says "none" only where it cannot be an answer.
        let is_unambiguous =
            self.solver.rules().goal == Goal::AtLeast && *puzzle.target() >= 0.into();
        match self.view {
            View::Count => b"0\n",
            _ if is_unambiguous => b"-1\n",
            _ => b"No solution found\n",
        }
    }

    fn report_trouble(&self, rows: &Rows, row: &Row, trouble: &Trouble, sink: &mut Sink) {
        let status = sink.give_up(row, trouble);
        let Some(records) = sink.records else { return };
        let mut cells = Vec::from(puzzle_cells(rows, row));
        cells.extend([Cell::Text(status), Cell::Null, Cell::Null]);
        cells.extend((!matches!(self.view, View::Value | View::Witness)).then_some(Cell::Null));
        cells.extend([
            Cell::Absent,
            Cell::Absent,
            line_cell(row),
            Cell::Text(&trouble.cause),
        ]);
        records.write(&mut sink.output.text, rows.fields(row), &cells);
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
