//! The numbers that can be written with a part's cards: one card, or digits side by side, perhaps
//! with a point and digits that repeat.

use std::ops::RangeInclusive;

use num_bigint::BigInt;

use super::tables::Tables;
use crate::Number;
use crate::expr::{Decimal, Node};
use crate::rules::arithmetic::{Bound, digits};
use crate::search::core::{Flow, Halt, Mask, Part, Whole, bits_of, count, first, lowest};

impl Tables<'_> {
    /// The cards that may come next in a number, each with the cards that are then left.
    fn choices(&self, set: Mask) -> impl Iterator<Item = (usize, Mask)> + use<> {
        let (twins, repeats) = (self.grammar.twins, self.grammar.repeats());
        let choices = if repeats {
            first(self.grammar.cards().len())
        } else if self.grammar.rules.keeps_order() {
            lowest(set, 1)
        } else {
            set & !twins.0
        };
        bits_of(choices)
            .map(move |at| (at, twins.canonical(set ^ if repeats { 1 } else { 1 << at })))
    }

    /// The cards that a part can be, where numbers are not spelled.
    fn lone_cards(&self, part: Part) -> impl Iterator<Item = &Number> {
        self.choices(part.cards).map(|(at, _)| &self.grammar.cards()[at])
    }

    /// How many digits a number of these cards has.
    fn lengths(&self, set: u64) -> RangeInclusive<usize> {
        let lengths = self.texts.iter().map(String::len);
        if self.grammar.repeats() {
            let (least, most) = (lengths.clone().min(), lengths.max());
            return least.unwrap_or(0) * count(set)..=most.unwrap_or(0) * count(set);
        }
        let length = bits_of(set).map(|at| self.texts[at].len()).sum();
        length..=length
    }

    /// A bound on the numbers that a part can be; `None` if it can be none under the ceiling.
    pub fn number_bound(&self, part: Part) -> Option<Bound> {
        if !self.grammar.has_literal(part) {
            return None;
        }
        if self.texts.is_empty() {
            return self.lone_cards(part).map(Bound::of).max();
        }
        let (shortest, longest) = self.lengths(part.cards).into_inner();
        let may_fit = self.steps.ceiling.admits(&digits::ten_to(shortest - 1));
        may_fit.then(|| Bound::of(&digits::ten_to(longest)))
    }

    /// At most how many numbers a part that can be one can be.
    pub fn most_numbers(&self, part: Part) -> u64 {
        let kinds = self.choices(part.cards).count() as u64;
        let choices = (1..=part.size() as u64)
            .map(|left| if self.grammar.repeats() { kinds } else { kinds.min(left) });
        let length = if self.texts.is_empty() { 0 } else { *self.lengths(part.cards).end() };
        let points = self.places(length).map(|places| self.repeats(places).count() as u64).sum();
        choices.fold(points, u64::saturating_mul)
    }

    /// Shows `visit` every number that a part can be, if it has a [bound](Self::number_bound).
    pub fn each_number(&self, part: Part, visit: &mut dyn FnMut(Node) -> Flow) -> Flow {
        if self.texts.is_empty() {
            return self.lone_cards(part).cloned().map(Node::Number).try_for_each(visit);
        }
        self.spell(&mut String::new(), part.cards, None, &mut |word| {
            let mut numbers = self.places(word.len()).flat_map(|places| self.written(word, places));
            numbers.try_for_each(&mut *visit)
        })
    }

    /// The ways to write `value` as one number of a part that has a [bound](Self::number_bound).
    pub fn numbers_for(&self, part: Part, value: &Number) -> Result<Vec<Node>, Halt> {
        if self.texts.is_empty() {
            let equal = self.lone_cards(part).filter(|&card| card == value);
            return Ok(equal.cloned().map(Node::Number).collect());
        }
        let (lengths, mut found) = (self.lengths(part.cards), Vec::new());
        // No term has more digits than the word.
        let may_fit = !value.is_negative() && value.bits() <= 4 * *lengths.end() as u64;
        let fewest_places =
            || if self.grammar.rules.repeating { Some(0) } else { digits::places(value) };
        let Some(fewest_places) = may_fit.then(fewest_places).flatten() else {
            return Ok(found);
        };
        for length in lengths {
            for places in self.places(length).skip(fewest_places) {
                for word in self.words_for(value, places, length) {
                    match self.spell(&mut String::new(), part.cards, Some(&word), &mut |_| {
                        Err(Halt::Done)
                    }) {
                        Err(Halt::Done) => found.extend(self.written(&word, places)),
                        unspelled => unspelled?,
                    }
                }
            }
            self.watch.spend(256)?;
        }
        found.retain(|node| node.number() == Some(value));
        Ok(found)
    }

    /// The words of `length` digits that `value` starts with, if `places` of them follow the point.
    /// Where digits repeat there may be two, as 1 is also `.(9)`.
    fn words_for(
        &self,
        value: &Number,
        places: usize,
        length: usize,
    ) -> impl Iterator<Item = String> {
        let scaled = digits::shifted(value, places, &Bound::None).ok();
        let starts = match scaled {
            Some(scaled) if !scaled.is_integer() => [Some(scaled.to_ratio().floor().into()), None],
            Some(scaled) if self.grammar.rules.repeating && !scaled.is(0) => {
                [Some(scaled.minus(&1.into())), Some(scaled)]
            }
            scaled => [scaled, None],
        };
        let fitting = starts.into_iter().flatten().filter(move |it| digits::length(it) <= length);
        fitting.map(move |start| format!("{:0>length$}", start.to_string()))
    }

    /// How many of `length` digits may follow a point.
    fn places(&self, length: usize) -> RangeInclusive<usize> {
        0..=if self.grammar.rules.decimal_point { length } else { 0 }
    }

    /// How many of so many places may repeat.
    fn repeats(&self, places: usize) -> RangeInclusive<usize> {
        0..=if self.grammar.rules.repeating { places } else { 0 }
    }

    /// The numbers that have the digits of `word`, with `places` of them after a point.
    fn written(&self, word: &str, places: usize) -> impl Iterator<Item = Node> {
        self.repeats(places).filter_map(move |repeated| match word.split_at(word.len() - places) {
            (_, "") if word.len() > 1 && word.starts_with('0') => None,
            (_, "") => word.parse::<BigInt>().ok().map(|whole| Node::Number(whole.into())),
            (whole, places) => Some(Node::Decimal(Decimal::new(whole, places, repeated)?.into())),
        })
    }

    /// Writes the cards that are `left` after `word`, in every order that the rules allow. If there is
    /// a `wanted` word, no other is of interest.
    fn spell(
        &self,
        word: &mut String,
        left: Mask,
        wanted: Option<&str>,
        visit: &mut dyn FnMut(&str) -> Flow,
    ) -> Flow {
        let spelled = word.len();
        if left == 0 {
            return if wanted.is_none_or(|wanted| wanted.len() == spelled) {
                visit(word)
            } else {
                Ok(())
            };
        }
        self.watch.spend(1)?;
        for (at, left) in self.choices(left) {
            let text = &self.texts[at];
            let may_lead =
                spelled > 0 || left == 0 || text != "0" || self.grammar.rules.decimal_point;
            if may_lead && wanted.is_none_or(|wanted| wanted[spelled..].starts_with(text)) {
                word.push_str(text);
                self.spell(word, left, wanted, visit)?;
                word.truncate(spelled);
            }
        }
        Ok(())
    }
}
