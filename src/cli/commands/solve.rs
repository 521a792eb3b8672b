//! The main command: the answer to each puzzle.

use anyhow::{Result, ensure};
use clap::ArgGroup;
use numgame::fields::{self, Extras, Value};
use numgame::{Answer, Distinct, Doubt, Expr, Goal, Puzzle, Solution, Solver, Stop};

use super::job::Job;
use crate::cli::args::{self, JobArgs};
use crate::cli::exit::{self, Trouble};
use crate::cli::input::{Row, Rows};
use crate::cli::output::{Format, Sink, no_solution, push_line, push_number};
use crate::cli::remarks;
use crate::cli::session::RulesOf;

#[derive(clap::Args, Default)]
#[command(group = ArgGroup::new("listing").multiple(true))]
pub struct Args {
    #[command(flatten)]
    job: JobArgs,
    /// Print VALUE = EXPRESSION
    #[arg(short, long)]
    witness: bool,
    /// Print the witness one operation a line
    #[arg(long)]
    steps: bool,
    /// After each step, list the numbers that are left
    #[arg(long, requires = "steps", hide_short_help = true)]
    left: bool,
    /// Print every distinct solution, simplest first
    #[arg(long, group = "listing")]
    all: bool,
    /// Print the number of distinct solutions
    #[arg(long, group = "listing")]
    count: bool,
    /// What counts as the same: player (default) or algebra
    #[arg(long, value_name = "BY", requires = "listing")]
    #[arg(value_parser = args::distinct(), hide_possible_values = true)]
    distinct: Option<Distinct>,
    /// Print how hard the answer is to find
    #[arg(long)]
    difficulty: bool,
    /// Exit 1 unless every target is hit exactly
    #[arg(short, long)]
    exit_status: bool,
}

const ONE_EACH: &str = "a batch has a result for each puzzle";

impl Args {
    pub fn run(self) -> Result<()> {
        let Self { steps, all, count, difficulty, .. } = self;
        let (rules, is_text) = (&self.job.common.rules, self.job.common.format == Format::Text);
        let is_figure = count || difficulty;
        let asked = [steps, all, count, difficulty, self.witness && is_figure];
        ensure!(
            !is_text || asked.iter().filter(|&&is_asked| is_asked).count() < 2,
            "text has room for only one of --witness, --steps, --all, --count and --difficulty; to combine them, use --format json or csv"
        );
        if difficulty {
            rules.rules().validate_difficulty()?;
        }
        *exit::IS_VERDICT.lock() = self.exit_status;
        // A figure does not show which value it is for, so that is the target unless a goal is named.
        let rules_of: RulesOf = match is_figure {
            true => |options| Ok(options.checking_rules()),
            false => |options| Ok(options.rules()),
        };
        let wants_witness =
            !is_text || self.witness || steps || (rules.game().is_some() && !is_figure);
        let own = ["steps", "solutions", "count", "difficulty"].into_iter().zip(asked);
        let own = Vec::from_iter(own.filter_map(|(name, is_asked)| is_asked.then_some(name)));
        let columns =
            [fields::PUZZLE, fields::ANSWER, &own, fields::BEST, &["line", "error", "exact"]];
        Job::new("numgame", &self.job, &columns.concat()).run(
            rules_of,
            wants_witness,
            &|solver, rows, sink| {
                if all || count {
                    self.list(solver, rows, sink)
                } else {
                    self.solve(solver, rows, sink)
                }
            },
        )
    }

    fn solve(&self, solver: &Solver, rows: &Rows, sink: &mut Sink) {
        let may_doubt = solver.rules().implied_max_step().is_some();
        let mut answers = solver.solve_batch(&rows.puzzles);
        sink.each_row(rows, self.steps, |row, sink| {
            let puzzle = row.puzzle?;
            // It is only ever lent, since moving it costs as much as printing it.
            let mut next = answers.next();
            if next.iter().flatten().any(lacked_memory) {
                next = sink.alone(|| solver.solve(puzzle)).or(next);
            }
            let answer = next.as_ref().expect(ONE_EACH).as_ref().map_err(Clone::clone)?;
            let doubt = may_doubt.then(|| solver.doubt(puzzle, answer));
            Solved { args: self, solver, row, puzzle, answer, solutions: &[] }.report(doubt, sink)
        });
    }

