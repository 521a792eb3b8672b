//! The work on the rows of a batch, or on one alone. None of it needs the GIL.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use numgame::{Error, Grade, Puzzle, Reading, Solver};

use crate::engine::Outcome;
use crate::replies::Reply;
use crate::results::{Answer, Verdict};
use crate::witness::{BLOCK, Block, Source};

/// `writer` will write the witnesses that can wait.
pub fn solve(
    solver: &Solver,
    writer: &Arc<Solver>,
    puzzles: &[Puzzle],
    interrupt: &Arc<AtomicBool>,
) -> Vec<Result<Outcome<Answer>, Error>> {
    let for_values = solver.with_interrupt(interrupt.clone()).with_witnesses(false);
    let mut outcomes = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunks(BLOCK) {
        let block = Block::new(writer, puzzles);
        let solver = if block.is_some() { &for_values } else { solver };
        for (place, answer) in solver.solve_batch(puzzles).enumerate() {
            if interrupt.load(Relaxed) {
                return outcomes;
            }
            outcomes.push(answer.map(|answer| {
                let owed = block.clone().filter(|_| answer.value().is_some());
                let owed = owed.map(|block| Source::Owed(block, place));
                let stop = match answer {
                    numgame::Answer::Stopped { reason, .. } => Some(reason),
                    _ => None,
                };
                let result = Answer::of(solver, &puzzles[place], &answer, owed);
                Outcome { result, stop }
            }));
        }
    }
    outcomes
}

#[inline]
pub fn judge(
    solver: &Solver,
    puzzle: &Puzzle,
    reply: &Reply,
    reading: &Reading,
) -> Result<Outcome<Verdict>, Error> {
    verdict(reply.text().map(|text| solver.grade(puzzle, text, reading)), reading)
}

/// There is no `grade` for data that is no reply.
#[inline]
pub fn verdict(
    grade: Option<Result<Grade, Error>>,
    reading: &Reading,
) -> Result<Outcome<Verdict>, Error> {
    let is_extracted = reading.extract.is_some() || reading.working;
    let (result, stop) = match grade {
        Some(Ok(grade)) => {
            let stop = grade.stop;
            (Verdict::of(grade, is_extracted), stop)
        }
        Some(Err(error @ Error::Stopped(stop))) => (Verdict::stopped(&error), Some(stop)),
        Some(Err(error)) => return Err(error),
        None => (Verdict::of_other_data(), None),
    };
    Ok(Outcome { result, stop })
}
