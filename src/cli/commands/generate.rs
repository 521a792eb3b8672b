//! `generate`: a set of puzzles, in a form that `numgame` reads back.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use numgame::fields::{self, Value};
use numgame::{Answer, Deals, Error, Puzzle, PuzzleSet, Solver, Step, Stop};

use super::rows::Remarks;
use crate::args::GenerateArgs;
use crate::exit::Status;
use crate::input::{Options, Source};
use crate::output::{Format, Printer};
use crate::{session, terminal};

pub fn run(args: &GenerateArgs) -> Result<Status> {
    let has_records = args.format.format != Format::Text;
    let rules = args.rules.exact_rules("generate")?;
    let mut recipe = args.draw.recipe(&args.rules, args.count)?;
    recipe.unsolvable = args.unsolvable;
    recipe.exclude = PuzzleSet::new(&rules);
    let solver = session::solver_after(rules, &args.limits, || {
        let mut files = args.exclude.iter();
        files.try_for_each(|path| exclude(path, args, &recipe.deals, &mut recipe.exclude))
    })?;
    let solver = solver.with_witnesses(args.witness || args.steps || has_records);
    if args.draw.seed.is_none() {
        terminal::note(&format!("to get these puzzles again, add --seed {}", recipe.seed));
    }

    let scorer = (has_records && args.draw.difficulty.is_some()).then_some(&solver);
    let (steps, score) = (args.steps.then_some("steps"), scorer.map(|_| "difficulty"));
    let columns = [fields::PUZZLE, fields::ANSWER, steps.as_slice(), score.as_slice()];
    let (mut printer, mut failure) = (Printer::new(args.format.format, &columns.concat()), None);
    let outcome = solver.generate(&recipe, |puzzle, answer| {
        failure = print(&mut printer, puzzle, answer, args.steps, scorer).err();
        match failure {
            Some(_) => ControlFlow::Break(()),
            None => printer.keep_up(),
        }
    });
    printer.flush()?;
    if args.unsolvable {
        Remarks::on_only_miss(solver.rules());
    }
    failure.map_or(outcome, Err)?;
    Ok(Status::Answered)
}

fn print(
    printer: &mut Printer,
    puzzle: &Puzzle,
    answer: &Answer,
    shows_steps: bool,
    scorer: Option<&Solver>,
) -> Result<(), Error> {
    let steps = answer.witness().filter(|_| shows_steps).map(|witness| witness.steps());
    let steps = steps.map(|steps| Vec::from_iter(steps.iter().map(Step::to_string)));
    let score = scorer.map(|solver| solver.difficulty(puzzle)).transpose()?;
    let mut values = Vec::with_capacity(8);
    values.extend(fields::puzzle(puzzle).into_iter().chain(fields::answer(answer)));
    values.extend(steps.as_deref().map(Value::List));
    values.extend(score.map(|score| Value::or_null(score, Value::Score)));
    match (&steps, answer.witness()) {
        (Some(steps), _) if !steps.is_empty() => {
            printer.result(&values, format_args!("{puzzle}  # {}", steps.join("; ")))
        }
        (_, Some(witness)) => printer.result(&values, format_args!("{puzzle}  # {witness}")),
        (_, None) => printer.result(&values, puzzle),
    }
    Ok(())
}

/// A bad row is fatal here: a puzzle that was meant to be left out could slip in.
fn exclude(
    path: &Path,
    args: &GenerateArgs,
    deals: &Deals,
    excluded: &mut PuzzleSet,
) -> Result<()> {
    let (first, last) = deals.targets.clone().into_inner();
    let options = Options {
        target: (first == last).then(|| first.into()),
        ignores_rules: true,
        ..args.read.options(&args.rules, &args.limits)
    };
    let (name, memory) = (path.display(), crate::memory::for_data(args.limits.memory_limit));
    let mut source = Source::new(&[path.into()], options);
    let mut fits_deal = false;
    while let Some(piece) = source.next_piece(4096)? {
        for row in piece.read().iter().flat_map(|rows| rows.iter()) {
            let puzzle = row.puzzle().map_err(|cause| anyhow!("{name}: {}{cause}", row.place()))?;
            if memory.is_some_and(|memory| excluded.bytes() > memory) {
                return Err(Error::Stopped(Stop::Memory))
                    .with_context(|| format!("{name} has too many puzzles to exclude"));
            }
            fits_deal |= deals.sizes.contains(&puzzle.hand().numbers().len());
            excluded.insert(puzzle);
        }
    }
    if !fits_deal {
        terminal::note(&format!(
            "warning: {name} has no hand of the size that is dealt, so it excludes nothing; if its targets stand last, add --target-last"
        ));
    }
    Ok(())
}
