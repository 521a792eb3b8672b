//! Reads the hand from its field or fields, and refuses one that others put in doubt.

use numgame::fields::plain_name;
use numgame::{Hand, Number};

use super::cell;
use super::fields::Fields;
use super::line::{self, Words};
use crate::input::{Columns, Pick};
use crate::quote::quote;

type HandAndTarget = (Hand, Option<Number>);

impl Fields<'_> {
    pub(super) fn hand(self) -> Result<HandAndTarget, String> {
        let Columns { hand, cards, .. } = self.columns;
        let Some(whole) = hand else {
            return self.hand_from_cards();
        };
        let Some(card) = cards.iter().find(|card| *card != whole && self.size_of(card) > 0) else {
            return self.hand_from_cell(whole);
        };
        // Beside a series of cards, `Puzzle` numbers or names the row, and `cards` counts them.
        if Words::of(&whole.text(self.fields)?).numbers < 2 && !self.options.rules.digits {
            return self.hand_from_cards();
        }
        let read = self.hand_from_cell(whole)?;
        if self.hand_from_cards().is_ok_and(|other| sorted(&other.0) == sorted(&read.0)) {
            return Ok(read);
        }
        Err(format!(
            "{} and the columns around {} hold different hands; name one with --numbers-field",
            self.quoted(whole),
            self.quoted(card)
        ))
    }

    /// The cell may hold a whole line, target and all.
    fn hand_from_cell(self, pick: &Pick) -> Result<HandAndTarget, String> {
        let (text, options) = (pick.text(self.fields)?, self.options);
        let bare = cell::bare(&text);
        let has_own_target = options.target_last && self.columns.target.is_none();
        let read = if has_own_target || text.contains(['=', '>', ':', '→']) {
            line::puzzle(bare, options)
        } else {
            cell::hand(bare, options.rules.digits).map(|hand| (hand, None))
        };
        let elsewhere = |cause: &str| {
            format!(
                "{cause}; if the hand is not in {}, name its field with --numbers-field",
                self.quoted(pick)
            )
        };
        match read {
            Ok((hand, _))
                if hand.numbers().len() == 1
                    && !bare.starts_with('[')
                    && self.may_be_label(pick) =>
            {
                Err(elsewhere("the hand has only one number"))
            }
            Err(cause) if self.columns.is_guess && is_prose(bare) => Err(elsewhere(&cause)),
            read => read,
        }
    }

    /// Whether a lone number in this field more likely numbers the row, or counts its cards.
    fn may_be_label(self, pick: &Pick) -> bool {
        let unread = (0..self.fields.len()).map(Pick::whole);
        let mut unread = unread.filter(|other| self.columns.read().all(|pick| pick != other));
        let is_label = matches!(&*plain_name(&pick.name(self.fields)), "puzzle" | "hand");
        self.columns.is_guess && unread.any(|other| is_label || self.size_of(&other) > 1)
    }

    /// Hands may differ in size, so the last columns may be empty, but none before a number.
    fn hand_from_cards(self) -> Result<HandAndTarget, String> {
        let picks = &self.columns.cards;
        let texts = picks.iter().map(|pick| pick.text(self.fields));
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        let mut cells: Vec<&str> = texts.iter().map(|text| cell::bare(text)).collect();
        while cells.pop_if(|last| last.is_empty()).is_some() {}
        if let Some(gap) = cells.iter().position(|text| text.is_empty()) {
            return Err(format!("the number in {} is missing", self.quoted(&picks[gap])));
        }
        let target = cells.pop_if(|_| self.options.target_last && self.columns.target.is_none());
        let target = target.map(|text| cell::target(text, self.has_point(&picks[cells.len()])));
        let hand = if self.options.rules.digits {
            cell::hand(&cells.join(" "), true)?
        } else {
            let number = |(text, pick): (&&str, _)| cell::number(text, self.has_point(pick));
            cell::hand_of(cells.iter().zip(picks).map(number))?
        };
        Ok((hand, target.transpose()?))
    }

    /// How many numbers a field holds, if it holds nothing else.
    fn size_of(self, pick: &Pick) -> usize {
        let words = Words::of(&pick.text(self.fields).unwrap_or_default());
        if words.numbers == words.all { words.all } else { 0 }
    }

    fn quoted(self, pick: &Pick) -> String {
        quote(&pick.name(self.fields))
    }
}

fn sorted(hand: &Hand) -> Vec<Number> {
    let mut numbers = hand.numbers().to_vec();
    numbers.sort_unstable();
    numbers
}

/// Whether the text is more like a name or a prompt than a hand with a slip in it.
fn is_prose(text: &str) -> bool {
    let words = Words::of(text);
    words.all > 2 * words.numbers
}
