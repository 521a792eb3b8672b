//! The options that say which puzzles are dealt.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use numgame::{DealOptions, Deals, Deck, Distinct, PuzzleSet, Recipe, RuleOptions};

#[derive(Args, Clone)]
#[command(next_help_heading = "Deal (each overrides the game's setting)")]
pub struct DealArgs {
    /// The numbers in a hand, or a range such as 3..4
    #[arg(long, value_name = "N", value_parser = DealOptions::read_size)]
    size: Option<RangeInclusive<usize>>,
    /// A range with repeats, a deck such as 1..10,1..10,25,50, or krypto
    #[arg(long, value_name = "A..B")]
    from: Option<Deck>,
    /// Exactly this many numbers above 10, as in Countdown
    #[arg(long, value_name = "N")]
    large: Option<usize>,
    /// The targets: a range, a number, or a list such as 10..40,50
    #[arg(short, long, alias = "target", value_name = "A..B", value_parser = targets)]
    targets: Option<DealOptions>,
}

impl DealArgs {
    pub fn deals(&self, rules: &RuleOptions) -> Result<Deals> {
        let Self { size, from, large, targets } = self.clone();
        Ok(DealOptions { size, from, large, ..targets.unwrap_or_default() }.deals(rules)?)
    }
}

#[derive(Args)]
pub struct DrawArgs {
    /// The same seed gives the same puzzles (default: a new one)
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    deals: DealArgs,
    /// easy, medium, hard, scores A..B, or any (to get scores and filter nothing)
    #[arg(long, value_name = "LEVEL", help_heading = "Filters", num_args = 0..=1)]
    #[arg(default_missing_value = "any")]
    pub difficulty: Option<String>,
    /// Only puzzles with a single distinct solution
    #[arg(long, help_heading = "Filters")]
    unique: bool,
    /// What counts as the same solution (default: player)
    #[arg(long, value_name = "BY", help_heading = "Filters", requires = "unique")]
    #[arg(value_parser = distinct())]
    distinct: Option<Distinct>,
    /// Only puzzles that cannot be solved in whole steps
    #[arg(long, help_heading = "Filters")]
    needs_fractions: bool,
}

impl DrawArgs {
    pub fn recipe(&self, rules: &RuleOptions, count: usize) -> Result<Recipe> {
        let seed = self.seed.unwrap_or(RandomState::new().hash_one(0) % 1_000_000_000);
        let mut recipe = Recipe::new(self.deals.deals(rules)?, count, seed);
        recipe.set_difficulty(self.difficulty.as_deref().unwrap_or("any"))?;
        recipe.unique = self.unique.then_some(self.distinct.unwrap_or_default());
        recipe.needs_fractions = self.needs_fractions;
        recipe.exclude = PuzzleSet::new(&rules.rules());
        Ok(recipe)
    }
}

fn targets(text: &str) -> Result<DealOptions> {
    let mut options = DealOptions::default();
    options.set_targets(text)?;
    Ok(options)
}

pub fn distinct() -> impl TypedValueParser<Value = Distinct> {
    PossibleValuesParser::new(["player", "algebra"]).try_map(|name| name.parse())
}
