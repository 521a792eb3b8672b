//! Writes out the expression for a value that a meet has found.

use super::derive::{Deriver, Simplest};
use crate::run::{Resources, Watch};
use crate::search::core::arithmetic::{Int, with_width};
use crate::search::core::chain::Chain;
use crate::search::core::grammar::Grammar;
use crate::search::core::tables::Tables;
use crate::search::engines::naturals;
use crate::{Expr, Number, Usage};

/// `None` if a limit came first.
pub(crate) fn simplest<I: Int>(tables: &Tables<I>, value: &I) -> Option<Expr> {
    Simplest::new(Deriver::new(tables, tables.watch)).of_hand(value).ok()?
}

/// [`simplest`], where there are no tables yet.
pub(crate) fn from_scratch(grammar: &Grammar, value: &Number, watch: &Watch) -> Option<Expr> {
    fn in_width<I: Int>(
        grammar: &Grammar,
        bits: f64,
        value: &Number,
        watch: &Watch,
    ) -> Option<Expr> {
        simplest(&Tables::new(grammar, bits, watch), &I::saturating_from(value))
    }
    let bits = grammar.bits(grammar.size());
    with_width!(bits, in_width(grammar, bits, value, watch))
}

/// The simplest witness under rules that let cards combine freely, if it is in natural numbers.
/// Where every card is used, all expressions have as many operators, so such a one beats any other.
pub(crate) fn in_naturals(grammar: &Grammar, value: &Number) -> Option<Expr> {
    let value = value.to_i64().filter(|&value| value > 0 && grammar.rules.usage == Usage::All)?;
    naturals::Simplest::new(Usage::All, 0, grammar.cards())?.witness(value as u64)
}

/// The operands of a hit have their tables, so even a stopped search can write it out.
pub(crate) fn as_found<I: Int>(tables: &Tables<I>, chain: &Chain<I>) -> Option<Expr> {
    let unlimited = Resources::default();
    Simplest::new(Deriver::new(tables, &Watch::start(&unlimited)).with_all_tables())
        .of_chain(chain)
        .ok()?
}
