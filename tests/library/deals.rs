//! The census and the generator.

use std::collections::HashSet;
use std::ops::ControlFlow;

use num_rational::BigRational;
use numgame::{
    DealOptions, Deals, Deck, Distinct, Error, Game, Hand, Level, Limits, Number, Puzzle,
    PuzzleSet, Recipe, RuleOptions, Rules, Solver,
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
        if case.rules.with_ops.is_none() {
            deals.sizes = case.cards.len().min(fewest)..=case.cards.len();
        }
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
    recipe.count = 1000;
    test_set.iter().for_each(|puzzle| assert!(recipe.exclude.insert(puzzle)));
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

fn sizes(puzzles: &[Puzzle]) -> [usize; 7] {
    let mut counts = [0; 7];
    puzzles.iter().for_each(|puzzle| counts[puzzle.hand().numbers().len()] += 1);
    counts
}

#[test]
fn sizes_have_even_shares_until_one_runs_out() {
    let mut recipe = Recipe::new(Game::CountdownMl.deals(), 200, 1);
    recipe.deals.sizes = 3..=6;
    let many = generate(Game::CountdownMl, 2, &recipe).unwrap();
    assert_eq!(sizes(&many), [0, 0, 0, 50, 50, 50, 50]);
    recipe.count = 7;
    assert_eq!(many[..7], generate(Game::CountdownMl, 1, &recipe).unwrap());

    // 24 is 12 + 12, 11 + 13, 2 * 12, 3 * 8 or 4 * 6.
    let mut recipe = Recipe::new(Game::TwentyFour.deals(), 40, 1);
    recipe.deals.sizes = 2..=3;
    assert_eq!(sizes(&generate(Game::TwentyFour, 1, &recipe).unwrap())[2..4], [5, 35]);
}

#[test]
fn sets_of_one_take_turns_too() {
    let (mut recipe, mut played) = (Recipe::new(Game::CountdownMl.deals(), 1, 5), Vec::new());
    for _ in 0..6 {
        played.extend(generate(Game::CountdownMl, 1, &recipe).unwrap());
        recipe.exclude.insert(played.last().unwrap());
    }
    assert_eq!(sizes(&played)[3..5], [3, 3]);
}

#[test]
fn the_levels_part_each_size_of_a_deal_into_thirds() {
    let solver = Solver::new(Game::Krypto.rules()).unwrap();
    let mut recipe = Recipe::new(Deals::new(3, Deck::Range(1..=9), 1..=9), 1_000_000, 1);
    recipe.deals.sizes = 3..=4;
    let levels = [Level::Easy, Level::Medium, Level::Hard].map(|level| {
        recipe.level = Some(level);
        let mut scores = [Vec::new(), Vec::new()];
        let outcome = solver.generate(&recipe, |puzzle, _| {
            let score = solver.difficulty(puzzle).unwrap().unwrap();
            scores[puzzle.hand().numbers().len() - 3].push(score);
            ControlFlow::Continue(())
        });
        assert!(matches!(outcome, Err(Error::TooFew { .. })));
        scores
    });
    for size in 0..2 {
        let thirds = levels.each_ref().map(|level| &level[size]);
        let all: usize = thirds.iter().map(|third| third.len()).sum();
        assert!(thirds.iter().all(|third| third.len() > all / 4), "{size}");
        for pair in thirds.windows(2) {
            let highest = pair[0].iter().copied().fold(0.0, f64::max);
            assert!(pair[1].iter().all(|&score| score > highest));
        }
    }
}

#[test]
fn the_24_game_keeps_the_scores_of_its_levels() {
    let [by_level, by_scores] = ["hard", "8.."].map(|difficulty| {
        let mut recipe = Recipe::new(Game::TwentyFour.deals(), 50, 1);
        recipe.set_difficulty(difficulty).unwrap();
        generate(Game::TwentyFour, 1, &recipe).unwrap()
    });
    assert_eq!(by_level, by_scores);
}

#[test]
fn only_the_listed_targets_are_dealt_and_counted() {
    let mut options = DealOptions::default();
    options.set_targets("50, 10..12,11..13,-1").unwrap();
    let deals = options.deals(&RuleOptions::default()).unwrap();
    let listed = [-1, 10, 11, 12, 13, 50];
    assert!(deals.each_target().eq(listed));
    let puzzles = generate(Game::TwentyFour, 1, &Recipe::new(deals.clone(), 200, 1)).unwrap();
    let targets = puzzles.iter().filter_map(|puzzle| puzzle.target().to_i64());
    assert_eq!(HashSet::from_iter(targets), HashSet::from(listed));

    let solver = Solver::new(Game::TwentyFour.rules()).unwrap();
    let by_target =
        |deals: &Deals| solver.census(deals, |_, _| ControlFlow::Continue(())).unwrap().by_target;
    let mut whole = deals.clone();
    whole.held_out.clear();
    let all = by_target(&whole);
    assert_eq!(by_target(&deals), listed.map(|target| all[(target + 1) as usize]));
    whole.held_out = vec![5..=5];
    assert_eq!(by_target(&whole), [&all[..6], &all[7..]].concat());
    assert!(options.set_targets("1..1,000").is_err());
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
    let Deck::Cards(cards) = Game::Krypto.deals().deck else { panic!() };
    let copies = |card| cards.iter().filter(|&&other| other == card).count();
    assert_eq!(cards.len(), 56);
    assert_eq!([1, 6, 7, 10, 11, 17, 18, 25].map(copies), [3, 3, 4, 4, 2, 2, 1, 1]);
}

/// More than 64 ones would make the 100 that is missed, but not the 2 that is held out.
#[test]
fn a_census_with_held_out_targets_doubts_only_what_it_missed() {
    let solver =
        Solver::new("--ops=+ --use repeat".parse::<RuleOptions>().unwrap().rules()).unwrap();
    let mut deals = Deals::new(1, Deck::Range(1..=1), 1..=100);
    deals.held_out = vec![2..=99];
    let census = solver.census(&deals, |_, _| ControlFlow::Continue(())).unwrap();
    assert_eq!((census.by_target, census.doubt.max_numbers), (vec![1, 0], Some(64)));
}
