//! Tells what hands a JSON value holds, and so whether it is a row or stands around some.

use numgame::fields::{ANSWER_NAMES, HAND_NAMES, plain_name};

use crate::input::{Columns, Content, Field, Options, Words, json};

/// How deep rows may be nested.
pub const MOST_DEPTH: usize = 32;
/// Beside the usual names of a hand, these may name a list of bare ones, as in `[[3, 8], [4, 6]]`.
const LIST_NAMES: [&str; 4] = ["hands", "levels", "rows", "data"];

#[derive(Default)]
pub struct Hands {
    /// The digits of the first hand, and its depth.
    pub first: Option<(String, usize)>,
    /// Whether there is another, or a list of them. A data set may keep a copy of a row's hand at
    /// another depth, which is no other.
    pub are_several: bool,
}

impl Hands {
    /// Those at any depth of a value, which may be cut short.
    pub fn of(key: &str, value: &str, options: &Options) -> Self {
        let mut hands = Self::default();
        hands.add(key, value, options, 0, false);
        hands
    }

    fn add(&mut self, key: &str, value: &str, options: &Options, depth: usize, in_list: bool) {
        if self.are_several
            || depth > MOST_DEPTH
            || !value.starts_with(['[', '{'])
            || ANSWER_NAMES.contains(&&*plain_name(key))
        {
            return;
        }
        self.are_several = lists_bare_hands(key, value, options);
        if let Some(hand) = own_hand(value, options) {
            let is_other = |(first, level): &(String, usize)| *first != hand || *level == depth;
            self.are_several = in_list || self.first.as_ref().is_some_and(is_other);
            self.first.get_or_insert((hand, depth));
        }
        for (key, part) in json::parts(value) {
            self.add(&key, part, options, depth + 1, in_list || value.starts_with('['));
        }
    }
}

/// The digits of the hand in an object's own fields. A lone number, as in `"cards": 4`, is a setting.
pub fn own_hand(object: &str, options: &Options) -> Option<String> {
    let is_object =
        |field: &Field| matches!(&field.content, Content::Json(value) if value.starts_with('{'));
    let fields = Field::all_of(object.starts_with('{').then_some(object)?);
    let fields =
        Vec::from_iter(fields.filter(|field| options.numbers_field.is_some() || !is_object(field)));
    let columns = Columns::of_hand(&fields, options).ok()??;
    let hand = Vec::from_iter(columns.read().flat_map(|pick| pick.text(&fields))).join(" ");
    let digits: String = hand.matches(char::is_numeric).collect();
    let is_hand = hand.starts_with('[') || options.rules.digits || Words::of(&hand).numbers > 1;
    (is_hand && Words::of(&hand).numbers > 0 && !is_list_of_rows(&hand)).then_some(digits)
}

pub fn lists_bare_hands(key: &str, value: &str, options: &Options) -> bool {
    let is_named = || {
        let name = &&*plain_name(key);
        HAND_NAMES.contains(name)
            || LIST_NAMES.contains(name)
            || options.numbers_field.as_deref() == Some(key)
    };
    is_list_of_rows(value) && is_named() && !value.contains('{') && Words::of(value).numbers > 1
}

/// Whether a text opens a list of objects, lists or lines, as against one hand such as `["3", "8"]`.
pub fn is_list_of_rows(text: &str) -> bool {
    let Some(items) = text.strip_prefix('[').map(str::trim_start) else { return false };
    match items.as_bytes() {
        // This is a heading of TOML.
        [b'[', b'a'..=b'z' | b'A'..=b'Z', ..] => false,
        [] | [b'{' | b'[' | b']', ..] => true,
        [b'"', ..] => {
            items.split('"').nth(1).is_some_and(|item| item.trim().contains([' ', '=', ',']))
        }
        _ => false,
    }
}
