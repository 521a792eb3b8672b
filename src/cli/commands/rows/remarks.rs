//! What stderr says once a run, however many rows give cause.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numgame::{Doubt, Number, Puzzle, Rules, Usage};

use crate::lock::lock;
use crate::output::Format;
use crate::terminal;

#[derive(Default)]
pub struct Remarks {
    /// The rows that miss their targets, where that fails the run.
    pub misses: Mutex<FirstFew>,
    /// Whether a target was missed by one long number, which may have been meant as digits.
    lacks_digits: AtomicBool,
    /// What results rest on whose text has no room to say so.
    doubt: Mutex<Doubt>,
}

impl Remarks {
    /// Call where a puzzle's target is not hit.
    pub fn on_missed_puzzle(&self, rules: &Rules, puzzle: &Puzzle) {
        let is_long = |number: &Number| number.is_integer() && *number >= 100.into();
        if matches!(puzzle.hand().numbers(), [only] if is_long(only))
            && rules.usage != Usage::Repeat
        {
            self.lacks_digits.store(true, Relaxed);
        }
    }

    /// Records carry their own doubt.
    pub fn rest_on(&self, doubt: &Doubt, format: Format) {
        if format == Format::Text && !doubt.is_none() {
            let mut so_far = lock(&self.doubt);
            *so_far = doubt.clone().or(so_far.clone());
        }
    }

    pub fn print(self) {
        terminal::count_unshown_errors();
        if self.lacks_digits.into_inner() {
            terminal::note(
                "a hand has only one number; put spaces between the numbers, or add --digits",
            );
        }
        let doubt = lock(&self.doubt);
        if !doubt.is_none() {
            let advice = doubt.max_step.as_ref().map_or("", |_| "; --max-step raises that bound");
            terminal::note(&format!("proven {doubt}{advice}"));
        }
        lock(&self.misses).lines().for_each(|line| terminal::note(&line));
    }
}

/// The text of a miss, which names any limit that it rests on.
pub fn no_solution(doubt: &Doubt) -> String {
    if doubt.is_none() { "No solution found".into() } else { format!("No solution {doubt}") }
}

/// Counts the rows of some kind, and names the first few.
#[derive(Default)]
pub struct FirstFew {
    pub count: u64,
    /// Each with the number of its piece.
    named: Vec<(usize, String)>,
}

impl FirstFew {
    const MOST: usize = 5;

    /// Pieces may come in any order, but each one's rows come in theirs.
    pub fn add(&mut self, piece: usize, name: impl FnOnce() -> String) {
        self.count += 1;
        let at = self.named.partition_point(|named| named.0 <= piece);
        if at < Self::MOST {
            self.named.insert(at, (piece, name()));
            self.named.truncate(Self::MOST);
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let more = self.count - self.named.len() as u64;
        let names = self.named.iter().map(|named| named.1.clone());
        names.chain((more > 0).then(|| format!("and {more} more")))
    }
}
