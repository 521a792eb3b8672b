//! What every front end shares: the fields of a result, which of a row's fields hold its puzzle,
//! and the reply that a field holds.
//!
//! A record is made of groups. Each has a list of names, and a function that gives the values in the
//! same order, without allocating. A later release may add to the end of a group.
//!
//! ```
//! use numgame::fields::{self, Value};
//! use numgame::{Puzzle, Rules, Solver};
//!
//! let answer = Solver::new(Rules::default())?.solve(&Puzzle::new("1 2".parse()?, 9)?)?;
//! let mut record = fields::ANSWER.iter().zip(fields::answer(&answer));
//! assert_eq!(record.next(), Some((&"status", Value::Text("none"))));
//! assert_eq!(record.next(), Some((&"value", Value::Null)));
//! # Ok::<(), numgame::Error>(())
//! ```

mod dealt;
mod find;
mod reply;

pub use dealt::{Dealt, Extras, with_left};
pub use find::{
    ANSWER_NAMES, Found, HAND_NAMES, TARGET_NAMES, find_answer, find_hand, find_rules, find_target,
    plain_name,
};
pub use reply::{Data, replies, reply};

use crate::{Answer, Doubt, Expr, Grade, Hand, Number, Puzzle};

/// One value of a record. The kinds are fixed, so that a front end cannot overlook one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    /// The field does not apply: it is left out of JSON, and empty in CSV.
    Absent,
    /// The field applies, but has no value.
    Null,
    /// Yes or no.
    Bool(bool),
    /// A count or a place.
    Count(u64),
    /// A score, good to one decimal place.
    Score(f64),
    /// An exact number.
    Number(&'a Number),
    /// A list of exact numbers.
    Hand(&'a Hand),
    /// An expression, shown as its text.
    Expr(&'a Expr),
    /// Any text, perhaps a user's.
    Text(&'a str),
    /// A list of texts.
    List(&'a [String]),
}

impl Value<'_> {
    /// [`Value::Null`] for `None`.
    #[inline]
    pub fn or_null<T>(value: Option<T>, kind: impl FnOnce(T) -> Self) -> Self {
        value.map_or(Self::Null, kind)
    }

    /// [`Value::Absent`] for `None`.
    #[inline]
    pub fn or_absent<T>(value: Option<T>, kind: impl FnOnce(T) -> Self) -> Self {
        value.map_or(Self::Absent, kind)
    }
}

/// The fields that open a record.
pub const PUZZLE: &[&str] = &["numbers", "target"];

/// The values for [`PUZZLE`].
#[inline]
pub fn puzzle(puzzle: &Puzzle) -> impl AsRef<[Value<'_>]> + IntoIterator<Item = Value<'_>> {
    [Value::Hand(puzzle.hand()), Value::Number(puzzle.target())]
}

/// What was proven. The status is `solved`, `none` or `stopped`.
pub const ANSWER: &[&str] = &["status", "value", "expression"];

/// The values for [`ANSWER`].
#[inline]
pub fn answer(answer: &Answer) -> impl AsRef<[Value<'_>]> + IntoIterator<Item = Value<'_>> {
    [
        Value::Text(answer.status()),
        Value::or_null(answer.value(), Value::Number),
        Value::or_null(answer.witness(), Value::Expr),
    ]
}

/// What a stopped search had found. These are absent from any other answer.
pub const BEST: &[&str] = &["best", "best_expression"];

/// The values for [`BEST`].
#[inline]
pub fn best(answer: &Answer) -> impl AsRef<[Value<'_>]> + IntoIterator<Item = Value<'_>> {
    let Answer::Stopped { best, .. } = answer else {
        return [Value::Absent; 2];
    };
    let best = best.as_ref();
    [
        Value::or_null(best, |best| Value::Number(&best.value)),
        Value::or_null(best.and_then(|best| best.witness.as_ref()), Value::Expr),
    ]
}

/// The limits that nobody set, but that a result rests on. Each is absent unless it does.
pub const DOUBT: &[&str] = &["max_step", "max_numbers"];

/// The values for [`DOUBT`].
pub fn doubt(doubt: &Doubt) -> impl AsRef<[Value<'_>]> + IntoIterator<Item = Value<'_>> {
    [
        Value::or_absent(doubt.max_step.as_ref(), Value::Number),
        Value::or_absent(doubt.max_numbers, |most| Value::Count(most as u64)),
    ]
}

/// The verdict on an answer. `extracted` is absent unless the answer had to be found in a reply.
pub const VERDICT: &[&str] =
    &["valid", "reason", "message", "column", "extracted", "made", "detail"];

/// The values for [`VERDICT`].
#[inline]
pub fn verdict<'a>(grade: &'a Grade) -> impl AsRef<[Value<'a>]> + IntoIterator<Item = Value<'a>> {
    let flaw = grade.flaw();
    let extracted = grade.is_extracted.then_some(grade.answer);
    [
        Value::Bool(flaw.is_none()),
        Value::or_null(flaw, |flaw| Value::Text(flaw.reason.name())),
        Value::or_null(flaw, |flaw| Value::Text(&flaw.message)),
        Value::or_null(grade.column(), |column| Value::Count(column as u64)),
        Value::or_absent(extracted, |found| Value::or_null(found, Value::Text)),
        Value::or_null(grade.made.as_ref(), Value::Number),
        Value::or_null(flaw.and_then(|flaw| flaw.detail), |detail| Value::Text(detail.name())),
    ]
}
