//! Audits an answer that is one expression.

use smallvec::SmallVec;

use super::read::{self, Written};
use super::working::Replay;
use super::{Checked, Detail, Flaw, Reason};
use crate::{Number, Rules};

/// The values of an expression's legal readings, the likeliest first.
type Legal = SmallVec<[Number; 1]>;

/// The values of an answer that is legal. The flaw of any other comes with its value, if it has one.
pub(super) fn audit(
    text: &str,
    cards: &[Number],
    rules: &Rules,
) -> Result<Legal, (Flaw, Option<Number>)> {
    let mut written = read::answer(text, rules).map_err(|flaw| {
        let has_value = flaw.reason == Reason::OperatorNotAllowed;
        let value = || read::answer(text, &read::with_any_sign(rules)).ok()?.value();
        (flaw, has_value.then(value).flatten())
    })?;
    readings(text, &mut written, cards, rules).map_err(|flaw| (flaw, written.value()))
}

/// `-3` and `1/2` may be operations or numbers of the hand, so an answer may have several readings.
fn readings(text: &str, written: &mut Written, cards: &[Number], rules: &Rules) -> Checked<Legal> {
    if let Some(most) = rules.max_brackets {
        written.audit_brackets(cards, most)?;
    }
    let sides = std::mem::take(&mut written.equals);
    let mut values = if cards.iter().all(Number::is_natural) {
        [written.audit_as_read(cards, rules)?].into()
    } else {
        Legal::from(Replay::new(text, cards, rules).in_one_step(written)?)
    };
    // The verdict rests on the expression, not on a bare number that is claimed for it.
    written.equals.extend(sides.into_iter().filter(|side| !side.is_lone_number()));
    let audit = |value: &_| written.audit_sides(value, text, |it| Detail::OtherValue.flaw(it));
    let likeliest = audit(&values[0]);
    values.retain(|value| audit(value).is_ok());
    if values.is_empty() { likeliest.and(Ok(values)) } else { Ok(values) }
}
