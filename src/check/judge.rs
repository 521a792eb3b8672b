//! Decides a verdict: whether an answer is legal, and whether it meets the goal.

use smallvec::SmallVec;

use super::claim::claims_no_solution;
use super::grade::Judged;
use super::read::{self, Written, span_of};
use super::working::{self, Replay, Step, Trace};
use super::{Checked, Detail, Extract, Flaw, Grade, Reading, Reason};
use crate::search::Window;
use crate::{Error, Goal, Number, Puzzle, Rules};

pub(crate) struct Judge<'a> {
    pub puzzle: &'a Puzzle,
    pub rules: &'a Rules,
    pub reading: &'a Reading,
    /// Finds the puzzle's answer. It is asked only when a verdict depends on it.
    pub best: &'a dyn Fn() -> Result<Option<Number>, Error>,
}

impl<'a> Judge<'a> {
    pub fn grade<'r: 'a>(&self, reply: &'r str) -> Result<Grade<'r>, Error> {
        let reply = self.reading.own_part(reply);
        let (answer, ((made, mut flaw), mut trace)) =
            match self.reading.answer(reply, self.puzzle.cards(), self.rules) {
                Ok(answer) => (Some(answer), self.answer(answer)?),
                Err(flaw) => (None, ((None, Some(flaw)), None)),
            };
        if self.reading.mode().is_some() && self.goes_back() {
            let before =
                &reply[..answer.map_or(reply.len(), |answer| span_of(answer, reply).start)];
            let mut working = self.trace(before, working::in_prose(before, self.rules));
            // A claim, or a lone number of the hand, takes no working.
            let is_lone = |text| read::answer(text, self.rules).is_ok_and(|it| it.is_lone_number());
            if flaw.is_none() && made.is_some() && !answer.is_some_and(is_lone) {
                flaw = self.working(&mut working, trace.is_some())?;
            }
            trace.get_or_insert(working);
        }
        let labels = || trace.map_or(Vec::new(), |trace| trace.labels());
        let steps = self.reading.label_steps.then(labels);
        Ok(Grade { steps, ..Grade::new(answer, (made, flaw), self.reading) })
    }

    /// Judges `text` as working if it has steps, and otherwise as an expression or a claim.
    fn answer(&self, text: &'a str) -> Result<(Judged, Option<Trace<'a>>), Error> {
        let as_working = |steps| {
            let mut trace = self.trace(text, steps);
            Ok((self.steps(&mut trace)?, Some(trace)))
        };
        let in_prose =
            |fewest| Some(working::in_prose(text, self.rules)).filter(|it| it.len() >= fewest);
        let in_prose = match (self.reading.mode(), self.reading.label_steps) {
            (None, true) => in_prose(1),
            (Some(Extract::Lenient), _) | (_, true) => in_prose(2),
            _ => None,
        };
        if let Some(steps) = in_prose.or_else(|| working::listed(text, 2)) {
            return as_working(steps);
        }
        // One equation is an expression if it can be a whole answer, and otherwise a step.
        let judged = self.expression(text)?;
        let is_unreadable = |(_, flaw): &Judged| flaw.iter().any(|it| it.reason == Reason::Syntax);
        let is_partial = judged.1.iter().any(|flaw| flaw.detail == Some(Detail::Unused));
        if (is_partial || is_unreadable(&judged))
            && let Some(steps) = working::listed(text, 1)
            && let working = as_working(steps)?
            && !is_unreadable(&working.0)
        {
            return Ok(working);
        }
        Ok((judged, None))
    }

    fn expression(&self, text: &str) -> Result<Judged, Error> {
        let target = self.puzzle.target();
        let (legal, written) = match read::answer(text, self.rules) {
            Ok(mut written) => (self.readings(text, &mut written), Some(written)),
            // A sign that the rules forbid still has a value.
            Err(flaw) if flaw.reason == Reason::OperatorNotAllowed => {
                (Err(flaw), read::answer(text, &read::with_any_sign(self.rules)).ok())
            }
            Err(flaw) => (Err(flaw), None),
        };
        match legal {
            // Where -1 is a legal expression and the target, it is no claim.
            Ok(values) if values.contains(target) => Ok((Some(target.clone()), None)),
            legal if claims_no_solution(text) => self.claim(&legal.unwrap_or_default()),
            Ok(values) => self.goal(&values),
            Err(flaw) => Ok((written.and_then(|written| written.value()), Some(flaw))),
        }
    }

    /// The values of an expression's legal readings, the likeliest first. There may be several, since
    /// `-3` and `1/2` may be operations or numbers of the hand.
    fn readings(&self, text: &str, written: &mut Written) -> Checked<SmallVec<[Number; 1]>> {
        let (cards, rules) = (self.puzzle.cards(), self.rules);
        if let Some(most) = rules.max_brackets {
            written.audit_brackets(cards, most)?;
        }
        let sides = std::mem::take(&mut written.equals);
        let mut values = if cards.iter().all(Number::is_natural) {
            [written.audit_as_read(cards, rules)?].into()
        } else {
            SmallVec::from(Replay::new(text, cards, rules).in_one_step(written)?)
        };
        // The verdict rests on the expression, not on a bare number that is claimed for it.
        written.equals.extend(sides.into_iter().filter(|side| !side.is_lone_number()));
        let audit = |value: &_| written.audit_sides(value, text, |it| Detail::OtherValue.flaw(it));
        let likeliest = audit(&values[0]);
        values.retain(|value| audit(value).is_ok());
        if values.is_empty() { likeliest.and(Ok(values)) } else { Ok(values) }
    }

    fn steps(&self, trace: &mut Trace) -> Result<Judged, Error> {
        match trace.answer() {
            Ok(value) => self.goal(&[value]),
            Err(flaw) => Ok((trace.result(), Some(flaw))),
        }
    }

    /// `legal` holds -1 if the claim is that number, and the hand makes it.
    fn claim(&self, legal: &[Number]) -> Result<Judged, Error> {
        Ok(match (self.best)()? {
            Some(best) if !legal.contains(&best) => {
                let message = format!("says that there is no solution, but {best} can be made");
                (None, Some(Detail::FalseClaim.flaw(message)))
            }
            best => (best, None),
        })
    }

    /// Holds the values of an answer's legal readings, the likeliest first, against the goal.
    fn goal(&self, values: &[Number]) -> Result<Judged, Error> {
        let (target, value) = (self.puzzle.target(), &values[0]);
        if value == target || self.rules.goal == Goal::Exact {
            let flaw = || Detail::OtherValue.flaw(format!("makes {value}, not {target}"));
            return Ok((Some(value.clone()), (value != target).then(flaw)));
        }
        // An answer may beat the search's, by a step that the search does not take.
        let best = (self.best)()?;
        let goal = self.rules.goal;
        let to_match = Window::beating(goal, target, best.as_ref(), true);
        let is_in =
            |window: &Window<Number>, value: &Number| value.is_integer() && window.contains(value);
        if let Some(value) = values.iter().find(|value| is_in(&to_match, value)) {
            return Ok((Some(value.clone()), None));
        }
        let message = match best {
            Some(best) => format!("makes {value}; the answer is {best}"),
            None => format!("makes {value}; the puzzle has no answer"),
        };
        let detail = if is_in(&Window::open(goal, target), value) {
            Detail::NotBest
        } else {
            Detail::OtherValue
        };
        Ok((Some(value.clone()), Some(detail.flaw(message))))
    }

    /// The flaw of the steps before a valid answer. It has no span, since it lies outside the answer.
    fn working(&self, working: &mut Trace, answer_has_steps: bool) -> Result<Option<Flaw>, Error> {
        if working.steps.is_empty() {
            let flaw = Reason::NoAnswer.flaw("shows no steps before its answer");
            return Ok(Some(flaw).filter(|_| self.reading.working && !answer_has_steps));
        }
        Ok(self.steps(working)?.1.map(|flaw| flaw.after("in the working,").at(None)))
    }

    fn goes_back(&self) -> bool {
        self.reading.working || self.reading.label_steps
    }

    fn trace(&self, text: &'a str, steps: Vec<Step<'a>>) -> Trace<'a> {
        Trace::new(Replay::new(text, self.puzzle.cards(), self.rules), steps, self.goes_back())
    }
}
