//! Works out, from the names of a row's fields, which hold the hand, the target and the answer.

use super::Options;
use crate::output::terminal::quote;

/// The usual names, the likeliest first.
pub const NUMBERS_NAMES: [&str; 10] = [
    "numbers", "nums", "cards", "tiles", "digits", "hand", "puzzle", "puzzles", "input", "inputs",
];
const TARGET_NAMES: [&str; 7] = [
    "target",
    "targets",
    "targetvalue",
    "targetnumber",
    "goal",
    "goalvalue",
    "output",
];
const ANSWER_NAMES: [&str; 12] = [
    "response",
    "completion",
    "reply",
    "prediction",
    "generation",
    "generatedtext",
    "modeloutput",
    "modelresponse",
    "expr",
    "answer",
    "expression",
    "solution",
];
/// With a count after them, these name a column that holds one number.
const CARD_NAMES: [&str; 11] = [
    "n", "num", "nums", "number", "numbers", "card", "tile", "digit", "x", "c", "",
];

/// A field, and the keys that lead from it to a nested value.
#[derive(Clone)]
pub struct Pick {
    pub index: usize,
    pub path: Vec<String>,
}

#[derive(Clone)]
pub struct Columns {
    /// One field with the whole hand, or one for each number.
    pub numbers: Vec<Pick>,
    pub target: Option<Pick>,
    pub answer: Option<Pick>,
}

impl Columns {
    pub fn find(names: &[&str], options: &Options) -> Result<Self, String> {
        let names = Names {
            given: names,
            plain: names.iter().map(|name| plain(name)).collect(),
        };
        let numbers = match &options.numbers_field {
            Some(field) => match names.named(field) {
                Err(_) if field.contains(',') => field
                    .split(',')
                    .map(|field| names.named(field))
                    .collect::<Result<_, _>>()?,
                pick => vec![pick?],
            },
            None => names
                .usual(&NUMBERS_NAMES)?
                .map_or_else(|| names.cards(), |pick| vec![pick]),
        };
        if numbers.is_empty() {
            return Err(format!(
                "no field holds the numbers; name one of {} with --numbers-field",
                names.list()
            ));
        }
        let pick = |field: &Option<String>, usual| {
            field
                .as_ref()
                .map_or_else(|| names.usual(usual), |field| names.named(field).map(Some))
        };
        let answer = if options.wants_answer {
            pick(&options.answer_field, &ANSWER_NAMES)?
        } else {
            None
        };
        if options.wants_answer && answer.is_none() {
            return Err(format!(
                "no field holds the answer; name one of {} with --expr-field",
                names.list()
            ));
        }
        let is_taken = |target: &Pick| {
            answer
                .iter()
                .chain(&numbers)
                .any(|pick| pick.index == target.index && pick.path == target.path)
        };
        let target = pick(&options.target_field, &TARGET_NAMES)?.filter(|target| !is_taken(target));
        Ok(Self {
            numbers,
            target,
            answer,
        })
    }

    /// Whether a field is nothing but the hand or the target.
    pub fn is_source(&self, index: usize) -> bool {
        let whole_hand = self.numbers.first().filter(|_| self.numbers.len() == 1);
        whole_hand
            .into_iter()
            .chain(&self.target)
            .any(|pick| pick.index == index && pick.path.is_empty())
    }
}

/// Whether a line with these cells is a header, even if it lacks what is needed.
pub fn has_usual_name(names: &[&str]) -> bool {
    let names: Vec<String> = names.iter().map(|name| plain(name)).collect();
    names.iter().any(|name| {
        NUMBERS_NAMES
            .iter()
            .chain(&TARGET_NAMES)
            .any(|usual| usual == name)
    })
}

/// A name without its letter case, its punctuation, or a remark in brackets.
pub fn plain(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

struct Names<'a> {
    given: &'a [&'a str],
    plain: Vec<String>,
}

impl Names<'_> {
    fn list(&self) -> String {
        let shown: Vec<String> = self.given.iter().take(12).map(|name| quote(name)).collect();
        shown.join(", ") + if self.given.len() > 12 { ", ..." } else { "" }
    }

    /// The field with exactly this name, else the one that is the same but for case and punctuation.
    fn position(&self, name: &str) -> Result<Option<Pick>, String> {
        let plain = plain(name);
        let exact: Vec<usize> = (0..self.given.len())
            .filter(|&index| self.given[index] == name)
            .collect();
        let loose = || {
            (0..self.given.len())
                .filter(|&index| !plain.is_empty() && self.plain[index] == plain)
                .collect()
        };
        match (if exact.is_empty() { loose() } else { exact })[..] {
            [] => Ok(None),
            [index] => Ok(Some(Pick {
                index,
                path: Vec::new(),
            })),
            _ => Err(format!(
                "several fields are named {}; rename all but one",
                quote(name)
            )),
        }
    }

    fn usual(&self, names: &[&str]) -> Result<Option<Pick>, String> {
        let mut present = names
            .iter()
            .filter(|name| self.plain.iter().any(|plain| plain == *name));
        present.next().map_or(Ok(None), |name| self.position(name))
    }

    fn named(&self, field: &str) -> Result<Pick, String> {
        let mut keys = field.split('.');
        let pick = match self.position(field)? {
            Some(pick) => Some(pick),
            None => self
                .position(keys.next().unwrap_or(field))?
                .map(|pick| Pick {
                    path: keys.map(String::from).collect(),
                    ..pick
                }),
        };
        pick.ok_or_else(|| format!("there is no field {}, only {}", quote(field), self.list()))
    }

    /// Columns such as `n1, n2, n3` or `a, b, c`, in the order of their names.
    fn cards(&self) -> Vec<Pick> {
        let has_target = self
            .plain
            .iter()
            .any(|name| TARGET_NAMES.contains(&name.as_str()));
        let counted = CARD_NAMES
            .iter()
            .filter(|stem| has_target || !stem.is_empty())
            .map(|stem| self.series(|name| name.strip_prefix(stem)?.parse().ok()));
        let lettered = self.series(|name| match name.as_bytes() {
            [letter @ b'a'..=b'h'] => Some(usize::from(letter - b'a')),
            _ => None,
        });
        counted
            .chain([lettered])
            .find(|picks| picks.len() > 1)
            .unwrap_or_default()
    }

    /// The fields that `place` numbers, if they count up from 0 or 1 with no gap.
    fn series(&self, place: impl Fn(&str) -> Option<usize>) -> Vec<Pick> {
        let mut places: Vec<(usize, usize)> = self
            .plain
            .iter()
            .zip(0..)
            .filter_map(|(name, index)| Some((place(name)?, index)))
            .collect();
        places.sort_unstable();
        let counts_up = places.first().is_some_and(|first| first.0 <= 1)
            && places.is_sorted_by(|a, b| b.0.checked_sub(a.0) == Some(1));
        places
            .iter()
            .filter(|_| counts_up)
            .map(|&(_, index)| Pick {
                index,
                path: Vec::new(),
            })
            .collect()
    }
}
