//! Tells comments from data that also begins with `#`.

/// What a spreadsheet writes in place of a value. Taken for a comment, it would drop numbers.
const CELL_ERRORS: [&str; 10] = [
    "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!",
    "#ERROR!",
];

/// Where the comment on a plain line starts.
pub fn start(line: &str) -> Option<usize> {
    let is_cell_error = |at: &usize| {
        CELL_ERRORS
            .iter()
            .any(|error| line[*at..].starts_with(error))
    };
    memchr::memchr_iter(b'#', line.as_bytes()).find(|at| !is_cell_error(at))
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

/// Whether a cell numbers its row, as `#12` does.
pub fn is_row_number(cell: &str) -> bool {
    (cell.trim().strip_prefix('#')).is_some_and(|digits| digits.parse::<u64>().is_ok())
}
