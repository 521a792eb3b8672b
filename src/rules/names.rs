//! The names by which people choose a game, a goal, and the other settings that have a few values.

use std::fmt;
use std::str::FromStr;

use super::{Distinct, Game, Goal, Intermediates, Usage};
use crate::error::quote;
use crate::{Error, Extract};

/// Gives an enum its `NAMES`, and reads and prints it by them. Case is ignored, and `_` is `-`.
macro_rules! names {
    ($public:vis $type:ident, $what:literal, { $($variant:ident => $name:literal),* $(,)? }) => {
        impl $type {
            /// The names that it is read from, and prints as.
            $public const NAMES: &[&str] = &[$($name),*];
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name),* })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                match &*canonical(text) {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(unknown(text, $what, Self::NAMES)),
                }
            }
        }
    };
}

names!(pub(super) Game, "a game", {
    TwentyFour => "24",
    Countdown => "countdown",
    CountdownMl => "countdown-ml",
    Krypto => "krypto",
    Century => "century",
    FourFours => "four-fours",
    Year => "year",
});

names!(pub(super) Goal, "a goal", {
    AtLeast => "at-least",
    AtMost => "at-most",
    Nearest => "nearest",
    Exact => "exact",
});

names!(pub(super) Usage, "a way to use the numbers", {
    All => "all",
    Any => "any",
    Repeat => "repeat",
});

names!(pub(super) Intermediates, "a kind of intermediate", {
    Fractions => "fractions",
    Integers => "integers",
    NonNegative => "non-negative",
    Positive => "positive",
});

names!(pub(super) Distinct, "a way to tell solutions apart", {
    Player => "player",
    Algebra => "algebra",
});

names!(pub Extract, "a way to extract", {
    Marked => "marked",
    Tags => "tags",
    Lenient => "lenient",
});

pub(super) fn canonical(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace('_', "-")
}

pub(super) fn unknown(text: &str, what: &str, choices: &[&str]) -> Error {
    let (text, choices) = (quote(text), choices.join(", "));
    Error::Input(format!("{text} is not {what}; choose from {choices}"))
}
