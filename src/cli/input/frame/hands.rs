//! Tells what hands a JSON value holds, and so whether it is a row or stands around some.

use numgame::fields::{ANSWER_NAMES, HAND_NAMES, plain_name};

use crate::cli::input::{Columns, Field, Options, Words, json};

/// How deep rows may be nested.
pub const MOST_DEPTH: usize = 32;

/// Says which JSON values hold hands.
#[derive(Default)]
pub struct Probe {
    pub options: Options,
    /// Whether any list such as `[[3, 8], [4, 6]]` is of hands, since the document has no others.
    pub takes_any_list: bool,
}

#[derive(Default)]
pub struct Hands {
    /// The digits of the first hand, and its depth.
    pub first: Option<(String, usize)>,
    /// Whether there is another, or a list of them. A data set may keep a copy of a row's hand at
    /// another depth, which is no other.
    pub are_several: bool,
}

impl Probe {
    /// Those at any depth of a value, which may be cut short.
    pub fn hands(&self, key: &str, value: &str) -> Hands {
        let mut hands = Hands::default();
        self.add(&mut hands, key, value, 0, false);
        hands
    }

    fn add(&self, hands: &mut Hands, key: &str, value: &str, depth: usize, in_list: bool) {
        let is_answer = hands.first.is_some() && ANSWER_NAMES.contains(&&*plain_name(key));
        if hands.are_several || is_answer || depth > MOST_DEPTH || !value.starts_with(['[', '{']) {
            return;
        }
        hands.are_several = self.lists_bare_hands(key, value);
        if let Some(hand) = self.own_hand(value) {
            let is_other = |(first, level): &(String, usize)| *first != hand || *level == depth;
            hands.are_several = in_list || hands.first.as_ref().is_some_and(is_other);
            hands.first.get_or_insert((hand, depth));
        }
        for (key, part) in json::parts(value) {
            self.add(hands, &key, part, depth + 1, in_list || value.starts_with('['));
        }
    }

    /// The digits of the hand in an object's own fields. A lone number, as in `"cards": 4`, is a setting.
    pub fn own_hand(&self, object: &str) -> Option<String> {
        let options = &self.options;
        let mut fields = Field::all_of(object.starts_with('{').then_some(object)?);
        fields
            .retain(|field| options.numbers_field.is_some() || !field.content.raw.starts_with('{'));
        let columns = Columns::of_hand(&fields, options).ok()?;
        let hand = Vec::from_iter(columns.read().map(|pick| pick.text(&fields))).join(" ");
        let fewest = if hand.starts_with('[') || options.rules.digits { 1 } else { 2 };
        let is_hand = Words::of(&hand).numbers >= fewest && !json::opens_rows(&hand);
        is_hand.then(|| hand.matches(char::is_numeric).collect())
    }

    pub fn lists_bare_hands(&self, key: &str, value: &str) -> bool {
        json::opens_rows(value)
            && (self.takes_any_list || key == "hands" || HAND_NAMES.contains(&&*plain_name(key)))
            && !value.contains('{')
            && Words::of(value).numbers > 1
    }
}
