//! The names that data sets usually give to a hand, a target and an answer.

/// The usual names of a hand, the likeliest first, as [`plain_name`] gives them.
pub const HAND_NAMES: &[&str] = &[
    "numbers", "nums", "cards", "tiles", "digits", "hand", "puzzle", "puzzles", "input", "inputs",
];

/// The usual names of a target, the likeliest first, as [`plain_name`] gives them.
pub const TARGET_NAMES: &[&str] =
    &["target", "targets", "targetvalue", "targetnumber", "goal", "goalvalue", "output"];

/// The usual names of an answer, the likeliest first, as [`plain_name`] gives them.
pub const ANSWER_NAMES: &[&str] = &[
    "response",
    "completion",
    "reply",
    "prediction",
    "generation",
    "generatedtext",
    "modeloutput",
    "modelresponse",
    "responses",
    "completions",
    "replies",
    "predictions",
    "generations",
    "generatedtexts",
    "modeloutputs",
    "modelresponses",
    "expr",
    "exprs",
    "answer",
    "expression",
    "solution",
];

/// Those of them that name what a model wrote. The others may name a data set's own solution.
pub(super) fn reply_names() -> &'static [&'static str] {
    ANSWER_NAMES.strip_suffix(&["answer", "expression", "solution"]).unwrap_or(ANSWER_NAMES)
}

/// The usual names of a row's own rules or operators, as [`plain_name`] gives them.
pub(super) const RULES_NAMES: &[&str] = &[
    "rules",
    "ops",
    "operators",
    "operations",
    "allowedops",
    "allowedoperators",
    "allowedoperations",
    "withops",
];

/// A field's name without its letter case, its punctuation, or a remark in brackets.
///
/// ```
/// assert_eq!(numgame::fields::plain_name("Target_Value (int)"), "targetvalue");
/// ```
pub fn plain_name(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
