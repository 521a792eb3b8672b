//! Reads a row's own rules, and minds those that nothing applies.

use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use numgame::fields::Data;
use numgame::{Error, RuleOptions};
use regex::regex;

use super::cell;
use super::fields::Fields;
use crate::cli::input::{Content, Pick};
use crate::cli::terminal;

impl Fields<'_> {
    /// The row's rule options, laid over the command line's.
    pub(super) fn own_rules(self) -> Result<Option<RuleOptions>> {
        let Some(pick) = &self.columns.rules else { return Ok(None) };
        let Some(content) = pick.content(self.fields) else { return Ok(None) };
        self.options.has_seen_rules_field.store(true, Relaxed);
        let own = rule_options(&content.opened(), &pick.keys[pick.keys.len() - 1])
            .with_context(|| format!("in {}", pick.quoted()))?;
        Ok((own != RuleOptions::default()).then(|| own.over(&self.options.rules.options)))
    }

    /// A verdict under other rules than the row's own would be worthless. Any other run is warned.
    pub(super) fn mind_unapplied_rules(self) -> Result<()> {
        static WARNING: Once = Once::new();
        // A number counts the operators.
        let has_rules =
            |pick: &&Pick| !regex!(r"^\s*(\[\]|\{\}|[\d.]*)\s*$").is_match(&pick.text(self.fields));
        if let Some(name) = self.columns.unapplied.iter().find(has_rules).map(Pick::quoted) {
            let fault =
                "is not applied; name it with --rules-field, or ignore it with --no-rules-field";
            ensure!(!self.options.is_verdict, "the field {name} {fault}");
            WARNING.call_once(|| terminal::note(format!("warning: the field {name} {fault}")));
        }
        Ok(())
    }
}

/// Options as they are typed, a list or an object of them, the value of the option that the field
/// is named after, or a list of operators.
fn rule_options(content: &Content, field: &str) -> Result<RuleOptions, Error> {
    let joined = |value: &Content| match value.items() {
        Some(items) => items.iter().map(Content::as_text).join(" "),
        None => cell::bare(&value.as_text()).into(),
    };
    let mut options = RuleOptions::default();
    if let Some(members) = content.members() {
        for (name, value) in members.iter().filter(|(_, value)| value.raw != "null") {
            options.set(name, &joined(value))?;
        }
        return Ok(options);
    }
    let text = joined(content);
    text.parse().or_else(|error| {
        // Python prints a list as `['+', '-']`.
        let value = text.replace(['[', ']', '\''], "");
        options
            .set(field, &value)
            .or_else(|_| options.set("ops", &value))
            .or(Err(error))
            .and(Ok(options))
    })
}
