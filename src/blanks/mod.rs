//! Equations with blanks: how they are read, and the search that fills them in.

mod choices;
mod remainders;
mod solver;
mod walk;

pub use solver::Fillings;

use std::fmt::{Display, Write};
use std::str::FromStr;

use itertools::Itertools;

use crate::check::{Placed, Span, Token, equation};
use crate::error::quote;
use crate::expr::Node;
use crate::puzzle::hand::MAX_CARDS;
use crate::{Error, Flaw, Hand, Number, Puzzle, Reason, Rules, Usage};

/// An equation with blanks, such as `3 _ 4 _ 5 = 17`.
///
/// A blank is `_`, `?` or `□`. After an operand it takes one of the rules' operators, and elsewhere
/// one of the [numbers](Template::with_numbers). Whatever is written stays, with the usual precedence.
///
/// ```
/// use numgame::{Rules, Solver, Template};
///
/// let solver = Solver::new(Rules::default())?;
/// assert_eq!(solver.fill(&"3 _ 4 _ 5 = 17".parse()?)?.lines, ["3 * 4 + 5 = 17"]);
/// let template = "? - ? = 1".parse::<Template>()?.with_numbers(&"3 4".parse()?);
/// assert_eq!(solver.fillings(&template)?.lines, ["4 - 3 = 1"]);
/// # Ok::<(), numgame::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", line(tokens, &[]))]
pub struct Template {
    pub(crate) tokens: Vec<Token>,
    pub(crate) numbers: Vec<Number>,
    places_brackets: bool,
}

impl Template {
    /// Reads a template, whose right side is `target` if it has no `=`. A flaw has its place in `text`.
    pub fn read(text: &str, target: Option<&Number>) -> Result<Self, Flaw> {
        let refuse =
            |span: &Span, message: &str| Err(Reason::Syntax.flaw(message).at(span.clone()));
        let (mut placed, end) = (equation(text, text)?.1, text.len()..text.len());
        placed.pop_if(|(token, _)| *token == Token::Equals);
        let signs = placed.iter().positions(|(token, _)| *token == Token::Equals).collect_vec();
        match (&signs[..], target) {
            (&[_, at, ..], _) => return refuse(&placed[at].1, "has a second `=`"),
            (&[at], _) if equation(text, &text[..placed[at].1.start]).is_err() => {
                return refuse(&placed[at].1, "needs a whole expression before its `=`");
            }
            ([_], _) => {}
            ([], None) => return refuse(&end, "needs `=` and a right side, or a target"),
            ([], Some(target)) => {
                let side = format!("= {target}");
                placed.extend(
                    equation(&side, &side)?.1.into_iter().map(|(token, _)| (token, end.clone())),
                );
            }
        }
        let counts = |(token, _): &&Placed| {
            matches!(token, Token::Number(_) | Token::Blank | Token::OpBlank)
        };
        if let Some((_, span)) = placed.iter().filter(counts).nth(MAX_CARDS) {
            return refuse(
                span,
                &format!("has more than {MAX_CARDS} numbers and blanks, the limit"),
            );
        }
        let tokens = placed.into_iter().map(|(token, _)| token).collect();
        Ok(Self { tokens, numbers: Vec::new(), places_brackets: false })
    }

    /// The puzzle's numbers in order, with a blank between each two, and its target.
    pub fn of_puzzle(puzzle: &Puzzle) -> String {
        let numbers = puzzle.cards().iter().cloned().map(Node::Number);
        format!("{} = {}", numbers.format(" _ "), puzzle.target())
    }

    /// Sets the numbers that blanks may take, as [`Usage`] allows.
    #[must_use]
    pub fn with_numbers(self, numbers: &Hand) -> Self {
        Self { numbers: numbers.numbers().into(), ..self }
    }

    /// Whether a filling may add brackets. By default it may not.
    #[must_use]
    pub fn placing_brackets(self, places_brackets: bool) -> Self {
        Self { places_brackets, ..self }
    }

    /// Whether any blank takes a number.
    pub fn needs_numbers(&self) -> bool {
        self.count(&Token::Blank) > 0
    }

    /// The most pairs that a filling may add.
    pub(crate) fn brackets_to_place(&self, rules: &Rules) -> usize {
        if self.places_brackets { rules.max_brackets.unwrap_or(usize::MAX) } else { 0 }
    }

    /// The right side, if it has no blank.
    pub(crate) fn fixed_side(&self) -> Option<String> {
        let side = line(self.tokens.rsplit(|token| *token == Token::Equals).next()?, &[]);
        (!side.contains('_')).then_some(side)
    }

    fn count(&self, kind: &Token) -> usize {
        self.tokens.iter().filter(|token| *token == kind).count()
    }

    /// Refuses rules and numbers that have no meaning for this template.
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), Error> {
        let (blanks, numbers) = (self.count(&Token::Blank), self.numbers.len());
        let numbers_fit = match rules.usage {
            _ if blanks == 0 || numbers == 0 => blanks == numbers,
            Usage::All => blanks == numbers,
            Usage::Any => blanks <= numbers,
            Usage::Repeat => true,
        };
        let signs = self.count(&Token::OpBlank);
        let fault = if rules.concat || rules.decimal_point || rules.left_to_right {
            "a blank takes one number or one operator, with the usual precedence; leave out \
             --concat, --decimal-point and --left-to-right, and join digits with | in --ops"
                .into()
        } else if self.places_brackets && !rules.brackets {
            "brackets cannot be placed under --no-brackets; leave one out".into()
        } else if !numbers_fit {
            format!(
                "the blanks take {blanks} numbers, but {numbers} are given; give as many, or see \
                 --use"
            )
        } else if let Some(demanded) =
            rules.with_ops.as_ref().map(Vec::len).filter(|&it| it != signs)
        {
            format!("the blanks take {signs} operators, but the rules demand {demanded}")
        } else {
            return Ok(());
        };
        Err(Error::Rules(fault))
    }
}

/// The tokens as text, with brackets added around each of these stretches.
fn line(tokens: &[impl Display], added: &[&Span]) -> String {
    let mut text = String::with_capacity(4 * tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let opened = added.iter().filter(|pair| pair.start == at).count();
        let closed = added.iter().filter(|pair| pair.end == at + 1).count();
        // Writing to a string cannot fail.
        let _ = write!(text, "{:(<opened$}{token}{:)<closed$}", "", "");
    }
    // A root needs no brackets around one number, but must not run into it.
    text.replace("sqrt", "sqrt ").replace("sqrt (", "sqrt(")
}

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, None).map_err(|flaw| flaw.in_template(text))
    }
}

impl Flaw {
    /// The error for a flaw that [`Template::read`] found in `text`. It names the column.
    pub fn in_template(&self, text: &str) -> Error {
        let column =
            self.column(text).map_or(String::new(), |column| format!(" (column {column})"));
        Error::Input(format!("the template {} {self}{column}", quote(text)))
    }
}
