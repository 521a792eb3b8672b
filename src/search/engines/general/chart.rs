//! The parts that one thread has met, numbered, with what the grammar says of each.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::numbers::Numbers;
use super::steps::Steps;
use super::table::HashedTable;
use crate::rules::arithmetic::Bound;
use crate::run::{Lease, Watch};
use crate::search::core::{Part, Split};
use crate::{Stop, Unary};

/// A record, its place in a hash table, and its iterator over splits.
const RECORD_BYTES: usize = 1500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Id(u32);

pub(super) struct Record<'h> {
    pub part: Part,
    pub fewest_operators: u16,
    /// Whether the part can be a number, with no operator.
    pub has_numbers: bool,
    /// No value of the part is past this. A number may be past the bound on steps.
    pub bound: Bound,
    pub unary: SmallVec<[(Unary, Id); 3]>,
    pub bracketed: Option<Id>,
    pub tabled: Tabled,
    splits: Vec<Split<Id>>,
    /// A large hand has more splits than could be stored, so they are made as they are asked for.
    more_splits: Option<Box<dyn Iterator<Item = Split> + 'h>>,
}

pub(super) enum Tabled {
    Built(Arc<HashedTable>),
    /// Its table is known to take more pairs of operands than this.
    TakesOver(u64),
}

pub(super) struct Chart<'h> {
    numbers: &'h Numbers<'h>,
    steps: &'h Steps,
    records: Vec<Record<'h>>,
    ids: FxHashMap<Part, Id>,
    watch: &'h Watch<'h>,
    memory: Lease<'h>,
}

impl<'h> Chart<'h> {
    pub fn new(numbers: &'h Numbers<'h>, steps: &'h Steps, watch: &'h Watch<'h>) -> Self {
        Self {
            numbers,
            steps,
            records: Vec::with_capacity(24),
            ids: FxHashMap::with_capacity_and_hasher(24, Default::default()),
            watch,
            memory: watch.lease(),
        }
    }

    pub fn id(&mut self, part: Part) -> Result<Id, Stop> {
        if let Some(&id) = self.ids.get(&part) {
            return Ok(id);
        }
        self.memory.accrue(RECORD_BYTES)?;
        self.watch.check_step(self.records.len() * 64 + 63)?;
        let (grammar, steps) = (&self.numbers.grammar, self.steps);
        let id = Id(self.records.len() as u32);
        let numbers = self.numbers.bound(&part, &steps.ceiling);
        // The smallest sides come first.
        let sizes = 1..=grammar.largest_side(part);
        let splits = sizes.flat_map(move |size| grammar.splits_sized(part, size..=size));
        self.ids.insert(part, id);
        self.records.push(Record {
            part,
            fewest_operators: grammar.fewest_operators(part),
            has_numbers: numbers.is_some(),
            bound: numbers
                .into_iter()
                .fold(steps.bound_for(part.size()), Bound::max)
                .min(steps.ceiling.clone()),
            unary: SmallVec::new(),
            bracketed: None,
            tabled: Tabled::TakesOver(0),
            splits: Vec::new(),
            more_splits: if part.size() > 1 { Some(Box::new(splits)) } else { None },
        });
        for unary in Unary::ALL {
            let Some(operand) = grammar.unary(unary, part) else { continue };
            let operand = self.id(operand)?;
            self[id].unary.push((unary, operand));
        }
        self[id].bracketed = grammar.bracketed(part).map(|inside| self.id(inside)).transpose()?;
        Ok(id)
    }

    /// The split of a part that comes after `nth` others. They must be asked for in order.
    #[inline]
    pub fn split(&mut self, id: Id, nth: usize) -> Result<Option<Split<Id>>, Stop> {
        match self[id].splits.get(nth) {
            Some(split) => Ok(Some(*split)),
            None if self[id].more_splits.is_none() => Ok(None),
            None => self.next_split(id),
        }
    }

    fn next_split(&mut self, id: Id) -> Result<Option<Split<Id>>, Stop> {
        let Some(split) = self[id].more_splits.as_mut().and_then(Iterator::next) else {
            self[id].more_splits = None;
            return Ok(None);
        };
        self.memory.accrue(2 * size_of::<Split<Id>>())?;
        let split =
            Split { side: self.id(split.side)?, other: self.id(split.other)?, moves: split.moves };
        self[id].splits.push(split);
        Ok(Some(split))
    }
}

impl<'h> Index<Id> for Chart<'h> {
    type Output = Record<'h>;

    #[inline]
    fn index(&self, id: Id) -> &Record<'h> {
        &self.records[id.0 as usize]
    }
}

impl IndexMut<Id> for Chart<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.records[id.0 as usize]
    }
}
