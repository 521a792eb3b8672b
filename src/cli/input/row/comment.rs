//! Tells comments from data that also begins with `#`.

use regex::regex;

use super::{Words, line};

/// A plain line without its comment.
pub fn before(line: &str) -> &str {
    // Taken for a comment, what a spreadsheet writes in place of a value would drop numbers.
    let cell_error = || regex!(r"^#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)");
    // `#1: 3 8 = 24` is a numbered row, but `#1: easy ones` is a comment.
    let is_numbering = |at: usize| {
        let row =
            regex!(r"^\s*#\d+[:).]").split(line).nth(1).filter(|_| line[..at].trim().is_empty());
        row.is_some_and(|row| line::is_labelled(row) || Words::of(row).in_a_row > 1)
    };
    let mut marks = memchr::memchr_iter(b'#', line.as_bytes());
    let start = marks.find(|&at| !cell_error().is_match(&line[at..]) && !is_numbering(at));
    &line[..start.unwrap_or(line.len())]
}

/// Whether a line is a comment, or the fence that a chat puts around a file. In a table, a `#` alone
/// in a cell names a column of row numbers.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '\u{feff}']);
    match line.as_bytes() {
        [b'#', b',' | b';' | b'\t', ..] => false,
        [b'#', ..] => before(line).is_empty(),
        _ => line.starts_with("//") || line.starts_with("```"),
    }
}

/// Whether a line has nothing but spaces, and the delimiters of empty cells.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;|\"\u{feff}\u{200b}\u{1a}".contains(c))
}

/// Whether a line is the rule under a Markdown table's header.
pub fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "-|:+ ".contains(c))
}
