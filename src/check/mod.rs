//! Judges an answer: finds it in a reply, reads it, and audits it against the hand and the rules.

pub(crate) mod audit;
mod claim;
mod extract;
mod lex;
mod parse;
mod verdict;
mod written;

pub use extract::extract_answer;
pub use verdict::{Flaw, Reason, Verdict};

use crate::{Error, Goal, Number, Puzzle, Rules};

/// Judges `text`. `best` finds the puzzle's answer; it is asked only when the verdict depends on it.
pub(crate) fn judge(
    text: &str,
    puzzle: &Puzzle,
    rules: &Rules,
    best: impl FnOnce() -> Result<Option<Number>, Error>,
) -> Result<Verdict, Error> {
    let invalid = |reason, message| {
        Ok(Verdict::Invalid(Flaw {
            reason,
            message,
            span: None,
        }))
    };
    let target = puzzle.target();
    let value = match parse::parse(text).and_then(|written| written.audit(puzzle.cards(), rules)) {
        // Where -1 is a legal expression and the target, it is no claim.
        Ok(value) if value == *target => return Ok(Verdict::Valid),
        Ok(value) if !claim::claims_no_solution(text) => value,
        Err(flaw) if !claim::claims_no_solution(text) => return Ok(Verdict::Invalid(flaw)),
        legal => {
            return match best()? {
                Some(best) if legal.ok().as_ref() != Some(&best) => invalid(
                    Reason::WrongValue,
                    format!("says that there is no solution, but {best} can be made"),
                ),
                _ => Ok(Verdict::Valid),
            };
        }
    };
    if rules.goal == Goal::Exact {
        return invalid(Reason::WrongValue, format!("makes {value}, not {target}"));
    }
    match best()? {
        Some(best) if best == value => Ok(Verdict::Valid),
        Some(best) => invalid(
            Reason::WrongValue,
            format!("makes {value}; the answer is {best}"),
        ),
        None => invalid(
            Reason::WrongValue,
            format!("makes {value}; the puzzle has no answer"),
        ),
    }
}
