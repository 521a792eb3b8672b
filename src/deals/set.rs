//! A set of puzzles, held in a few bytes each.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Number, Puzzle, Rules};

/// A set of puzzles, which takes about 25 bytes for one of four small numbers. Hands with the same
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
#[derive(Clone, Default)]
pub struct PuzzleSet {
    ordered: bool,
    /// The keys, end to end.
    keys: Vec<u8>,
    /// Where each key starts.
    starts: HashTable<usize>,
}

/// A puzzle's numbers, the target last, after their length in bytes.
type Key = SmallVec<[u8; 32]>;

impl PuzzleSet {
    /// An empty set, for puzzles under these rules.
    pub fn new(rules: &Rules) -> Self {
        Self { ordered: rules.keeps_order(), ..Self::default() }
    }

    /// Adds a puzzle, and tells whether it is new.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        let (key, keys) = (self.key(puzzle), &self.keys);
        let is_it = |&start: &usize| keys[start..].starts_with(&key);
        let rehash = |&start: &usize| hash(key_at(keys, start));
        let Entry::Vacant(place) = self.starts.entry(hash(&key), is_it, rehash) else {
            return false;
        };
        place.insert(keys.len());
        self.keys.extend_from_slice(&key);
        true
    }

    /// Whether the puzzle is in the set.
    pub fn contains(&self, puzzle: &Puzzle) -> bool {
        !self.is_empty() && self.has_key(&self.key(puzzle))
    }

    /// How many different puzzles there are.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The memory that the set holds, or will hold while it grows to take one more puzzle.
    pub fn bytes(&self) -> usize {
        let is_full = self.starts.len() == self.starts.capacity();
        self.keys.len() + self.starts.allocation_size() * if is_full { 3 } else { 1 }
    }

    fn has_key(&self, key: &[u8]) -> bool {
        let is_it = |&start: &usize| self.keys[start..].starts_with(key);
        self.starts.find(hash(key), is_it).is_some()
    }

    fn key(&self, puzzle: &Puzzle) -> Key {
        let mut numbers: SmallVec<[&Number; 8]> = puzzle.cards().iter().collect();
        if !self.ordered {
            numbers.sort_unstable();
        }
        let (mut body, mut key) = (Key::new(), Key::new());
        for number in numbers.into_iter().chain([puzzle.target()]) {
            match number.to_i64() {
                Some(natural @ 0..) => push_varint(&mut body, natural as u64 + 1),
                // No natural number opens with a 0, and no text holds one.
                _ => body.extend(format!("\0{number}\0").bytes()),
            }
        }
        push_varint(&mut key, body.len() as u64);
        key.extend_from_slice(&body);
        key
    }
}

fn hash(key: &[u8]) -> u64 {
    FxBuildHasher.hash_one(key)
}

/// Seven bits a byte, the lowest first. The top bit says that more follow.
fn push_varint(key: &mut Key, mut number: u64) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}

/// The limits on a hand keep a key under 2^14 bytes, so its length takes one byte or two.
fn key_at(keys: &[u8], start: usize) -> &[u8] {
    let length = match usize::from(keys[start]) {
        short @ ..0x80 => 1 + short,
        low => 2 + (low & 0x7f) + (usize::from(keys[start + 1]) << 7),
    };
    &keys[start..start + length]
}

impl PartialEq for PuzzleSet {
    fn eq(&self, other: &Self) -> bool {
        let is_shared = |&start: &usize| other.has_key(key_at(&self.keys, start));
        (self.ordered, self.len()) == (other.ordered, other.len())
            && self.starts.iter().all(is_shared)
    }
}

impl std::fmt::Debug for PuzzleSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut set = f.debug_struct("PuzzleSet");
        set.field("len", &self.len()).finish_non_exhaustive()
    }
}
