//! Walks JSON to its rows: the lines of JSON Lines, or the objects of a document that hold a hand.
//!
//! The walk enters a list or an object that stands around rows, so a document may be of any length.

use std::borrow::Cow;

use memchr::memchr2;
use numgame::Number;

use super::hands::{MOST_DEPTH, Probe, is_list_of_rows};
use super::{Cut, MAX_ROW, line_length};
use crate::input::{Columns, Content, Field, Options, argument_target, columns, json};

/// If this much of a value shows rows within it, the rest is not waited for.
const OPENING_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Walk {
    probe: Probe,
    /// The lists and objects that have been entered, the innermost last.
    pub levels: Vec<Level>,
    /// In an object, the key of the next value.
    key: Option<String>,
    /// Whether a line has been a row, so that the file is JSON Lines.
    is_lines: bool,
    /// Whether the object ahead has been given as a row already, and is now to be entered.
    is_given: bool,
}

pub struct Level {
    is_list: bool,
    /// Whether some of its own items are rows, so that the others may be bad ones.
    has_rows: bool,
    /// For the rows within it that have none.
    target: Option<Number>,
}

impl Walk {
    pub fn new(options: &Options) -> Self {
        Self { probe: Probe { options: options.clone(), takes_any_list: false }, ..Self::default() }
    }

    /// The target that the objects around the next row give it.
    pub fn target(&self) -> Option<Number> {
        self.levels.iter().rev().find_map(|level| level.target.clone())
    }

