//! What is in hand between steps, and which of it a written number may stand for.

use std::rc::Rc;

use itertools::Itertools;

use crate::check::audit::spelling::attempts;
use crate::check::read::Written;
use crate::expr::Node;
use crate::{Number, Rules, Usage};

/// The partial spellings that are tried for one number.
const MOST_TRIES: usize = 4096;

/// A number in hand, and the expression of cards that made it; none for a card. In a hand, the cards
/// come first and the latest result last.
#[derive(Clone)]
pub(super) struct Held {
    pub value: Number,
    pub built: Option<Rc<Written>>,
}

/// The ways to take a written number from the hand, the likeliest first. Each has what it is in the
/// built expression, unless it is the result of a step, and the places that it takes.
pub(super) fn choices(node: &Node, hand: &[Held], rules: &Rules) -> Vec<(Node, Vec<usize>)> {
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

pub(super) fn listing(hand: &[Held]) -> String {
    if hand.is_empty() { "nothing".into() } else { values(hand).join(" ") }
}
