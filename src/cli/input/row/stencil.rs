//! The fast path for JSON rows that a program wrote, which differ only in their values.

use super::plain::{self, Plain};
use crate::cli::input::{Columns, Content, Field, Options, Wants, json};

/// An object with its values left out. Matching its keys byte for byte spares reading them.
pub struct Stencil<'p> {
    /// Each field, with what stands between the last value and its own.
    slots: Vec<(&'p str, Field<'p>)>,
    closing: &'p str,
    hand: usize,
    /// Whether the output shows the fields, and would not just repeat them.
    carries_fields: bool,
}

impl<'p> Stencil<'p> {
    /// `None` unless the keys alone settle that one field is the hand, and any other is the target.
    pub fn new(
        text: &'p str,
        fields: &[Field<'p>],
        columns: &Columns,
        options: &Options,
    ) -> Option<Self> {
        let ([hand], None, None) = (&columns.hand[..], &columns.rival, &columns.unapplied) else {
            return None;
        };
        let (mut slots, mut end) = (Vec::new(), 0);
        for field in fields {
            let value = &field.content.raw;
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            slots.push((&text[end..start], field.clone()));
            end = start + value.len();
        }
        let is_flat = !fields.iter().any(|field| json::may_be_object(&field.content.raw));
        let are_repeated = fields.iter().map(|field| &field.name).eq(["numbers", "target"])
            && options.wants == Wants::Puzzle;
        let carries_fields = options.carries_fields && !are_repeated;
        (is_flat && options.reads_plainly()).then_some(Self {
            slots,
            closing: &text[end..],
            hand: hand.index,
            carries_fields,
        })
    }

    /// Adds the row's fields to `fields`.
    #[inline(always)]
    pub fn read<'n>(
        &self,
        text: &'p str,
        mut target: Option<i64>,
        fields: &mut Vec<Field<'p>>,
        numbers: &'n mut [i64; plain::MOST],
    ) -> Option<Plain<'n>> {
        let (mut count, mut rest) = (0, text.as_bytes());
        for (index, (before, field)) in self.slots.iter().enumerate() {
            rest = rest.strip_prefix(before.as_bytes())?;
            let onward = text.get(text.len() - rest.len()..)?;
            if index == self.hand {
                (count, rest) = plain::list(rest.strip_prefix(b"[")?, numbers, true)?;
                rest = rest.strip_prefix(b"]")?;
            } else if field.is_source {
                let (number, after) = plain::number(rest)?;
                (target, rest) = (Some(number), after);
            } else {
                let value = onward.get(..json::value_length(rest, true)?)?.trim_ascii_end();
                json::validate(value).ok().filter(|_| !json::may_be_object(value))?;
                rest = &rest[value.len()..];
            }
            if self.carries_fields {
                let content = Content::json(onward.get(..onward.len() - rest.len())?);
                fields.push(Field { content, ..field.clone() });
            }
        }
        (rest == self.closing.as_bytes()).then_some((&numbers[..count], target?))
    }
}
