//! Times each search through the library, beside the brute-force reference where that can finish.

#[allow(dead_code, reason = "only the tests read its trees")]
#[path = "../tests/support/reference/mod.rs"]
mod reference;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use numgame::{Distinct, Game, Hand, Limits, Number, Puzzle, Rules, Solver};

fn puzzle(hand: &str, target: i64) -> Puzzle {
    Puzzle::new(hand.parse().unwrap(), target).unwrap()
}

fn beside_the_reference(criterion: &mut Criterion) {
    let (plain, countdown) = (Rules::default(), Game::Countdown.rules());
    // A batch of 512 fills the lanes, and shares out the cost of starting them.
    for (search, rules, puzzle, batch) in [
        ("lanes", &plain, puzzle("13 7 5 2", 33), 512),
        ("naturals", &countdown, puzzle("75 50 9 7 3", 812), 1),
        ("dense", &plain, puzzle("13 7 5 2 19", 1000), 1),
        ("stages", &plain, puzzle("13 7 5 2 19", 1000), 512),
        // Floats cannot hold the terms of this hand, so the meet that walks the grammar takes it.
        ("meet", &plain, puzzle("10013 -7007 5005 2002 9019", 1_000_000), 1),
    ] {
        let solver = Solver::new(rules.clone()).unwrap().with_witnesses(false);
        let puzzles = vec![puzzle.clone(); batch];
        let cards: Vec<_> = puzzle.hand().numbers().iter().map(Number::to_ratio).collect();
        let target = puzzle.target().to_ratio().to_integer();
        let mut group = criterion.benchmark_group(search);
        group.throughput(Throughput::Elements(batch as u64));
        group.bench_function("search", |bencher| {
            bencher.iter(|| solver.solve_batch(&puzzles).map(black_box).count())
        });
        group.throughput(Throughput::Elements(1));
        group.bench_function("reference", |bencher| {
            let values = || reference::reachable(&cards, rules);
            bencher.iter(|| reference::answer(values().keys(), rules.goal, &target))
        });
    }
}

fn beyond_the_reference(criterion: &mut Criterion) {
    let solver = Solver::new(Rules::default()).unwrap();
    let fifteen = "83 12 47 5 91 66 28 39 74 17 58 3 99 21 45";
    for (name, puzzle) in [
        ("flat/eight", puzzle("3 7 11 19 23 31 43 47", 98_765_432)),
        ("hunt/fifteen", puzzle(fifteen, 871)),
        ("witness/six", puzzle("25 50 75 100 3 6", 952)),
    ] {
        criterion.bench_function(name, |bencher| bencher.iter(|| solver.solve(&puzzle)));
    }
    let (four, five) = (puzzle("2 4 8 10", 24), Hand::new([1, 2, 5, 8, 13]).unwrap());
    criterion.bench_function("distinct/four", |bencher| {
        bencher.iter(|| solver.solutions(&four, Distinct::Player))
    });
    criterion.bench_function("reach/five", |bencher| bencher.iter(|| solver.reach(&five, None)));
}

/// What the flat meet does for one hand of each size, which no machine changes.
fn work() {
    println!("| Numbers | Target | Thousands of steps |\n|---|---|---|");
    let cards = [10, 38, 6, 18, 9, 33, 30, 32, 26, 15];
    for hand in (7..=10).map(|size| &cards[..size]) {
        let height: f64 = hand.iter().map(|&card| f64::from(card + 1)).product();
        let target = height.powf(0.68) as i64;
        let mut limits = Limits::default();
        limits.threads = 1;
        let solver =
            Solver::new(Rules::default()).unwrap().with_witnesses(false).with_limits(limits);
        solver
            .solve(&Puzzle::new(Hand::new(hand.iter().copied()).unwrap(), target).unwrap())
            .unwrap();
        println!("| {} | {target} | {} |", hand.len(), solver.steps() / 1000);
    }
}

fn main() {
    work();
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    beside_the_reference(&mut criterion);
    beyond_the_reference(&mut criterion);
    criterion.final_summary();
}
