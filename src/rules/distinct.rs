//! The conventions for telling solutions apart.

/// Which solutions count as the same.
///
/// With the numbers in order and no brackets, every different line is its own solution under both.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Distinct {
    /// As in the published tables of the 24 game: the same by [`Distinct::Algebra`], or differing
    /// only in how cards are wasted, as by `* 1`, `+ 0`, `* y / y` or a product with zero.
    #[default]
    Player,
    /// The same function of the cards, up to swapping equal cards.
    Algebra,
}
