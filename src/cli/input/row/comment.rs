//! Tells comments from data that also begins with `#`.

use super::line;

/// Where the comment on a plain line starts.
pub fn start(line: &str) -> Option<usize> {
    let is_numbering =
        |at: usize| line[..at].trim().is_empty() && line::after_numbering(line).is_some();
    let mut marks = memchr::memchr_iter(b'#', line.as_bytes());
    marks.find(|&at| !is_cell_error(&line[at..]) && !is_numbering(at))
}

/// What a spreadsheet writes in place of a value. Taken for a comment, it would drop numbers.
fn is_cell_error(text: &str) -> bool {
    let errors = [
        "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!",
        "#ERROR!",
    ];
    errors.iter().any(|error| text.starts_with(error))
}

/// Whether a plain line is a comment, or the fence that a chat puts around a file.
pub fn is_aside(line: &str) -> bool {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    line.starts_with("//")
        || line.starts_with("```")
        || (line.starts_with('#') && start(line) == Some(0))
}

/// [`is_aside`] for a table, where a `#` alone in a cell names a column of row numbers.
pub fn is_comment(line: &str) -> bool {
    let is_column = |name: &&str| line.trim_start().starts_with(name);
    is_aside(line) && !["#,", "#;", "#\t"].iter().any(is_column)
}

/// Whether a line has nothing but spaces, and the delimiters of empty cells.
pub fn is_blank(line: &str) -> bool {
    let is_filler = |c| matches!(c, ',' | ';' | '|' | '"' | '\u{feff}' | '\u{200b}' | '\u{1a}');
    line.chars().all(|c| c.is_whitespace() || is_filler(c))
}

/// Whether a line is the rule under a Markdown table's header.
pub fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| matches!(c, '-' | '|' | ':' | '+' | ' '))
}
