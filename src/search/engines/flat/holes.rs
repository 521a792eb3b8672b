//! Makes the [holes](Hole) around the gap of a unit, from the outside in.
//!
//! An *empty* hole has no step. There is one for the window or, if that holds few integers, one for
//! each magnitude. A hole around a smaller gap is a hole around a larger one, and one more step with
//! a value of the cards that differ. So the holes around all the larger gaps are made first. Many
//! units need the same ones, so those are kept for as long as the window stays the same.

use std::ops::{Deref, Range};

use super::hole::Hole;
use super::needs::{BATCH, Needs};
use super::signed::Signed;
use super::table::{Rank, Value, exact};
use super::values::{Values, cards_of};
use crate::run::Lease;
use crate::search::core::{
    Chain, Family, Flow, Fraction, Mask, Move, Pass, Signs, Span, Subgoal, Unit, Window, count,
};
use crate::{Number, Stop};

/// A window of up to this many integers gets a hole for each, since one value has a known height.
const FEW: f64 = 3.0;
/// The same for a wide window of a hand with fractions, where nearly all that lies in it is not whole.
const FEW_AMONG_FRACTIONS: f64 = 512.0;
/// With fewer whole cards, most holes are in reach, and lowest terms cost more than they prune.
const SINGLE_FROM: usize = 8;
/// Holes are kept from one unit to the next until they take some megabytes.
const MOST_KEPT: usize = 1 << 16;

/// Every hole around the gap of one unit, and those on the way to them.
pub(super) struct Holes<'v> {
    values: &'v Values<'v>,
    /// The first `len` are in use.
    slots: Vec<Hole>,
    len: usize,
    /// Whether each empty hole is for a single integer.
    pub are_single: bool,
    /// The width of their spans, relative to their values.
    pub width: f64,
    /// The root and the window of the first `kept` holes, which lead to others and so serve many units.
    made_for: Option<(Mask, Window<i128>)>,
    kept: usize,
    /// Those holes, for each set of cards that may be left in the gap.
    by_gap: Vec<Option<Range<usize>>>,
    needs: Needs,
    memory: Lease<'v>,
}

impl Deref for Holes<'_> {
    type Target = [Hole];

    #[inline]
    fn deref(&self) -> &[Hole] {
        &self.slots[..self.len]
    }
}

impl<'v> Holes<'v> {
    pub fn new(values: &'v Values<'v>) -> Self {
        Self {
            values,
            slots: Vec::new(),
            len: 0,
            are_single: false,
            width: 0.0,
            made_for: None,
            kept: 0,
            by_gap: vec![None; 1 << values.grammar.size()],
            needs: Needs::new(),
            memory: values.watch.lease(),
        }
    }

    /// Makes the holes of a unit. Returns those around the gap.
    pub fn make(&mut self, unit: Unit, window: &Window<i128>) -> Result<Range<usize>, Stop> {
        let (values, root) = (self.values, unit.root.cards);
        let is_current =
            self.made_for.as_ref().is_some_and(|(cards, was)| *cards == root && was == window);
        if !is_current || self.kept > MOST_KEPT || unit.gap == root {
            self.start(root, window);
        }
        self.len = self.kept;
        let outside = root ^ unit.gap;
        if outside == 0 {
            // The unit may drop some of the empty holes, so they serve no other.
            self.made_for = None;
            return Ok(0..self.len);
        }
        // Subsets count down, so the holes around each larger gap are there when they are needed.
        let next = |spare: &Mask| Some((spare - 1) & outside).filter(|&next| next != 0);
        for gap in std::iter::successors(next(&outside), next).map(|spare| unit.gap | spare) {
            let is_canonical = cards_of(values.rank(gap)) == gap;
            if is_canonical && self.by_gap[gap as usize].is_none() {
                self.by_gap[gap as usize] = Some(self.surround(gap, unit, window)?);
                self.kept = self.len;
            }
        }
        self.surround(unit.gap, unit, window)
    }

    /// Makes the holes around one gap, from those around the larger ones.
    fn surround(
        &mut self,
        gap: Mask,
        unit: Unit,
        window: &Window<i128>,
    ) -> Result<Range<usize>, Stop> {
        let start = self.len;
        for side in self.values.grammar.twins.choices(unit.root.cards ^ gap) {
            self.extend(side, gap, unit.tabled, window)?;
        }

        Ok(start..self.len)
    }

