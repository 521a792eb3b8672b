//! Every value of one part, each with its simplest expression.

use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::run::Lease;
use crate::search::core::{Filters, View};
use crate::search::solutions::{Cost, LastStep};
use crate::{Expr, Number, Stop};

/// What an entry takes in a list, a hash table and a filter, each of which may be half empty.
const ENTRY_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct HashedTable {
    pub entries: Vec<Entry>,
    places: FxHashMap<Number, usize>,
    filters: Filters,
    /// Where numbers repeat: the table of one number fewer. What it has is left out of this one.
    shorter: Option<Arc<HashedTable>>,
    /// The most pairs of operands that were tried for this table, or for any beneath it.
    pub work: u64,
    pub bytes: usize,
}

pub(super) struct Entry {
    pub value: Number,
    pub cost: Cost,
    origin: Origin,
}

/// Each operand is an entry of its own table or, with `None`, of the same one.
pub(super) type Origin = LastStep<(Option<Arc<HashedTable>>, usize)>;

impl HashedTable {
    pub fn new(work: u64, shorter: Option<Arc<Self>>) -> Self {
        Self { work, shorter, ..Self::default() }
    }

    #[inline]
    pub fn find(&self, value: &Number) -> Option<usize> {
        self.places.get(value).copied()
    }

    #[inline]
    pub fn filter(&self) -> View<'_> {
        let magnitudes = self.entries.iter().map(|entry| entry.value.magnitude());
        self.filters.get(usize::MAX, 0.0, magnitudes.map(|magnitude| [magnitude; 2]))
    }

    pub fn witness(&self, at: usize) -> Expr {
        self.entries[at]
            .origin
            .map(|(table, at)| table.as_deref().unwrap_or(self).witness(*at))
            .into()
    }
}

/// Fills a new table. Its lease covers the entries until the table is done.
pub(super) struct Builder<'b> {
    pub table: &'b mut HashedTable,
    /// The values that fewer numbers make, where they repeat.
    left_out: FxHashSet<Number>,
    memory: Lease<'b>,
}

impl<'b> Builder<'b> {
    pub fn new(table: &'b mut HashedTable, memory: Lease<'b>) -> Self {
        // Most tables are tiny, and would spend their time on growing.
        let room = (4 * table.work as usize).min(1 << 8);
        table.bytes = size_of::<HashedTable>() + room * ENTRY_BYTES / 2;
        table.entries.reserve(room);
        table.places.reserve(room);
        let shorter =
            std::iter::successors(table.shorter.as_deref(), |table| table.shorter.as_deref());
        let left_out = shorter.flat_map(|table| table.places.keys().cloned()).collect();
        Self { table, left_out, memory }
    }

    /// Keeps an expression if its value is new, or it is simpler. Then returns where.
    #[inline]
    pub fn offer(
        &mut self,
        value: &Number,
        cost: Cost,
        origin: impl FnOnce() -> Origin,
    ) -> Result<Option<usize>, Stop> {
        let HashedTable { entries, places, bytes, .. } = self.table;
        let entry = || Entry { value: value.clone(), cost, origin: origin() };
        Ok(match places.entry(value.clone()) {
            Slot::Occupied(slot) if cost < entries[*slot.get()].cost => {
                entries[*slot.get()] = entry();
                Some(*slot.get())
            }
            Slot::Vacant(slot) if !self.left_out.contains(value) => {
                let more = ENTRY_BYTES + value.heap_bytes();
                *bytes += more;
                self.memory.grow(more)?;
                entries.push(entry());
                Some(*slot.insert(entries.len() - 1))
            }
            _ => None,
        })
    }
}
