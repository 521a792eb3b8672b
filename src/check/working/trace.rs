//! Follows working from step to step, perhaps going back as a search does.

use super::hand::values;
use super::replay::{Replay, State};
use super::{MAX_STEPS, Step, outline};
use crate::check::read;
use crate::check::{Flaw, Label, Reason};
use crate::{Number, Rules};

/// The hands that are tried in going back, in all. It keeps the time linear in the text.
const MOST_TRIES: usize = 1 << 21;

pub(in crate::check) struct Trace<'a> {
    replay: Replay<'a>,
    steps: Vec<Step>,
    start: State,
    /// What each step led to. Unless the working may go back, this ends at the first flaw.
    played: Vec<Result<State, Flaw>>,
    tries: usize,
}

impl<'a> Trace<'a> {
    /// If it `goes_back`, a step that does not fit the numbers in hand starts from the latest earlier
    /// state that it fits, and an illegal one changes nothing.
    pub fn new(
        text: &'a str,
        steps: Vec<Step>,
        cards: &'a [Number],
        rules: &'a Rules,
        goes_back: bool,
    ) -> Self {
        let replay = Replay::new(text, cards, rules);
        let tries = if goes_back { MOST_TRIES } else { 0 };
        let mut trace = Self { start: replay.start(), replay, steps, played: Vec::new(), tries };
        while trace.played.len() < trace.steps.len() {
            let played = trace.play_next().or_else(|flaw| trace.summary().ok_or(flaw));
            trace.replay.flaw();
            let is_stuck = played.is_err() && !goes_back;
            trace.played.push(played);
            if is_stuck {
                break;
            }
        }
        trace
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    fn play_next(&mut self) -> Result<State, Flaw> {
        let step = &self.steps[self.played.len()];
        let unreadable = |message: &str| Flaw::at(step.equation.clone(), Reason::Syntax, message);
        let written = read::parse(self.replay.text, step.equation.clone(), self.replay.rules)?;
        if written.equals.is_empty() {
            return Err(unreadable("has no `=` and result"));
        }
        if self.played.len() == MAX_STEPS {
            return Err(unreadable(&format!("is past the limit of {MAX_STEPS} steps")));
        }
        for state in self.played.iter().rev().flatten().chain([&self.start]) {
            if let Some(next) = self.replay.play(state, &written, step) {
                return Ok(next);
            }
            self.tries = self.tries.saturating_sub(state.len() * state[0].len());
            if self.tries == 0 {
                break;
            }
        }
        Err(self.replay.flaw().expect("a step that fails has a flaw"))
    }

    /// Finished working may end with its value, or with the whole expression for that.
    fn summary(&mut self) -> Option<State> {
        let is_last = self.played.len() + 1 == self.steps.len() && self.played.len() < MAX_STEPS;
        let step = self.steps.last().filter(|_| is_last)?;
        let (replay, finished) = (&mut self.replay, self.played.last()?.as_ref().ok()?);
        let value = replay.answers(finished).pop()?;
        let written = read::parse(replay.text, step.equation.clone(), replay.rules).ok()?;
        [finished, &self.start].into_iter().find_map(|state| {
            let next = replay.play(state, &written, step)?;
            replay.answers(&next).contains(&value).then_some(next)
        })
    }

    /// What is in hand after the last step, or the flaw of the first step since a legal one.
    pub fn left(&self) -> Result<Vec<Number>, Flaw> {
        self.end().map(|state| state[0].iter().map(|held| held.value.clone()).collect())
    }

    fn end(&self) -> Result<&State, Flaw> {
        let legal = self.played.iter().rposition(Result::is_ok).map_or(0, |last| last + 1);
        match self.played.get(legal).or(self.played.last()) {
            None => Ok(&self.start),
            Some(Ok(state)) => Ok(state),
            Some(Err(flaw)) => {
                Err(Flaw { message: format!("step {} {flaw}", legal + 1), ..flaw.clone() })
            }
        }
    }

    /// The value of the path that ends at the last step, if that is a whole answer. The flaw of any
    /// other comes with its value, if it has one.
    pub fn answer(&mut self) -> Result<Number, (Flaw, Option<Number>)> {
        let value = self.end().cloned().and_then(|state| {
            let unfinished = || Flaw::new(Reason::NoAnswer, "shows no steps");
            self.replay
                .answers(&state)
                .pop()
                .ok_or_else(|| self.replay.flaw().unwrap_or_else(unfinished))
        });
        let Replay { text, rules, .. } = self.replay;
        value.map_err(|flaw| (flaw, outline::result(text, &self.steps, rules)))
    }

    /// Whether the target is still in reach is left open.
    pub fn labels(&self) -> Vec<Label> {
        let label = |(step, played): (&Step, &Result<State, Flaw>)| Label {
            step: self.replay.text[step.equation.clone()].into(),
            left: played.as_ref().ok().map(|state| values(&state[0])),
            reachable: None,
        };
        self.steps.iter().zip(&self.played).map(label).collect()
    }
}
