//! A puzzle on a plain line.
//!
//! ```text
//! line      = [numbering] puzzle ["#" comment]
//! puzzle    = [label] hand [marker target]
//!           | ("target" | "goal") target (label | ":" | "|" | ";") hand
//!           | target ":" hand
//! numbering = "1)" | "#1:" | "Puzzle 1:"
//! label     = ("nums" | "numbers" | ...) ("=" | ":")
//! marker    = "=" | "->" | "=>" | "→" | "--target" | "-t" | "target" | "goal"
//! ```

use numgame::fields::HAND_NAMES;
use numgame::{Hand, Number};

use super::cell;
use crate::input::{Options, Wants};
use crate::quote::quote;

/// Longer markers stand before those that they contain.
const MARKERS: [&str; 10] = ["--target", "target", "goal", "-t", "->", "=>", "→", "⇒", "=", "＝"];
/// What may stand between the parts of a line.
const PADDING: [char; 5] = [',', ';', '|', ' ', '\t'];
/// What may follow a label or a marker.
const SIGNS: [char; 5] = ['=', ':', '：', ' ', '\t'];

/// The hand, and the line's own target if it has one.
pub fn puzzle(line: &str, options: &Options) -> Result<(Hand, Option<Number>), String> {
    let line = cell::bare(line).trim_end_matches(PADDING);
    // A spreadsheet quotes a line that has a comma in it.
    let unquoted = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let line = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(line);
    let (hand, target) = parts(after_numbering(line).unwrap_or(line), options)?;
    let has_decimal_point = cell::are_all_decimals(hand);
    let target =
        target.map(|text| cell::target(cell::bare(text.trim_matches(PADDING)), has_decimal_point));
    let hand = cell::hand(hand.trim_end_matches(PADDING).trim(), options.rules.digits)?;
    Ok((hand, target.transpose()?))
}

/// The text of the hand, and that of the target.
fn parts<'l>(line: &'l str, options: &Options) -> Result<(&'l str, Option<&'l str>), String> {
    if let Some(rest) = after_target_label(line) {
        let mut words = rest.match_indices(PADDING).map(|(at, _)| at + 1).take(16);
        let end = words.find(|&at| after_hand_label(&rest[at..]).is_some());
        let end = end.or(rest.find([':', '|', ';', '\t']));
        let (target, hand) = rest.split_at(end.ok_or("the row has a target, but no numbers")?);
        let hand = hand.trim_start_matches(':').trim_start_matches(PADDING);
        return Ok((after_hand_label(hand).unwrap_or(hand), Some(target)));
    }
    let line = after_hand_label(line).unwrap_or(line);
    let marked = find_marker(line);
    if let Some((first, hand)) = line.split_once([':', '：'])
        && first.parse::<Number>().is_ok()
    {
        let has_default = options.wants != Wants::Hand && options.default_target().is_some();
        if marked.is_some() || options.target_last || has_default {
            return Err(format!(
                "{} might be the target, or might number the row, since a target is also given elsewhere; remove one of them",
                quote(first.trim())
            ));
        }
        return Ok((hand, Some(first)));
    }
    match marked {
        Some((hand, target)) => Ok((hand, Some(target))),
        None if options.target_last => {
            let line = line.trim_end_matches([']', ')', '}', '"', ' ', '\n', '\r', '\t']);
            let parts = line.rsplit_once(|c: char| c.is_whitespace() || PADDING.contains(&c));
            let (hand, target) = parts.ok_or("--target-last needs a number before the target")?;
            Ok((hand, Some(target.trim_start_matches('"'))))
        }
        None => Ok((line, None)),
    }
}

/// Whether the text opens with a word that labels a hand or a target.
pub fn is_labelled(text: &str) -> bool {
    after_hand_label(text).or(after_target_label(text)).is_some()
}

pub fn is_target_label(word: &str) -> bool {
    word.eq_ignore_ascii_case("target") || word.eq_ignore_ascii_case("goal")
}

fn is_hand_label(word: &str) -> bool {
    HAND_NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

fn after_target_label(text: &str) -> Option<&str> {
    let (word, rest) = first_word(text)?;
    is_target_label(word).then(|| rest.trim_start_matches(SIGNS))
}

/// With no sign or bracket after it, a singular may be a heading, as in `Puzzle 7`.
fn after_hand_label(text: &str) -> Option<&str> {
    let (word, rest) = first_word(text)?;
    let is_marked = rest.trim_start().starts_with(['=', ':', '：', '[', '{']);
    (is_hand_label(word) && (is_marked || word.ends_with(['s', 'S'])))
        .then(|| rest.trim_start_matches(SIGNS))
}

/// The letters that open a text, and what follows them.
fn first_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    Some(text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?))
}

/// What follows the `1)`, `#1:` or `Puzzle 1:` that numbers a line.
pub fn after_numbering(line: &str) -> Option<&str> {
    let (word, rest) = first_word(line)?;
    let count = rest.trim_start().trim_start_matches('#');
    let after = count.trim_start_matches(|c: char| c.is_ascii_digit());
    let row = match word {
        _ if after.len() == count.len() => None,
        "" if rest.starts_with('#') => after.strip_prefix([':', ')', '.']),
        "" => after.strip_prefix(')'),
        _ => after.strip_prefix(':').filter(|_| is_hand_label(word)),
    };
    // `#1: easy ones` is a comment.
    row.map(str::trim_start)
        .filter(|row| is_labelled(row) || Words::of(row).in_a_row > 1 || !rest.starts_with('#'))
}

/// What stands before and after the first marker.
fn find_marker(line: &str) -> Option<(&str, &str)> {
    let mut places = line.char_indices().filter(|(_, c)| !c.is_ascii_digit() && *c != ' ');
    places.find_map(|(at, _)| {
        let starts_with = |marker: &&str| {
            line.get(at..at + marker.len()).is_some_and(|text| text.eq_ignore_ascii_case(marker))
        };
        let rest = &line[at + MARKERS.into_iter().find(starts_with)?.len()..];
        Some((&line[..at], rest.trim_start_matches(SIGNS)))
    })
}

/// A count of a text's first words, to tell a puzzle with a slip in it from prose.
#[derive(Default)]
pub struct Words {
    pub all: usize,
    /// How many of them are numbers or cards. A small `a` is a word.
    pub numbers: usize,
    /// The most of those that follow each other.
    pub in_a_row: usize,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"./-:_".contains(c));
        let words = words.map(|word| word.trim_matches([':', '-']));
        let (mut count, mut run) = (Self::default(), 0);
        for word in words.filter(|word| !word.is_empty()).take(200) {
            let is_number = word != "a" && word.parse::<Number>().is_ok();
            run = if is_number { run + 1 } else { 0 };
            count.all += 1;
            count.numbers += usize::from(is_number);
            count.in_a_row = count.in_a_row.max(run);
        }
        count
    }
}
