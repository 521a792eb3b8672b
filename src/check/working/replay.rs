//! Plays one step from a hand, and audits the expression that it builds.
//!
//! A number in a step may stand for several things in hand: a 6 that was dealt or one that was made,
//! a card `1/2` or a division. Working is right if any reading of it is.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Step;
use crate::check::audit::spelling::attempts;
use crate::check::read::{self, MAX_NODES, Spelling, Written, span_of};
use crate::check::{Checked, Detail, Flaw, Reason};
use crate::error::quote;
use crate::expr::Node;
use crate::puzzle::literal::plain_text;
use crate::{Number, Rules, Usage};

/// The readings of the steps so far that are kept, and the ways to take one step's numbers.
const MOST_READINGS: usize = 256;
/// The partial spellings that are tried for one number.
const MOST_TRIES: usize = 4096;

/// A number in hand, and the expression of cards that made it; none for a card. In a hand, the cards
/// come first and the latest result last.
#[derive(Clone)]
pub(super) struct Held {
    pub value: Number,
    pub built: Option<Rc<Written>>,
}

/// What is in hand under each reading of the steps so far, the likeliest first.
pub(super) type State = Vec<Vec<Held>>;

/// A step whose numbers are being taken: the expression that it builds, and what is still in hand.
type Move = (Written, Vec<Held>);

pub(in crate::check) struct Replay<'a> {
    pub text: &'a str,
    pub cards: &'a [Number],
    pub rules: &'a Rules,
    /// The rules that every part of a legal expression keeps.
    rules_for_parts: Rules,
    /// The result of every legal step so far.
    results: FxHashSet<Number>,
    /// Why the calls since this was last taken came to nothing: the flaw of the reading that came
    /// furthest.
    pub mildest: Option<Flaw>,
}

impl<'a> Replay<'a> {
    pub fn new(text: &'a str, cards: &'a [Number], rules: &'a Rules) -> Self {
        let rules_for_parts = Rules {
            ops: rules.binaries().collect(),
            with_ops: None,
            usage: if rules.usage == Usage::All { Usage::Any } else { rules.usage },
            ..rules.clone()
        };
        Self { text, cards, rules, rules_for_parts, results: FxHashSet::default(), mildest: None }
    }

    /// The values of an expression's legal readings, taken as one step from the hand.
    pub fn in_one_step(mut self, written: &Written) -> Checked<Vec<Number>> {
        let state = self.play(&self.start(), written, &Step { equation: self.text, left: None });
        let values = self.answers(&state);
        self.mildest.filter(|_| values.is_empty()).map_or(Ok(values), Err)
    }

    pub(super) fn start(&self) -> State {
        vec![self.cards.iter().map(|card| Held { value: card.clone(), built: None }).collect()]
    }

    /// The state after a step, which is empty if no reading of it is legal.
    pub(super) fn play(&mut self, state: &State, written: &Written, step: &Step) -> State {
        let (mut moves, mut next) = (Vec::new(), State::new());
        for hand in state {
            self.take(written, 0, (Written::default(), hand.clone()), &mut moves);
        }
        for taken in moves {
            // Under most rules it does not matter how a number in hand was made.
            let is_known = |hand: &[Held]| {
                next.iter().any(|other| ascending(other) == ascending(hand))
                    && self.rules.binds_later_steps().is_none()
            };
            match self.finish(written, step, taken) {
                Ok(hand) if is_known(&hand) => {}
                Ok(hand) => next.push(hand),
                Err(flaw) => self.note(flaw),
            }
        }
        next
    }

    /// The latest result, under each reading that makes it a whole answer that keeps the rules.
    pub(super) fn answers(&mut self, state: &State) -> Vec<Number> {
        let audit = |hand: &Vec<Held>| {
            let value = hand.last()?.built.as_ref()?.audit_as_read(self.cards, self.rules);
            value.map_err(|flaw| self.note(flaw)).ok()
        };
        state.iter().filter_map(audit).collect()
    }

    fn is_mildest(&self, reason: Reason) -> bool {
        self.mildest.as_ref().is_none_or(|other| other.reason < reason)
    }

    fn note(&mut self, flaw: Flaw) {
        if self.is_mildest(flaw.reason) {
            self.mildest = Some(flaw);
        }
    }

