//! Reads a row's own rules, and minds those that nothing applies.

use std::sync::Once;
use std::sync::atomic::Ordering::Relaxed;

use numgame::fields::Data;
use numgame::{Error, RuleOptions};

use super::cell;
use super::fields::Fields;
use crate::input::{Content, Pick};
use crate::quote::quote;
use crate::terminal;

impl Fields<'_> {
    /// The row's rule options, laid over the command line's.
    pub(super) fn own_rules(self) -> Result<Option<RuleOptions>, String> {
        let Some((pick, Ok(content))) =
            self.columns.rules.as_ref().map(|pick| (pick, pick.content(self.fields)))
        else {
            return Ok(None);
        };
        // Written to only once, since every thread reads it.
        if !self.options.has_seen_rules_field.load(Relaxed) {
            self.options.has_seen_rules_field.store(true, Relaxed);
        }
        let name = pick.name(self.fields);
        match rule_options(&content.opened(), name.rsplit('.').next().unwrap_or(&name)) {
            Ok(own) if own == RuleOptions::default() => Ok(None),
            Ok(own) => Ok(Some(own.over(&self.options.rules.options))),
            Err(cause) => Err(format!("in {}: {cause}", quote(&name))),
        }
    }

    /// A verdict under other rules than the row's own would be worthless. Any other run is warned.
    pub(super) fn mind_unapplied_rules(self) -> Result<(), String> {
        static WARNING: Once = Once::new();
        // A number counts the operators.
        let has_rules = |pick: &&Pick| {
            let text = pick.text(self.fields).unwrap_or_default();
            !matches!(text.trim(), "" | "[]" | "{}") && text.trim().parse::<f64>().is_err()
        };
        let Some(pick) = self.columns.unapplied.iter().find(has_rules) else {
            return Ok(());
        };
        let message = || {
            let name = quote(&pick.name(self.fields));
            format!(
                "the field {name} is not applied; name it with --rules-field, or ignore it with --no-rules-field"
            )
        };
        if self.options.is_verdict {
            return Err(message());
        }
        WARNING.call_once(|| terminal::note(&format!("warning: {}", message())));
        Ok(())
    }
}

/// Options as they are typed, a list or an object of them, the value of the option that the field
/// is named after, or a list of operators.
fn rule_options(content: &Content, field: &str) -> Result<RuleOptions, Error> {
    let joined = |value: &Content| match value.items() {
        Some(items) => Vec::from_iter(items.iter().map(Content::as_text)).join(" "),
        None => cell::bare(&value.as_text()).to_owned(),
    };
    let mut options = RuleOptions::default();
    if let Some(members) = content.members() {
        let mut given =
            members.iter().filter(|(_, value)| value.text().is_some() || value.items().is_some());
        return given
            .try_for_each(|(name, value)| options.set(name, &joined(value)))
            .map(|()| options);
    }
    let text = joined(content);
    text.parse().or_else(|error| {
        // Python prints a list as `['+', '-']`.
        let value = text.replace(['[', ']', '\''], "");
        let set = options.set(field, &value).or_else(|_| options.set("ops", &value));
        set.map(|()| options).or(Err(error))
    })
}
