//! The summary that ends a batch of verdicts.

use std::collections::{BTreeMap, BTreeSet};

use numgame::Reason;

use crate::quote::quote;
use crate::terminal;

/// The kinds of outcome, in the order in which the tally lists them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Valid,
    Invalid(Reason),
    Unjudged(&'static str),
}

#[derive(Default)]
pub struct Tally {
    kinds: BTreeMap<Kind, u64>,
    /// How many rows have so many samples, and so many valid ones. A bad row has none.
    rows: BTreeMap<(u64, u64), u64>,
    /// Unreadable answers in which `--extract` would find one.
    pub replies: u64,
    /// The fields that were graded. A set that lacks replies is graded on its own solutions.
    pub fields: BTreeSet<String>,
}

impl Tally {
    pub fn add(&mut self, kind: Kind) {
        *self.kinds.entry(kind).or_default() += 1;
    }

    pub fn add_row(&mut self, samples: u64, valid: u64) {
        *self.rows.entry((samples, valid)).or_default() += 1;
    }

    pub fn absorb(&mut self, other: Self) {
        for (kind, count) in other.kinds {
            *self.kinds.entry(kind).or_default() += count;
        }
        for (row, count) in other.rows {
            *self.rows.entry(row).or_default() += count;
        }
        self.replies += other.replies;
        self.fields.extend(other.fields);
    }

    pub fn print(&self) {
        let replies = self.replies;
        if replies > 0 {
            terminal::note(&format!(
                "{replies} of the answers read like whole replies; add --extract"
            ));
        }
        for line in [self.summary(), self.passes()].into_iter().flatten() {
            terminal::note(&line);
        }
    }

    fn summary(&self) -> Option<String> {
        let total = Some(self.kinds.values().sum::<u64>()).filter(|&total| total > 0)?;
        let valid = self.kinds.get(&Kind::Valid).copied().unwrap_or(0);
        let others = self.kinds.iter().filter_map(|(kind, count)| match kind {
            Kind::Valid => None,
            Kind::Invalid(reason) => Some(format!(", {count} {reason}")),
            Kind::Unjudged(status) => Some(format!(", {count} {status}")),
        });
        let (percent, others) = (100.0 * valid as f64 / total as f64, String::from_iter(others));
        let fields = Vec::from_iter(self.fields.iter().map(|name| quote(name))).join(" and ");
        let graded = if fields.is_empty() { "" } else { "; graded " };
        Some(format!("{valid} of {total} valid ({percent:.1}%){others}{graded}{fields}"))
    }

    /// pass@k for the powers of two, and for the fewest and the most samples that a row has.
    fn passes(&self) -> Option<String> {
        let sizes = || self.rows.keys().map(|row| row.0).filter(|&samples| samples > 0);
        let (fewest, most) = (sizes().min()?, sizes().max()?);
        let ks =
            BTreeSet::from_iter((0..=most.ilog2()).map(|power| 1 << power).chain([fewest, most]));
        let pass = |k: u64| {
            // A row with too few samples has no estimate, but a bad one counts as failed.
            let rows =
                || self.rows.iter().filter(|((samples, _), _)| *samples == 0 || *samples >= k);
            let count: u64 = rows().map(|(_, count)| count).sum();
            let sum: f64 = rows()
                .map(|(&(samples, valid), &count)| pass_at(k, samples, valid) * count as f64)
                .sum();
            let among = (k > fewest).then(|| format!(" (of the {count} rows with that many)"));
            format!("pass@{k} {:.1}%{}", 100.0 * sum / count as f64, among.unwrap_or_default())
        };
        Some(Vec::from_iter(ks.into_iter().map(pass)).join(", "))
    }
}

/// The chance that `k` of the samples, drawn without return, hold a valid one. That is the unbiased
/// estimate, 1 - C(samples - valid, k) / C(samples, k).
fn pass_at(k: u64, samples: u64, valid: u64) -> f64 {
    let miss = |drawn| (samples - valid).saturating_sub(drawn) as f64 / (samples - drawn) as f64;
    1.0 - (0..k.min(samples)).map(miss).product::<f64>()
}

#[test]
fn pass_at_k_is_the_share_of_subsets_with_a_valid_sample() {
    for (samples, valid, k) in
        (1..=7).flat_map(|n| (0..=n).flat_map(move |c| (1..=n).map(move |k| (n, c, k))))
    {
        let subsets = || (0u64..1 << samples).filter(|subset| u64::from(subset.count_ones()) == k);
        let passing = subsets().filter(|subset| subset % (1 << valid) != 0).count();
        let share = passing as f64 / subsets().count() as f64;
        assert!((pass_at(k, samples, valid) - share).abs() < 1e-12);
    }
}
