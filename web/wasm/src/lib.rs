//! The library, as the page calls it. This crate only converts values; it holds no rule.
//!
//! Numbers cross as text, since JavaScript's would round them. The page's types are generated from
//! the ones here.

mod form;
mod reading;
mod replies;
mod search;
mod settings;
mod working;

use numgame::RuleOptions;
use wasm_bindgen::prelude::*;

/// Gives a panic its message, so that a bare trap can only be a failed allocation.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&panic.to_string());
    }));
}

/// The values of a rule option that has only a few.
#[wasm_bindgen]
pub fn choices(option: &str) -> Vec<String> {
    replies::texts(RuleOptions::choices(option))
}
