//! Every value of one part, each with an expression for it.

use indexmap::map::Entry;
use rustc_hash::FxHashSet;

use crate::run::Lease;
use crate::search::core::{Filters, OrderedMap, View};
use crate::search::solutions::{Cost, LastStep};
use crate::{Number, Stop};

/// What an entry takes in a map and a filter, each of which may be half empty.
const ENTRY_BYTES: usize = 200;

pub(super) struct HashedTable {
    /// Its place on the [shelves](super::tables::Shelves).
    pub shelf: u32,
    pub costs: OrderedMap<Number, Cost>,
    /// In the same order. They stand apart, so that a lookup has less memory to go through.
    pub origins: Vec<Origin>,
    filters: Filters,
    /// While it is filled, and where numbers repeat, the values that fewer numbers make.
    pub left_out: FxHashSet<Number>,
    /// The most pairs of operands that were tried for this table, or for any beneath it.
    pub work: u64,
}

/// Each operand is the shelf of a table, and a place in that table.
pub(super) type Origin = LastStep<(u32, u32)>;

impl HashedTable {
    pub fn new(shelf: u32, work: u64, shorter: &[&Self], memory: &Lease) -> Result<Self, Stop> {
        // Most tables are tiny, and would spend their time on growing.
        let room = (4 * work as usize).min(1 << 8);
        memory.grow(size_of::<Self>() + room * ENTRY_BYTES / 2)?;
        Ok(Self {
            shelf,
            costs: OrderedMap::with_capacity_and_hasher(room, Default::default()),
            origins: Vec::with_capacity(room),
            filters: Filters::default(),
            left_out: shorter.iter().flat_map(|table| table.costs.keys().cloned()).collect(),
            work,
        })
    }

    #[inline]
    pub fn filter(&self) -> View<'_> {
        self.filters.get(usize::MAX, 0.0, self.costs.keys().map(|value| [value.magnitude(); 2]))
    }

    /// Keeps an expression if its value is new, or it is simpler. Then returns where.
    #[inline]
    pub fn offer(
        &mut self,
        value: &Number,
        cost: Cost,
        origin: impl FnOnce() -> Origin,
        memory: &Lease,
    ) -> Result<Option<usize>, Stop> {
        let entry = self.costs.entry(value.clone());
        match &entry {
            Entry::Occupied(kept) if cost < *kept.get() => self.origins[kept.index()] = origin(),
            Entry::Vacant(_) if !self.left_out.contains(value) => {
                memory.grow(ENTRY_BYTES + value.heap_bytes())?;
                self.origins.push(origin());
            }
            _ => return Ok(None),
        }
        Ok(Some(entry.insert_entry(cost).index()))
    }
}
