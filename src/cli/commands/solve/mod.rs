//! The main command: the answer to each puzzle.

mod view;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use numgame::fields;
use numgame::{Answer, Distinct, Doubt, Puzzle, Solution, Solver, Stop};

use super::job::Job;
use crate::cli::args::{self, JobArgs};
use crate::cli::exit::{self, Trouble};
use crate::cli::input::Rows;
use crate::cli::output::{Format, Sink};
use crate::cli::remarks;
use crate::cli::session::RulesOf;
use view::Solved;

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
            self.report(
                Solved {
                    args: self,
                    solver,
                    row,
                    puzzle,
                    answer,
                    solutions: &[],
                    difficulty: None,
                },
                doubt,
                sink,
            )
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
            self.report(
                Solved { args: self, solver, row, puzzle, answer, solutions, difficulty: None },
                Some(listed.doubt),
                sink,
            )
        });
    }

    #[inline(always)]
    fn report(
        &self,
        mut solved: Solved,
        doubt: Option<Doubt>,
        sink: &mut Sink,
    ) -> Result<(), Trouble> {
        let Solved { solver, row, puzzle, answer, .. } = solved;
        if let Answer::Stopped { reason, best, .. } = answer {
            sink.note_stop(row.place, *reason, &so_far(puzzle, best.as_ref()));
        } else if (self.exit_status || puzzle.hand().numbers().len() == 1)
            && answer.value() != Some(puzzle.target())
        {
            remarks::suspect_digits(solver.rules(), puzzle);
            if self.exit_status {
                sink.miss(
                    row.place,
                    format_args!("{} cannot make {}", puzzle.hand(), puzzle.target()),
                );
            }
        }
        if self.difficulty
            && let Some(value) = answer.value()
        {
            solved.difficulty =
                sink.search(|| solver.difficulty(puzzle)).map_err(|trouble| Trouble {
                    cause: format!(
                        "{}; the answer is {value}, but its difficulty is not known",
                        trouble.cause
                    ),
                    ..trouble
                })?;
        }
        solved.show(doubt, sink);
        Ok(())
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
