//! Where a JSON row ends. The scan is looser than JSON, so that a broken row costs only itself.

use memchr::{memchr2, memchr3};

use super::cut::{Cut, line_length};

/// Past this, rows that were each cut short would nest without end.
const MOST_DEPTH: usize = 128;

/// What the next value stands in.
#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Nothing,
    Array,
    /// An array under a key. Unless `is_known`, the members after it have yet to be looked at.
    WrappedArray {
        is_known: bool,
    },
    /// The members that follow such an array.
    Wrapper {
        is_known: bool,
    },
}

#[inline]
pub fn cut(bytes: &[u8], within: &mut Within, at_end: bool) -> Cut {
    let line = || line_length(bytes, at_end).map_or(Cut::More, Cut::Line);
    match (*within, bytes[0]) {
        (Within::Wrapper { is_known }, _) => rest_of_wrapper(bytes, within, is_known, at_end),
        (Within::Nothing, b'{') => match line_length(bytes, at_end) {
            Some(length) if is_flat_object(&bytes[..length]) => Cut::Line(length),
            _ => match second(bytes) {
                None if !at_end => Cut::More,
                // A hand in braces.
                Some(b'0'..=b'9' | b'-') => line(),
                _ => value(bytes, 0, at_end),
            },
        },
        (_, b',' | b' ' | b'\t') => Cut::Skip(1),
        (Within::Nothing, b'[') => match second(bytes) {
            None if !at_end => Cut::More,
            None | Some(b'{' | b'[' | b']' | b'\n' | b'\r') => enter(within, Within::Array),
            _ => line(),
        },
        (Within::Nothing, _) | (_, b'#' | b'/' | b'`') => line(),
        (Within::WrappedArray { is_known }, b']') => enter(within, Within::Wrapper { is_known }),
        (_, b']') => enter(within, Within::Nothing),
        (_, first) => match value(bytes, 0, at_end) {
            Cut::Row(length) if first.is_ascii_digit() || first == b'-' => {
                Cut::Fault(length, "a lone number is no row; write each hand as a list of its own")
            }
            cut => cut,
        },
    }
}

fn enter(within: &mut Within, next: Within) -> Cut {
    *within = next;
    Cut::Skip(1)
}

/// The first byte after the opening one that is no space.
fn second(bytes: &[u8]) -> Option<u8> {
    bytes[1..].iter().copied().find(|&byte| byte != b' ')
}

/// Whether a line's first closing brace is its last byte, with none opened on the way.
#[inline]
fn is_flat_object(line: &[u8]) -> bool {
    line.ends_with(b"}") && memchr2(b'{', b'}', &line[1..]) == Some(line.len() - 2)
}

fn rest_of_wrapper(bytes: &[u8], within: &mut Within, is_known: bool, at_end: bool) -> Cut {
    let Cut::Row(length) = value(bytes, 1, at_end) else {
        return Cut::More;
    };
    *within = Within::Nothing;
    let rest = bytes[..length].to_ascii_lowercase();
    let rest = Vec::from_iter(rest.into_iter().filter(|byte| !byte.is_ascii_whitespace()));
    let has = |text: &[u8]| memchr::memmem::find(&rest, text).is_some();
    let fault = match () {
        () if !rest.ends_with(b"}") => "the JSON object is never closed; the file may be cut short",
        () if !is_known && (has(b"[{") || has(b"[[")) => {
            "another list follows the rows, and was not read; give each list a file of its own"
        }
        () if !is_known && (has(b"\"target\":") || has(b"\"goal\":")) => {
            "a target follows the rows, and was not used; put it before them, or give --target N"
        }
        () => return Cut::Skip(length),
    };
    Cut::Fault(length, fault)
}

/// The value that opens `bytes`, or the rest of one that is `depth` brackets deep.
pub fn value(bytes: &[u8], mut depth: usize, at_end: bool) -> Cut {
    // The last byte that was not a space, and how far its line is indented while it is blank.
    let (mut previous, mut indent) = (b',', None);
    // If this row proves to be broken, the next began at the first brace that opened a line.
    let mut next_row = None;
    let (mut at, mut is_first_line) = (0, true);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' | b'\r' if depth == 0 => return Cut::Row(at),
            b'\n' | b'\r' => (indent, is_first_line) = (Some(0), false),
            b' ' | b'\t' => indent = indent.map(|width| width + 1),
            b'"' => match string_end(bytes, at + 1) {
                Ok(end) => at = end,
                // No string runs over a line, so a missing quote need not spoil the next row.
                Err(end) if end < bytes.len() && (is_first_line || next_row.is_some()) => {
                    return Cut::Row(next_row.unwrap_or(end));
                }
                Err(end) => at = end - 1,
            },
            b'{' | b'[' => {
                if byte == b'{' && indent == Some(0) {
                    next_row.get_or_insert(at);
                }
                // In an object, a value follows a colon; in a list, a comma or the bracket.
                let may_follow: &[u8] = if depth == 1 && bytes[0] != b'[' { b":" } else { b":,[" };
                let is_misplaced = byte == b'{' && !may_follow.contains(&previous);
                if (is_misplaced && indent.is_some()) || (depth >= MOST_DEPTH && next_row.is_some())
                {
                    return Cut::Row(next_row.unwrap_or(at));
                }
                depth += 1;
            }
            b'}' | b']' | b',' if depth == 0 => return Cut::Row(at.max(1)),
            b'}' | b']' if depth == 1 => return Cut::Row(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            (previous, indent) = (byte, None);
        }
        at += 1;
    }
    match at_end {
        true => Cut::Row(next_row.unwrap_or(bytes.len())),
        false => Cut::More,
    }
}

/// The place of the closing quote; else that of the line's end, or of the end of the bytes.
fn string_end(bytes: &[u8], mut at: usize) -> Result<usize, usize> {
    let start = at;
    loop {
        at += memchr3(b'"', b'\n', b'\r', &bytes[at..]).ok_or(bytes.len())?;
        let escapes = bytes[start..at].iter().rev().take_while(|&&byte| byte == b'\\');
        match bytes[at] {
            b'"' if escapes.count() % 2 == 0 => return Ok(at),
            b'"' => at += 1,
            _ => return Err(at),
        }
    }
}
