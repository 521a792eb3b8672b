//! Reads the hand from the fields that may hold it, and refuses one that others put in doubt.

use numgame::fields::HAND_NAMES;
use numgame::{Hand, Number};

use super::fields::Fields;
use super::{cell, line, plain};
use crate::input::columns::{Columns, Names, Pick};
use crate::quote::quote;

type HandAndTarget = (Hand, Option<Number>);

impl Fields<'_> {
    /// The hand, from whichever of the fields that could hold it does.
    pub fn hand(self) -> Result<HandAndTarget, String> {
        let Columns { hands, cards, .. } = self.columns;
        let Some((first, others)) = hands.split_first() else {
            return self.hand_from_cards();
        };
        let text = first.text(self.fields)?;
        let mut read = self.hand_from_cell(&text);
        // `Puzzle` often numbers or names the row, and `cards` may count them.
        let is_label = self.columns.is_guess
            && match &read {
                Ok((hand, _)) => hand.numbers().len() == 1 && !text.starts_with('['),
                Err(_) => line::count_numbers(&text).0 < 2,
            };
        if is_label {
            let cell = |pick: &Pick| self.hand_from_cell(&pick.text(self.fields).ok()?).ok();
            match others.iter().filter_map(cell).find(|read| read.0.numbers().len() > 1) {
                Some(better) => read = Ok(better),
                None if self.filled_cards() > 1 => return self.hand_from_cards(),
                None if read.is_ok() => self.refuse_a_hand_elsewhere(first)?,
                None => {}
            }
        }
        let read = read.map_err(|cause| match self.columns.is_guess && is_prose(&text) {
            true => format!(
                "{cause}; if the hand is not in {}, name its field with --numbers-field",
                quote(&first.name(self.fields))
            ),
            false => cause,
        })?;
        self.refuse_numbers_in(&self.columns.sequels)?;
        if self.filled_cards() > 1
            && let Ok(other) = self.cards()
            && sorted(&read.0) != sorted(&other.0)
        {
            return Err(format!(
                "{} and the columns from {} on hold different hands; name one with --numbers-field",
                quote(&first.name(self.fields)),
                quote(&cards[0].name(self.fields))
            ));
        }
        Ok(read)
    }

    /// The cell may hold a whole line, target and all.
    fn hand_from_cell(self, text: &str) -> Result<HandAndTarget, String> {
        let (bare, options) = (cell::bare(text), self.options);
        if options.reads_plainly()
            && let Some(hand) = plain::hand(bare)
        {
            return Ok((hand, None));
        }
        let has_own_target = options.target_last && self.columns.target.is_none();
        match line::hand(bare, options) {
            Ok(hand) if !has_own_target => Ok((hand, None)),
            Err(cause) if !has_own_target && !text.contains(['=', '>', ':', '→']) => Err(cause),
            _ => line::puzzle(text, options),
        }
    }

    /// A lone number under a guessed name is no hand, if other fields look more like one.
    fn refuse_a_hand_elsewhere(self, lone: &Pick) -> Result<(), String> {
        let size = |&index: &usize| {
            let hand = cell::hand(cell::bare(&self.fields[index].text()), false);
            (index, hand.map_or(0, |hand| hand.numbers().len()))
        };
        let sizes: Vec<_> =
            self.columns.unused.iter().map(size).filter(|size| size.1 > 0).collect();
        let are_neighbours = |pair: &[(usize, usize)]| pair[0].0 + 1 == pair[1].0;
        if lone.path.is_empty()
            && !Names::of_object(self.fields).has_nested(HAND_NAMES)
            && sizes.iter().all(|size| size.1 == 1)
            && !sizes.windows(2).any(are_neighbours)
        {
            return Ok(());
        }
        Err(format!(
            "{} holds only one number, and the hand may be in other fields; name its field or fields with --numbers-field",
            quote(&lone.name(self.fields))
        ))
    }

    fn filled_cards(self) -> usize {
        let is_filled =
            |pick: &&Pick| pick.text(self.fields).is_ok_and(|text| !text.trim().is_empty());
        self.columns.cards.iter().filter(is_filled).count()
    }

    fn hand_from_cards(self) -> Result<HandAndTarget, String> {
        self.refuse_numbers_in(&self.columns.strays)?;
        self.cards()
    }

    /// What looks like a part of the hand is never left out in silence.
    #[inline]
    fn refuse_numbers_in(self, others: &[Pick]) -> Result<(), String> {
        let holds_numbers = |pick: &&Pick| {
            let text = pick.text(self.fields).unwrap_or_default();
            cell::number(cell::bare(&text), self.locale).is_ok()
                || cell::hand(cell::bare(&text), false).is_ok()
        };
        match others.iter().find(holds_numbers) {
            None => Ok(()),
            Some(other) => Err(format!(
                "the column {} may be part of the hand; name the hand's column with --numbers-field, or list its columns, as in a,b,c",
                quote(&other.name(self.fields))
            )),
        }
    }

    /// Hands may differ in size, so the last columns may be empty, but none before a number.
    fn cards(self) -> Result<HandAndTarget, String> {
        let picks = &self.columns.cards;
        let texts = picks.iter().map(|pick| pick.text(self.fields));
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        let mut cells: Vec<&str> = texts.iter().map(|text| cell::bare(text)).collect();
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        if let Some(gap) = cells.iter().position(|text| text.is_empty()) {
            let name = quote(&picks[gap].name(self.fields));
            return Err(format!("the number in {name} is missing"));
        }
        let target = cells.pop_if(|_| self.options.target_last && self.columns.target.is_none());
        let target = target.map(|text| cell::target(text, self.locale_of(&picks[cells.len()])));
        let numbers =
            cells.iter().zip(picks).map(|(text, pick)| cell::number(text, self.locale_of(pick)));
        let hand = match self.options.rules.digits {
            true => cell::hand(&cells.join(" "), true)?,
            false => Hand::new(numbers.collect::<Result<Vec<_>, _>>()?)
                .map_err(|error| error.to_string())?,
        };
        Ok((hand, target.transpose()?))
    }
}

fn sorted(hand: &Hand) -> Vec<Number> {
    let mut numbers = hand.numbers().to_vec();
    numbers.sort_unstable();
    numbers
}

/// Whether the text is more like a prompt than a hand with a slip in it.
fn is_prose(text: &str) -> bool {
    let (numbers, _, words) = line::count_numbers(text);
    words > numbers + 1
}
