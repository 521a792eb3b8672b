//! The numbers that some cards can be written as.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use numgame::Rules;

/// Each way to write all of `cards` as one number, with its value.
pub fn numbers(cards: &[&BigRational], rules: &Rules) -> BTreeMap<String, BigRational> {
    if !rules.concat && !rules.decimal_point {
        return BTreeMap::from([(cards[0].to_string(), cards[0].clone())]);
    }
    let mut all = BTreeMap::new();
    for word in words(cards, rules.any_order) {
        for places in 0..=if rules.decimal_point { word.len() } else { 0 } {
            let (before, after) = word.split_at(word.len() - places);
            if before.len() < 2 || !before.starts_with('0') {
                let value =
                    BigRational::new(word.parse().unwrap(), BigInt::from(10).pow(places as u32));
                for period in (1..=places).filter(|_| rules.repeating) {
                    // The further periods are a geometric series.
                    let (once, repeated) = after.split_at(places - period);
                    let scale = BigInt::from(10).pow(places as u32)
                        * (BigInt::from(10).pow(period as u32) - 1);
                    let tail = BigRational::new(repeated.parse().unwrap(), scale);
                    all.insert(format!("{before}.{once}({repeated})"), &value + tail);
                }
                all.insert(format!("{before}.{after}").trim_end_matches('.').into(), value);
            }
        }
    }
    all
}

fn words(cards: &[&BigRational], any_order: bool) -> Vec<String> {
    if cards.is_empty() {
        return vec![String::new()];
    }
    let starting_with = |first: usize| {
        let rest = words(&[&cards[..first], &cards[first + 1..]].concat(), any_order);
        rest.into_iter().map(move |rest| format!("{}{rest}", cards[first]))
    };
    (0..if any_order { cards.len() } else { 1 }).flat_map(starting_with).collect()
}
