//! Equations with blanks: how they are read, and the search that fills them in.

mod solver;
mod walk;

pub use solver::Fillings;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::check::{Piece, Placed, pieces};
use crate::error::quote;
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
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Template {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) numbers: Vec<Number>,
    places_brackets: bool,
}

impl Template {
    /// Reads a template, whose right side is `target` if it has no `=`. A flaw has its place in `text`.
    pub fn read(text: &str, target: Option<&Number>) -> Result<Self, Flaw> {
        let refuse = |span: &Range<usize>, message: &str| {
            Err(Flaw::at(span.clone(), Reason::Syntax, message))
        };
        let (mut placed, end) = (pieces(text)?, text.len()..text.len());
        placed.pop_if(|(piece, _)| *piece == Piece::Equals);
        let signs = Vec::from_iter((0..placed.len()).filter(|&at| placed[at].0 == Piece::Equals));
        match (&signs[..], target) {
            (&[_, at, ..], _) => return refuse(&placed[at].1, "has a second `=`"),
            (&[at], _) if at == 0 || has_open_bracket(&placed[..at]) => {
                return refuse(&placed[at].1, "needs a whole expression before its `=`");
            }
            ([_], _) => {}
            ([], None) => return refuse(&end, "needs `=` and a right side, or a target"),
            ([], Some(target)) => {
                let side = pieces(&format!("= {target}"))?;
                placed.extend(side.into_iter().map(|(piece, _)| (piece, end.clone())));
            }
        }
        let counts = |(piece, _): &&Placed| {
            matches!(piece, Piece::Number(_) | Piece::NumberBlank | Piece::OpBlank)
        };
        if let Some((_, span)) = placed.iter().filter(counts).nth(MAX_CARDS) {
            return refuse(
                span,
                &format!("has more than {MAX_CARDS} numbers and blanks, the limit"),
            );
        }
        let pieces = placed.into_iter().map(|(piece, _)| piece).collect();
        Ok(Self { pieces, numbers: Vec::new(), places_brackets: false })
    }

    /// The puzzle's numbers in order, with a blank between each two, and its target.
    pub fn of_puzzle(puzzle: &Puzzle) -> String {
        let numbers = puzzle.cards().iter().map(|card| Piece::number(card.clone()).to_string());
        format!("{} = {}", Vec::from_iter(numbers).join(" _ "), puzzle.target())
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
        self.count(&Piece::NumberBlank) > 0
    }

    /// The most pairs that a filling may add.
    pub(crate) fn brackets_to_place(&self, rules: &Rules) -> usize {
        if self.places_brackets { rules.max_brackets.unwrap_or(usize::MAX) } else { 0 }
    }

    /// The right side, if it has no blank.
    pub(crate) fn fixed_side(&self) -> Option<String> {
        let side = self.sides().1;
        let is_open = side.contains(&Piece::NumberBlank) || side.contains(&Piece::OpBlank);
        (!is_open).then(|| line(side, &[]))
    }

    fn sides(&self) -> (&[Piece], &[Piece]) {
        let sign = self.pieces.iter().position(|piece| *piece == Piece::Equals).unwrap_or(0);
        (&self.pieces[..sign], &self.pieces[sign + 1..])
    }

    fn count(&self, kind: &Piece) -> usize {
        self.pieces.iter().filter(|piece| *piece == kind).count()
    }

    /// Refuses rules and numbers that have no meaning for this template.
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), Error> {
        let (blanks, numbers) = (self.count(&Piece::NumberBlank), self.numbers.len());
        let numbers_fit = match rules.usage {
            _ if blanks == 0 || numbers == 0 => blanks == numbers,
            Usage::All => blanks == numbers,
            Usage::Any => blanks <= numbers,
            Usage::Repeat => true,
        };
        let (signs, demanded) =
            (self.count(&Piece::OpBlank), rules.with_ops.as_ref().map(Vec::len));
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
        } else if let Some(demanded) = demanded.filter(|&demanded| demanded != signs) {
            format!("the blanks take {signs} operators, but the rules demand {demanded}")
        } else {
            return Ok(());
        };
        Err(Error::Rules(fault))
    }
}

fn has_open_bracket(placed: &[Placed]) -> bool {
    let count = |kind| placed.iter().filter(|(piece, _)| *piece == kind).count();
    count(Piece::Open) > count(Piece::Close)
}

/// The pieces as text, with brackets added around each of these stretches.
fn line(pieces: &[Piece], added: &[Range<usize>]) -> String {
    use fmt::Write;
    let mut text = String::with_capacity(4 * pieces.len());
    for (at, piece) in pieces.iter().enumerate() {
        let opened = added.iter().filter(|pair| pair.start == at).count();
        // A root needs no brackets around one number, but must not run into it.
        if text.ends_with(char::is_alphabetic) && opened == 0 && *piece != Piece::Open {
            text.push(' ');
        }
        let closed = added.iter().filter(|pair| pair.end == at + 1).count();
        // Writing to a string cannot fail.
        let _ = write!(text, "{:(<opened$}{piece}{:)<closed$}", "", "");
    }
    text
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

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&line(&self.pieces, &[]))
    }
}
