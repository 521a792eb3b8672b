//! The summary that ends a batch of verdicts.

use std::collections::BTreeMap;

use numgame::{Reason, extract_answer};

use crate::args::CheckArgs;
use crate::input::{Row, Rows};
use crate::output::terminal;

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
    /// Unreadable answers in which `--extract` would find one.
    replies: u64,
    /// Rows that were graded on the solver's own witness, which flatters a set that lacks replies.
    witnesses: u64,
}

impl Tally {
    pub fn add(&mut self, kind: Kind, args: &CheckArgs, rows: &Rows, row: &Row) {
        let answer = rows.answer(row);
        let is_unreadable = kind == Kind::Invalid(Reason::Syntax) && !args.extract;
        self.replies += u64::from(is_unreadable && extract_answer(answer).is_some());
        let may_be_witness = kind == Kind::Valid && args.expr_field.is_none();
        self.witnesses += u64::from(may_be_witness && is_own_witness(rows, row));
        *self.kinds.entry(kind).or_default() += 1;
    }

    pub fn print(&self) {
        let Self {
            kinds,
            replies,
            witnesses,
        } = self;
        if *replies > 0 {
            terminal::note(&format!(
                "{replies} of the answers read like whole replies; add --extract"
            ));
        }
        if *witnesses > 0 {
            terminal::note(&format!(
                "{witnesses} of the rows had no reply, so numgame's own `expression` was graded; name the replies with --expr-field"
            ));
        }
        if !kinds.is_empty() {
            terminal::note(&summary(kinds));
        }
    }
}

fn is_own_witness(rows: &Rows, row: &Row) -> bool {
    let fields = rows.fields(row);
    let mut sources = fields
        .iter()
        .filter(|field| field.value.text() == rows.answer(row));
    fields.iter().any(|field| field.name == "status")
        && sources
            .next()
            .is_some_and(|field| field.name == "expression")
        && sources.next().is_none()
}

fn summary(tally: &BTreeMap<Kind, u64>) -> String {
    let (total, valid) = (
        tally.values().sum::<u64>(),
        tally.get(&Kind::Valid).copied().unwrap_or(0),
    );
    let others = tally.iter().filter_map(|(kind, count)| match kind {
        Kind::Valid => None,
        Kind::Invalid(reason) => Some(format!(", {count} {reason}")),
        Kind::Unjudged(status) => Some(format!(", {count} {status}")),
    });
    format!(
        "{valid} of {total} valid ({:.1}%){}",
        100.0 * valid as f64 / total as f64,
        others.collect::<String>()
    )
}
