//! What stderr says once a run, however many rows give cause.

use std::collections::BTreeSet;
use std::sync::Mutex;

use numgame::{Number, Puzzle, Rules};

use crate::lock::lock;
use crate::terminal;

#[derive(Default)]
pub struct Remarks {
    hints: Mutex<BTreeSet<Hint>>,
}

/// Why a target may have been missed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Hint {
    Digits,
    Bound,
}

impl Remarks {
    /// Call where a puzzle's target is not hit.
    #[inline]
    pub fn on_missed_puzzle(&self, rules: &Rules, puzzle: &Puzzle) {
        let is_long = |number: &Number| number.is_integer() && *number >= 100.into();
        if matches!(puzzle.hand().numbers(), [only] if is_long(only))
            && rules.usage != numgame::Usage::Repeat
        {
            self.hint(Hint::Digits);
        }
        self.on_miss(rules);
    }

    /// Call where it is claimed that some number cannot be made.
    #[inline]
    pub fn on_miss(&self, rules: &Rules) {
        if rules.implied_max_step().is_some() {
            self.hint(Hint::Bound);
        }
    }

    /// For a command that has nothing else to remark on.
    pub fn on_only_miss(rules: &Rules) {
        let remarks = Self::default();
        remarks.on_miss(rules);
        remarks.print();
    }

    pub fn print(self) {
        terminal::count_unshown_errors();
        for hint in &*lock(&self.hints) {
            terminal::note(match hint {
                Hint::Digits => {
                    "a hand has only one number; put spaces between the numbers, or add --digits"
                }
                Hint::Bound => {
                    "steps past 10^38 were not tried, and might hit what was missed; --max-step raises that bound"
                }
            });
        }
    }

    #[cold]
    fn hint(&self, hint: Hint) {
        lock(&self.hints).insert(hint);
    }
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
