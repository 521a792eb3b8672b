//! From a value to its expressions: the simplest, the distinct ones, and their difficulty.

pub(super) mod derive;
pub(super) mod distinct;
pub(super) mod witness;
