//! One thread's search of a hand: the parts that it has met, what it remembers, and how it is held
//! to its limits.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::budget;
use super::table::HashedTable;
use super::tables::Tables;
use crate::rules::arithmetic::Bound;
use crate::run::{Lease, Turns};
use crate::search::core::{Flow, Halt, Operators, OrderedMap, Part, Split};
use crate::{Number, Stop, Unary};

/// A record, its place in a hash table, and its iterator over splits.
const RECORD_BYTES: usize = 1500;

/// The steps between two looks at the limits.
const STEPS_A_CHECK: u64 = 1 << 10;

/// The place of a part in the [chart](Search::chart).
pub(super) type Id = usize;

/// What the grammar says of a part, and its table.
pub(super) struct Record<'h> {
    pub part: Part,
    pub fewest_operators: u16,
    /// Whether the part can be a number, with no operator.
    pub has_numbers: bool,
    /// No value of the part is past this. A number may be past the bound on steps.
    pub bound: Bound,
    pub unary: SmallVec<[(Unary, Id); 3]>,
    pub table: Option<&'h HashedTable>,
    /// The largest budget within which a table has been sought.
    pub tried_budget: u64,
    splits: Vec<Split<Id>>,
    /// A large hand has more splits than could be stored, so they are made as they are asked for.
    more_splits: Box<dyn Iterator<Item = Split> + 'h>,
}

pub(super) struct Search<'h> {
    pub tables: &'h Tables<'h>,
    /// A record of each part that has been met.
    pub chart: OrderedMap<Part, Record<'h>>,
    chart_memory: Lease<'h>,
    /// For values that a part was found not to have: the most operators that were allowed.
    pub failures: FxHashMap<(Id, Number), Operators>,
    pub failure_memory: Lease<'h>,
    /// How many values will be sought, which says how large a table is worth building.
    pub targets: u64,
    pub lookup_budget: u64,
    /// The steps that are left before it gives up.
    pub effort: u64,
    /// Where other threads share the walk: their turns, and about how many there are.
    shared: Option<(&'h Turns<'h>, f64)>,
    /// Whether the walk is still at the whole expression, where threads share out the splits.
    pub is_at_top: bool,
    /// Goes up on entering and leaving each split at the top, alike on every thread.
    pub turn: u64,
    /// The steps since the last look at the limits.
    pub unchecked: u64,
}

impl<'h> Search<'h> {
    pub fn new(tables: &'h Tables<'h>, targets: u64) -> Self {
        Self {
            tables,
            chart: OrderedMap::with_capacity_and_hasher(24, Default::default()),
            chart_memory: tables.watch.lease(),
            failures: FxHashMap::default(),
            failure_memory: tables.watch.lease(),
            targets,
            lookup_budget: tables.budget.lookup(tables.grammar.size(), targets),
            effort: u64::MAX,
            shared: None,
            is_at_top: true,
            turn: 0,
            unchecked: 0,
        }
    }

    /// A search that depends on nothing that came before, with `effort` steps to spend.
    pub fn fresh(&self, effort: u64) -> Self {
        Self { effort, ..Self::new(self.tables, self.targets) }
    }

    /// The place of a part, which is entered in the chart if it is new.
    pub fn id(&mut self, part: Part) -> Result<Id, Stop> {
        if let Some(id) = self.chart.get_index_of(&part) {
            return Ok(id);
        }
        let Tables { grammar, steps, watch, .. } = self.tables;
        let id = self.chart.len();
        self.chart_memory.grow(RECORD_BYTES)?;
        watch.spend(64)?;
        let numbers = self.tables.number_bound(part);
        // The smallest sides come first.
        let sizes = 1..=grammar.largest_side(part);
        let splits = sizes.flat_map(move |size| grammar.splits_sized(part, size..=size));
        self.chart.insert(
            part,
            Record {
                part,
                fewest_operators: grammar.fewest_operators(part),
                has_numbers: numbers.is_some(),
                bound: numbers
                    .into_iter()
                    .fold(steps.bound_for(part.size()), Bound::max)
                    .min(steps.ceiling.clone()),
                unary: SmallVec::new(),
                table: None,
                tried_budget: 0,
                splits: Vec::new(),
                more_splits: Box::new(splits),
            },
        );
        for unary in Unary::ALL {
            let Some(operand) = grammar.unary(unary, part) else { continue };
            let operand = self.id(operand)?;
            self.chart[id].unary.push((unary, operand));
        }
        Ok(id)
    }

