//! `generate`: a set of puzzles, in a form that `numgame` reads back.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use numgame::fields::{Dealt, Extras};
use numgame::{Deals, Error, PuzzleSet, RuleOptions, Stop};

use super::rows::Remarks;
use crate::args::{Common, GenerateArgs};
use crate::exit::Status;
use crate::input::{Options, Source};
use crate::output::{Format, Printer};
use crate::{session, terminal};

pub fn run(args: &GenerateArgs) -> Result<Status> {
    let Common { format, rules, limits } = &args.common;
    let options = if args.blanks { rules.for_blanks() } else { RuleOptions::clone(rules) };
    let rules = options.exact_rules("generate")?;
    let mut recipe = args.draw.recipe(&options, args.count)?;
    recipe.unsolvable = args.unsolvable;
    recipe.exclude = PuzzleSet::new(&rules);
    let solver = session::solver_after(rules, limits, || {
        let mut files = args.exclude.iter();
        files.try_for_each(|path| exclude(path, args, &recipe.deals, &mut recipe.exclude))
    })?;
    let solver = solver.with_witnesses(args.witness || args.steps || *format != Format::Text);
    if args.draw.seed.is_none() {
        terminal::note(&format!("to get these puzzles again, add --seed {}", recipe.seed));
    }

    let mut extras = Extras::default();
    (extras.steps, extras.left, extras.template) = (args.steps, args.left, args.blanks);
    extras.difficulty = *format != Format::Text && args.draw.difficulty.is_some();
    let mut printer = Printer::new(*format, &extras.names(), args.common.may_doubt());
    let (remarks, mut failure, mut sizes) = (Remarks::default(), None, [0u64; 65]);
    let outcome = solver.generate(&recipe, |puzzle, answer| {
        sizes[puzzle.hand().numbers().len()] += 1;
        match extras.of(&solver, puzzle, answer) {
            Ok(dealt) => {
                remarks.rest_on(&dealt.doubt, *format);
                printer.doubt = dealt.doubt.clone();
                printer.result(&Vec::from_iter(dealt.values()), Line(&dealt));
            }
            Err(error) => failure = Some(error),
        }
        if failure.is_some() { ControlFlow::Break(()) } else { printer.keep_up() }
    });
    printer.flush()?;
    remarks.print();
    failure.map_or(outcome, Err)?;
    let most = sizes.iter().max().unwrap_or(&0);
    for size in recipe.deals.sizes.filter(|&size| sizes[size] + 1 < *most) {
        let count = sizes[size];
        terminal::note(&format!(
            "hands of {size} ran out at {count}, so the other sizes have more"
        ));
    }
    Ok(Status::Answered)
}

/// A puzzle as text, with any solution as a comment.
struct Line<'d>(&'d Dealt);

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Dealt { puzzle, answer, steps, template, .. } = self.0;
        template.as_ref().map_or(puzzle as &dyn fmt::Display, |template| template).fmt(f)?;
        match (steps, answer.witness()) {
            (Some(steps), _) if !steps.is_empty() => write!(f, "  # {}", steps.join("; ")),
            (_, Some(witness)) => write!(f, "  # {witness}"),
            (_, None) => Ok(()),
        }
    }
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
        ..args.read.options(&args.common)
    };
    let (name, memory) = (path.display(), crate::memory::for_data(args.common.limits.memory_limit));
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
