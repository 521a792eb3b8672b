//! Looks for a table's header among the first lines.

use anyhow::{Result, anyhow, bail};

use crate::input::columns::{Columns, Names, has_usual_name};
use crate::input::options::{Options, Syntax};
use crate::input::row::split::{Dialect, Splitter};
use crate::input::row::{Table, answers, comment, line};
use crate::input::rows::Form;

struct Header {
    dialect: Dialect,
    names: Vec<String>,
    columns: Columns,
    /// Where its line ends.
    end: usize,
}

pub struct Search {
    form: Form,
    options: Options,
    /// The last line that would do as a header.
    header: Option<Header>,
    /// Why the last line that looks like a header will not do.
    refusal: Option<String>,
    /// The dialect and cells of the line above, if they were all words.
    above: Option<(Dialect, Vec<String>)>,
    has_seen_hand: bool,
}

impl Search {
    pub fn new(form: Form, options: &Options) -> Self {
        Self {
            form,
            options: options.clone(),
            header: None,
            refusal: None,
            above: None,
            has_seen_hand: false,
        }
    }

    /// Takes in a line that ends at `end`, and tells whether the layout is now known.
    pub fn is_settled_by(&mut self, text: &str, end: usize) -> bool {
        if self.form == Form::Text && self.options.syntax == Some(Syntax::Lines) {
            return true;
        }
        if comment::is_rule(text) {
            return false;
        }
        if self.header.as_ref().is_some_and(|header| self.is_row_of(header, text)) {
            self.has_seen_hand = true;
            return true;
        }
        let (readings, size) = (self.readings(text), self.size_of_hand(text));
        for (dialect, names) in &readings {
            let holds_numbers = |name: &String| {
                let outside = name.split('(').next().unwrap_or(name);
                line::count_numbers(outside).0 > usize::from(!outside.contains([':', '=', '[']))
                    || line::count_numbers(name).1 > 1
            };
            if !is_pandas_header(names) && (size.is_some() || names.iter().any(holds_numbers)) {
                continue;
            }
            match Columns::find(&Names::of_header(names), &self.options) {
                Ok(columns) => {
                    // Without a target, it may yet be a title such as "Puzzles".
                    let is_sure = columns.target.is_some();
                    let (dialect, names) = (*dialect, names.clone());
                    self.header = Some(Header { dialect, names, columns, end });
                    self.has_seen_hand = is_sure;
                    return is_sure;
                }
                Err(refusal) if names.len() > 1 && has_usual_name(names) => {
                    self.refusal = Some(refusal)
                }
                Err(_) => {}
            }
        }
        let has_digits = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit() || c == '[');
        if let Some((dialect, names)) = self.above.take().filter(|_| self.refusal.is_none()) {
            let row = cells(text, dialect);
            if row.len() == names.len() && row.iter().any(has_digits) && !text.contains('=') {
                self.refusal = Columns::find(&Names::of_header(&names), &self.options).err();
                return true;
            }
        }
        let is_words = |cells: &[String]| {
            cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                && !cells.iter().any(has_digits)
        };
        self.above = readings.into_iter().next().filter(|(_, cells)| is_words(cells));
        self.has_seen_hand = size > Some(1);
        size.is_some() || line::is_meant_as_puzzle(text)
    }

    #[cfg(feature = "formats")]
    pub fn has_puzzles(&self) -> bool {
        self.has_seen_hand && (self.header.is_some() || self.refusal.is_none())
    }

    /// The table that was found, and where its header ends.
    pub fn finish(self) -> Result<Option<(Table, usize)>> {
        match (self.header, self.refusal) {
            (Some(Header { dialect, names, columns, end }), _) => {
                if let Some(field) = &self.options.rules_field {
                    Names::of_header(&names).named(field).map_err(|refusal| anyhow!(refusal))?;
                }
                Ok(Some((Table::new(dialect, &names, columns), end)))
            }
            (None, Some(refusal)) => bail!(refusal),
            (None, None) => Ok(None),
        }
    }

    /// The line's cells in each dialect that parts it, the most first.
    fn readings(&self, text: &str) -> Vec<(Dialect, Vec<String>)> {
        use Dialect::{Delimited, Markdown, Sheet};
        let dialects: &[Dialect] = match self.options.syntax {
            _ if self.form == Form::Sheet => &[Sheet],
            Some(Syntax::Tsv) => &[Delimited(b'\t')],
            None if text.starts_with('|') => &[Markdown],
            _ => &[
                Delimited(b'\t'),
                Delimited(b','),
                Delimited(b';'),
                Delimited(b'|'),
                Dialect::ONE_COLUMN,
            ],
        };
        let readings = dialects.iter().map(|&dialect| (dialect, cells(text, dialect)));
        let mut readings: Vec<_> = readings
            .filter(|(dialect, cells)| cells.len() > 1 || Some(dialect) == dialects.last())
            .collect();
        readings.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
        readings
    }

    /// `None` unless the line is a puzzle, perhaps with an answer.
    fn size_of_hand(&self, text: &str) -> Option<usize> {
        let bare = &text[..comment::start(text).unwrap_or(text.len())];
        let hand = match line::puzzle(bare, &self.options) {
            Ok((hand, _)) => hand,
            // The `a` of `a<tab>b<tab>c` is no ace.
            Err(_) if !self.options.wants_answer() || line::count_numbers(text).0 < 2 => {
                return None;
            }
            Err(_) => {
                answers::split(text, &self.options)
                    .ok()
                    .filter(|split| split.2.contains(char::is_numeric))?
                    .0
            }
        };
        Some(hand.numbers().len())
    }

    fn is_row_of(&self, header: &Header, text: &str) -> bool {
        let (cells, Columns { hands, cards, .. }) = (cells(text, header.dialect), &header.columns);
        let mut cells = hands.iter().chain(cards.first()).filter_map(|pick| cells.get(pick.index));
        let is_hand =
            |cell: &String| cell.starts_with('{') || line::puzzle(cell, &self.options).is_ok();
        // Under a title such as "Cards,,,", the `a` of the header `a,b,c,d` is no ace.
        cells.any(is_hand) && !self.is_lettered_header(text, header.dialect)
    }

    fn is_lettered_header(&self, text: &str, dialect: Dialect) -> bool {
        cells(text, dialect).iter().map(|cell| cell.to_lowercase()).take(2).eq(["a", "b"])
    }
}

/// `,0,1,2,3`: an index with no name, and columns that were never given one.
fn is_pandas_header(names: &[String]) -> bool {
    names.len() > 2
        && names[0].is_empty()
        && names[1..].iter().zip(0..).all(|(name, count): (_, u32)| *name == count.to_string())
}

fn cells(line: &str, dialect: Dialect) -> Vec<String> {
    let mut cells = Vec::new();
    Splitter::new(dialect).split(line, |cell| cells.push(cell.trim().to_owned()));
    cells
}
