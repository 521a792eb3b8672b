//! What can be told of a form without a search, and so at every key.

use numgame::{Deck, Game, Recipe};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::form::{Fault, Form, has_levels, is_blank, usual_range};
use crate::replies::texts;
use crate::settings;

/// What a form comes to.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// Empty unless the numbers can be read.
    hand: Vec<String>,
    /// The target as typed or, if that is blank, the game's.
    target: Option<String>,
    /// Whether an equation with blanks stands in place of the target.
    has_equation: bool,
    /// Whether the numbers play a part: not in an equation whose blanks are all for operators.
    needs_numbers: bool,
    /// The ends of the grid where none are typed.
    usual_range: (String, String),
    /// The different numbers that the game deals, if they are few.
    deck: Vec<String>,
    /// The digits of a game that deals only one hand.
    only_hand: Option<String>,
    /// The value of each rule option.
    settings: Vec<(String, String)>,
    /// What holds instead, for those that other options can overrule.
    overruled: Vec<(String, String)>,
    /// Whether hands can be dealt by difficulty.
    has_levels: bool,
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
    faults.extend(settings::conflicts(&form));
    let refusals = [
        (form.hand(&options).err()).filter(|_| !is_blank(&form.numbers)),
        match (&hand, &target) {
            _ if form.has_equation() => form.template(&options).err(),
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
        has_equation: form.has_equation(),
        needs_numbers: !form.has_equation()
            || form.template(&options).is_ok_and(|it| it.needs_numbers()),
        usual_range: (from.to_string(), to.to_string()),
        deck: texts(options.game().into_iter().flat_map(deck)),
        only_hand: options.game().and_then(only_hand),
        settings: settings::stated(&options),
        overruled: settings::overruled(&options),
        has_levels: has_levels(&options),
        implied_bound: options.rules().implied_max_step().map(ToString::to_string),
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

fn only_hand(game: Game) -> Option<String> {
    let [card] = deck(game)[..] else { return None };
    Some(card.to_string().repeat(*game.deals().sizes.start()))
}
