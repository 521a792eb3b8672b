//! Plays steps from a hand, and audits the expression that they build.
//!
//! A number in a step may stand for several things in hand: a 6 that was dealt or one that was made,
//! a card `1/2` or a division. Working is right if any reading of it is.

use std::ops::Range;

use super::hand::{Choice, Held, choices, listing};
use super::{MAX_STEPS, Step};
use crate::check::read::{self, MAX_NODES, Written};
use crate::check::{Flaw, Reason};
use crate::error::quote;
use crate::puzzle::literal::plain_text;
use crate::{Number, Rules, Usage};

/// The readings that are tried beyond the likeliest of each step.
const MOST_READINGS: usize = 4096;

/// One reading of a step: the expression that it builds from the cards, and what it leaves in hand.
#[derive(Clone)]
struct Move {
    built: Written,
    hand: Vec<Held>,
}

/// The value of legal working, or the flaw of its first wrong step.
pub(in crate::check) fn audit(
    text: &str,
    steps: &[Step],
    cards: &[Number],
    rules: &Rules,
) -> Result<Number, Flaw> {
    let mut hand = replay(text, steps, cards, rules, true)?;
    Ok(hand.pop().expect("the last step leaves its result"))
}

/// What is in hand after working that is legal so far.
pub(crate) fn left_after(text: &str, cards: &[Number], rules: &Rules) -> Result<Vec<Number>, Flaw> {
    replay(text, &super::layout::parts(text), cards, rules, false)
}

fn replay(
    text: &str,
    steps: &[Step],
    cards: &[Number],
    rules: &Rules,
    is_whole: bool,
) -> Result<Vec<Number>, Flaw> {
    let mut replay = Replay {
        is_whole,
        text,
        steps,
        cards,
        rules,
        rules_for_parts: for_parts(rules),
        built: Vec::new(),
        tries: MOST_READINGS,
        furthest: None,
    };
    let deal = |card: &Number| Held { value: card.clone(), step: None };
    let hand: Vec<_> = cards.iter().map(deal).collect();
    replay.play(&hand).ok_or_else(|| {
        let (step, mut flaw) = replay.furthest.expect("a reading that fails has a flaw");
        if step < steps.len() {
            flaw.message = format!("step {} {flaw}", step + 1);
        }
        flaw
    })
}

/// The rules that every part of a legal expression keeps.
fn for_parts(rules: &Rules) -> Rules {
    let mut parts = rules.clone();
    parts.ops.retain(|op| rules.allows(*op));
    parts.with_ops = None;
    if parts.usage == Usage::All {
        parts.usage = Usage::Any;
    }
    parts
}

struct Replay<'a> {
    text: &'a str,
    steps: &'a [Step],
    cards: &'a [Number],
    rules: &'a Rules,
    rules_for_parts: Rules,
    /// Whether the last step must be a whole answer.
    is_whole: bool,
    /// The expression of each step so far.
    built: Vec<Written>,
    tries: usize,
    /// The flaw of the reading that came furthest, and its step.
    furthest: Option<(usize, Flaw)>,
}

