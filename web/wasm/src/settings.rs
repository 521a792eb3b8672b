//! The rules in force, as the values of the page's controls, and the control to blame for a conflict.

use numgame::{Error, Op, Puzzle, Reading, RuleOptions, Solver};
use wasm_bindgen::prelude::*;

use crate::form::{Fault, Form};
use crate::replies::texts;

/// The name of a rule option, and its value.
pub type Setting = (String, String);

/// The names of the options that are on or off.
#[wasm_bindgen]
pub fn switches() -> Vec<String> {
    texts(RuleOptions::names().filter(|name| RuleOptions::choices(name).contains(&"true")))
}

/// The value that each option has, from the form or from its game.
pub fn stated(options: &RuleOptions) -> Vec<Setting> {
    let rules = options.rules();
    let mut settings = listed([
        ("game", &texts(options.game()).concat()),
        ("goal", &rules.goal),
        ("use", &rules.usage),
        ("intermediates", &rules.intermediates),
        ("ops", &texts(&rules.ops).concat()),
        ("with-ops", &texts(rules.with_ops.iter().flatten()).concat()),
        ("max-brackets", &texts(rules.max_brackets).concat()),
        ("max-step", &texts(&rules.max_step).concat()),
    ]);
    for name in switches() {
        let value = is_on(options, &name).to_string();
        settings.push((name, value));
    }
    settings
}

/// A switch is on if turning it on changes nothing.
fn is_on(options: &RuleOptions, switch: &str) -> bool {
    let effect = |options: &RuleOptions| (options.rules(), options.reads_digits());
    let mut turned_on = options.clone();
    turned_on.set(switch, "true").is_ok() && effect(&turned_on) == effect(options)
}

/// The values that hold for the options which others can overrule.
pub fn overruled(options: &RuleOptions) -> Vec<Setting> {
    let rules = options.rules();
    let is_usable = |op: &&Op| rules.with_ops.as_ref().is_none_or(|ops| ops.contains(op));
    listed([
        ("ops", &texts(rules.ops.iter().filter(is_usable)).concat()),
        ("in-order", &rules.keeps_order()),
        ("any-order", &(rules.any_order || (rules.concat && !rules.keeps_order()))),
        ("brackets", &(rules.brackets && !rules.left_to_right && rules.max_brackets != Some(0))),
    ])
}

fn listed<const N: usize>(settings: [(&str, &dyn ToString); N]) -> Vec<Setting> {
    Vec::from(settings.map(|(name, value)| (name.into(), value.to_string())))
}

/// The faults of rules that contradict each other or the puzzle. They go to the controls that the user
/// may be looking at: the latest option that has a part in it, and the puzzle's field if that has one.
pub fn conflicts(form: &Form) -> Vec<Fault> {
    let Some((error, field)) = refusal(form) else {
        return Vec::new();
    };
    let has_part = |&place: &usize| {
        let mut without = form.clone();
        without.rules.remove(place);
        refusal(&without).is_none_or(|(other, _)| other != error)
    };
    let options = (0..form.rules.len()).filter(|&place| form.rules[place].0 != "game");
    let option = options.rev().find(has_part).map(|place| &*form.rules[place].0);
    option.into_iter().chain(field).map(|field| Fault::new(field, &error)).collect()
}

/// Why the library would not search the form, and the field that the rules do not fit, if that is why.
fn refusal(form: &Form) -> Option<(Error, Option<&'static str>)> {
    let (options, _) = form.options();
    let solver = match Solver::new(options.rules()) {
        Ok(solver) => solver,
        Err(error) => return Some((error, None)),
    };
    // An empty answer is judged with no search, once the puzzle has been held to the rules.
    if form.has_equation() {
        let template = form.template(&options).ok()?;
        let error = solver.grade_filling(&template, "", &Reading::default()).err()?;
        return Some((error, Some("target")));
    }
    let with_any_target = Puzzle::new(form.hand(&options).ok()?, 0).ok()?;
    if let Err(error) = solver.check(&with_any_target, "") {
        return Some((error, Some("numbers")));
    }
    Some((solver.check(&form.puzzle(&options).ok()?, "").err()?, Some("target")))
}
