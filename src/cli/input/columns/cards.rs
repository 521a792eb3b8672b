//! Finds the columns that each hold one number of a hand, such as `n1, n2, n3` or `a, b, c`.

use numgame::fields::{HAND_NAMES, TARGET_NAMES, plain_name};

/// With a count after them, these name a column that holds one number.
const STEMS: [&str; 10] =
    ["n", "num", "nums", "number", "numbers", "card", "tile", "digit", "x", "c"];
/// These do too, but never for a whole hand.
const PARTIAL_STEMS: [&str; 3] = ["large", "big", "small"];

/// The places of such columns among a row's names.
#[derive(Default)]
pub struct Cards {
    /// In the order of the hand.
    pub series: Vec<usize>,
    /// Others that look as if they belonged to it.
    pub strays: Vec<usize>,
}

impl Cards {
    /// Only the names for which `is_free` holds are looked at.
    pub fn find(names: &[String], is_free: impl Fn(usize) -> bool) -> Self {
        let plain: Vec<String> = names.iter().map(|name| plain_name(name)).collect();
        let free = || (0..names.len()).filter(|&index| is_free(index));
        let is_unnamed =
            |index: usize| names[index].is_empty() || plain[index].starts_with("unnamed");
        let series = |place: &dyn Fn(usize) -> Option<usize>| {
            counting_up(free().filter_map(|index| Some((place(index)?, index))).collect())
        };
        // pandas tells repeated names apart as `card`, `card.1`, `card.2`.
        let is_repeated = |index: usize| names.contains(&format!("{}.1", names[index]));
        let counted = |stem: &str| {
            series(&|index| match plain[index].strip_prefix(stem)? {
                "" => (!stem.is_empty() && is_repeated(index)).then_some(0),
                count => count.parse().ok(),
            })
        };
        let letter = |index: usize| match plain[index].as_bytes() {
            [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
            _ => None,
        };
        let has_letter = |place| free().any(|index| letter(index) == Some(place));
        let letters = (usize::from(!has_letter(0))..).take_while(|&place| has_letter(place)).last();
        let lettered = series(&|index| letter(index).filter(|&place| Some(place) <= letters));
        // A merged cell names only the first of its columns.
        let merged = free().find(|&index| {
            HAND_NAMES.contains(&&*plain[index]) && index + 1 < names.len() && is_unnamed(index + 1)
        });
        let merged = merged.map(|first| {
            (first..names.len()).take_while(|&index| index == first || is_unnamed(index)).collect()
        });
        // Bare counts could be a puzzle, unless a target or pandas' index stands beside them.
        let are_names = plain.iter().any(|name| TARGET_NAMES.contains(&&**name))
            || (!names.is_empty() && is_unnamed(0));
        let mut stems = STEMS.into_iter().chain(are_names.then_some(""));
        let (stem, series) = match stems.find_map(|stem| Some((stem, counted(stem)?))) {
            Some((stem, series)) => (Some(stem), series),
            None => (None, lettered.clone().or(merged).unwrap_or_default()),
        };
        let Some(&last) = series.last() else {
            return Self::default();
        };
        let is_stray = |&index: &usize| {
            let name = &*plain[index];
            let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
            let is_counted =
                bare != name && STEMS.iter().chain(&PARTIAL_STEMS).any(|stem| *stem == bare);
            let is_lettered = lettered.as_ref().is_some_and(|all| {
                all.contains(&index) || *all == series && letter(index).is_some()
            });
            is_counted
                || is_lettered
                || (stem == Some(name) && !name.is_empty())
                || name.ends_with("card")
                || name.ends_with("tile")
                || (index == last + 1 && is_unnamed(index))
        };
        let strays = free().filter(|index| !series.contains(index)).filter(is_stray).collect();
        Self { series, strays }
    }
}

/// The columns that may continue the one with the hand: `numbers2`, `bonus_card`, or the rest of a
/// `series` that it opens.
pub fn sequels(names: &[String], hand: usize, series: &[usize]) -> Vec<usize> {
    let own = plain_name(&names[hand]);
    let is_sequel = |&index: &usize| {
        let name = plain_name(&names[index]);
        let bare = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let added = ["extra", "bonus", "wild"].iter().find_map(|word| bare.strip_prefix(word));
        (bare == own && name != own)
            || added.is_some_and(|stem| STEMS.contains(&stem) || HAND_NAMES.contains(&stem))
            || (series.first() == Some(&hand) && series[1..].contains(&index))
    };
    (0..names.len()).filter(is_sequel).collect()
}

/// The indexes in the order of their places, if several count up from 0 or 1 with no gap.
fn counting_up(mut places: Vec<(usize, usize)>) -> Option<Vec<usize>> {
    places.sort_unstable();
    let counts_up = places.len() > 1
        && places[0].0 <= 1
        && places.is_sorted_by(|a, b| b.0.checked_sub(a.0) == Some(1));
    counts_up.then(|| places.iter().map(|&(_, index)| index).collect())
}