impl Replay<'_> {
    /// Plays the next step in each of its readings, and the later steps after it.
    fn play(&mut self, hand: &[Held]) -> Option<Vec<Number>> {
        let Some(step) = self.steps.get(self.built.len()) else {
            if self.is_whole {
                self.noted(self.built.last()?.audit_as_read(self.cards, self.rules))?;
            }
            return Some(hand.iter().map(|held| held.value.clone()).collect());
        };
        let written = self.noted(self.read(step))?;
        let (built, hand) = (Written::default(), hand.to_vec());
        let mut moves = Vec::new();
        self.take(&written, 0, Move { built, hand }, &mut moves);
        for Move { built, mut hand } in moves {
            if self.noted(self.finish(&written, step, &built, &mut hand)).is_some() {
                self.built.push(built);
                if let Some(left) = self.play(&hand) {
                    return Some(left);
                }
                self.built.pop();
            }
            self.tries = self.tries.checked_sub(1)?;
        }
        None
    }

    /// Keeps the flaw if it comes later than any before, or is milder.
    fn noted<T>(&mut self, outcome: Result<T, Flaw>) -> Option<T> {
        let rank = |(step, flaw): &(usize, Flaw)| (*step, flaw.reason);
        let flaw = match outcome {
            Ok(value) => return Some(value),
            Err(flaw) => Some((self.built.len(), flaw)),
        };
        if self.furthest.as_ref().map(rank) < flaw.as_ref().map(rank) {
            self.furthest = flaw;
        }
        None
    }

    fn read(&self, step: &Step) -> Result<Written, Flaw> {
        let written = read::parse(self.text, step.equation.clone(), self.rules)?;
        let message = match written.equals.is_empty() {
            true => "has no `=` and result".into(),
            false if self.built.len() < MAX_STEPS => return Ok(written),
            false => format!("is past the limit of {MAX_STEPS} steps"),
        };
        Err(Flaw::at(step.equation.clone(), Reason::Syntax, message))
    }

    /// Adds to `moves` each way to take from the hand the numbers of `written`, from node `at` on.
    fn take(&mut self, written: &Written, from: usize, mut so_far: Move, moves: &mut Vec<Move>) {
        let is_number = |at: &usize| written.nodes[*at].number().is_some();
        let next = (from..written.nodes.len()).find(is_number);
        (so_far.built).copy(written, from..next.unwrap_or(written.nodes.len()));
        let Some(at) = next else {
            return moves.push(so_far);
        };
        let (span, choices) =
            (&written.spans[at], choices(self.text, written, at, &so_far.hand, self.rules));
        if choices.is_empty() {
            let number = quote(&plain_text(&self.text[span.clone()])).replace('`', "");
            let message = format!("uses {number}, with {} in hand", listing(&so_far.hand));
            self.noted::<()>(Err(Flaw::at(span.clone(), Reason::WrongNumbers, message)));
        }
        for (nth, Choice { number, node, places }) in choices.into_iter().enumerate() {
            let Some(tries) = self.tries.checked_sub(nth.min(1)) else {
                return;
            };
            self.tries = tries;
            let mut built = so_far.built.clone();
            let made_by = places.first().and_then(|&place| so_far.hand[place].step);
            match made_by.map(|step| &self.built[step]) {
                Some(step) => built.copy(step, 0..step.nodes.len()),
                None => built.push(node, span.clone()),
            }
            built.copy(written, number.then);
            let kept = (0..so_far.hand.len()).filter(|place| !places.contains(place));
            let hand = kept.map(|place| so_far.hand[place].clone()).collect();
            self.take(written, number.end, Move { built, hand }, moves);
        }
    }

    /// Holds a move to the rules and to what its step says, and puts its result in hand.
    fn finish(
        &self,
        written: &Written,
        step: &Step,
        built: &Written,
        hand: &mut Vec<Held>,
    ) -> Result<(), Flaw> {
        if built.nodes.len() > MAX_NODES {
            return Err(read::too_long(step.equation.clone()));
        }
        let value = built.audit_as_read(self.cards, &self.rules_for_parts)?;
        if let Some(side) = written.equals.iter().find(|side| !side.makes(&value)) {
            let message = match read::value(&side.nodes) {
                Some(said) => format!("makes {value}, not {said}"),
                None => format!("makes {value}, not what it says"),
            };
            return Err(Flaw::at(side.sign.clone(), Reason::WrongStep, message));
        }
        let made_by = Some(self.built.len());
        hand.push(Held { value, step: made_by });
        (step.left.clone()).map_or(Ok(()), |list| self.audit_left(list, hand))
    }

    fn audit_left(&self, list: Range<usize>, hand: &[Held]) -> Result<(), Flaw> {
        let text = plain_text(&self.text[list.clone()]);
        let words = text.split(|c: char| c.is_whitespace() || ",()[]".contains(c));
        let words = words.filter(|word| !word.is_empty()).take(hand.len() + 1);
        let said: Result<Vec<Number>, _> = words.map(str::parse).collect();
        let held: Vec<_> = hand.iter().map(|held| held.value.clone()).collect();
        if said.is_ok_and(|said| super::without(&held, &said).is_some_and(|rest| rest.is_empty())) {
            return Ok(());
        }
        let message = format!("leaves {}, not what it lists", listing(hand));
        Err(Flaw::at(list, Reason::WrongStep, message))
    }
}
