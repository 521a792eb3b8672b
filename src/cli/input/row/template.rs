//! The fast path for JSON rows that a program wrote, which differ only in their values.

use numgame::{Hand, Puzzle};

use super::plain;
use crate::input::columns::{Columns, Pick};
use crate::input::json;
use crate::input::options::{Options, Wants};
use crate::input::rows::{Content, Field};

/// An object with its values left out. Matching its keys byte for byte spares reading them.
pub struct Template<'p> {
    slots: Vec<Slot<'p>>,
    /// What follows the last value.
    closing: &'p str,
    default_target: Option<i64>,
}

struct Slot<'p> {
    /// What stands between the last value and this one.
    before: &'p str,
    name: &'p str,
    role: Role,
    /// Whether the output shows it, and has no field that says the same.
    is_carried: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Hand,
    Target,
    Object,
    Other,
}

impl<'p> Template<'p> {
    /// `None` unless the keys alone settle that one field is the hand, and any other is the target.
    pub fn new(
        text: &'p str,
        fields: &[Field<'p>],
        columns: &Columns,
        options: &Options,
    ) -> Option<Self> {
        let hand = columns.hands.first()?;
        let is_simple = options.reads_plainly()
            && !options.wants_answer()
            && options.rules_field.is_none()
            && columns.cards.is_empty()
            && columns.sequels.is_empty()
            && columns.unapplied.is_empty()
            && columns.target.iter().chain([hand]).all(|pick| pick.path.is_empty());
        let is_at = |pick: &Pick, index| pick.index == index;
        let (mut slots, mut end) = (Vec::new(), 0);
        for (index, field) in fields.iter().enumerate() {
            let (std::borrow::Cow::Borrowed(name), Content::Json(value)) =
                (&field.name, &field.content)
            else {
                return None;
            };
            let role = match &columns.target {
                _ if is_at(hand, index) => Role::Hand,
                Some(target) if is_at(target, index) => Role::Target,
                _ if value.starts_with('{') => Role::Object,
                _ => Role::Other,
            };
            let start = json::offset(value, text);
            let before = &text[std::mem::replace(&mut end, start + value.len())..start];
            let is_repeated = match role {
                Role::Hand => *name == "numbers",
                Role::Target => *name == "target" && options.wants != Wants::Hand,
                Role::Object | Role::Other => false,
            };
            // Before other fields it is kept, since they may be an earlier result, which it marks.
            let is_last = columns.unused.last().is_none_or(|&last| last < index);
            let is_carried = options.carries_fields && !(is_repeated && is_last);
            slots.push(Slot { before, name, role, is_carried });
        }
        let may_nest_target =
            columns.target.is_none() && slots.iter().any(|slot| slot.role == Role::Object);
        (is_simple && !may_nest_target).then(|| Self {
            slots,
            closing: &text[end..],
            default_target: options.default_target().and_then(|target| target.to_i64()),
        })
    }

    /// Reads the first `length` bytes of `text`, and adds their fields to `all`.
    #[inline(always)]
    pub fn read(&self, text: &'p str, length: usize, all: &mut Vec<Field<'p>>) -> Option<Puzzle> {
        let (mut numbers, mut count, mut target) = ([0; plain::MOST], 0, self.default_target);
        let mut rest = text.as_bytes();
        for slot in &self.slots {
            rest = rest.strip_prefix(slot.before.as_bytes())?;
            let start = text.len() - rest.len();
            match slot.role {
                Role::Hand => {
                    (count, rest) = plain::list(rest.strip_prefix(b"[")?, &mut numbers, true)?;
                    rest = rest.strip_prefix(b"]")?;
                }
                Role::Target => {
                    let (number, after) = plain::number(rest)?;
                    (target, rest) = (Some(number), after);
                }
                Role::Object | Role::Other => {
                    let value = json::first_value(text.get(start..length)?)?;
                    rest = rest.strip_prefix(value.as_bytes())?;
                    if value.starts_with('{') != (slot.role == Role::Object) {
                        return None;
                    }
                }
            }
            if slot.is_carried {
                let value = text.get(start..text.len() - rest.len())?;
                all.push(Field {
                    is_source: matches!(slot.role, Role::Hand | Role::Target),
                    ..Field::new(slot.name, Content::Json(value))
                });
            }
        }
        let rest = rest.strip_prefix(self.closing.as_bytes())?;
        if text.len() - rest.len() != length {
            return None;
        }
        Puzzle::new(Hand::new(numbers[..count].iter().copied()).ok()?, target?).ok()
    }
}
