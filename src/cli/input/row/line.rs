//! A plain line: its puzzle, its answer and its comment.

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use numgame::{Hand, fields::HAND_NAMES};
use regex::{Regex, regex};

use super::{Parsed, Stated, Words, cell, plain};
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

/// `None` for a line that is no row.
pub fn row(line: &str, options: &Options) -> Option<Result<Parsed>> {
    let text = without_comment(line);
    let parse = || {
        cell::refuse_unsure(line)?;
        if options.wants_answer() {
            let (stated, answer) = with_answer(line, options)?;
            let mut parsed = Parsed::new(stated, options)?;
            parsed.notes().answers.push(answer.into());
            Ok(parsed)
        } else if options.has_templates {
            Parsed::of_template(text.trim(), None, None, options)
        } else {
            Parsed::new(puzzle(text, options)?, options)
        }
    };
    (!is_blank(text) && !is_comment(line)).then(parse)
}

/// A line such as `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`, in which a tab or a colon may take the bar's place.
fn with_answer<'l>(line: &'l str, options: &Options) -> Result<(Stated, &'l str)> {
    let marks = without_comment(line).match_indices(['|', '\t', ':']).take(100);
    let (bars, others): (Vec<_>, Vec<_>) =
        marks.filter(|(at, _)| !is_labelled(&line[at + 1..])).partition(|it| it.1 == "|");
    let mut refusal = None;
    // Tabs and colons also stand within puzzles, so the longest puzzle is the one.
    for (at, mark) in bars.into_iter().chain(others.into_iter().rev()) {
        let (before, answer) = (&line[..at], line[at + 1..].trim());
        match puzzle(before, options) {
            // The last cell of a table may be the answer, but the others are no part of it.
            Ok((_, None)) if mark == "\t" && answer.contains('\t') => {}
            Ok(stated) => return Ok((stated, answer)),
            Err(cause) => refusal = refusal.or(before.contains(char::is_numeric).then_some(cause)),
        }
    }
    Err(refusal.unwrap_or(anyhow!(
        "the row has no answer; write it like `3 3 8 8 = 24 | 8 / (3 - 8 / 3)`"
    )))
}

pub fn puzzle(line: &str, options: &Options) -> Result<Stated> {
    let line = cell::bare(line).trim_end_matches(PADDING);
    if !options.digits
        && let Some((hand, target)) = plain::line(line.as_bytes(), line.len(), None, &mut [0; _])
    {
        return Ok((Hand::new(hand.iter().copied())?, Some(target.into())));
    }
    // A spreadsheet quotes a line that has a comma in it.
    let unquoted = between("\"", line, "\"");
    let line = unquoted.filter(|inner| !inner.contains('"')).unwrap_or(line);
    // Numbers alone need no grammar, which takes longer to build than a small puzzle to solve.
    let is_bare = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " ,./-−".contains(c));
    let (mut hand, mut target) = match line.split_once('=') {
        _ if line.len() > LONGEST || is_bare(line) => (line, None),
        Some((hand, target)) if !hand.is_empty() && is_bare(hand) && is_bare(target) => {
            (hand, Some(target))
        }
        _ => parts(line, options)?,
    };
    if target.is_none() && options.target_last {
        let list = hand.trim_end_matches([']', ')', '}', '"', ' ', '\n', '\r', '\t']);
        let parts = list.rsplit_once(|c: char| c.is_whitespace() || PADDING.contains(&c));
        let (before, last) = parts.context("--target-last needs a number before the target")?;
        (hand, target) = (before, Some(last.trim_start_matches('"')));
    }
    let has_decimal_point = cell::are_all_decimals(hand);
    let target =
        target.map(|text| cell::target(cell::bare(text.trim_matches(PADDING)), has_decimal_point));
    Ok((cell::hand(hand.trim_end_matches(PADDING).trim(), options.digits)?, target.transpose()?))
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
fn is_labelled(text: &str) -> bool {
    text.trim_start().starts_with(char::is_alphabetic) && GRAMMAR[1].is_match(text)
}

/// Some data begins with `#` too, and is kept.
fn without_comment(line: &str) -> &str {
    // Taken for a comment, what a spreadsheet writes in place of a value would drop numbers.
    let cell_error = || regex!(r"^#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)");
    // `#1: 3 8 = 24` is a numbered row, but `#1: easy ones` is a comment.
    let is_numbering = |at: usize| {
        let row =
            regex!(r"^\s*#\d+[:).]").split(line).nth(1).filter(|_| line[..at].trim().is_empty());
        row.is_some_and(|row| is_labelled(row) || Words::of(row).in_a_row > 1)
    };
    let mut marks = memchr::memchr_iter(b'#', line.as_bytes());
    let start = marks.find(|&at| !cell_error().is_match(&line[at..]) && !is_numbering(at));
    &line[..start.unwrap_or(line.len())]
}

/// Whether a line is a comment, or the fence that a chat puts around a file. In a table, a `#` alone
/// in a cell names a column of row numbers.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '\u{feff}']);
    match line.as_bytes() {
        [b'#', b',' | b';' | b'\t', ..] => false,
        [b'#', ..] => without_comment(line).is_empty(),
        _ => line.starts_with("//") || line.starts_with("```"),
    }
}

/// Whether a line has nothing but spaces, and the delimiters of empty cells.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;|\"\u{feff}\u{200b}\u{1a}".contains(c))
}

/// Whether a line is the rule under a Markdown table's header.
pub fn is_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "-|:+ ".contains(c))
}
