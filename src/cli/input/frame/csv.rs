//! Where a record of CSV or TSV ends.

use memchr::{memchr, memchr3};

use super::{Cut, line_length};

/// Finds the end of the record at the start of `bytes`. A quote that is never properly closed costs
/// its own line, where a CSV reader would let it swallow the rest of the file.
pub fn cut(bytes: &[u8], delimiter: u8, at_end: bool, is_last_chance: bool) -> Cut {
    let unclosed = || match line_length(bytes, at_end) {
        Some(length) => {
            Cut::Fault(length, "a quote is never closed; close it, or double it if it is text")
        }
        None => Cut::More,
    };
    let mut at = 0;
    loop {
        let Some(next) = memchr3(b'"', b'\n', b'\r', &bytes[at..]) else {
            return if at_end { Cut::Row(bytes.len()) } else { Cut::More };
        };
        at += next;
        if bytes[at] != b'"' {
            return if at == next { Cut::Line(at) } else { Cut::Row(at) };
        }
        let opened = at;
        at += 1;
        if bytes[..opened]
            .iter()
            .rfind(|&&byte| byte != b' ')
            .is_some_and(|&byte| byte != delimiter)
        {
            continue;
        }
        loop {
            let Some(next) = memchr(b'"', &bytes[at..]) else {
                return if is_last_chance { unclosed() } else { Cut::More };
            };
            at += next + 1;
            match bytes.get(at) {
                None if !at_end => return Cut::More,
                Some(b'"') => at += 1,
                Some(&byte)
                    if byte != delimiter
                        && !byte.is_ascii_whitespace()
                        && line_length(&bytes[opened..at], false).is_some() =>
                {
                    return unclosed();
                }
                _ => break,
            }
        }
    }
}
