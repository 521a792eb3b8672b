//! Plays one step from a hand, and audits the expression that it builds.
//!
//! A number in a step may stand for several things in hand: a 6 that was dealt or one that was made,
//! a card `1/2` or a division. Working is right if any reading of it is.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Step;
use super::hand::{Choice, Held, choices, listing, values};
use crate::check::read::{self, MAX_NODES, Written};
use crate::check::{Detail, Flaw, Reason};
use crate::error::quote;
use crate::puzzle::literal::plain_text;
use crate::{Number, Rules, Usage};

/// The readings of the steps so far that are kept, and the ways to take one step's numbers.
const MOST_READINGS: usize = 256;

/// What is in hand under each reading of the steps so far, the likeliest first. The latest result
/// stands last in a hand.
pub(super) type State = Vec<Vec<Held>>;

/// A step whose numbers are being taken: the expression that it builds, and what is still in hand.
struct Move {
    built: Written,
    hand: Vec<Held>,
}

pub(super) struct Replay<'a> {
    pub text: &'a str,
    pub cards: &'a [Number],
    pub rules: &'a Rules,
    /// The rules that every part of a legal expression keeps.
    rules_for_parts: Rules,
    /// Whether it matters how a number in hand was made.
    minds_origin: bool,
    /// The result of every legal step so far.
    results: FxHashSet<Number>,
    /// The flaw of the reading that came furthest, since [`Replay::flaw`] was last called.
    mildest: Option<Flaw>,
}

impl<'a> Replay<'a> {
    pub fn new(text: &'a str, cards: &'a [Number], rules: &'a Rules) -> Self {
        let mut rules_for_parts = rules.clone();
        rules_for_parts.ops.retain(|op| rules.allows(*op));
        rules_for_parts.with_ops = None;
        if rules.usage == Usage::All {
            rules_for_parts.usage = Usage::Any;
        }
        let minds_origin = rules.binds_later_steps().is_some();
        let results = FxHashSet::default();
        Self { text, cards, rules, rules_for_parts, minds_origin, results, mildest: None }
    }

    pub fn start(&self) -> State {
        vec![self.cards.iter().map(|card| Held { value: card.clone(), built: None }).collect()]
    }

    /// The state after a step, if any reading of it is legal.
    pub fn play(&mut self, state: &State, written: &Written, step: &Step) -> Option<State> {
        let (mut moves, mut next) = (Vec::new(), State::new());
        for hand in state {
            self.take(
                written,
                0,
                Move { built: Written::default(), hand: hand.clone() },
                &mut moves,
            );
        }
        for taken in moves {
            let is_known = |hand: &[Held]| next.iter().any(|other| values(other) == values(hand));
            match self.finish(written, step, taken) {
                Ok(hand) if self.minds_origin || !is_known(&hand) => next.push(hand),
                Ok(_) => {}
                Err(flaw) => self.note(flaw),
            }
        }
        Some(next).filter(|next| !next.is_empty())
    }

    /// The latest result, under each reading that makes it a whole answer that keeps the rules.
    pub fn answers(&mut self, state: &State) -> Vec<Number> {
        let results = state.iter().filter_map(|hand| hand.last()?.built.as_ref());
        let audit = |built: &Rc<Written>| {
            built.audit_as_read(self.cards, self.rules).map_err(|flaw| self.note(flaw)).ok()
        };
        results.filter_map(audit).collect()
    }

    /// Why the calls since the last one of these came to nothing.
    pub fn flaw(&mut self) -> Option<Flaw> {
        self.mildest.take()
    }

    fn note(&mut self, flaw: Flaw) {
        if self.mildest.as_ref().is_none_or(|other| other.reason < flaw.reason) {
            self.mildest = Some(flaw);
        }
    }

    /// Adds to `moves` each way to take from the hand the numbers of `written`, from node `from` on.
    /// Returns how many ways it tried.
    fn take(
        &mut self,
        written: &Written,
        from: usize,
        mut so_far: Move,
        moves: &mut Vec<Move>,
    ) -> usize {
        let is_number = |at: &usize| written.nodes[*at].number().is_some();
        let next = (from..written.nodes.len()).find(is_number);
        so_far.built.copy(written, from..next.unwrap_or(written.nodes.len()));
        let Some(at) = next else {
            moves.push(so_far);
            return 1;
        };
        let choices = choices(self.text, written, at, &so_far.hand, self.rules);
        if choices.is_empty() {
            self.note_missing(written, at, &so_far.hand);
            return 1;
        }
        let mut tried = 0;
        for Choice { number, node, places } in choices {
            if tried.max(moves.len()) >= MOST_READINGS {
                break;
            }
            let mut built = so_far.built.clone();
            match places.first().and_then(|&place| so_far.hand[place].built.as_ref()) {
                Some(step) => built.copy(step, 0..step.nodes.len()),
                None => built.push(node, written.spans[at].clone()),
            }
            built.copy(written, number.then);
            let kept = (0..so_far.hand.len()).filter(|place| !places.contains(place));
            let hand = kept.map(|place| so_far.hand[place].clone()).collect();
            tried += self.take(written, number.end, Move { built, hand }, moves);
        }
        tried
    }

    fn note_missing(&mut self, written: &Written, at: usize, hand: &[Held]) {
        // Going back tries many states, and only the first of them is named.
        if self.mildest.as_ref().is_some_and(|flaw| flaw.reason >= Reason::WrongNumbers) {
            return;
        }
        let span = written.spans[at].clone();
        let number = quote(&plain_text(&self.text[span.clone()])).replace('`', "");
        let message = format!("uses {number}, with {} in hand", listing(hand));
        let mut spellings = written.spellings(at, self.text).map(|spelling| spelling.value);
        let was_held = spellings.any(|it| self.cards.contains(&it) || self.results.contains(&it));
        let detail = if was_held { Detail::Reused } else { Detail::Foreign };
        self.note(Flaw::at(span, Reason::WrongNumbers, message).with(detail));
    }

    /// Holds a move to the rules and to what its step says, and puts its result in hand.
    fn finish(&mut self, written: &Written, step: &Step, taken: Move) -> Result<Vec<Held>, Flaw> {
        let Move { built, mut hand } = taken;
        if built.nodes.len() > MAX_NODES {
            return Err(read::too_long(step.equation.clone()));
        }
        let value = built.audit_as_read(self.cards, &self.rules_for_parts)?;
        if let Some(side) = written.equals.iter().find(|side| !side.makes(&value)) {
            return Err(side.untrue(&value, self.text, Reason::WrongStep));
        }
        hand.push(Held { value: value.clone(), built: Some(Rc::new(built)) });
        step.left.clone().map_or(Ok(()), |list| self.audit_left(list, &hand))?;
        self.results.insert(value);
        Ok(hand)
    }

    fn audit_left(&self, list: Range<usize>, hand: &[Held]) -> Result<(), Flaw> {
        let text = plain_text(&self.text[list.clone()]);
        let words = text.split(|c: char| c.is_whitespace() || ",()[]".contains(c));
        let words = words.filter(|word| !word.is_empty()).take(hand.len() + 1);
        let mut said: Vec<Number> =
            words.map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
        said.sort_unstable();
        if said == values(hand) {
            return Ok(());
        }
        let message = format!("leaves {}, not what it lists", listing(hand));
        Err(Flaw::at(list, Reason::WrongStep, message))
    }
}
