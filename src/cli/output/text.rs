//! Appends text and numbers to a buffer, and writes that out.

use std::fmt::Display;
use std::io::Write;

use anyhow::Context;
use numgame::{Doubt, Number};

use crate::cli::{exit, terminal};

/// Writes whole lines to stdout, which holds none back. If that fails, the run is over.
pub fn print(text: &[u8]) {
    let written = terminal::without_progress(|| std::io::stdout().write_all(text));
    if written.is_err() {
        exit::finish(written.context("cannot write the output"));
    }
}

/// The text of a miss, which names any limit that it rests on.
pub fn no_solution(doubt: &Doubt) -> String {
    if doubt.is_none() { "No solution found".into() } else { format!("No solution {doubt}") }
}

#[inline]
pub fn push(out: &mut Vec<u8>, value: impl Display) {
    // Writing to memory cannot fail.
    let _ = write!(out, "{value}");
}

pub fn push_line(out: &mut Vec<u8>, value: impl Display) {
    push(out, value);
    out.push(b'\n');
}

#[inline(always)]
pub fn push_number(out: &mut Vec<u8>, number: &Number) {
    match number.to_i64() {
        Some(small @ -99_999_999..100_000_000) => {
            if small < 0 {
                out.push(b'-');
            }
            push_digits(out, small.unsigned_abs());
        }
        _ => push(out, number),
    }
}

/// Writes up to eight digits as one word, with no branch for the CPU to guess. With `itoa` here and
/// `atoi_simd` in the reader, a batch of fours takes a tenth longer.
#[inline(always)]
fn push_digits(out: &mut Vec<u8>, number: u64) {
    // Each line halves every group; the multiplications divide by 100 and by 10.
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let high = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = high | ((fours - 100 * high) << 16);
    let high = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = high | ((pairs - 10 * high) << 8);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(out.len() - zeros);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let around_powers = (0..18).flat_map(|power| [-1, 0, 1].map(|by| 10i64.pow(power) + by));
        for number in (-99..200_000_000).step_by(997).chain(around_powers) {
            let mut out = Vec::new();
            push_number(&mut out, &number.into());
            assert_eq!(out, number.to_string().as_bytes());
        }
    }
}
