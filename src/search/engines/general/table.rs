//! Every value of one part, each with its simplest expression.

use std::sync::Arc;

use indexmap::map::Entry as Slot;
use rustc_hash::FxHashSet;

use crate::run::Lease;
use crate::search::core::{Filters, OrderedMap, View};
use crate::search::solutions::{Cost, LastStep};
use crate::{Expr, Number, Stop};

/// What an entry takes in a map and a filter, each of which may be half empty.
const ENTRY_BYTES: usize = 200;

pub(super) struct HashedTable {
    pub entries: OrderedMap<Number, Entry>,
    filters: Filters,
    /// Where numbers repeat: the table of one number fewer.
    shorter: Option<Arc<HashedTable>>,
    /// While it is filled, the values that fewer numbers make.
    pub left_out: FxHashSet<Number>,
    /// The most pairs of operands that were tried for this table, or for any beneath it.
    pub work: u64,
}

pub(super) struct Entry {
    pub cost: Cost,
    origin: Origin,
}

/// Each operand is an entry of its own table or, with `None`, of the same one.
pub(super) type Origin = LastStep<(Option<Arc<HashedTable>>, usize)>;

impl HashedTable {
    pub fn new(work: u64, shorter: Option<Arc<Self>>, memory: &Lease) -> Result<Self, Stop> {
        // Most tables are tiny, and would spend their time on growing.
        let room = (4 * work as usize).min(1 << 8);
        memory.grow(size_of::<Self>() + room * ENTRY_BYTES / 2)?;
        let fewer = std::iter::successors(shorter.as_deref(), |table| table.shorter.as_deref());
        Ok(Self {
            entries: OrderedMap::with_capacity_and_hasher(room, Default::default()),
            filters: Filters::default(),
            left_out: fewer.flat_map(|table| table.entries.keys().cloned()).collect(),
            shorter,
            work,
        })
    }

    #[inline]
    pub fn filter(&self) -> View<'_> {
        self.filters.get(usize::MAX, 0.0, self.entries.keys().map(|value| [value.magnitude(); 2]))
    }

    pub fn witness(&self, at: usize) -> Expr {
        self.entries[at]
            .origin
            .map(|(table, at)| table.as_deref().unwrap_or(self).witness(*at))
            .into()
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
        let slot = self.entries.entry(value.clone());
        match &slot {
            Slot::Occupied(kept) if cost < kept.get().cost => {}
            Slot::Vacant(_) if !self.left_out.contains(value) => {
                memory.grow(ENTRY_BYTES + value.heap_bytes())?
            }
            _ => return Ok(None),
        }
        Ok(Some(slot.insert_entry(Entry { cost, origin: origin() }).index()))
    }
}
