//! The main command: the answer to each puzzle.

use anyhow::Result;
use numgame::{Answer, Error, Expr, Goal, Puzzle, Solver};

use super::rows::{Job, Sink, Trouble};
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
struct Solved {
    answer: Answer,
    solutions: Vec<Expr>,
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
        for row in &rows.rows {
            if matches!(self.view, View::Steps | View::All) {
                sink.start_paragraph();
            }
            let solved = rows
                .puzzle(row)
                .map_err(Trouble::from)
                .and_then(|puzzle| Ok((puzzle, self.solve_one(puzzle, &mut answers)?)));
            match &solved {
                Ok((puzzle, solved)) => self.report(rows, row, puzzle, solved, sink),
                Err(trouble) => self.report_trouble(rows, row, trouble, sink),
            }
            if self.view == View::All
                || solved.is_ok_and(|(puzzle, _)| puzzle.hand().numbers().len() > 4)
            {
                sink.checkpoint();
            }
        }
    }

    #[inline]
    fn solve_one(
        &self,
        puzzle: &Puzzle,
        answers: &mut impl Iterator<Item = Result<Answer, Error>>,
    ) -> Result<Solved, Error> {
        if matches!(self.view, View::All | View::Count) {
            let found = self
                .solver
                .solutions(puzzle, self.args.distinct.unwrap_or_default().into())?;
            return Ok(Solved {
                answer: found.answer,
                solutions: found.expressions,
                difficulty: None,
            });
        }
        let answer = answers
            .next()
            .expect("the batch has an answer for each puzzle")?;
        let is_rated = self.view == View::Difficulty && answer.value().is_some();
        let difficulty = if is_rated {
            self.solver.difficulty(puzzle)?
        } else {
            None
        };
        Ok(Solved {
            answer,
            solutions: Vec::new(),
            difficulty,
        })
    }

    #[inline]
    fn report(&self, rows: &Rows, row: &Row, puzzle: &Puzzle, solved: &Solved, sink: &mut Sink) {
        let Solved {
            answer,
            solutions,
            difficulty,
        } = solved;
        let mut best = None;
        if let Answer::Stopped {
            reason,
            best: found,
            ..
        } = answer
        {
            best = found.as_ref();
            let so_far = best.map_or("nothing was found yet".into(), |best| {
                let witness = best
                    .witness
                    .as_ref()
                    .map(|witness| format!(" = {witness}"))
                    .unwrap_or_default();
                format!("the best so far, unproven, is {}{witness}", best.value)
            });
            sink.stop(row, &format!("stopped by {reason}; {so_far}"));
        } else if self.args.exit_status && answer.value() != Some(puzzle.target()) {
            sink.output.raise(Status::Missed);
        }
        let is_stopped = matches!(answer, Answer::Stopped { .. });
        let Some(records) = sink.records else {
            return if is_stopped {
            } else {
                self.text(&mut sink.output.text, puzzle, solved)
            };
        };
        let lines: Vec<String> = match self.view {
            View::Steps => answer
                .witness()
                .iter()
                .flat_map(|witness| witness.steps())
                .map(|step| step.to_string())
                .collect(),
            View::All => solutions.iter().map(Expr::to_string).collect(),
            _ => Vec::new(),
        };
        let extra = match self.view {
            View::Value | View::Witness => None,
            _ if is_stopped => Some(Cell::Null),
            View::Steps | View::All => Some(Cell::List(&lines)),
            View::Count => Some(Cell::Count(solutions.len() as u64)),
            View::Difficulty => Some(Cell::or_null(*difficulty, Cell::Score)),
        };
        if extra.is_none() && !is_stopped {
            return records.write(
                &mut sink.output.text,
                rows.fields(row),
                &cells(puzzle, answer),
            );
        }
        let best = [
            Cell::or_null(best, |best| Cell::Number(&best.value)),
            Cell::or_null(best.and_then(|best| best.witness.as_ref()), Cell::Expr),
        ];
        let cells: Vec<Cell> = cells(puzzle, answer)
            .into_iter()
            .chain(extra)
            .chain(best.into_iter().filter(|_| is_stopped))
            .collect();
        records.write(&mut sink.output.text, rows.fields(row), &cells);
    }

    #[inline]
    fn text(&self, out: &mut Vec<u8>, puzzle: &Puzzle, solved: &Solved) {
        let Some(value) = solved.answer.value() else {
            // -1 says "none" only where it cannot be an answer.
            let is_unambiguous =
                self.solver.rules().goal == Goal::AtLeast && *puzzle.target() >= 0.into();
            return out.extend_from_slice(match self.view {
                View::Count => b"0\n",
                _ if is_unambiguous => b"-1\n",
                _ => b"No solution found\n",
            });
        };
        let equation = |out: &mut Vec<u8>, witness: &Expr| {
            push_number(out, value);
            out.extend_from_slice(b" = ");
            push_line(out, witness);
        };
        match (self.view, solved.answer.witness()) {
            (View::Count, _) => push_line(out, solved.solutions.len()),
            (View::Difficulty, _) => push_line(
                out,
                format_args!("{:.1}", solved.difficulty.unwrap_or_default()),
            ),
            (View::All, _) => solved
                .solutions
                .iter()
                .for_each(|solution| equation(out, solution)),
            (View::Steps, Some(witness)) if !witness.steps().is_empty() => {
                witness.steps().iter().for_each(|step| push_line(out, step))
            }
            (_, Some(witness)) => equation(out, witness),
            (_, None) => {
                push_number(out, value);
                out.push(b'\n');
            }
        }
    }

    fn report_trouble(&self, rows: &Rows, row: &Row, trouble: &Trouble, sink: &mut Sink) {
        let status = sink.give_up(row, trouble);
        let Some(records) = sink.records else { return };
        let mut cells = Vec::from(super::rows::puzzle_cells(rows, row));
        cells.extend([Cell::Text(status), Cell::Null, Cell::Null]);
        cells.extend((!matches!(self.view, View::Value | View::Witness)).then_some(Cell::Null));
        cells.extend([
            Cell::Absent,
            Cell::Absent,
            Cell::Count(row.line),
            Cell::Text(&trouble.cause),
        ]);
        records.write(&mut sink.output.text, rows.fields(row), &cells);
    }
}
