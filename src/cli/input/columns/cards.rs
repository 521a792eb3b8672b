//! Finds the columns that each hold one number of a hand, such as `n1, n2, n3` or `a, b, c`.

use anyhow::{Result, bail};
use numgame::fields::{HAND_NAMES, TARGET_NAMES, plain_name};
use regex::regex;

use crate::cli::input::quote;

/// The places of the cards among `names`, in the order of the hand. `hand` is the place of a usual
/// name for a whole hand. Fails if a column looks like a card, but has no place among the others.
pub fn series(names: &[&str], hand: Option<usize>) -> Result<Vec<usize>> {
    let plain = Vec::from_iter(names.iter().map(|name| plain_name(name)));
    let has = |name: &str| plain.iter().any(|plain| plain == name);
    let are_lettered = has("b") && (has("a") || has("c"));
    // Bare counts could be a hand, unless a target stands beside them or pandas wrote them.
    let are_counted = TARGET_NAMES.iter().any(|name| has(name)) || are_counts_from_zero(names);
    // pandas tells repeated names apart as `card`, `card.1`, `card.2`.
    let are_repeated = names.iter().any(|name| name.ends_with(".1"));
    let mut cards = Vec::new();
    for (index, name) in plain.iter().enumerate() {
        let stem = name.trim_end_matches(char::is_numeric);
        // With a count after them, these name a column that holds one number.
        let is_stem = regex!("^(n|num|number|card|tile|digit|x|c)$").is_match(stem)
            || HAND_NAMES.contains(&stem);
        cards.push(match (name.as_bytes(), name[stem.len()..].parse()) {
            ([letter @ b'a'..=b'z'], _) if are_lettered => ("a", usize::from(letter - b'a'), index),
            (_, Ok(count)) if is_stem || (stem.is_empty() && are_counted) => (stem, count, index),
            _ if is_stem && are_repeated && has(&format!("{name}1")) => (stem, 0, index),
            _ => continue,
        });
    }
    cards.sort_unstable();
    let (stem, first, _) = cards.first().copied().unwrap_or_default();
    let mut counted = cards.iter().zip(first.min(1)..);
    let is_series =
        cards.len() > 1 && counted.all(|(card, count)| (card.0, card.1) == (stem, count));
    // Beside a whole hand, only another column of its name, or a `bonus card`, may be more of it.
    let stray = cards
        .iter()
        .rfind(|card| !is_series && hand.map_or(cards.len() > 1, |hand| plain[hand] == card.0));
    let bonus =
        plain.iter().position(|name| regex!("^(bonus|extra)(card|number)s?$").is_match(name));
    if let Some(stray) = stray.map(|card| card.2).or(bonus) {
        bail!(
            "the column {} may be part of the hand; name the hand's column with --numbers-field, or list its columns, as in a,b,c",
            quote(names[stray])
        );
    }
    let mut series =
        if is_series { cards.iter().map(|card| card.2).collect() } else { Vec::from_iter(hand) };
    // A merged cell names only the first of its columns.
    let after = series.last().map_or(names.len(), |last| last + 1)..names.len();
    series.extend(after.take_while(|&index| is_unnamed(names[index])));
    Ok(series)
}

/// pandas calls a column that has no name `Unnamed: 3`.
fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ")
}

/// Whether names are `0,1,2,3`, as pandas writes those that it was never given, perhaps after its index.
pub fn are_counts_from_zero(names: &[impl AsRef<str>]) -> bool {
    let counts = names.iter().map(AsRef::as_ref).skip_while(|name| is_unnamed(name));
    counts.clone().count() > 1 && counts.enumerate().all(|(count, name)| name == count.to_string())
}