    /// Forgets every hole, and makes the empty ones.
    fn start(&mut self, root: Mask, window: &Window<i128>) {
        let span = window.magnitudes();
        let Span { lo, hi } = span.up_to(self.values.height(root));
        let width = (hi - lo) / lo.max(1.0);
        let has_fractions = !self.values.grammar.cards().iter().all(Number::is_integer);
        let few = if has_fractions && width > 0.05 { FEW_AMONG_FRACTIONS } else { FEW };
        let is_worth_it = has_fractions || count(root) >= SINGLE_FROM;
        self.are_single = is_worth_it && span.hi - lo < few && span.hi < 1e15;
        self.width = if self.are_single { 0.0 } else { width };
        let (step, spread) = if self.are_single { (1.0, 0.0) } else { (f64::INFINITY, hi - lo) };
        let starts = std::iter::successors(Some(lo), |start| Some(start + step))
            .take_while(|&start| start <= hi);
        self.kept = starts.clone().count();
        self.slots.splice(
            ..self.kept.min(self.slots.len()),
            starts.map(|start| Hole::empty(start, start + spread)),
        );
        self.by_gap.fill(None);
        self.by_gap[root as usize] = Some(0..self.kept);
        self.made_for = Some((root, window.clone()));
    }

    /// Keeps those of the last holes, `around`, whose span is wanted.
    #[inline(always)]
    pub fn retain(
        &mut self,
        around: Range<usize>,
        is_wanted: impl Fn(Span) -> bool,
    ) -> Range<usize> {
        self.len = around.start;
        for at in around.clone() {
            if is_wanted(self.slots[at].span) {
                self.slots[self.len] = self.slots[at];
                self.len += 1;
            }
        }
        around.start..self.len
    }

    /// Adds the holes around `gap` whose innermost step has a value of `side`.
    fn extend(
        &mut self,
        side: Mask,
        gap: Mask,
        tabled: usize,
        window: &Window<i128>,
    ) -> Result<(), Stop> {
        let values = self.values;
        let parents = self.by_gap[(gap | side) as usize].clone().unwrap_or_default();
        let (rank, height) = (values.rank(side), values.height(gap));
        if parents.is_empty() || rank > values.rank(gap) {
            return Ok(());
        }
        // A side can be one card too large for a table. It is then listed for this once.
        let (untabled, memory);
        let sides = if count(side) <= tabled {
            values.table(side)?
        } else {
            memory = values.watch.lease();
            untabled = values.build(side, &memory)?;
            &untabled
        };
        values.watch.spend(parents.len() * sides.values.len() / 8)?;
        if sides.zero.is_some() {
            self.make_room(parents.len())?;
            self.add_absorbing(parents.clone(), rank, height, window);
        }
        let [products, sums] = Family::BOTH.map(|family| (sides.sides(family), rank));
        if self.are_single {
            self.add_needed(parents.clone(), Family::Products, products, height)?;
            return self.add_needed(parents, Family::Sums, sums, height);
        }
        for side in products.0.iter().filter(|side| side.num != 0.0) {
            self.make_room(parents.len())?;
            self.add(parents.clone(), Family::Products, side, rank, height);
        }
        for side in sums.0 {
            self.make_room(parents.len())?;
            self.add(parents.clone(), Family::Sums, side, rank, height);
        }
        Ok(())
    }

    /// For three more holes from each of so many parents.
    #[inline]
    fn make_room(&mut self, parents: usize) -> Result<(), Stop> {
        if let Some(more @ 1..) = (self.len + 3 * parents).checked_sub(self.slots.len()) {
            self.memory.reserve(&mut self.slots, more + 64, size_of::<Hole>())?;
            self.slots.resize(self.slots.len() + more + 64, self.slots[0]);
        }
        Ok(())
    }

