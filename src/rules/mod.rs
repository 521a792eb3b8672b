//! The rules of a game, as data.

pub(crate) mod arithmetic;
mod game;
mod names;
mod op;
mod options;
mod unary;
mod validate;

pub use game::Game;
pub(crate) use op::Binding;
pub use op::Op;
pub use options::RuleOptions;
pub use unary::Unary;

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::Number;
use arithmetic::digits::ten_to;
use arithmetic::{Bound, field};

/// The bound on steps under rules that would have no end without one.
static DEFAULT_MAX_STEP: LazyLock<Number> = LazyLock::new(|| ten_to(38));

/// Which expressions are legal, and which of their values is the answer.
///
/// Start from the default or from a [`Game`], and change what differs. Under any rules only an
/// integer result counts, and an expression that divides by zero has no value.
///
/// ```
/// use numgame::{Goal, Op, Rules};
///
/// let mut rules = Rules::default();
/// rules.goal = Goal::Nearest;
/// rules.ops = vec![Op::Add, Op::Mul];
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Which reachable integer is the answer.
    pub goal: Goal,
    /// How many of the numbers must be used.
    pub usage: Usage,
    /// What each operation may yield.
    pub intermediates: Intermediates,
    /// The operators allowed. Default: `+ - * /`.
    pub ops: Vec<Op>,
    /// Exactly these binary operators, each once, in any order. Default: no such demand.
    pub with_ops: Option<Vec<Op>>,
    /// The numbers keep their order. Default: false.
    pub in_order: bool,
    /// Neighbours may be written together as one number, which never starts with 0. Implies
    /// `in_order`, unless `any_order` or [`Usage::Repeat`] lifts that. Default: false.
    pub concat: bool,
    /// Without brackets, an expression is one flat line with the usual precedence. Default: true.
    pub brackets: bool,
    /// Unary minus is allowed; without brackets, only before the first number. Default: false.
    pub negation: bool,
    /// Square roots are allowed, where they are rational. Default: false.
    pub sqrt: bool,
    /// Factorials of whole numbers from 0 are allowed. Default: false.
    pub factorial: bool,
    /// Double factorials of whole numbers from 0 are allowed: `6!!` is `6 * 4 * 2`. Default: false.
    pub double_factorial: bool,
    /// Under `concat`, any of the numbers may be written together, in any order. Default: false.
    pub any_order: bool,
    /// A number as written may hold a point before or between its digits. Default: false.
    pub decimal_point: bool,
    /// Under `decimal_point`, the last digits after a point may repeat: `.(4)` is 4/9. Default: false.
    pub repeating: bool,
    /// There is no precedence: each operator applies to the result so far. Default: false.
    pub left_to_right: bool,
    /// The most pairs of brackets, not counting those around one number. Default: no limit.
    pub max_brackets: Option<usize>,
    /// No step has a numerator or denominator above this. Default: see [`Rules::implied_max_step`].
    pub max_step: Option<Number>,
}

/// Which reachable integer is the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Goal {
    /// The smallest at or above the target.
    #[default]
    AtLeast,
    /// The largest at or below the target.
    AtMost,
    /// The closest to the target; a tie goes to the smaller.
    Nearest,
    /// The target itself.
    Exact,
}

/// How many of a hand's numbers an expression uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Usage {
    /// Every number, once.
    #[default]
    All,
    /// One or more, each at most once.
    Any,
    /// Any of them, as often as wanted and in any order, up to 64 in all. A witness uses the fewest.
    Repeat,
}

/// What each operation may yield. The hand's own numbers are not bound by this.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Intermediates {
    /// Any rational number.
    #[default]
    Fractions,
    /// Integers of either sign.
    Integers,
    /// Integers from 0.
    NonNegative,
    /// Integers from 1.
    Positive,
}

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

impl Intermediates {
    /// The smallest value that a step may yield, if there is one.
    pub(crate) fn floor(self) -> Option<i64> {
        match self {
            Self::Fractions | Self::Integers => None,
            Self::NonNegative => Some(0),
            Self::Positive => Some(1),
        }
    }

