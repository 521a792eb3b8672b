//! The rules in force, as the values of the page's controls, and the control to blame for a conflict.

use numgame::{Error, Hand, Op, Puzzle, RuleOptions, Solver};

use crate::form::{Fault, Form};
use crate::replies::texts;

/// The name of a rule option, and its value.
pub type Setting = (String, String);

/// The value that each option has, from the form or from its game.
pub fn stated(options: &RuleOptions) -> Vec<Setting> {
    let rules = options.rules();
    listed([
        ("game", &texts(options.game()).concat()),
        ("goal", &rules.goal),
        ("use", &rules.usage),
        ("intermediates", &rules.intermediates),
        ("ops", &texts(&rules.ops).concat()),
        ("with-ops", &texts(rules.with_ops.iter().flatten()).concat()),
        ("in-order", &rules.in_order),
        ("any-order", &rules.any_order),
        ("concat", &rules.concat),
        ("decimal-point", &rules.decimal_point),
        ("left-to-right", &rules.left_to_right),
        ("max-brackets", &texts(rules.max_brackets).concat()),
        ("brackets", &rules.brackets),
        ("negation", &rules.negation),
        ("sqrt", &rules.sqrt),
        ("factorial", &rules.factorial),
        ("max-step", &texts(&rules.max_step).concat()),
        ("digits", &options.reads_digits()),
    ])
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

/// The faults of rules that contradict each other or the hand. The latest option that has a part in
/// it is at fault, since that is the control which the user is looking at, unless it is the numbers.
pub fn conflicts(form: &Form, hand: Option<&Hand>) -> Vec<Fault> {
    let Some(error) = refusal(form, hand) else {
        return Vec::new();
    };
    let has_part = |&place: &usize| {
        let mut without = form.clone();
        without.rules.remove(place);
        refusal(&without, hand).as_ref() != Some(&error)
    };
    let options = (0..form.rules.len()).filter(|&place| form.rules[place].0 != "game");
    let option = options.rev().find(has_part).map(|place| &*form.rules[place].0);
    let numbers = refusal(form, None).is_none().then_some("numbers");
    option.into_iter().chain(numbers).map(|field| Fault::new(field, &error)).collect()
}

fn refusal(form: &Form, hand: Option<&Hand>) -> Option<Error> {
    match Solver::new(form.options().0.rules()) {
        // An empty answer is judged with no search, once the hand has been held to the rules.
        Ok(solver) => solver.check(&Puzzle::new(hand?.clone(), 0).ok()?, "").err(),
        Err(error) => Some(error),
    }
}
