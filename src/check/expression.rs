//! Audits an answer that is one expression.

use smallvec::SmallVec;

use super::read::{self, Written, undecorated};
use super::{Flaw, Reason, working};
use crate::{Number, Rules};

/// The values of an expression's legal readings, the likeliest first.
pub(super) type Legal = SmallVec<[Number; 1]>;

/// The values of an answer that is legal. The flaw of any other comes with its value, if it has one.
pub(super) fn audit(
    text: &str,
    cards: &[Number],
    rules: &Rules,
) -> Result<Legal, (Flaw, Option<Number>)> {
    let body = undecorated(text);
    let mut written = read::parse(text, body.clone(), rules).map_err(|flaw| {
        let has_value = flaw.reason == Reason::OperatorNotAllowed;
        let written = has_value.then(|| read::parse(text, body, &read::with_any_sign(rules)).ok());
        (flaw, written.flatten().and_then(|it| read::value(&it.nodes)))
    })?;
    // The verdict rests on the expression, not on a bare number that is claimed for it.
    let mut sides = std::mem::take(&mut written.equals);
    sides.retain(|side| !side.is_lone_number());
    let untrue = |value: &Number| sides.iter().find(|side| !side.makes(value));
    let legal = readings(text, &written, cards, rules).and_then(|mut values| {
        let flaw = untrue(&values[0]).map(|side| side.untrue(&values[0], text, Reason::WrongValue));
        values.retain(|value| untrue(value).is_none());
        flaw.filter(|_| values.is_empty()).map_or(Ok(values), Err)
    });
    legal.map_err(|flaw| (flaw, read::value(&written.nodes)))
}

/// `-3` and `1/2` may be operations or numbers of the hand, so an answer may have several readings.
fn readings(text: &str, written: &Written, cards: &[Number], rules: &Rules) -> Result<Legal, Flaw> {
    if let Some(most) = rules.max_brackets {
        written.audit_brackets(cards, most)?;
    }
    match cards.iter().all(Number::is_natural) {
        true => Ok([written.audit_as_read(cards, rules)?].into()),
        false => working::in_one_step(text, written, cards, rules).map(Legal::from),
    }
}
