//! Draws a puzzle set. Each size of hand has a dealer, and they take turns.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::Recipe;
use super::census::census;
use super::dealer::Dealer;
use super::targets::Targets;
use crate::run::Watch;
use crate::{Answer, Error, Puzzle, Rules, Solver};

impl Solver {
    /// Deals the puzzles of a recipe, no two alike, and shows each to `each_puzzle`, which may end
    /// the run early. Fails with [`Error::TooFew`] if they run out.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use numgame::{Game, Recipe, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let mut lines = Vec::new();
    /// solver.generate(&Recipe::new(Game::TwentyFour.deals(), 10, 1), |puzzle, answer| {
    ///     lines.push(format!("{puzzle}: {}", answer.witness().unwrap()));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(lines.len(), 10);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn generate(
        &self,
        recipe: &Recipe,
        mut each_puzzle: impl FnMut(&Puzzle, &Answer) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (rules, watch) = (self.rules(), &self.watch());
        recipe.validate(rules)?;
        let exclusions = watch.lease();
        exclusions.grow(recipe.exclude.bytes())?;
        let dealer = |size| Dealer::new(rules, recipe, size, self.wants_witness, watch);
        let mut dealers: VecDeque<_> = recipe.deals.sizes.clone().map(dealer).try_collect()?;
        refuse_too_many(rules, recipe, &dealers, watch)?;
        // So that sets of one puzzle take turns too, when each excludes those before it.
        let first = recipe.seed.wrapping_add(recipe.exclude.len() as u64) % dealers.len() as u64;
        dealers.rotate_left(first as usize);

        let (mut made, mut doubt) = (0, None);
        while made < recipe.count {
            watch.report(|progress| progress.done = made as f64 / recipe.count as f64);
            let share = (recipe.count - made).div_ceil(dealers.len().max(1));
            let dealer = dealers.front_mut().ok_or_else(|| too_few(recipe, made as u64, doubt))?;
            let Some((puzzle, answer)) = dealer.next(share)? else {
                doubt = doubt.or(dealer.doubt());
                dealers.pop_front();
                continue;
            };
            if each_puzzle(&puzzle, &answer).is_break() {
                break;
            }
            made += 1;
            dealers.rotate_left(1);
        }
        Ok(())
    }
}

/// Fails at once, where that is cheaper than finding out on the way.
fn refuse_too_many(
    rules: &Rules,
    recipe: &Recipe,
    dealers: &VecDeque<Dealer>,
    watch: &Watch,
) -> Result<(), Error> {
    let Recipe { deals, count, .. } = recipe;
    let space: f64 = dealers.iter().map(|dealer| dealer.space).sum();
    let is_plain = !recipe.is_choosy() && recipe.exclude.is_empty();
    let is_small = space < 5e7 && Targets::of(deals).count() < 1e6 && *deals.sizes.end() <= 6;
    if is_plain && is_small && *count as f64 > space / 2.0 {
        let census = census(rules, deals, watch, |_, _| ControlFlow::Continue(()))?;
        let unsolvable = census.puzzles - census.solvable;
        let exist = if recipe.unsolvable { unsolvable } else { census.solvable };
        return if exist < *count as u64 { Err(too_few(recipe, exist, None)) } else { Ok(()) };
    }
    if *count as f64 > space && !dealers.iter().all(Dealer::can_sweep) {
        return Err(Error::TooFew(format!(
            "{count} puzzles were asked for, but there are only {space} deals"
        )));
    }
    Ok(())
}

/// `doubt` says why more may exist than were found.
fn too_few(recipe: &Recipe, found: u64, doubt: Option<&str>) -> Error {
    let some = format!("{found} of the {} puzzles asked for", recipe.count);
    let verb = if found == 1 { "exists" } else { "exist" };
    let others = if recipe.exclude.is_empty() { "" } else { " besides those excluded" };
    let shortage = match doubt {
        Some(doubt) => format!("found only {some}; {doubt}, so more may exist"),
        None => format!("only {some} {verb}{others}"),
    };
    Error::TooFew(format!("{shortage}; ask for fewer, or widen the deal"))
}
