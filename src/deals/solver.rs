//! The solver's methods for whole games.

use std::ops::ControlFlow;

use super::{Census, Deals, Recipe};
use crate::{Answer, Error, Hand, Puzzle, Solver};

impl Solver {
    /// Counts the deals that can hit their target exactly. `each_hand` sees every hand in order,
    /// with the number of targets that it hits, and may end the census early.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use numgame::{Game, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let census = solver.census(&Game::TwentyFour.deals(), |_, _| ControlFlow::Continue(()))?;
    /// assert_eq!((census.hands, census.solvable), (1820, 1362));
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn census(
        &self,
        deals: &Deals,
        each_hand: impl FnMut(&Hand, u64) -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        super::census(self.rules(), deals, &self.watch(), each_hand)
    }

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
        each_puzzle: impl FnMut(&Puzzle, &Answer) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        super::generate(self.rules(), recipe, self.wants_witness, &self.watch(), each_puzzle)
    }
}
