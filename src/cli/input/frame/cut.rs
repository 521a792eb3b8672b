//! What the framer is told about the bytes ahead of it.

use memchr::memchr2;

/// What lies at the start of some bytes.
pub enum Cut {
    /// A row of this many bytes, with no line end in it.
    Line(usize),
    /// A row of this many bytes.
    Row(usize),
    /// This many bytes that are no row.
    Skip(usize),
    /// This many bytes that are a broken row.
    Fault(usize, &'static str),
    /// The row has not ended yet.
    More,
}

/// The bytes before the first line end, or all of them if no more will come.
#[inline]
pub fn line_length(bytes: &[u8], at_end: bool) -> Option<usize> {
    memchr2(b'\n', b'\r', bytes).or(at_end.then_some(bytes.len()))
}
