//! The fast path for JSON rows that a program wrote, which differ only in their values.

use std::borrow::Cow::Borrowed;

use numgame::{Hand, Puzzle};

use super::plain;
use crate::input::{Columns, Content, Field, Options, Wants, json};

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
        let hand = columns.hand.as_ref()?;
        let is_simple = options.reads_plainly()
            && !options.wants_answer()
            && options.rules_field.is_none()
            && columns.cards.is_empty()
            && columns.unapplied.is_none()
            && columns.read().all(|pick| pick.path.is_empty());
        let (mut slots, mut end) = (Vec::new(), 0);
        for (index, field) in fields.iter().enumerate() {
            let (Borrowed(name), Content::Json(Borrowed(value))) = (&field.name, &field.content)
            else {
                return None;
            };
            let role = match &columns.target {
                _ if hand.index == index => Role::Hand,
                Some(target) if target.index == index => Role::Target,
                _ if !json::may_be_object(value) => Role::Other,
                // A later row's may hold a target, or rules that must fail a verdict.
                Some(_) if !options.is_verdict => Role::Object,
                _ => return None,
            };
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            let before = &text[std::mem::replace(&mut end, start + value.len())..start];
            let is_repeated = match role {
                Role::Hand => *name == "numbers",
                Role::Target => *name == "target" && options.wants != Wants::Hand,
                Role::Object | Role::Other => false,
            };
            // Before other fields it is kept, since they may be an earlier result, which it marks.
            let is_last = || fields[index..].iter().all(|later| later.is_source);
            let is_carried = options.carries_fields && !(is_repeated && is_last());
            slots.push(Slot { before, name, role, is_carried });
        }
        is_simple.then(|| Self {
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
                    let value = json::first_value(text.get(start..length)?).ok()?;
                    rest = rest.strip_prefix(value.as_bytes())?;
                    if json::may_be_object(value) != (slot.role == Role::Object) {
                        return None;
                    }
                }
            }
            if slot.is_carried {
                let value = text.get(start..text.len() - rest.len())?;
                all.push(Field {
                    is_source: matches!(slot.role, Role::Hand | Role::Target),
                    ..Field::new(slot.name, Content::Json(value.into()))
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
