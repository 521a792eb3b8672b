//! A set of puzzles, held in a few bytes each.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{Number, Puzzle, Rules};

/// A set of puzzles, which takes about 40 bytes for one of four small numbers. Hands with the same
/// numbers are one hand, unless the rules keep the numbers in order.
///
/// ```
/// use numgame::{Puzzle, PuzzleSet, Rules};
///
/// let mut seen = PuzzleSet::new(&Rules::default());
/// assert!(seen.insert(&Puzzle::new("3 3 8 8".parse()?, 24)?));
/// assert!(seen.contains(&Puzzle::new("8 3 8 3".parse()?, 24)?));
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, derive_more::Debug)]
#[debug("PuzzleSet {{ len: {}, .. }}", keys.len())]
pub struct PuzzleSet {
    ordered: bool,
    keys: FxHashSet<Key>,
    /// The bytes of the keys that are too long to stand in the table itself.
    spilled: usize,
}

/// A puzzle's numbers, the target last.
type Key = SmallVec<[u8; 16]>;

impl PuzzleSet {
    /// An empty set, for puzzles under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { ordered: rules.keeps_order(), ..Self::default() }
    }

    /// Adds a puzzle, and tells whether it is new.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        let key = self.key(puzzle);
        let spilled = if key.spilled() { key.capacity() + 16 } else { 0 };
        let is_new = self.keys.insert(key);
        self.spilled += usize::from(is_new) * spilled;
        is_new
    }

    /// Whether the puzzle is in the set.
    pub fn contains(&self, puzzle: &Puzzle) -> bool {
        !self.is_empty() && self.keys.contains(&self.key(puzzle))
    }

    /// How many different puzzles there are.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The memory that the set holds, or will hold while it grows to take one more puzzle.
    pub fn bytes(&self) -> usize {
        let slots = self.keys.capacity();
        self.spilled + slots * (size_of::<Key>() + 5) * if self.len() == slots { 3 } else { 1 }
    }

    fn key(&self, puzzle: &Puzzle) -> Key {
        let mut numbers: SmallVec<[&Number; 8]> = puzzle.cards().iter().collect();
        if !self.ordered {
            numbers.sort_unstable();
        }
        let mut key = Key::new();
        for number in numbers.into_iter().chain([puzzle.target()]) {
            // A small number is one character, which is neither a digit nor a space. Any other is its text.
            let small = number.to_i64().and_then(|number| u16::try_from(number).ok());
            match small.and_then(|small| char::from_u32(u32::from(small) + 64)) {
                Some(c) => key.extend(c.encode_utf8(&mut [0; 4]).bytes()),
                None => key.extend(format!("{number} ").bytes()),
            }
        }
        key
    }
}
