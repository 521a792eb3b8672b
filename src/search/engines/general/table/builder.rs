//! Builds a table from those of its operands, and closes it under the unary operators.

use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Entry, HashedTable, Origin, Place, THIS_TABLE};
use crate::expr::Node;
use crate::run::{Lease, Watch};
use crate::search::core::{Flow, Halt, Split};
use crate::search::engines::general::pace::Pace;
use crate::search::engines::general::steps::Steps;
use crate::search::solutions::Cost;
use crate::{Number, Stop, Unary};

/// What an entry takes in a list, a hash table and a filter, each of which may be half empty.
const ENTRY_BYTES: usize = 200;

/// The tables that a table is made from.
#[derive(Default)]
pub(crate) struct Sources {
    pub splits: Vec<Split<Arc<HashedTable>>>,
    /// `None` where the operand is of the part itself.
    pub unary: Vec<(Unary, Option<Arc<HashedTable>>)>,
    pub bracketed: Option<Arc<HashedTable>>,
    pub shorter: Option<Arc<HashedTable>>,
    pub work: u64,
}

pub(crate) struct Builder<'b> {
    table: HashedTable,
    /// The values that fewer numbers make, where they repeat.
    shorter: FxHashSet<Number>,
    steps: &'b Steps,
    watch: &'b Watch<'b>,
    memory: &'b Lease<'b>,
    pace: Pace,
    /// Bytes that the lease has yet to cover.
    owed: usize,
}

impl<'b> Builder<'b> {
    pub fn new(
        sources: &Sources,
        steps: &'b Steps,
        watch: &'b Watch<'b>,
        memory: &'b Lease<'b>,
    ) -> Self {
        let mut table = HashedTable {
            shorter: sources.shorter.clone(),
            work: sources.work,
            ..HashedTable::default()
        };
        // Most tables are tiny, and would spend their time on growing.
        let room = (4 * sources.work as usize).min(1 << 8);
        table.entries.reserve(room);
        table.places.reserve(room);
        let owed = size_of::<HashedTable>() + room * ENTRY_BYTES / 2;
        Self {
            table,
            shorter: FxHashSet::default(),
            steps,
            watch,
            memory,
            pace: Pace::default(),
            owed,
        }
    }

    /// Leaves out what `shorter` and the tables before it have.
    pub fn leave_out(&mut self, shorter: &HashedTable) -> Flow {
        for table in std::iter::successors(Some(shorter), |table| table.shorter.as_deref()) {
            for entry in &table.entries {
                self.keep_pace(&entry.value)?;
                self.shorter.insert(entry.value.clone());
            }
        }
        Ok(())
    }

    pub fn add_number(&mut self, node: Node) -> Flow {
        let value = node.number().cloned().filter(|value| self.steps.ceiling.admits(value));
        let Some(value) = value else {
            return Ok(());
        };
        self.keep_pace(&value)?;
        let origin = Origin::Number(self.table.numbers.len() as u32);
        if self.offer(value, Cost::number(&node), origin).is_some() {
            self.table.numbers.push(node);
            self.owed += ENTRY_BYTES;
        }
        Ok(())
    }

    pub fn finish(mut self, sources: &Sources) -> Result<HashedTable, Halt> {
        sources.splits.iter().try_for_each(|split| self.add_split(split))?;
        if let Some(inside) = &sources.bracketed {
            for (entry, place) in self.adopt(inside) {
                self.keep_pace(&entry.value)?;
                self.offer(entry.value.clone(), entry.cost, Origin::Bracketed(place));
            }
        }
        let mut loops = Vec::new();
        for (unary, operand) in &sources.unary {
            let Some(operand) = operand else {
                loops.push(*unary);
                continue;
            };
            for (entry, place) in self.adopt(operand) {
                self.keep_pace(&entry.value)?;
                self.offer_unary(*unary, &entry.value, entry.cost, place);
            }
        }
        self.close(&loops)?;
        self.pay()?;
        Ok(self.table)
    }

    /// The entries of an operand's table, which this one will point into.
    fn adopt<'t>(
        &mut self,
        operand: &'t Arc<HashedTable>,
    ) -> impl Iterator<Item = (&'t Entry, Place)> + Clone + use<'t> {
        let table = self.table.operands.len() as u32;
        self.table.operands.push(Arc::clone(operand));
        operand.entries.iter().zip((0..).map(move |at| Place { table, at }))
    }

    fn add_split(&mut self, split: &Split<Arc<HashedTable>>) -> Result<(), Stop> {
        let sides = self.adopt(&split.side);
        for other in self.adopt(&split.other) {
            for side in sides.clone() {
                self.keep_pace(&side.0.value)?;
                self.keep_pace(&other.0.value)?;
                let operands = side.0.cost + other.0.cost;
                for how in split.moves.each() {
                    let (left, right) = how.order(side, other);
                    if let Some(value) = self.steps.binary(how.op, (&left.0.value, &right.0.value))
                    {
                        let cost = operands + Cost::binary(how.op, &value);
                        self.offer(value, cost, Origin::Binary(left.1, how.op, right.1));
                    }
                }
            }
        }
        Ok(())
    }

    /// Applies unary operators to every entry, and again to each that is new or has got simpler.
    fn close(&mut self, loops: &[Unary]) -> Result<(), Stop> {
        let (count, mut open) = (self.table.entries.len() as u32, Vec::new());
        for first in (0..count).filter(|_| !loops.is_empty()) {
            open.push(first);
            while let Some(at) = open.pop() {
                let Entry { value, cost, .. } = &self.table.entries[at as usize];
                let (value, cost, place) = (value.clone(), *cost, Place { table: THIS_TABLE, at });
                self.keep_pace(&value)?;
                open.extend(
                    loops.iter().filter_map(|&unary| self.offer_unary(unary, &value, cost, place)),
                );
            }
        }
        Ok(())
    }

    fn offer_unary(
        &mut self,
        unary: Unary,
        operand: &Number,
        cost: Cost,
        place: Place,
    ) -> Option<u32> {
        let value = self.steps.unary(unary, operand)?;
        let cost = cost + Cost::step(&value);
        self.offer(value, cost, Origin::Unary(unary, place))
    }

    /// Keeps an expression if its value is new, or it is simpler. Then returns where.
    #[inline]
    fn offer(&mut self, value: Number, cost: Cost, origin: Origin) -> Option<u32> {
        let HashedTable { entries, places, .. } = &mut self.table;
        match places.entry(value) {
            Slot::Occupied(slot) => {
                let kept =
                    Some(&mut entries[*slot.get() as usize]).filter(|kept| cost < kept.cost)?;
                (kept.cost, kept.origin) = (cost, origin);
                Some(*slot.get())
            }
            Slot::Vacant(slot) if self.shorter.contains(slot.key()) => None,
            Slot::Vacant(slot) => {
                let value = slot.key().clone();
                self.owed += ENTRY_BYTES + value.heap_bytes();
                entries.push(Entry { value, cost, origin });
                Some(*slot.insert(entries.len() as u32 - 1))
            }
        }
    }

    fn pay(&mut self) -> Result<(), Stop> {
        self.table.bytes += self.owed;
        self.memory.grow(std::mem::take(&mut self.owed))
    }

    #[inline]
    fn keep_pace(&mut self, value: &Number) -> Result<(), Stop> {
        if self.pace.is_due(value) {
            self.pay()?;
            self.watch.check()?;
        }
        Ok(())
    }
}