    /// Adds to `moves` each way to take from the hand the numbers of `written`, from node `from` on.
    /// Returns how many ways it tried.
    fn take(
        &mut self,
        written: &Written,
        from: usize,
        so_far: Move,
        moves: &mut Vec<Move>,
    ) -> usize {
        let (mut built, hand) = so_far;
        let at = from + written.nodes[from..].iter().take_while(|it| it.number().is_none()).count();
        built.copy(written, from..at);
        if at == written.nodes.len() {
            moves.push((built, hand));
            return 1;
        }
        let mut tried = 0;
        for Spelling { value, then, end } in written.spellings(at, self.text) {
            let number =
                if end == at + 1 { written.nodes[at].clone() } else { Node::Number(value) };
            for (node, places) in choices(&number, &hand, self.rules) {
                if tried.max(moves.len()) >= MOST_READINGS {
                    return tried;
                }
                let mut built = built.clone();
                match places.first().and_then(|&place| hand[place].built.as_ref()) {
                    Some(step) => built.copy(step, 0..step.nodes.len()),
                    None => built.push(node, written.spans[at].clone()),
                }
                built.copy(written, then.clone());
                let kept = (0..hand.len()).filter(|place| !places.contains(place));
                let hand = kept.map(|place| hand[place].clone()).collect();
                tried += self.take(written, end, (built, hand), moves);
            }
        }
        // Going back tries many states, and only the first of them is named.
        if tried == 0 && self.is_mildest(Reason::WrongNumbers) {
            self.note(self.missing(written, at, &hand));
        }
        tried.max(1)
    }

    fn missing(&self, written: &Written, at: usize, hand: &[Held]) -> Flaw {
        let span = written.spans[at].clone();
        let number = quote(&plain_text(&self.text[span.clone()])).replace('`', "");
        let was_held =
            |it: Spelling| self.cards.contains(&it.value) || self.results.contains(&it.value);
        let detail = if written.spellings(at, self.text).any(was_held) {
            Detail::Reused
        } else {
            Detail::Foreign
        };
        detail.flaw(format!("uses {number}, with {} in hand", listing(hand))).at(span)
    }

    /// Holds a move to the rules and to what its step says, and puts its result in hand.
    fn finish(
        &mut self,
        written: &Written,
        step: &Step,
        (built, mut hand): Move,
    ) -> Checked<Vec<Held>> {
        if built.nodes.len() > MAX_NODES {
            return Err(read::too_long(span_of(step.equation, self.text)));
        }
        let value = built.audit_as_read(self.cards, &self.rules_for_parts)?;
        written.audit_sides(&value, self.text, |message| Reason::WrongStep.flaw(message))?;
        hand.push(Held { value: value.clone(), built: Some(Rc::new(built)) });
        if let Some(list) = step.left.filter(|list| !lists(list, &hand)) {
            let message = format!("leaves {}, not what it lists", listing(&hand));
            return Err(Reason::WrongStep.flaw(message).at(span_of(list, self.text)));
        }
        self.results.insert(value);
        Ok(hand)
    }
}

/// Whether `list` names just what is in hand.
fn lists(list: &str, hand: &[Held]) -> bool {
    let list = plain_text(list);
    let words = list.split(|c: char| c.is_whitespace() || ",()[]".contains(c));
    let words = words.filter(|word| !word.is_empty()).take(hand.len() + 1);
    let said: Vec<Number> = words.map(str::parse).try_collect().unwrap_or_default();
    said.into_iter().sorted().eq(ascending(hand))
}

/// The ways to take a written number from the hand, the likeliest first. Each has what it is in the
/// built expression, unless it is the result of a step, and the places that it takes.
fn choices(node: &Node, hand: &[Held], rules: &Rules) -> Vec<(Node, Vec<usize>)> {
    let cards = hand.partition_point(|held| held.built.is_none());
    let repeats = rules.usage == Usage::Repeat;
    let mut choices = Vec::new();
    // The latest result comes first, and equal cards are one choice.
    let is_it = |at: &usize| Some(&hand[*at].value) == node.number();
    for place in (cards..hand.len()).rev().filter(is_it).chain((0..cards).find(is_it)) {
        let stays = repeats && place < cards;
        choices.push((
            Node::Number(hand[place].value.clone()),
            if stays { vec![] } else { vec![place] },
        ));
    }
    let fewest = match node {
        Node::Decimal(_) => 1,
        _ if rules.concat => 2,
        _ => return choices,
    };
    let digits = [node.digits()];
    if !repeats {
        let cards = values(&hand[..cards]).map(|card| card.to_string()).collect_vec();
        let ways =
            attempts(&digits, &cards, false, false).take(MOST_TRIES).filter(|way| way.words == 1);
        let places = ways.map(|way| (0..cards.len()).filter(|&at| !way.is_free(at)).collect_vec());
        choices.extend(
            places.filter(|places| places.len() >= fewest).map(|places| (node.clone(), places)),
        );
    } else if digits[0].len() >= fewest {
        // Cards that repeat stay in hand, and the audit decides whether they spell the number.
        choices.push((node.clone(), vec![]));
    }
    choices
}

pub(super) fn values(hand: &[Held]) -> impl Iterator<Item = Number> {
    hand.iter().map(|held| held.value.clone())
}

pub(super) fn ascending(hand: &[Held]) -> Vec<Number> {
    values(hand).sorted().collect()
}

fn listing(hand: &[Held]) -> String {
    if hand.is_empty() { "nothing".into() } else { values(hand).join(" ") }
}
