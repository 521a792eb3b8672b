//! Works out, from the names of a row's fields, which hold the hand, the target and the answer.

use anyhow::{Result, anyhow, bail, ensure};
use numgame::Error;
use numgame::fields::{
    Found, HAND_NAMES, TARGET_NAMES, find_answer, find_hand, find_rules, find_target, plain_name,
};
use regex::regex;

use super::{Content, Field, Options, Pick, field, quote};

#[derive(Default)]
pub struct Columns {
    /// The field with the whole hand, or those that each hold one number of it.
    pub hand: Vec<Pick>,
    /// A field with a usual name for a hand, beside a series of cards.
    pub rival: Option<Pick>,
    /// Whether nothing but a usual name says where the hand is.
    pub is_guess: bool,
    pub template: Option<Pick>,
    pub target: Option<Pick>,
    pub answer: Option<Pick>,
    pub rules: Option<Pick>,
    /// Another field whose name says that it holds rules.
    pub unapplied: Option<Pick>,
}

impl Columns {
    pub fn find(fields: &[Field], options: &Options) -> Result<Self> {
        let lacking = |what, option| {
            format!(
                "no field holds the {what}; name one of {} with {option}, or a field within one as a.b",
                field::list(fields)
            )
        };
        // The field that is named, or else the one with a usual name.
        let free = unnamed(fields, options);
        let choose = |named: &Option<String>, found, option| match named {
            Some(name) => Pick::named(fields, name).map(Some),
            None => usual(fields, found, option),
        };
        let mut columns = Self::of_hand(fields, options)?;
        ensure!(
            !options.has_templates || columns.template.is_some(),
            lacking("template", "--template-field")
        );
        ensure!(columns.read().next().is_some(), lacking("numbers", "--numbers-field"));
        if options.wants_answer() {
            columns.answer = choose(&options.answer_field, find_answer(&free), "--expr-field")?;
            ensure!(columns.answer.is_some(), lacking("answer", "--expr-field"));
        }
        if !options.target_last || options.target_field.is_some() {
            let hand = columns.hand.first().map_or(&[][..], |hand| &hand.keys);
            columns.target =
                choose(&options.target_field, find_target(&free, hand), "--target-field")?;
        }
        // An object may lack it, but a table that does is refused.
        columns.rules = options.rules_field.iter().find_map(|name| Pick::named(fields, name).ok());
        let rules = find_rules(&free);
        // A tie matters only where the rules would.
        if !options.ignores_rules && (options.is_verdict || rules.is_ok()) {
            let rules = usual(fields, rules, "--rules-field, or none with --no-rules-field")?;
            columns.unapplied = rules
                .filter(|rules| !columns.read().any(|pick| pick.keys.starts_with(&rules.keys)));
        }
        Ok(columns)
    }

    /// Only where the hand is, and the template if rows have one.
    pub fn of_hand(fields: &[Field], options: &Options) -> Result<Self> {
        let mut columns = Self::default();
        if let Some(name) = &options.numbers_field {
            let cards = name.split(',').map(|name| Pick::named(fields, name.trim()));
            columns.hand = match Pick::named(fields, name) {
                Ok(whole) => vec![whole],
                Err(_) => cards.collect::<Result<_>>()?,
            };
        } else {
            let free = unnamed(fields, options);
            let mut whole = usual(fields, find_hand(&free), "--numbers-field")?;
            columns.is_guess = !is_a_result(fields);
            if columns.is_guess {
                let names = Vec::from_iter(free.iter().map(|(name, _)| name.as_str()));
                let place = whole.as_ref().filter(|hand| hand.is_whole()).map(|hand| hand.index);
                for index in series(&names, place)? {
                    columns.hand.push(Pick::whole(fields, index));
                }
            }
            if columns.hand.is_empty() {
                columns.hand.extend(whole.take());
            }
            columns.rival = whole.filter(|whole| !columns.hand.contains(whole));
        }
        if let Some(name) = &options.template_field {
            columns.template = Some(Pick::named(fields, name)?);
        } else if options.has_templates {
            let usual =
                Pick::named(fields, "template").or_else(|_| Pick::named(fields, "equation"));
            columns.template = usual.ok().or_else(|| columns.hand.drain(..).next());
        }
        Ok(columns)
    }

    /// Every field that is read for its content.
    pub fn read(&self) -> impl Iterator<Item = &Pick> {
        let others = [&self.rival, &self.template, &self.target, &self.answer, &self.rules];
        self.hand.iter().chain(others.into_iter().flatten())
    }

    /// Marks the fields that are nothing but the hand, the target or the answer.
    pub fn mark(&self, fields: &mut [Field]) {
        for pick in self.read().filter(|pick| pick.is_whole()) {
            let field = &mut fields[pick.index];
            field.is_answer = self.answer.as_ref() == Some(pick);
            field.is_source =
                !field.is_answer && (self.hand.len() == 1 || !self.hand.contains(pick));
        }
    }
}

/// The fields as the library looks through them. Those that an option names are in no other use.
fn unnamed<'f>(fields: &'f [Field], options: &Options) -> Vec<(String, Content<'f>)> {
    let mut free =
        Vec::from_iter(fields.iter().map(|field| (field.name.to_string(), field.content.clone())));
    for pick in options.named_fields().flat_map(|name| Pick::named(fields, name)) {
        if pick.is_whole() {
            free[pick.index] = ("-".into(), Content::default());
        }
    }
    free
}

/// What the library found. A tie is refused, with the `option` that settles it.
fn usual(
    fields: &[Field],
    found: Result<Option<Found<Content>>, Error>,
    option: &str,
) -> Result<Option<Pick>> {
    let found = found.map_err(|tie| anyhow!("{tie}; name one with {option}"))?;
    found.map(|found| Pick::at(fields, found.path)).transpose()
}

/// Whether numgame wrote these fields, so that `numbers` is the hand whatever stands before it.
fn is_a_result(fields: &[Field]) -> bool {
    let names = Vec::from_iter(fields.iter().map(|field| &*field.name));
    names.windows(3).any(|three| matches!(three, ["numbers", "target", "status" | "valid"]))
}

/// The places of the columns that each hold one card, such as `n1, n2, n3` or `a, b, c`, in the order
/// of the hand. `hand` is the place of a usual name for a whole hand. Fails if a column looks like a
/// card, but has no place among the others.
fn series(names: &[&str], hand: Option<usize>) -> Result<Vec<usize>> {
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
