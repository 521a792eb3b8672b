//! Audits each reading of an expression. `-3` and `1/2` may be operations or numbers of the hand, so
//! an answer is right if any reading of it is.

use super::Legal;
use super::written::{Side, Spelling, Written, is_lone_number};
use crate::check::{Flaw, Reason};
use crate::expr::Node;
use crate::{Number, Puzzle, Rules};

/// Enough for every reading of eight places in doubt. The likeliest reading is tried first.
const MOST_READINGS: usize = 256;

/// The values of the legal readings, up to one that hits the target; without any, the mildest flaw.
pub(super) fn audit(
    text: &str,
    written: &Written,
    puzzle: &Puzzle,
    rules: &Rules,
) -> Result<Legal, Flaw> {
    let cards = puzzle.cards();
    if let Some(most) = rules.max_brackets {
        written.audit_brackets(cards, most)?;
    }
    if cards.iter().all(Number::is_natural) {
        let value = written.audit_as_read(cards, rules)?;
        return Ok([equals_all(value, &written.equals, text)?].into());
    }
    let mut readings = Readings {
        text,
        written,
        puzzle,
        rules,
        reading: Written::default(),
        left: MOST_READINGS,
        legal: Legal::new(),
        mildest: None,
    };
    readings.read_from(0, cards);
    match readings.mildest {
        Some(flaw) if readings.legal.is_empty() => Err(flaw),
        _ => Ok(readings.legal),
    }
}

/// The verdict rests on the expression, not on a bare number that is claimed for it.
fn equals_all(value: Number, sides: &[Side], text: &str) -> Result<Number, Flaw> {
    let differs = |side: &&Side| !is_lone_number(&side.nodes) && !side.makes(&value);
    match sides.iter().find(differs) {
        Some(side) => Err(side.untrue(&value, text, Reason::WrongValue)),
        None => Ok(value),
    }
}

struct Readings<'a> {
    text: &'a str,
    written: &'a Written,
    puzzle: &'a Puzzle,
    rules: &'a Rules,
    /// The reading so far.
    reading: Written,
    left: usize,
    legal: Legal,
    mildest: Option<Flaw>,
}

impl Readings<'_> {
    /// Tries each way to read on from node `at`.
    fn read_from(&mut self, at: usize, unused: &[Number]) {
        let (written, length) = (self.written, self.reading.nodes.len());
        if at == written.nodes.len() {
            return self.audit_reading();
        }
        let cards = self.cards_at(at, unused);
        if cards.is_empty() {
            self.reading.copy(written, at..at + 1);
            self.read_from(at + 1, unused);
        }
        for (card, index) in cards {
            if self.left == 0 {
                break;
            }
            let mut rest = unused.to_vec();
            rest.remove(index);
            rest.drain(..if self.rules.in_order { index } else { 0 });
            self.reading.truncate(length);
            (self.reading).push(Node::Number(card.value), written.spans[at].clone());
            self.reading.copy(written, card.then);
            self.read_from(card.end, &rest);
        }
    }

    fn audit_reading(&mut self) {
        self.left -= 1;
        let value = self.reading.audit_as_read(self.puzzle.cards(), self.rules);
        match value.and_then(|value| equals_all(value, &self.written.equals, self.text)) {
            Ok(value) => {
                if value == *self.puzzle.target() {
                    self.left = 0;
                }
                self.legal.push(value);
            }
            Err(flaw) if self.mildest.as_ref().map(|other| other.reason) < Some(flaw.reason) => {
                self.mildest = Some(flaw);
            }
            Err(_) => {}
        }
    }

    /// The unused cards that may be written from node `at`, the likeliest first, each with its place
    /// in `unused`.
    fn cards_at(&self, at: usize, unused: &[Number]) -> Vec<(Spelling, usize)> {
        let place = |spelling: Spelling| {
            let index = unused.iter().position(|card| *card == spelling.value)?;
            Some((spelling, index))
        };
        let spellings = self.written.spellings(at, self.text);
        let mut cards: Vec<_> = spellings.filter_map(place).collect();
        if self.rules.in_order {
            cards.sort_by_key(|&(_, index)| index);
        }
        cards
    }
}
