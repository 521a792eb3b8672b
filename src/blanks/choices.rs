//! What may stand at each place of a template.

use itertools::Itertools;

use super::Template;
use super::remainders::Remainders;
use crate::check::Token;
use crate::expr::Node;
use crate::{Rules, Usage};

/// A token that may stand at some place. Those that can run out have a bit, which is set once spent.
#[derive(Clone)]
pub(super) struct Choice {
    pub token: Token,
    pub value: Remainders,
    pub bit: u128,
    /// The equal ones before it, which must be spent first.
    pub twins: u128,
    /// What taking it spends.
    pub spends: u128,
}

/// For each token of a template, what may stand there: itself, unless it is a blank.
pub(super) fn choices(template: &Template, rules: &Rules) -> Vec<Vec<Choice>> {
    let written =
        |token: Token| Choice { value: Remainders::of(&token), token, bit: 0, twins: 0, spends: 0 };
    let numbers = template.numbers.iter().cloned().map(Node::Number).map(Token::Number);
    let ops = rules.with_ops.clone().unwrap_or_else(|| rules.binaries().collect());
    let mut stock = numbers.chain(ops.into_iter().map(Token::Op)).map(written).collect_vec();
    for at in 0..stock.len() {
        let twins =
            (0..at).filter(|&it| stock[it].token == stock[at].token).map(|it| 1 << it).sum();
        let spends = match stock[at].token {
            Token::Op(_) if rules.with_ops.is_none() => 0,
            Token::Number(_) if rules.usage == Usage::Repeat => 0,
            Token::Number(_) if rules.in_order => (2 << at) - 1,
            _ => 1 << at,
        };
        stock[at] = Choice { bit: 1 << at, twins, spends, ..stock[at].clone() };
    }
    let (numbers, ops) = stock.split_at(template.numbers.len());
    let choices = template.tokens.iter().map(|token| match token {
        Token::Blank => numbers.into(),
        Token::OpBlank => ops.into(),
        _ => vec![written(token.clone())],
    });
    choices.collect()
}
