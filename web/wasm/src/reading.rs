//! What can be told of a form without a search, and so at every key.

use numgame::{Deck, Game, Op, Recipe, RuleOptions, Solver};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::form::{Fault, Form, is_blank, usual_range};
use crate::replies::texts;

/// What a form comes to.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// Empty unless the numbers can be read.
    hand: Vec<String>,
    /// The target as typed or, if that is blank, the game's.
    target: Option<String>,
    /// The ends of the grid where none are typed.
    usual_range: (String, String),
    /// The different numbers that the game deals, if they are few.
    deck: Vec<String>,
    /// The value in force of each rule option.
    settings: Vec<(String, String)>,
    /// Other options than `in-order` can imply this.
    keeps_order: bool,
    /// The bound on steps that holds although none is set.
    implied_bound: Option<String>,
    /// A field that is blank is not at fault.
    faults: Vec<Fault>,
}

/// Reads every field of a form.
#[wasm_bindgen]
pub fn read(form: Ts<Form>) -> Result<Ts<Reading>, JsError> {
    let form = form.to_rust()?;
    let (options, mut faults) = form.options();
    let (hand, target) = (form.hand(&options).ok(), form.target(&options).ok());
    let rules = options.rules();
    let refusals = [
        (Solver::new(rules.clone()).err()).map(|error| Fault::new("rules", error)),
        (form.hand(&options).err()).filter(|_| !is_blank(&form.numbers)),
        match (&hand, &target) {
            (Some(_), Some(_)) => form.puzzle(&options).err(),
            _ => (form.target(&options).err()).filter(|_| !is_blank(&form.target)),
        },
        form.range(&options).err(),
        form.set_difficulty(&mut Recipe::new(Game::TwentyFour.deals(), 1, 0), &options).err(),
    ];
    faults.extend(refusals.into_iter().flatten());
    let (from, to) = usual_range(&options).into_inner();
    let reading = Reading {
        hand: hand.map(|hand| texts(hand.numbers())).unwrap_or_default(),
        target: target.map(|target| target.to_string()),
        usual_range: (from.to_string(), to.to_string()),
        deck: texts(options.game().into_iter().flat_map(deck)),
        settings: settings(&options),
        keeps_order: rules.keeps_order(),
        implied_bound: rules.implied_max_step().map(ToString::to_string),
        faults,
    };
    Ok(reading.into_ts()?)
}

fn deck(game: Game) -> Vec<i64> {
    let mut cards = match game.deals().deck {
        Deck::Cards(cards) => cards,
        Deck::Range(range) if range.end() - range.start() < 25 => range.collect(),
        _ => Vec::new(),
    };
    cards.sort_unstable();
    cards.dedup();
    cards
}

fn settings(options: &RuleOptions) -> Vec<(String, String)> {
    let rules = options.rules();
    let symbols = |ops: &[Op]| texts(ops).concat();
    let settings: [(&str, &dyn ToString); _] = [
        ("game", &texts(options.game()).concat()),
        ("goal", &rules.goal),
        ("use", &rules.usage),
        ("intermediates", &rules.intermediates),
        ("ops", &symbols(&rules.ops)),
        ("with-ops", &symbols(&rules.with_ops.unwrap_or_default())),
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
    ];
    Vec::from(settings.map(|(name, value)| (name.into(), value.to_string())))
}
