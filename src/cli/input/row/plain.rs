//! The fast paths for small integers. They decline whatever they are not sure of.

/// A hand and its target.
pub type Plain<'n> = (&'n [i64], i64);

/// `13 7 5 2 = 33` or `13 7 5 2`. The line is the first `length` of `bytes`; with more after it, its
/// digits can be read a word at a time.
#[inline(always)]
pub fn line<'n>(
    bytes: &[u8],
    length: usize,
    default_target: Option<i64>,
    numbers: &'n mut [i64; MOST],
) -> Option<Plain<'n>> {
    let (count, rest) = list(bytes, numbers, false)?;
    let (target, rest) = match rest {
        [b' ', b'=', b' ', target @ ..] | [b'=', target @ ..] => number(target)?,
        _ => (default_target?, rest),
    };
    (bytes.len() - rest.len() == length).then_some((&numbers[..count], target))
}

/// The most numbers that the fast path reads. Larger hands take far longer to solve than to read.
pub const MOST: usize = 6;

/// The fast path for `13 7 5 2`, `13,7,5,2` and `13, 7, 5, 2`: small integers, parted alike.
/// Returns how many it put in `numbers`, and what follows the last. JSON allows only commas.
#[inline(always)]
pub fn list<'b>(
    bytes: &'b [u8],
    numbers: &mut [i64; MOST],
    is_json: bool,
) -> Option<(usize, &'b [u8])> {
    let (mut rest, mut style) = (bytes, None);
    for (index, slot) in numbers.iter_mut().enumerate() {
        (*slot, rest) = number(rest)?;
        let separator = match rest {
            [b' ', b'0'..=b'9' | b'-', ..] if !is_json => (b' ', 1),
            [b',', b'0'..=b'9' | b'-', ..] => (b',', 1),
            [b',', b' ', b'0'..=b'9' | b'-', ..] => (b',', 2),
            _ => return Some((index + 1, rest)),
        };
        rest = rest.get(separator.1..).filter(|_| *style.get_or_insert(separator) == separator)?;
    }
    None
}

/// An integer of at most 18 digits, with no zero before it, and what follows it.
#[inline(always)]
pub fn number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    // As a branch, the sign keeps no digit waiting.
    match bytes {
        [b'-', digits @ ..] => natural(digits).map(|(size, rest)| (-size, rest)),
        _ => natural(bytes),
    }
}

#[inline(always)]
fn natural(digits: &[u8]) -> Option<(i64, &[u8])> {
    let (mut size, mut length) = digits.first_chunk().copied().map_or((0, 0), leading_digits);
    while let Some(digit @ b'0'..=b'9') = digits.get(length) {
        size = size.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
        length += 1;
    }
    // A branch on a length of 1 could not be predicted.
    let longest = if digits.starts_with(b"0") { 1 } else { 18 };
    (1..=longest).contains(&length).then(|| (size, &digits[length..]))
}

/// The value and the count of the digits that open `bytes`, with no branch for the CPU to guess.
#[inline(always)]
fn leading_digits(bytes: [u8; 8]) -> (i64, usize) {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let word = u64::from_le_bytes(bytes) ^ (EACH * b'0' as u64);
    let are_above_nine = (word | word.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80);
    let length = are_above_nine.trailing_zeros() / 8;
    // With the digits at the top, neighbours merge into pairs, then fours, then all eight.
    let digits = word.wrapping_shl(64 - 8 * length);
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100).wrapping_add(pairs >> 16) & 0x0000_ffff_0000_ffff;
    let all = fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff;
    (all as i64, length as usize)
}
