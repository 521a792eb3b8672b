//! A puzzle on a plain line.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use numgame::{Hand, fields::HAND_NAMES};
use regex::Regex;

use super::{Stated, cell, plain};
use crate::cli::input::{Options, Wants, between, quote};

/// No hand within the limits takes more bytes.
const LONGEST: usize = 16 << 10;
/// What may stand between the parts of a line.
const PADDING: [char; 5] = [',', ';', '|', ' ', '\t'];

/// A line, and the opening of a text whose first word labels a hand or a target.
static GRAMMAR: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let name = format!("(?i-u:{})", HAND_NAMES.join("|"));
    // With no sign or bracket after it, a singular may be a heading, as in `Puzzle 7`.
    let hand_label = format!(
        r"(?: {name} \s* [=:：\[{{] | (?i-u:numbers|nums|cards|tiles|digits|puzzles|inputs)\b )"
    );
    let (target_label, signs) = ("(?i-u:target|goal)", r"[=:：\s]*");
    let line = format!(
        r"(?xs) ^ (?: \d+\) | \#\d+[:).] | {name} \s* \#?\d+: )? \s*
        (?: {target_label} {signs} (?<labelled_target> .*? )
            (?: [,;|:\s]+ {hand_label} | [:|;\t] ) [,;|\s]* (?<later_hand> .* )
          | {hand_label}? {signs} (?: (?<first> [-−]?[\d./]+ ) \s* [:：] )? (?<hand> .*? )
            (?: (?: (?:--)?{target_label} | -t | -> | => | [→⇒=＝] ) {signs} (?<target> .* ) )?
        ) $"
    );
    let label = format!(r"(?x) ^ \s* (?: {hand_label} | {target_label}\b )");
    [line, label].map(|pattern| Regex::new(&pattern).expect("the pattern is sound"))
});

pub fn puzzle(line: &str, options: &Options) -> Result<Stated> {
    let line = cell::bare(line).trim_end_matches(PADDING);
    if !options.rules.digits
        && let Some((hand, target)) = plain::line(line.as_bytes(), line.len(), None, &mut [0; _])
    {
        return Ok((Hand::new(hand.iter().copied())?, Some(target.into())));
    }
    // A spreadsheet quotes a line that has a comma in it.
    let unquoted = between("\"", line, "\"");
    let line = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(line);
    // Numbers alone need no grammar, which takes longer to build than a small puzzle to solve.
    let is_bare =
        line.len() > LONGEST || line.chars().all(|c| c.is_ascii_digit() || " ,./-−".contains(c));
    let (mut hand, mut target) = if is_bare { (line, None) } else { parts(line, options)? };
    if target.is_none() && options.target_last {
        let list = hand.trim_end_matches([']', ')', '}', '"', ' ', '\n', '\r', '\t']);
        let parts = list.rsplit_once(|c: char| c.is_whitespace() || PADDING.contains(&c));
        let (before, last) = parts.context("--target-last needs a number before the target")?;
        (hand, target) = (before, Some(last.trim_start_matches('"')));
    }
    let has_decimal_point = cell::are_all_decimals(hand);
    let target =
        target.map(|text| cell::target(cell::bare(text.trim_matches(PADDING)), has_decimal_point));
    Ok((
        cell::hand(hand.trim_end_matches(PADDING).trim(), options.rules.digits)?,
        target.transpose()?,
    ))
}

/// The text of the hand, and that of the target.
fn parts<'l>(line: &'l str, options: &Options) -> Result<(&'l str, Option<&'l str>)> {
    let found = GRAMMAR[0].captures(line).context("the line is no puzzle")?;
    let [labelled_target, later_hand, first, hand, target] =
        ["labelled_target", "later_hand", "first", "hand", "target"]
            .map(|name| Some(found.name(name)?.as_str()));
    let has_default = options.wants != Wants::Hand && options.default_target().is_some();
    ensure!(
        first.is_none() || !(target.is_some() || options.target_last || has_default),
        "{} might be the target, or might number the row, since a target is also given elsewhere; remove one of them",
        quote(first.unwrap_or_default())
    );
    Ok((later_hand.or(hand).unwrap_or_default(), labelled_target.or(first).or(target)))
}

/// Whether the text opens with a word that labels a hand or a target.
pub fn is_labelled(text: &str) -> bool {
    text.trim_start().starts_with(char::is_alphabetic) && GRAMMAR[1].is_match(text)
}