    pub(crate) fn are_whole(self) -> bool {
        self != Self::Fractions
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            goal: Goal::default(),
            usage: Usage::default(),
            intermediates: Intermediates::default(),
            ops: Op::ALL.to_vec(),
            with_ops: None,
            in_order: false,
            concat: false,
            brackets: true,
            negation: false,
            sqrt: false,
            factorial: false,
            double_factorial: false,
            any_order: false,
            decimal_point: false,
            repeating: false,
            left_to_right: false,
            max_brackets: None,
            max_step: None,
        }
    }
}

impl Rules {
    /// The bound on steps that the search keeps to although `max_step` is `None`. It is 10^38 under
    /// `^`, `|`, `sqrt`, a factorial or [`Usage::Repeat`]. A target raises it to its own square, up to
    /// 10^99. A [`Doubt`](crate::Doubt) tells whether a result rests on it.
    #[inline]
    pub fn implied_max_step(&self) -> Option<&Number> {
        let grows = |op: &Op| !Op::ALL.contains(op) && self.allows(*op);
        let needs_bound = self.unaries().any(|unary| unary != Unary::Negate)
            || self.usage == Usage::Repeat
            || self.ops.iter().any(grows);
        (needs_bound && self.max_step.is_none()).then(|| &*DEFAULT_MAX_STEP)
    }

    #[inline]
    pub(crate) fn step_bound(&self) -> Option<&Number> {
        self.max_step.as_ref().or_else(|| self.implied_max_step())
    }

    /// The same rules, with the bound on steps that a large target raises.
    pub(crate) fn for_target(&self, target: &Number) -> Cow<'_, Self> {
        let Some(least) = self.implied_max_step().filter(|_| target.small().is_none()) else {
            return Cow::Borrowed(self);
        };
        let most = ten_to(99);
        let square = field::product(target, target, &Bound::of(&most)).unwrap_or(most);
        Cow::Owned(Self { max_step: Some(square.max(least.clone())), ..self.clone() })
    }

    /// The most pairs of brackets, by either rule.
    #[inline]
    pub(crate) fn bracket_limit(&self) -> Option<usize> {
        if self.brackets { self.max_brackets } else { Some(0) }
    }

    #[inline]
    pub(crate) fn allows_unary(&self, unary: Unary) -> bool {
        match unary {
            Unary::Negate => self.negation,
            Unary::Sqrt => self.sqrt,
            Unary::Factorial => self.factorial,
            Unary::DoubleFactorial => self.double_factorial,
        }
    }

    /// The binary operators that are allowed, each once and in a fixed order.
    pub(crate) fn binaries(&self) -> impl Iterator<Item = Op> {
        Op::EVERY.into_iter().filter(|&op| self.allows(op))
    }

    /// The unary operators that are allowed.
    #[inline]
    pub(crate) fn unaries(&self) -> impl Iterator<Item = Unary> {
        Unary::ALL.into_iter().filter(|&unary| self.allows_unary(unary))
    }

    #[inline]
    pub(crate) fn allows(&self, op: Op) -> bool {
        self.ops.contains(&op) && self.with_ops.as_ref().is_none_or(|ops| ops.contains(&op))
    }

    /// Whether the numbers keep their order, by `in_order` or because `concat` implies it.
    #[inline]
    pub fn keeps_order(&self) -> bool {
        self.in_order || (self.concat && !self.any_order && self.usage != Usage::Repeat)
    }

    /// Whether any order and grouping of an expression is legal, with whatever operators that takes.
    pub(crate) fn rearrange_freely(&self) -> bool {
        let limits_nesting = self.bracket_limit().is_some() || self.left_to_right;
        !limits_nesting && !self.keeps_order() && self.with_ops.is_none()
    }

    /// Whether an expression is only signs written between the numbers as they stand.
    pub(crate) fn is_one_line(&self) -> bool {
        self.keeps_order() && (self.bracket_limit() == Some(0) || self.left_to_right)
    }
}