    fn list(&self, solver: &Solver, rows: &Rows, sink: &mut Sink) {
        let distinct = self.distinct.unwrap_or_default();
        let mut listings = solver.solutions_batch(&rows.puzzles, distinct);
        sink.each_row(rows, self.all, |row, sink| {
            let puzzle = row.puzzle?;
            let mut listed = listings.next().expect(ONE_EACH)?;
            if lacked_memory(&listed.answer) {
                listed = sink.alone(|| solver.solutions(puzzle, distinct)).unwrap_or(Ok(listed))?;
            }
            let (answer, solutions) = (&listed.answer, &listed.expressions);
            Solved { args: self, solver, row, puzzle, answer, solutions }
                .report(Some(listed.doubt), sink)
        });
    }
}

/// An answer, with all that may be shown beside it.
#[derive(Clone, Copy)]
struct Solved<'a> {
    args: &'a Args,
    solver: &'a Solver,
    row: &'a Row<'a>,
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    solutions: &'a [Expr],
}

impl Solved<'_> {
    #[inline(always)]
    fn report(self, doubt: Option<Doubt>, sink: &mut Sink) -> Result<(), Trouble> {
        let Self { args, solver, row, puzzle, answer, .. } = self;
        if let Answer::Stopped { reason, best, .. } = answer {
            sink.note_stop(row.place, *reason, &so_far(puzzle, best.as_ref()));
        } else if (args.exit_status || puzzle.hand().numbers().len() == 1)
            && answer.value() != Some(puzzle.target())
        {
            remarks::suspect_digits(solver.rules(), puzzle);
            if args.exit_status {
                sink.miss(
                    row.place,
                    format_args!("{} cannot make {}", puzzle.hand(), puzzle.target()),
                );
            }
        }
        let mut score = None;
        if args.difficulty
            && let Some(value) = answer.value()
        {
            score = sink.search(|| solver.difficulty(puzzle)).map_err(|trouble| Trouble {
                cause: format!(
                    "{}; the answer is {value}, but its difficulty is not known",
                    trouble.cause
                ),
                ..trouble
            })?;
        }
        self.show(score, doubt, sink);
        Ok(())
    }

    #[inline(always)]
    fn show(self, score: Option<f64>, doubt: Option<Doubt>, sink: &mut Sink) {
        match (sink.text(), self.answer) {
            (Some(out), Answer::Solved(solution)) => self.text(out, solution, score),
            (Some(out), Answer::None) if self.args.count => out.extend(b"0\n"),
            (Some(out), Answer::None) => return self.text_for_none(out, doubt.unwrap_or_default()),
            (Some(out), _) => out.extend(b"stopped\n"),
            (None, _) => {}
        }
        if let Some(doubt) = doubt {
            sink.rest_on(doubt);
        }
        if sink.text().is_none() {
            self.record(score, sink);
        }
    }

    fn record(self, score: Option<f64>, sink: &mut Sink) {
        let Self { args, puzzle, answer, solutions, .. } = self;
        let steps = args.steps.then(|| self.steps());
        let all = args.all.then(|| Vec::from_iter(solutions.iter().map(Expr::to_string)));
        let own = [
            steps.as_deref().map(Value::List),
            all.as_deref().map(Value::List),
            args.count.then_some(Value::Count(solutions.len() as u64)),
            args.difficulty.then(|| Value::or_null(score, Value::Score)),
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
    fn text(self, out: &mut Vec<u8>, solution: &Solution, score: Option<f64>) {
        let equation = |out: &mut Vec<u8>, witness: &Expr| {
            push_number(out, &solution.value);
            out.extend(b" = ");
            push_line(out, witness);
        };
        match (score, &solution.witness) {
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

#[inline(always)]
fn lacked_memory(answer: &Answer) -> bool {
    matches!(answer, Answer::Stopped { reason, .. } if *reason == Stop::Memory)
}

fn so_far(puzzle: &Puzzle, best: Option<&Solution>) -> String {
    let Some(Solution { value, witness, .. }) = best else { return "nothing was found yet".into() };
    match witness {
        // Only a listing goes on past an exact hit.
        Some(witness) if value == puzzle.target() => {
            format!("the list is incomplete, but one solution is {value} = {witness}")
        }
        Some(witness) => format!("the best so far, unproven, is {value} = {witness}"),
        None => format!("the best so far, unproven, is {value}"),
    }
}
