//! How a reply is to be read, and what comes of it.

use super::{Flaw, Verdict};
use crate::{Doubt, Number, Rules, Stop};

/// Where in a reply the answer is looked for. Every mode skips the reasoning in `<think>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extract {
    /// As [`extract_answer`](crate::extract_answer) does.
    Marked,
    /// Only the last closed `<answer>` element.
    Tags,
    /// The marked answer if it holds an expression or a claim, else the last one that the reply
    /// states. Whether an answer is right plays no part.
    Lenient,
}

/// How [`Solver::grade`](crate::Solver::grade) reads a reply. By default, all of it is the answer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Finds the answer in a longer reply.
    pub extract: Option<Extract>,
    /// Reads only what follows the first place where this text stands, if there is one.
    pub after: Option<String>,
    /// The steps before the answer must be a valid answer too. Without `extract`, the answer is the
    /// [marked](Extract::Marked) one. A step that does not fit the numbers in hand goes back to the
    /// latest earlier state that it fits, and only the path to the last step is judged.
    pub working: bool,
    /// Gives every step a [`Label`], whether or not the working is finished. It may go back too.
    pub label_steps: bool,
    /// A verdict that needs a search gets a fixed effort, which no clock or load changes. Under the
    /// four operators, that decides every hand of up to nine numbers.
    pub fixed_effort: bool,
}

impl Reading {
    /// The answer in a reply whose puzzle is not known.
    pub fn find<'r>(&self, reply: &'r str) -> Option<&'r str> {
        self.answer(self.own_part(reply), &[], &Rules::default()).ok()
    }

    pub(super) fn mode(&self) -> Option<Extract> {
        self.extract.or(self.working.then_some(Extract::Marked))
    }

    /// The reply without the prompt.
    pub(super) fn own_part<'r>(&self, reply: &'r str) -> &'r str {
        let parts = self.after.as_ref().and_then(|mark| reply.split_once(mark));
        parts.map_or(reply, |(_, own)| own)
    }
}

/// What an answer makes, and its flaw.
pub(super) type Judged = (Option<Number>, Option<Flaw>);

/// A verdict, with what it rests on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade<'r> {
    /// Whether the answer is right.
    pub verdict: Verdict,
    /// The exact value of the answer, where it has one, even if it breaks a rule.
    pub made: Option<Number>,
    /// The part of the reply that was judged, in which a flaw's span counts; `None` if no answer
    /// was found.
    pub answer: Option<&'r str>,
    /// Under [`Reading::label_steps`], each step of the working.
    pub steps: Option<Vec<Label>>,
    /// The limit that left some of those unproven, if one did.
    pub stop: Option<Stop>,
    /// What the verdict and the labels rest on, where they needed a search.
    pub doubt: Doubt,
    pub(crate) is_extracted: bool,
}

/// One step, and where it leads.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Label {
    /// Its equation, such as `10 - 4 = 6`.
    pub step: String,
    /// The numbers in hand after it, ascending; `None` if the step is illegal.
    pub left: Option<Vec<Number>>,
    /// Whether they can hit the target; `None` if the step is illegal, or a limit left that unproven.
    pub reachable: Option<bool>,
}

impl<'r> Grade<'r> {
    pub(super) fn new(answer: Option<&'r str>, (made, flaw): Judged, reading: &Reading) -> Self {
        Self {
            verdict: flaw.map_or(Verdict::Valid, Verdict::Invalid),
            made,
            answer,
            steps: None,
            stop: None,
            doubt: Doubt::default(),
            is_extracted: reading.mode().is_some(),
        }
    }

    /// What is wrong, unless the answer is valid.
    #[inline]
    pub fn flaw(&self) -> Option<&Flaw> {
        match &self.verdict {
            Verdict::Valid => None,
            Verdict::Invalid(flaw) => Some(flaw),
        }
    }

    /// The first [labelled](Reading::label_steps) step that is illegal, or leaves the target out of
    /// reach, from 1.
    pub fn first_bad_step(&self) -> Option<usize> {
        let is_bad = |label: &Label| label.left.is_none() || label.reachable == Some(false);
        Some(self.steps.as_ref()?.iter().position(is_bad)? + 1)
    }

    /// The character of the answer at which the flaw starts, from 1.
    pub fn column(&self) -> Option<usize> {
        self.flaw()?.column(self.answer?)
    }
}