    /// Extends each of `parents` by the three moves of a family, with one value as their side.
    ///
    /// This is the hot loop. Many of the holes are too high for their gap, and no branch could
    /// predict which. So each is written to the next free slot, which moves on only if it is in reach.
    #[inline(always)]
    fn add(
        &mut self,
        parents: Range<usize>,
        family: Family,
        side: &Value,
        rank: Rank,
        height: f64,
    ) {
        let (made, free) = self.slots.split_at_mut(self.len);
        let mut added = 0;
        let ([a, b, c], side) = (*family.moves(), *side);
        for (parent, outer) in parents.clone().zip(&made[parents]) {
            let mut push = |hole: Hole| {
                free[added] = hole;
                added += usize::from(hole.is_in_reach(height));
            };
            if outer.takes(family, rank) {
                push(outer.inner(parent, a, &side, rank, height));
                push(outer.inner(parent, b, &side, rank, height));
                push(outer.inner(parent, c, &side, rank, height));
            }
        }
        self.len += added;
    }

    /// As [`Holes::add`], where each parent needs one value. Its height is then exact, and rules out
    /// nearly every hole; [`Needs`] finds the rest, a batch at a time.
    #[inline(always)]
    fn add_needed(
        &mut self,
        parents: Range<usize>,
        family: Family,
        (sides, rank): (&[Value], Rank),
        height: f64,
    ) -> Result<(), Stop> {
        let [a, b, c] = *family.moves();
        for sides in sides.chunks(BATCH) {
            let stride = BATCH / sides.len();
            for start in parents.clone().step_by(stride) {
                let parents = start..parents.end.min(start + stride);
                self.make_room(parents.len() * sides.len())?;
                let (made, free) = self.slots.split_at_mut(self.len);
                let mut added = 0;
                for need in self.needs.find((made, parents), family, (sides, rank), height) {
                    let (parent, side) = (need.parent as usize, &sides[usize::from(need.side)]);
                    let mut push = |how: Move| {
                        free[added] = made[parent].inner(parent, how, side, rank, height);
                        need.settle(&mut free[added], how);
                        added += usize::from(free[added].is_in_reach(height));
                    };
                    if need.is_third {
                        push(c);
                    } else {
                        push(a);
                        push(b);
                    }
                }
                self.len += added;
            }
        }
        Ok(())
    }

    /// Where a zero would do, zero times anything does.
    fn add_absorbing(
        &mut self,
        parents: Range<usize>,
        rank: Rank,
        height: f64,
        window: &Window<i128>,
    ) {
        for parent in parents {
            let zero = Signed(Fraction::whole(0), Signs::EITHER);
            if self[parent].span.lo == 0.0
                && self.fill(parent, Some(zero)).any(|value| window.contains(&value))
            {
                self.slots[self.len] = Hole::absorbing(parent, rank, height);
                self.len += 1;
            }
        }
    }

    /// The steps of a hole, from the inside out.
    #[inline]
    fn steps(&self, hole: usize) -> impl Iterator<Item = &Hole> {
        let holes = std::iter::successors(self.get(hole), |hole| self.get(hole.parent as usize));
        holes.take_while(|hole| hole.parent != Hole::NO_PARENT)
    }

    /// The integers that a hole can be, with `gap` in it.
    #[inline]
    fn fill(&self, hole: usize, gap: Option<Signed>) -> impl Iterator<Item = i128> + use<> {
        let whole = self.steps(hole).fold(gap, |inner, step| {
            inner?.step(step.how, Signed(exact(step.side.0, step.side.1), step.signs))
        });
        whole
            .and_then(|Signed(size, signs)| Some(signs.on(size.to_integer()?)))
            .into_iter()
            .flatten()
    }

    /// Fills a hole exactly, and offers its value. `inside` tells how the gap is made.
    pub fn offer(
        &self,
        hole: usize,
        gap: Option<Signed>,
        pass: &mut Pass<i128>,
        inside: impl Fn() -> Chain,
    ) -> Flow {
        let chain = || {
            let mut chain = inside();
            chain.links.extend(self.steps(hole).map(|step| {
                let part = self.values.grammar.tree(cards_of(step.rank));
                (step.how, Subgoal::of_fraction(part, &exact(step.side.0, step.side.1)))
            }));
            chain
        };
        self.fill(hole, gap).try_for_each(|value| pass.offer(value, chain))?;
        pass.spend()
    }
}
