//! Walks JSON to its rows: the lines of JSON Lines, or the objects of a document that hold a hand.
//!
//! The walk enters a list or an object that stands around rows, so a document may be of any length.

use numgame::fields::{ANSWER_NAMES, HAND_NAMES, TARGET_NAMES, find_rules, plain_name};
use regex::regex;

use super::{Cut, MAX_ROW, line_length};
use crate::cli::input::{Columns, Content, Field, Options, Wants, Words, json};

/// If this much of a value shows rows within it, the rest is not waited for.
const OPENING_BYTES: usize = 1 << 20;
/// How deep rows may be nested.
const MOST_DEPTH: usize = 32;

#[derive(Default)]
pub struct Walk {
    options: Options,
    /// Whether any list such as `[[3, 8], [4, 6]]` is of hands, since the document names none.
    takes_any_list: bool,
    /// The lists and objects that have been entered, the innermost last.
    levels: Vec<Level>,
    /// In an object, the key of the next value.
    key: Option<String>,
    /// Whether a line has been a row, so that the file is JSON Lines.
    is_lines: bool,
    /// Whether the object ahead has been given as a row already, and is now to be entered.
    is_given: bool,
}

#[derive(Clone, Copy, Default)]
struct Level {
    is_list: bool,
    /// Whether some of its own items are rows, so that the others may be bad ones.
    has_rows: bool,
    /// Its own target or one from further out, for the rows that have none.
    target: Option<i64>,
}

/// The hands at any depth of a value.
#[derive(Default)]
struct Hands {
    /// The digits of the first hand, and its depth.
    first: Option<(String, usize)>,
    /// Whether there is another, or a list of them. A data set may keep a copy of a row's hand at
    /// another depth, which is no other.
    are_several: bool,
}

impl Walk {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The target that stands around the next row.
    pub fn target(&self) -> Option<i64> {
        self.levels.last()?.target
    }

    /// What is left to say once every byte has been passed.
    pub fn finish(&mut self) -> Cut {
        match self.levels.drain(..).next() {
            Some(_) => Cut::Fault(0, "the JSON is never closed; the file may be cut short"),
            None => Cut::More,
        }
    }

    /// With `is_last`, no more bytes will come, though unless `at_end` that is through a failure.
    #[inline]
    pub fn cut(&mut self, bytes: &[u8], at_end: bool, is_last: bool) -> Cut {
        let line = || line_length(bytes, at_end);
        let value = || json::value_length(bytes, at_end);
        match (self.levels.last().map(|level| level.is_list), bytes[0]) {
            (None, b'{') if self.is_lines && bytes.starts_with(b"{\"") => match line() {
                Some(length) if is_flat_object(&bytes[..length]) => Cut::Line(length),
                _ => value().map_or(Cut::More, Cut::Row),
            },
            (_, b',' | b' ' | b'\t') | (Some(false), b':') => Cut::Skip(1),
            (_, b'/' | b'`') | (Some(_), b'#') => line().map_or(Cut::More, Cut::Skip),
            (None, _) => {
                let seen = &bytes[..bytes.len().min(256)];
                let length = line_length(seen, is_last || seen.len() == 256);
                match length.map(|length| String::from_utf8_lossy(&seen[..length])) {
                    Some(opening) if json::opens_rows(&opening) => self.enter("[", true),
                    Some(opening) if json::opens_object(&opening) => {
                        self.value(bytes, value(), is_last)
                    }
                    // Even in brackets, this is a plain line, such as `{1, 2} = 3`.
                    _ => line().map_or(Cut::More, Cut::Line),
                }
            }
            (Some(true), b']') | (Some(false), b'}') => {
                self.key = None;
                self.levels.pop();
                Cut::Bracket
            }
            (_, b']' | b'}') => Cut::Fault(1, "the JSON is broken: a bracket closes nothing"),
            (Some(false), b'"') if self.key.is_none() => {
                let Some(length) = value() else { return Cut::More };
                self.key = Some(json::as_text(&String::from_utf8_lossy(&bytes[..length])).into());
                Cut::Skip(length)
            }
            _ => {
                let cut = self.value(bytes, value(), is_last);
                self.key.take_if(|_| !matches!(cut, Cut::More | Cut::Outer(_)));
                cut
            }
        }
    }

    /// The value that opens `bytes`, whose length is known if it has all arrived.
    fn value(&mut self, bytes: &[u8], length: Option<usize>, is_last: bool) -> Cut {
        let level = self.levels.last().copied().unwrap_or_default();
        let is_among_rows = level.is_list && level.has_rows;
        if let Some(length) = length
            && is_among_rows
            && !bytes[1..length].contains(&b'{')
        {
            return match bytes[0] {
                b'0'..=b'9' | b'-' => Cut::Fault(
                    length,
                    "a lone number is no row; write each hand as a list of its own",
                ),
                _ => Cut::Row(length),
            };
        }
        let (key, is_outermost) = (self.key.clone().unwrap_or_default(), self.levels.is_empty());
        // The same bytes are looked at, however they arrive.
        for most in [OPENING_BYTES, MAX_ROW] {
            let seen = length.unwrap_or(bytes.len()).min(most);
            if length.is_none() && seen < most && !is_last {
                return Cut::More;
            }
            let text = String::from_utf8_lossy(&bytes[..seen]);
            if is_outermost {
                self.takes_any_list = false;
                let named = self.hands("", &text);
                self.takes_any_list = named.first.is_none() && !named.are_several;
            }
            let hands = self.hands(&key, &text);
            let is_line = is_outermost && length == Some(seen) && !text.contains(['\n', '\r']);
            let is_outer_row = hands.are_several && self.own_hand(&text).is_some();
            if is_line && hands.are_several && (hands.first.is_none() || self.names_a_hand(&text)) {
                // It could be one row of JSON Lines, so it is a document only if it is the whole file.
                match bytes[seen..].trim_ascii_start().first() {
                    next if next == Some(&b'{') || is_outer_row => self.is_lines = true,
                    None if !is_last => return Cut::More,
                    _ => {}
                }
            }
            if hands.are_several && !self.is_lines {
                self.is_given = !self.is_given && is_outer_row;
                return if self.is_given {
                    Cut::Outer(seen)
                } else {
                    self.around_rows(&key, &text)
                };
            }
            if length == Some(seen) {
                self.is_lines |= is_line && hands.first.is_some();
                let is_row = hands.first.is_some() || is_outermost || is_among_rows;
                return if is_row {
                    Cut::Row(seen)
                } else {
                    self.beside_rows(key, &text, seen, level)
                };
            }
        }
        length.map_or(Cut::More, Cut::Row)
    }

