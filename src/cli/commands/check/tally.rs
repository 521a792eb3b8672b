//! The summary that ends a batch of verdicts.

use std::collections::BTreeMap;

use itertools::Itertools;
use numgame::Reason;

use crate::cli::terminal::{note, quote};

/// What is counted, in the order in which the tally lists it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Valid,
    Invalid(Reason),
    Unjudged(&'static str),
    /// An unreadable answer in which `--extract` would find one.
    WholeReply,
    /// The field that was graded. A set that lacks replies is graded on its own solutions.
    Graded(String),
    /// A row with so many samples, and so many valid ones. A bad row has none.
    Row {
        samples: u64,
        valid: u64,
    },
}

pub fn print(tally: BTreeMap<Event, u64>) {
    let (mut valid, mut others, mut fields, mut rows) = (0, Vec::new(), Vec::new(), Vec::new());
    for (event, count) in tally {
        match event {
            Event::Valid => valid = count,
            Event::Invalid(reason) => others.push((count, reason.name())),
            Event::Unjudged(status) => others.push((count, status)),
            Event::WholeReply => {
                note(format!("{count} of the answers read like whole replies; add --extract"))
            }
            Event::Graded(field) => fields.push(quote(&field)),
            Event::Row { samples, valid } => rows.push((samples, valid, count)),
        }
    }
    let total = others.iter().fold(valid, |total, other| total + other.0);
    if total > 0 {
        let percent = 100.0 * valid as f64 / total as f64;
        let others = others.iter().map(|(count, name)| format!(", {count} {name}")).join("");
        let graded = if fields.is_empty() { "" } else { "; graded " };
        note(format!(
            "{valid} of {total} valid ({percent:.1}%){others}{graded}{}",
            fields.join(" and ")
        ));
    }
    passes(&rows).into_iter().for_each(note);
}

/// pass@k for the powers of two, and for the fewest and the most samples that a row has. Each of
/// `rows` is a number of samples, how many of them are valid, and how many rows are so.
fn passes(rows: &[(u64, u64, u64)]) -> Option<String> {
    let (fewest, most) =
        rows.iter().map(|row| row.0).filter(|&samples| samples > 0).minmax().into_option()?;
    let pass = |k: u64| {
        let (mut passing, mut among) = (0.0, 0);
        // A row with too few samples has no estimate, but a bad one counts as failed.
        for &(samples, valid, count) in rows.iter().filter(|row| row.0 == 0 || row.0 >= k) {
            passing += pass_at(k, samples, valid) * count as f64;
            among += count;
        }
        let figure = format!("pass@{k} {:.1}%", 100.0 * passing / among as f64);
        if k > fewest { format!("{figure} (of the {among} rows with that many)") } else { figure }
    };
    let powers = (0..=most.ilog2()).map(|power| 1 << power);
    Some(powers.chain([fewest, most]).sorted().dedup().map(pass).join(", "))
}

/// The chance that `k` of the samples, drawn without return, hold a valid one. That is the unbiased
/// estimate, 1 - C(samples - valid, k) / C(samples, k).
fn pass_at(k: u64, samples: u64, valid: u64) -> f64 {
    let miss = |drawn| (samples - valid).saturating_sub(drawn) as f64 / (samples - drawn) as f64;
    1.0 - (0..k.min(samples)).map(miss).product::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pass_at_k_is_the_share_of_subsets_with_a_valid_sample() {
        for (samples, valid, k) in
            (1..=7).flat_map(|n| (0..=n).flat_map(move |c| (1..=n).map(move |k| (n, c, k))))
        {
            let subsets =
                || (0u64..1 << samples).filter(|subset| u64::from(subset.count_ones()) == k);
            let passing = subsets().filter(|subset| subset % (1 << valid) != 0).count();
            let share = passing as f64 / subsets().count() as f64;
            assert!((pass_at(k, samples, valid) - share).abs() < 1e-12);
        }
    }
}
