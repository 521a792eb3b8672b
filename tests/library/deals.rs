//! The census and the generator.

use std::collections::HashSet;
use std::ops::ControlFlow;

use num_rational::BigRational;
use numgame::{
    Deals, Deck, Distinct, Error, Game, Hand, Limits, Number, Puzzle, PuzzleSet, Recipe, Rules,
    Solver,
};
use proptest::prelude::*;

use crate::support::cases::*;
use crate::support::{reference, seeded};

fn generate(game: Game, threads: usize, recipe: &Recipe) -> Result<Vec<Puzzle>, Error> {
    let (mut limits, mut puzzles) = (Limits::default(), Vec::new());
    limits.threads = threads;
    Solver::new(game.rules())?.with_limits(limits).generate(recipe, |puzzle, answer| {
        assert_eq!(answer.value(), Some(puzzle.target()).filter(|_| !recipe.unsolvable));
        puzzles.push(puzzle.clone());
        ControlFlow::Continue(())
    })?;
    Ok(puzzles)
}

fn keys(puzzles: &[Puzzle]) -> HashSet<Vec<Number>> {
    let key = |puzzle: &Puzzle| {
        let mut numbers = puzzle.hand().numbers().to_vec();
        numbers.sort();
        [numbers, vec![puzzle.target().clone()]].concat()
    };
    puzzles.iter().map(key).collect()
}

fn whole_or_any_rules() -> BoxedStrategy<numgame::Rules> {
    prop_oneof![any_rules(), Just(Game::Countdown.rules()), Just(Game::Krypto.rules())].boxed()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_census_matches_the_reference(
        case in cases(whole_or_any_rules(), hands(1..=4, natural_card())),
        first in prop_oneof![-3..3i64, 1..200i64],
        width in prop_oneof![0..3i64, 40..90i64],
        fewest in 1..8usize,
    ) {
        let mut deck: Vec<i64> = case.hand().numbers().iter().filter_map(Number::to_i64).collect();
        deck.push(2);
        let mut deals = Deals::new(case.cards.len(), Deck::Cards(deck), first..=first + width);
        deals.fewest = Some(deals.size.min(fewest)).filter(|_| case.rules.with_ops.is_none());
        let mut expected = vec![0; width as usize + 1];
        let census = Solver::new(case.rules.clone())?.census(&deals, |hand: &Hand, _| {
            let cards: Vec<BigRational> = hand.numbers().iter().map(Number::to_ratio).collect();
            let reachable = reference::reachable(&cards, &case.rules);
            expected.iter_mut().zip(first..).for_each(|(count, target)| *count += u64::from(reachable.contains_key(&target.into())));
            ControlFlow::Continue(())
        })?;
        prop_assert_eq!(census.by_target, expected);
    }

    #[test]
    fn a_puzzle_set_holds_what_a_plain_set_does(
        rows in prop::collection::vec(prop::collection::vec("-?(0|1|127|128|1/2|9{19}|9{99})", 2..5), 0..300),
        in_order: bool,
    ) {
        let mut rules = Rules::default();
        rules.in_order = in_order;
        let (mut set, mut plain) = (PuzzleSet::new(&rules), HashSet::new());
        for (row, target) in rows.iter().zip([0, 1, -1].into_iter().cycle()) {
            let puzzle = Puzzle::new(row.join(" ").parse()?, target)?;
            let mut numbers = puzzle.hand().numbers().to_vec();
            if !in_order {
                numbers.sort();
            }
            let is_new = plain.insert((numbers, target));
            prop_assert_eq!((set.contains(&puzzle), set.insert(&puzzle)), (!is_new, is_new));
            prop_assert!(set.contains(&puzzle));
        }
        prop_assert_eq!(set.len(), plain.len());
    }
}