    /// Whether an object's own fields have the name of a hand, whatever they hold.
    fn names_a_hand(&self, object: &str) -> bool {
        let columns = Columns::of_hand(&Field::all_of(object), &self.options);
        !columns.is_ok_and(|columns| columns.hand.is_empty())
    }

    fn around_rows(&mut self, key: &str, text: &str) -> Cut {
        let mut parts = json::parts(text).map(|(key, part)| self.hands(&key, part));
        let has_rows = self.lists_bare_hands(key, text)
            || parts.any(|hands| hands.first.is_some() && !hands.are_several);
        self.enter(text, has_rows)
    }

    /// A whole value of a document, with no hand in it. Nothing is skipped that a row may need.
    fn beside_rows(&mut self, key: String, text: &str, length: usize, level: Level) -> Cut {
        let is_object = text.starts_with('{');
        if let Some(fault) = self.stray(key, text) {
            Cut::Fault(length, fault)
        } else if is_object
            && (json::validate(text).is_err() || level.has_rows && text.contains('['))
        {
            Cut::Row(length)
        } else if is_object || (text.starts_with('[') && text.contains('{')) {
            self.enter(&text[..1], false)
        } else {
            Cut::Skip(length)
        }
    }

    /// `text` is as much of the list or the object as may hold a target for its rows.
    fn enter(&mut self, text: &str, has_rows: bool) -> Cut {
        if self.levels.len() == MOST_DEPTH {
            return Cut::Fault(1, "the JSON is nested more than 32 deep, which is the limit");
        }
        let own = json::parts(text).find(|(key, value)| self.is_target(key, value));
        let target = own.and_then(|(_, value)| json::as_text(value).parse().ok()).or(self.target());
        self.levels.push(Level { is_list: text.starts_with('['), has_rows, target });
        Cut::Bracket
    }

    /// A goal may also be told in words.
    fn is_target(&self, key: &str, value: &str) -> bool {
        let is_named = self.options.target_field.as_deref() == Some(key);
        (is_named || TARGET_NAMES.contains(&&*plain_name(key)))
            && regex!(r"^[^A-Za-z]*\d[^A-Za-z]*$").is_match(value)
    }

    /// The fault of a member that stands outside the rows, but would change what they ask.
    fn stray(&self, key: String, value: &str) -> Option<&'static str> {
        let options = &self.options;
        let applied = self.target().map(Into::into).or(options.default_target());
        if self.is_target(&key, value)
            && options.wants != Wants::Hand
            && json::as_text(value).parse() != Ok(applied?)
        {
            return Some(
                "this target belongs to no hand; give each row its own, or give the same with --target N",
            );
        }
        let is_rules = options.rules_field.as_ref() == Some(&key)
            || matches!(find_rules(&[(key, Content::default())]), Ok(Some(_)));
        let minds_rules =
            !options.ignores_rules && (options.is_verdict || options.rules_field.is_some());
        (is_rules && minds_rules).then_some(
            "these rules stand outside the rows, and are not applied; give each row its own, or ignore them with --no-rules-field",
        )
    }

    /// The value may be cut short.
    fn hands(&self, key: &str, value: &str) -> Hands {
        let mut hands = Hands::default();
        self.add_hands(&mut hands, key, value, 0, false);
        hands
    }

    fn add_hands(&self, hands: &mut Hands, key: &str, value: &str, depth: usize, in_list: bool) {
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
            self.add_hands(hands, &key, part, depth + 1, in_list || value.starts_with('['));
        }
    }

    /// The digits of the hand in an object's own fields. A lone number, as in `"cards": 4`, is a setting.
    fn own_hand(&self, object: &str) -> Option<String> {
        let options = &self.options;
        let mut fields = Field::all_of(object.starts_with('{').then_some(object)?);
        fields
            .retain(|field| options.numbers_field.is_some() || !field.content.raw.starts_with('{'));
        let columns = Columns::of_hand(&fields, options).ok()?;
        let hand = Vec::from_iter(columns.read().map(|pick| pick.text(&fields))).join(" ");
        let fewest = if hand.starts_with('[') || options.digits { 1 } else { 2 };
        let is_hand = Words::of(&hand).numbers >= fewest && !json::opens_rows(&hand);
        is_hand.then(|| hand.matches(char::is_numeric).collect())
    }

    fn lists_bare_hands(&self, key: &str, value: &str) -> bool {
        json::opens_rows(value)
            && (self.takes_any_list || key == "hands" || HAND_NAMES.contains(&&*plain_name(key)))
            && !value.contains('{')
            && Words::of(value).numbers > 1
    }
}

/// Whether a line's first closing brace is its last byte, with none opened on the way.
fn is_flat_object(line: &[u8]) -> bool {
    line.ends_with(b"}") && memchr::memchr2(b'{', b'}', &line[1..]) == Some(line.len() - 2)
}
