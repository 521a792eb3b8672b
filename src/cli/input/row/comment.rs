//! Tells comments from data that also begins with `#`.

/// What a spreadsheet writes in place of a value. Taken for a comment, it would drop numbers.
const CELL_ERRORS: [&str; 10] = [
    "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!",
    "#ERROR!",
];

/// Where the comment on a plain line starts.
pub fn start(line: &str) -> Option<usize> {
    let is_cell_error = |at: &usize| CELL_ERRORS.iter().any(|error| line[*at..].starts_with(error));
    let is_numbering = |at: usize| line[..at].trim().is_empty() && after_numbering(line).is_some();
    memchr::memchr_iter(b'#', line.as_bytes()).find(|&at| !is_cell_error(&at) && !is_numbering(at))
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

/// What follows the `#1:`, `#1)` or `#1.` that numbers a line, if a number does.
pub fn after_numbering(line: &str) -> Option<&str> {
    let digits = line.trim_start().strip_prefix('#')?;
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let row = rest.strip_prefix([':', ')', '.'])?.strip_prefix([' ', '\t'])?;
    let is_row = row.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '[');
    (rest.len() < digits.len() && is_row).then_some(row)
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