#[test]
fn the_countdown_census_has_the_published_totals() {
    let mut deals = Game::Countdown.deals();
    deals.targets = 100..=999;
    let census = Solver::new(Game::Countdown.rules())
        .unwrap()
        .census(&deals, |_, _| ControlFlow::Continue(()))
        .unwrap();
    assert_eq!((census.hands, census.solvable, census.perfect), (13_243, 10_871_986, 1226));
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_in_any_release() {
    let recipe = |count| Recipe::new(Game::Countdown.deals(), count, 7);
    let many = generate(Game::Countdown, 3, &recipe(900)).unwrap();
    assert_eq!(many[..300], generate(Game::Countdown, 1, &recipe(300)).unwrap());
    assert_eq!(many[0].to_string(), "10 6 2 5 1 3 = 420");
}

#[test]
fn every_puzzle_can_be_had_once_and_no_more() {
    let mut recipe = Recipe::new(Game::TwentyFour.deals(), 362, 1);
    let test_set = generate(Game::TwentyFour, 2, &recipe).unwrap();
    (recipe.count, recipe.exclude) = (1000, test_set.clone());
    let training_set = generate(Game::TwentyFour, 2, &recipe).unwrap();
    assert_eq!(keys(&[test_set, training_set].concat()).len(), 1362);
    recipe.count = 1001;
    assert!(generate(Game::TwentyFour, 2, &recipe).unwrap_err().to_string().contains("only 1000 "));
}

#[test]
fn each_filter_holds() {
    let solver = Solver::new(Game::TwentyFour.rules()).unwrap();
    let filtered = |count, change: fn(&mut Recipe)| {
        let mut recipe = Recipe::new(Game::TwentyFour.deals(), count, 1);
        change(&mut recipe);
        generate(Game::TwentyFour, 2, &recipe)
    };
    for puzzle in filtered(30, |recipe| recipe.unique = Some(Distinct::Player)).unwrap() {
        assert_eq!(solver.solutions(&puzzle, Distinct::Player).unwrap().expressions.len(), 1);
    }
    for puzzle in filtered(30, |recipe| recipe.difficulty = Some(8.0..=9.0)).unwrap() {
        assert!((8.0..=9.0).contains(&solver.difficulty(&puzzle).unwrap().unwrap()));
    }
    assert!(
        filtered(17, |recipe| recipe.needs_fractions = true)
            .unwrap_err()
            .to_string()
            .contains("only 16 ")
    );
    assert_eq!(keys(&filtered(458, |recipe| recipe.unsolvable = true).unwrap()).len(), 458);
}

#[test]
fn a_hopeless_recipe_ends() {
    let deals = Deals::new(12, Deck::Range(1..=3), 1_000_000_000..=2_000_000_000);
    assert!(matches!(
        generate(Game::TwentyFour, 1, &Recipe::new(deals, 1, 1)),
        Err(Error::TooFew { .. })
    ));
}

#[test]
fn a_set_excludes_what_a_list_does() {
    let recipe = |count| Recipe::new(Game::TwentyFour.deals(), count, 1);
    let (mut by_list, mut by_set) = (recipe(1000), recipe(1000));
    by_list.exclude = generate(Game::TwentyFour, 1, &recipe(362)).unwrap();
    for puzzle in &by_list.exclude {
        by_set.exclude_set.insert(puzzle);
    }
    let [by_list, by_set] = [by_list, by_set].map(|recipe| generate(Game::TwentyFour, 1, &recipe));
    assert_eq!(by_list.unwrap(), by_set.unwrap());
}

#[test]
fn the_game_of_model_training_deals_both_sizes() {
    let recipe = Recipe::new(Game::CountdownMl.deals(), 200, 1);
    let puzzles = generate(Game::CountdownMl, 1, &recipe).unwrap();
    let sizes = puzzles.iter().map(|puzzle| puzzle.hand().numbers().len());
    assert_eq!(HashSet::from_iter(sizes), HashSet::from([3, 4]));
}

#[test]
fn countdown_deals_so_many_large() {
    let solver = Solver::new(Game::Countdown.rules()).unwrap();
    let mut recipe = Recipe::new(Game::Countdown.deals(), 20, 1);
    recipe.deals.targets = 500..=500;
    recipe.deals.large = Some(4);
    let census = solver.census(&recipe.deals, |_, _| ControlFlow::Continue(()));
    assert_eq!(census.unwrap().hands, 55);
    for large in 0..=4 {
        recipe.deals.large = Some(large);
        for puzzle in generate(Game::Countdown, 1, &recipe).unwrap() {
            let numbers = puzzle.hand().numbers().iter();
            assert_eq!(numbers.filter(|&tile| *tile > 10.into()).count(), large);
        }
    }
    recipe.deals.large = Some(5);
    let refusal = generate(Game::Countdown, 1, &recipe).unwrap_err();
    assert!(refusal.to_string().contains("the deck has 4"), "{refusal}");
}

#[test]
fn the_krypto_deck_has_56_cards() {
    let Deck::Cards(cards) = Deck::krypto() else { panic!() };
    let copies = |card| cards.iter().filter(|&&other| other == card).count();
    assert_eq!(cards.len(), 56);
    assert_eq!([1, 6, 7, 10, 11, 17, 18, 25].map(copies), [3, 3, 4, 4, 2, 2, 1, 1]);
}
