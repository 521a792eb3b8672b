//! The main command: the answer to each puzzle.

mod view;

use anyhow::Result;
use numgame::{Answer, Distinct, Doubt, Puzzle, Solution, Solver, Stop};

use super::rows::{Job, Sink, Trouble};
use crate::args::SolveArgs;
use crate::exit::{self, Status};
use crate::input::{Row, Rows};
use crate::output::{Schema, Signature};
use crate::session::{RulesOf, Solvers};
use view::{Solved, View};

const SIGNATURE: Signature = Signature {
    names: ["status", "value", "expression"],
    words: &["solved", "none", "stopped", "error"],
};

const ONE_EACH: &str = "a batch has a result for each puzzle";

pub fn run(args: &SolveArgs) -> Result<Status> {
    let view = View::of(args)?;
    if args.difficulty {
        args.common.rules.rules().validate_difficulty()?;
    }
    if args.exit_status {
        exit::code_is_a_verdict();
    }
    // A figure does not show which value it is for, so that is the target unless a goal is named.
    let rules_of: RulesOf = match args.count || args.difficulty {
        true => |options| Ok(options.checking_rules()),
        false => |options| Ok(options.rules()),
    };
    let schema = Schema { signature: Some(SIGNATURE), ..Schema::new(&view.columns()) };
    let solvers = Solvers::new(&args.common, rules_of, view.witness)?;
    Job::new("numgame", &args.hand, &args.common, schema, solvers).run(&|solver, rows, sink| {
        let may_doubt = solver.rules().implied_max_step().is_some();
        let solving = Solving { solver, view, may_doubt, minds_misses: args.exit_status };
        match view.all || view.count {
            true => solving.list(rows, args.distinct.unwrap_or_default(), sink),
            false => solving.solve(rows, sink),
        }
    })
}

struct Solving<'a> {
    solver: &'a Solver,
    view: View,
    may_doubt: bool,
    /// Whether a row that misses its target fails the run.
    minds_misses: bool,
}

impl Solving<'_> {
    fn solve(&self, rows: &Rows, sink: &mut Sink) {
        let mut answers = self.solver.solve_batch(&rows.puzzles);
        sink.each_row(rows, self.view.extras.steps, |row, sink| {
            let puzzle = row.puzzle()?;
            // It is only ever lent, since moving it costs as much as printing it.
            let mut next = answers.next();
            if next.iter().flatten().any(lacked_memory) {
                next = sink.outlet.alone(|| self.solver.solve(puzzle)).or(next);
            }
            let answer = next.as_ref().expect(ONE_EACH).as_ref().map_err(Clone::clone)?;
            let doubt = self.may_doubt.then(|| self.solver.doubt(puzzle, answer));
            self.report(row, self.solved(puzzle, answer), doubt, sink)
        });
    }

    fn list(&self, rows: &Rows, distinct: Distinct, sink: &mut Sink) {
        let mut listings = self.solver.solutions_batch(&rows.puzzles, distinct);
        sink.each_row(rows, self.view.all, |row, sink| {
            let puzzle = row.puzzle()?;
            let mut listed = listings.next().expect(ONE_EACH)?;
            if lacked_memory(&listed.answer) {
                let again = sink.outlet.alone(|| self.solver.solutions(puzzle, distinct));
                listed = again.unwrap_or(Ok(listed))?;
            }
            let solved =
                Solved { solutions: &listed.expressions, ..self.solved(puzzle, &listed.answer) };
            self.report(row, solved, Some(listed.doubt), sink)
        });
    }

    #[inline(always)]
    fn solved<'s>(&'s self, puzzle: &'s Puzzle, answer: &'s Answer) -> Solved<'s> {
        Solved { solver: self.solver, puzzle, answer, solutions: &[], difficulty: None }
    }

    #[inline(always)]
    fn report(
        &self,
        row: Row,
        mut solved: Solved,
        doubt: Option<Doubt>,
        sink: &mut Sink,
    ) -> Result<(), Trouble> {
        let Solved { puzzle, answer, .. } = solved;
        if let Answer::Stopped { reason, best, .. } = answer {
            let cause = format!("stopped by {reason}; {}", so_far(puzzle, best.as_ref()));
            sink.report(row.place(), &Trouble { cause, status: Status::Stopped });
        } else if (self.minds_misses || puzzle.hand().numbers().len() == 1)
            && answer.value() != Some(puzzle.target())
        {
            self.note_miss(row, puzzle, sink);
        }
        if let (true, Some(value)) = (self.view.extras.difficulty, answer.value()) {
            let score = sink.search(|| self.solver.difficulty(puzzle));
            solved.difficulty = score.map_err(|error| Trouble {
                cause: format!("{error}; the answer is {value}, but its difficulty is not known"),
                ..error.into()
            })?;
        }
        self.view.show(row, solved, doubt, sink);
        Ok(())
    }

    #[inline(never)]
    fn note_miss(&self, row: Row, puzzle: &Puzzle, sink: &mut Sink) {
        sink.remarks.on_missed_puzzle(self.solver.rules(), puzzle);
        if self.minds_misses {
            sink.miss(row.place(), || format!("{} cannot make {}", puzzle.hand(), puzzle.target()));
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