    /// With `is_last`, no more bytes will come, though unless `at_end` that is through a failure.
    #[inline]
    pub fn cut(&mut self, bytes: &[u8], at_end: bool, is_last: bool) -> Cut {
        let line = || line_length(bytes, at_end);
        let value = || json::value_length(bytes, at_end);
        match (self.levels.last().map(|level| level.is_list), bytes) {
            (None, [b'{', b'"', ..]) if self.is_lines => match line() {
                Some(length) if is_flat_object(&bytes[..length]) => Cut::Line(length),
                _ => value().map_or(Cut::More, Cut::Row),
            },
            (_, [b',' | b' ' | b'\t', ..]) | (Some(false), [b':', ..]) => Cut::Skip(1),
            (_, [b'/' | b'`', ..]) | (Some(_), [b'#', ..]) => line().map_or(Cut::More, Cut::Skip),
            (None, _) => {
                let seen = &bytes[..bytes.len().min(256)];
                let length = line_length(seen, is_last || seen.len() == 256);
                match length.map(|length| String::from_utf8_lossy(&seen[..length])) {
                    Some(opening) if is_list_of_rows(&opening) => self.enter(true, true, None),
                    Some(opening) if json::opens_object(&opening) => {
                        self.value(bytes, value(), is_last)
                    }
                    // Even in brackets, this is a plain line, such as `{1, 2} = 3`.
                    _ => line().map_or(Cut::More, Cut::Line),
                }
            }
            (Some(true), [b']', ..]) | (Some(false), [b'}', ..]) => {
                self.key = None;
                self.levels.pop().and_then(|level| level.target).map_or(Cut::Skip(1), |_| Cut::Turn)
            }
            (_, [b']' | b'}', ..]) => Cut::Fault(1, "the JSON is broken: a bracket closes nothing"),
            (Some(false), [b'"', ..]) if self.key.is_none() => {
                value().map_or(Cut::More, |length| {
                    self.key =
                        Some(json::as_text(&String::from_utf8_lossy(&bytes[..length])).into());
                    Cut::Skip(length)
                })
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
        let is_among_rows = self.levels.last().is_some_and(|level| level.is_list && level.has_rows);
        if let Some(length) =
            length.filter(|&length| is_among_rows && !bytes[1..length].contains(&b'{'))
        {
            return match bytes[0] {
                b'0'..=b'9' | b'-' => Cut::Fault(
                    length,
                    "a lone number is no row; write each hand as a list of its own",
                ),
                _ => Cut::Row(length),
            };
        }
        let key = self.key.clone().unwrap_or_default();
        // The same bytes are looked at, however they arrive.
        for most in [OPENING_BYTES, MAX_ROW] {
            let seen = length.unwrap_or(bytes.len()).min(most);
            if length.is_none() && seen < most && !is_last {
                return Cut::More;
            }
            let text = String::from_utf8_lossy(&bytes[..seen]);
            if self.levels.is_empty() {
                self.probe.takes_any_list = false;
                self.probe.takes_any_list = self.probe.hands("", &text).first.is_none();
            }
            let hands = self.probe.hands(&key, &text);
            let is_line =
                self.levels.is_empty() && length == Some(seen) && !text.contains(['\n', '\r']);
            let is_row = || self.probe.own_hand(&text).is_some();
            if is_line && hands.are_several && self.may_be_row(&text) {
                // Such a line is a document only if it is the whole file.
                match bytes[seen..].trim_ascii_start().first() {
                    next if next == Some(&b'{') || is_row() => self.is_lines = true,
                    None if !is_last => return Cut::More,
                    _ => {}
                }
            }
            if hands.are_several && !self.is_lines {
                self.is_given = !self.is_given && is_row();
                return if self.is_given {
                    Cut::Outer(seen)
                } else {
                    self.around_rows(&key, &text)
                };
            }
            if length == Some(seen) {
                self.is_lines |= is_line && hands.first.is_some();
                let is_row = hands.first.is_some() || self.levels.is_empty() || is_among_rows;
                return if is_row { Cut::Row(seen) } else { self.beside_rows(&key, &text, seen) };
            }
        }
        length.map_or(Cut::More, Cut::Row)
    }

    /// Whether a line with several hands would be one row in JSON Lines, if only a bad one.
    fn may_be_row(&self, object: &str) -> bool {
        let hand = Columns::of_hand(&Vec::from_iter(Field::all_of(object)), &self.probe.options);
        self.probe.takes_any_list || !matches!(hand, Ok(None))
    }

    fn around_rows(&mut self, key: &str, text: &str) -> Cut {
        let is_row = |(key, value): (Cow<str>, _)| {
            let hands = self.probe.hands(&key, value);
            hands.first.is_some() && !hands.are_several
        };
        let has_rows = self.probe.lists_bare_hands(key, text) || json::parts(text).any(is_row);
        let is_list = text.starts_with('[');
        let mut members = Field::all_of(text).take_while(|_| !is_list);
        let target = members.find_map(|field| self.target_in(field)?.ok());
        self.enter(is_list, has_rows, target)
    }

    /// A whole value of a document, with no hand in it. Nothing is skipped that a row may need.
    fn beside_rows(&mut self, key: &str, text: &str, length: usize) -> Cut {
        let field = Field::new(key, Content::Json(text.into()));
        let Options { ignores_rules, is_verdict, rules_field, target, .. } = &self.probe.options;
        let minds_rules = !ignores_rules && (*is_verdict || rules_field.is_some());
        if minds_rules && columns::holds_rules(&field, &self.probe.options) {
            return Cut::Fault(
                length,
                "these rules stand outside the rows, and are not applied; give each row its own, or ignore them with --no-rules-field",
            );
        }
        let in_force = self.target().or(self.probe.options.default_target());
        let is_served = |stray| target.is_some() || Some(stray) == in_force;
        if self.target_in(field).is_some_and(|stray| !stray.is_ok_and(is_served)) {
            return Cut::Fault(
                length,
                "this target belongs to no hand; put it in a row, or one before the rows, or give --target N",
            );
        }
        let is_object = text.starts_with('{');
        let is_among_rows = self.levels.last().is_some_and(|level| level.has_rows);
        if is_object && (json::validate(text).is_err() || (is_among_rows && text.contains('['))) {
            Cut::Row(length)
        } else if is_object || (text.starts_with('[') && text.contains('{')) {
            self.enter(!is_object, false, None)
        } else {
            Cut::Skip(length)
        }
    }

    /// `None` unless a member is a target. A `goal` that is told in words is none.
    fn target_in(&self, member: Field) -> Option<Result<Number, String>> {
        let members = [member];
        let text = members[0].text();
        let is_target = !text.contains(char::is_alphabetic)
            && matches!(columns::target(&members, None, &self.probe.options), Ok(Some(_)));
        is_target.then(|| argument_target(&text))
    }

    fn enter(&mut self, is_list: bool, has_rows: bool, target: Option<Number>) -> Cut {
        if self.levels.len() == MOST_DEPTH {
            return Cut::Fault(1, "the JSON is nested more than 32 deep, which is the limit");
        }
        let cut = if target.is_some() { Cut::Turn } else { Cut::Skip(1) };
        self.levels.push(Level { is_list, has_rows, target });
        cut
    }
}

/// Whether a line's first closing brace is its last byte, with none opened on the way.
#[inline]
fn is_flat_object(line: &[u8]) -> bool {
    line.ends_with(b"}") && memchr2(b'{', b'}', &line[1..]) == Some(line.len() - 2)
}
