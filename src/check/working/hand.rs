//! What is in hand between steps, and which of it a written number may stand for.

use std::rc::Rc;

use crate::check::read::{Spelling, Written};
use crate::expr::Node;
use crate::{Number, Rules, Usage};

/// The partial spellings that are tried for one number.
const MOST_TRIES: usize = 4096;

/// A number in hand, and the expression of cards that made it; none for a card.
#[derive(Clone)]
pub(super) struct Held {
    pub value: Number,
    pub built: Option<Rc<Written>>,
}

/// One way to take a written number from the hand.
pub(super) struct Choice {
    pub number: Spelling,
    /// What it is in the built expression, unless it is the result of a step.
    pub node: Node,
    /// What it takes out of the hand.
    pub places: Vec<usize>,
}

/// What the number at node `at` may stand for, the likeliest first.
pub(super) fn choices(
    text: &str,
    written: &Written,
    at: usize,
    hand: &[Held],
    rules: &Rules,
) -> Vec<Choice> {
    let repeats = rules.usage == Usage::Repeat;
    let mut choices = Vec::new();
    for number in written.spellings(at, text) {
        let mut offer = |node: &Node, places| {
            let (number, node) = (number.clone(), node.clone());
            choices.push(Choice { number, node, places });
        };
        let plain = Node::Number(number.value.clone());
        // The latest result comes first, and equal cards are one choice.
        let is_it = |at: &usize| hand[*at].value == number.value;
        let first_card = (0..hand.len()).filter(is_it).find(|&at| hand[at].built.is_none());
        let is_choice =
            |at: &usize| is_it(at) && (hand[*at].built.is_some() || Some(*at) == first_card);
        for place in (0..hand.len()).rev().filter(is_choice) {
            let stays = repeats && hand[place].built.is_none();
            offer(&plain, if stays { vec![] } else { vec![place] });
        }
        let node = &written.nodes[at];
        let (digits, fewest) = match node {
            Node::Decimal(decimal) => (decimal.digits().into(), 1),
            _ if rules.concat && number.end == at + 1 => (number.value.to_string(), 2),
            _ => continue,
        };
        // Cards that repeat stay in hand, and the audit decides whether they spell the number.
        match repeats {
            true if digits.len() >= fewest => offer(node, vec![]),
            true => {}
            false => (ways_to_spell(&digits, hand).into_iter())
                .filter(|places| places.len() >= fewest)
                .for_each(|places| offer(node, places)),
        }
    }
    choices
}

/// A few ways to spell `digits` with cards, as their places in the hand.
fn ways_to_spell(digits: &str, hand: &[Held]) -> Vec<Vec<usize>> {
    let cards: Vec<_> = hand.iter().map(|held| held.value.to_string()).collect();
    let (mut ways, mut open) = (Vec::new(), vec![(digits, Vec::new())]);
    for _ in 0..MOST_TRIES {
        let Some((rest, places)) = open.pop() else {
            break;
        };
        let is_free = |at: &usize| hand[*at].built.is_none() && !places.contains(at);
        for at in (0..hand.len()).filter(is_free) {
            let is_first = !(0..at).any(|other| is_free(&other) && cards[other] == cards[at]);
            match rest.strip_prefix(&cards[at]).filter(|_| is_first) {
                Some("") => ways.push([&places[..], &[at]].concat()),
                Some(rest) => open.push((rest, [&places[..], &[at]].concat())),
                None => {}
            }
        }
    }
    ways
}

/// The numbers of a hand, ascending.
pub(super) fn values(hand: &[Held]) -> Vec<Number> {
    let mut values: Vec<_> = hand.iter().map(|held| held.value.clone()).collect();
    values.sort_unstable();
    values
}

pub(super) fn listing(hand: &[Held]) -> String {
    let numbers: Vec<_> = hand.iter().map(|held| held.value.to_string()).collect();
    match numbers.is_empty() {
        true => "nothing".into(),
        false => numbers.join(" "),
    }
}