    /// The split of a part that comes after `nth` others. They must be asked for in order.
    #[inline]
    pub fn split(&mut self, id: Id, nth: usize) -> Result<Option<Split<Id>>, Stop> {
        let record = &mut self.chart[id];
        if let Some(&split) = record.splits.get(nth) {
            return Ok(Some(split));
        }
        let Some(Split { side, other, moves }) = record.more_splits.next() else {
            return Ok(None);
        };
        self.chart_memory.grow(2 * size_of::<Split<Id>>())?;
        let split = Split { side: self.id(side)?, other: self.id(other)?, moves };
        self.chart[id].splits.push(split);
        Ok(Some(split))
    }

    /// Makes ready to walk a whole expression.
    pub fn enter(&mut self, root: Part) -> Result<Id, Halt> {
        self.tick(&0.into())?;
        self.lookup_budget = self.tables.budget.lookup(root.size(), self.targets);
        Ok(self.id(root)?)
    }

    /// Counts one step with `value`. One with a long number counts for many.
    #[inline]
    pub fn tick(&mut self, value: &Number) -> Flow {
        self.unchecked += value.small().map_or_else(|| value.bits() / 4, |_| 1);
        if self.unchecked >= STEPS_A_CHECK { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Flow {
        self.unchecked = 0;
        self.tables.watch.check()?;
        self.effort = self.effort.checked_sub(STEPS_A_CHECK).ok_or(Halt::GaveUp)?;
        let is_needed = self.shared.is_none_or(|(turns, _)| turns.is_needed(self.turn));
        if is_needed { Ok(()) } else { Err(Halt::GaveUp) }
    }

    /// Runs `walk` on this thread, and if it proves long, again on all of them. Gives the limit that
    /// stopped it, if one did.
    pub fn share(
        &mut self,
        turns: &Turns,
        walk: &(dyn Fn(&mut Search) -> Flow + Sync),
    ) -> Option<Stop> {
        let (tables, targets) = (self.tables, self.targets);
        (self.effort, self.turn) = (tables.budget.alone, 0);
        let flow = walk(self);
        self.effort = u64::MAX;
        if !matches!(flow, Err(Halt::GaveUp)) {
            return Halt::unless_stopped(flow).err();
        }
        let shared = Some((turns, budget::turns(&tables.grammar)));
        turns.run(&|| {
            Halt::unless_stopped(walk(&mut Search { shared, ..Search::new(tables, targets) }))
        })
    }

    /// Shows `visit` the splits of a part: at the top, only those that fall to this thread.
    #[inline]
    pub fn each_split(
        &mut self,
        id: Id,
        mut visit: impl FnMut(&mut Self, Split<Id>) -> Flow,
    ) -> Flow {
        let (was_at_top, mut nth) = (self.is_at_top, 0);
        while let Some(split) = self.split(id, nth)? {
            nth += 1;
            self.tick(&0.into())?;
            self.turn += u64::from(was_at_top);
            let claim = |(turns, count): (&Turns, f64)| {
                turns.claim(self.turn, (self.turn as f64 / count).min(0.99))
            };
            if self.shared.filter(|_| was_at_top).is_none_or(claim) {
                self.is_at_top = false;
                let flow = visit(self, split);
                self.is_at_top = was_at_top;
                flow?;
            }
            self.turn += u64::from(was_at_top);
        }
        Ok(())
    }
}
