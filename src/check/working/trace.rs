//! Follows working from step to step, perhaps going back as a search does.

use super::replay::{Replay, State, ascending};
use super::{MAX_STEPS, Step};
use crate::Number;
use crate::check::read::{self, span_of};
use crate::check::{Checked, Label, Reason};

/// The hands that are tried in going back, in all. It keeps the time linear in the text.
const MOST_TRIES: usize = 1 << 21;

pub(in crate::check) struct Trace<'a> {
    replay: Replay<'a>,
    pub steps: Vec<Step<'a>>,
    /// The hand, and what each step led to. Unless the working may go back, this ends at the first
    /// flaw.
    states: Vec<Checked<State>>,
    tries: usize,
}

impl<'a> Trace<'a> {
    /// If it `goes_back`, a step that does not fit the numbers in hand starts from the latest earlier
    /// state that it fits, and an illegal one changes nothing.
    pub fn new(replay: Replay<'a>, steps: Vec<Step<'a>>, goes_back: bool) -> Self {
        let tries = if goes_back { MOST_TRIES } else { 0 };
        let mut trace = Self { states: vec![Ok(replay.start())], replay, steps, tries };
        for nth in 0..trace.steps.len() {
            if goes_back || trace.states[nth].is_ok() {
                let state = trace.play(nth).or_else(|flaw| trace.summary(nth).ok_or(flaw));
                trace.replay.mildest = None;
                trace.states.push(state);
            } else {
                break;
            }
        }
        trace
    }

    fn play(&mut self, nth: usize) -> Checked<State> {
        let (step, Replay { text, rules, .. }) = (&self.steps[nth], &self.replay);
        let span = span_of(step.equation, text);
        let written = read::parse(text, step.equation, rules)?;
        if written.equals.is_empty() {
            return Err(Reason::Syntax.flaw("has no `=` and result").at(span));
        } else if nth == MAX_STEPS {
            return Err(Reason::Syntax
                .flaw(format!("is past the limit of {MAX_STEPS} steps"))
                .at(span));
        }
        for state in self.states.iter().rev().flatten() {
            let next = self.replay.play(state, &written, step);
            if !next.is_empty() {
                return Ok(next);
            }
            self.tries = self.tries.saturating_sub(state.len() * state[0].len());
            if self.tries == 0 {
                break;
            }
        }
        Err(self.replay.mildest.take().expect("a step that fails has a flaw"))
    }

    /// Finished working may end with its value, or with the whole expression for that.
    fn summary(&mut self, nth: usize) -> Option<State> {
        let ([step], Ok(finished), ..MAX_STEPS) = (&self.steps[nth..], &self.states[nth], nth)
        else {
            return None;
        };
        let replay = &mut self.replay;
        let value = replay.answers(finished).pop()?;
        let written = read::parse(replay.text, step.equation, replay.rules).ok()?;
        [finished, &replay.start()].into_iter().find_map(|state| {
            let next = replay.play(state, &written, step);
            replay.answers(&next).contains(&value).then_some(next)
        })
    }

    /// What is in hand after the last step, or the flaw of the first step since a legal one.
    pub(super) fn end(&self) -> Checked<State> {
        let legal = self.states.iter().rposition(Result::is_ok).unwrap_or(0);
        let end = self.states.get(legal + 1).unwrap_or(&self.states[legal]).clone();
        end.map_err(|flaw| flaw.after(format!("step {}", legal + 1)))
    }

    /// The value of the path that ends at the last step, if that is a whole answer.
    pub fn answer(&mut self) -> Checked<Number> {
        let value = self.replay.answers(&self.end()?).pop();
        value.ok_or_else(|| {
            self.replay.mildest.take().unwrap_or(Reason::NoAnswer.flaw("shows no steps"))
        })
    }

    /// The value that the last step comes to, if every step is true in itself.
    pub fn result(&self) -> Option<Number> {
        let rules = read::with_any_sign(self.replay.rules);
        self.steps.iter().try_fold(None, |_, step| {
            let written = read::parse(self.replay.text, step.equation, &rules).ok()?;
            let value = written.value();
            (value.is_some() && written.equals.iter().all(|side| side.value() == value))
                .then_some(value)
        })?
    }

    /// Whether the target is still in reach is left open.
    pub fn labels(&self) -> Vec<Label> {
        let labels = self.steps.iter().zip(&self.states[1..]).map(|(step, state)| Label {
            step: step.equation.into(),
            left: state.as_ref().ok().map(|state| ascending(&state[0])),
            reachable: None,
        });
        labels.collect()
    }
}
