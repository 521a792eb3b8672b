//! What stderr says only once or a few times in a run, however many rows give cause.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use numgame::{Doubt, Puzzle, Rules, Usage};
use parking_lot::Mutex;

use crate::cli::terminal;

/// Of the rows of one kind, so many are named.
const MOST_NAMED: usize = 5;

#[derive(Default)]
struct Remarks {
    /// For each kind of bad row: how many there were, and the last that was shown.
    bad_rows: BTreeMap<String, (usize, String)>,
    /// Whether a target was missed by one long number, which may have been meant as digits.
    lacks_digits: bool,
    doubt: Doubt,
    misses: FirstFew,
}

static REMARKS: LazyLock<Mutex<Remarks>> = LazyLock::new(Mutex::default);

/// Shows the first few errors of a kind, and counts the rest.
pub fn complain_of_row(place: &str, cause: &str) {
    // Errors are of one kind if they differ only in numbers, and in the text that they quote.
    let kind = cause.split('`').step_by(2).flat_map(|text| text.matches(char::is_alphabetic));
    let mut remarks = REMARKS.lock();
    let (count, shown) = remarks.bad_rows.entry(kind.collect()).or_default();
    *count += 1;
    if *count <= MOST_NAMED {
        *shown = format!("{place}{cause}");
        terminal::complain(shown);
    }
}

/// Call where a puzzle's target is not hit.
pub fn suspect_digits(rules: &Rules, puzzle: &Puzzle) {
    if matches!(puzzle.hand().numbers(), [only] if only.is_integer() && *only >= 100.into()) {
        REMARKS.lock().lacks_digits |= rules.usage != Usage::Repeat;
    }
}

/// For a result that has no room to say what it rests on.
pub fn rest_on(doubt: Doubt) {
    if !doubt.is_none() {
        let so_far = &mut REMARKS.lock().doubt;
        *so_far = doubt.or(so_far.clone());
    }
}

/// For a row that fails the run by missing its target.
pub fn miss(piece: usize, name: impl FnOnce() -> String) {
    REMARKS.lock().misses.add(piece, name);
}

/// Says what has been held back since the last call.
pub fn print() {
    let Remarks { bad_rows, lacks_digits, doubt, misses } = std::mem::take(&mut *REMARKS.lock());
    for (count, shown) in bad_rows.into_values() {
        if count > MOST_NAMED {
            terminal::complain(format!("and {} more like {shown}", count - MOST_NAMED));
        }
    }
    if lacks_digits {
        terminal::note(
            "a hand has only one number; put spaces between the numbers, or add --digits",
        );
    }
    if !doubt.is_none() {
        let advice = if doubt.max_step.is_some() { "; --max-step raises that bound" } else { "" };
        terminal::note(format!("proven {doubt}{advice}"));
    }
    misses.lines().for_each(terminal::note);
}

/// Counts the rows of some kind, and names the first few.
#[derive(Default)]
pub struct FirstFew {
    pub count: u64,
    /// Each with the start of its piece.
    named: Vec<(usize, String)>,
}

impl FirstFew {
    /// Pieces may come in any order, but each one's rows come in theirs.
    pub fn add(&mut self, piece: usize, name: impl FnOnce() -> String) {
        self.count += 1;
        let at = self.named.partition_point(|named| named.0 <= piece);
        if at < MOST_NAMED {
            self.named.insert(at, (piece, name()));
            self.named.truncate(MOST_NAMED);
        }
    }

    pub fn lines(self) -> impl Iterator<Item = String> {
        let more = self.count.saturating_sub(MOST_NAMED as u64);
        let names = self.named.into_iter().map(|named| named.1);
        names.chain((more > 0).then(|| format!("and {more} more")))
    }
}
