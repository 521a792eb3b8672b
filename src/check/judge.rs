//! Decides a verdict: whether an answer is legal, and whether it meets the goal.

use super::claim::claims_no_solution;
use super::read::{self, Legal, offset, undecorated};
use super::working::{self, Step};
use super::{Extract, Flaw, Grade, Reading, Reason, Verdict, find};
use crate::{Error, Goal, Number, Puzzle, Rules};

pub(crate) struct Judge<'a> {
    pub puzzle: &'a Puzzle,
    pub rules: &'a Rules,
    /// Finds the puzzle's answer. It is asked only when a verdict depends on it.
    pub best: &'a dyn Fn() -> Result<Option<Number>, Error>,
}

impl Judge<'_> {
    pub fn grade<'r>(&self, reply: &'r str, reading: &Reading) -> Result<Grade<'r>, Error> {
        let (reply, mode) = (reading.own_part(reply), reading.mode());
        let grade = |answer, made, flaw: Option<Flaw>| Grade {
            verdict: flaw.map_or(Verdict::Valid, Verdict::Invalid),
            made,
            answer,
            is_extracted: mode.is_some(),
        };
        let answer = match mode {
            None => reply,
            Some(mode) => match find::answer(reply, mode, self.puzzle.cards(), self.rules) {
                Some(answer) => answer,
                None => return Ok(grade(None, None, Some(find::nothing_found(mode)))),
            },
        };
        let in_prose = (mode == Some(Extract::Lenient)).then(|| self.steps_in_prose(answer));
        let steps = (in_prose.filter(|steps| steps.len() > 1)).or_else(|| working::listed(answer));
        let (made, mut flaw) = match &steps {
            Some(steps) => self.steps(answer, steps)?,
            None => self.expression(answer)?,
        };
        // A claim, or a lone number of the hand, takes no working.
        let is_lone = || {
            read::parse(answer, undecorated(answer), self.rules).is_ok_and(|it| it.is_lone_number())
        };
        if reading.working && flaw.is_none() && made.is_some() && !is_lone() {
            flaw = self.working(&reply[..offset(answer, reply)], steps.is_some())?;
        }
        Ok(grade(Some(answer), made, flaw))
    }

    /// What an expression or a claim makes, and its flaw.
    fn expression(&self, text: &str) -> Result<(Option<Number>, Option<Flaw>), Error> {
        let target = self.puzzle.target();
        match read::expression(text, self.puzzle, self.rules) {
            // Where -1 is a legal expression and the target, it is no claim.
            Ok(values) if values.contains(target) => Ok((Some(target.clone()), None)),
            legal if claims_no_solution(text) => self.claim(&legal.unwrap_or_default()),
            Ok(values) => self.goal(&values),
            Err((flaw, made)) => Ok((made, Some(flaw))),
        }
    }

    fn steps(&self, text: &str, steps: &[Step]) -> Result<(Option<Number>, Option<Flaw>), Error> {
        match working::audit(text, steps, self.puzzle.cards(), self.rules) {
            Ok(value) => self.goal(&[value]),
            Err(flaw) => Ok((working::result(text, steps, self.rules), Some(flaw))),
        }
    }

    /// `legal` holds -1 if the claim is that number, and the hand makes it.
    fn claim(&self, legal: &Legal) -> Result<(Option<Number>, Option<Flaw>), Error> {
        Ok(match (self.best)()? {
            Some(best) if !legal.contains(&best) => {
                let message = format!("says that there is no solution, but {best} can be made");
                (None, Some(Flaw::new(Reason::WrongValue, message)))
            }
            best => (best, None),
        })
    }

    /// Holds the values of an answer's legal readings, the likeliest first, against the goal.
    fn goal(&self, values: &[Number]) -> Result<(Option<Number>, Option<Flaw>), Error> {
        let (target, value) = (self.puzzle.target(), &values[0]);
        let message = if value == target {
            return Ok((Some(value.clone()), None));
        } else if self.rules.goal == Goal::Exact {
            format!("makes {value}, not {target}")
        } else {
            match (self.best)()? {
                Some(best) if values.contains(&best) => return Ok((Some(best), None)),
                Some(best) => format!("makes {value}; the answer is {best}"),
                None => format!("makes {value}; the puzzle has no answer"),
            }
        };
        let flaw = Flaw::new(Reason::WrongValue, message);
        Ok((Some(value.clone()), Some(flaw)))
    }

    /// The flaw of the steps in `text`, which stands before a valid answer. It has no span, since it
    /// lies outside the answer.
    fn working(&self, text: &str, answer_has_steps: bool) -> Result<Option<Flaw>, Error> {
        let steps = self.steps_in_prose(text);
        let Some((last, earlier)) = steps.split_last() else {
            let flaw = Flaw::new(Reason::NoAnswer, "shows no steps before its answer");
            return Ok(Some(flaw).filter(|_| !answer_has_steps));
        };
        let Some(flaw) = self.steps(text, &steps)?.1 else {
            return Ok(None);
        };
        // Working often closes by stating the whole expression.
        let is_valid = |steps| Ok::<_, Error>(self.steps(text, steps)?.1.is_none());
        if !earlier.is_empty() && is_valid(std::slice::from_ref(last))? && is_valid(earlier)? {
            return Ok(None);
        }
        let message = format!("in the working, {flaw}");
        Ok(Some(Flaw::new(flaw.reason, message)))
    }

    fn steps_in_prose(&self, text: &str) -> Vec<Step> {
        working::in_prose(text, self.rules)
    }
}
