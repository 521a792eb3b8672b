//! `generate`: a set of puzzles, in a form that `numgame` reads back.

use std::path::Path;

use anyhow::{Result, anyhow};
use numgame::{Puzzle, Recipe};

use super::solve;
use crate::args::{Format, GenerateArgs};
use crate::exit::Status;
use crate::input::{Options, Source};
use crate::output::{Printer, Records, push_line, terminal};
use crate::session;

pub fn run(args: &GenerateArgs) -> Result<Status> {
    let wants_witness = args.witness || args.format.format != Format::Text;
    let solver = session::solver(args.rules.exact_rules("generate")?, &args.limits)?
        .with_witnesses(wants_witness);
    let mut recipe = args.draw.recipe(&args.rules, args.count)?;
    recipe.unsolvable = args.unsolvable;
    session::set_idle(true);
    for path in &args.exclude {
        let excluded = read_puzzles(path, args.rules.reads_digits(), &recipe)?;
        recipe.exclude.extend(excluded);
    }
    session::set_idle(false);
    if args.draw.seed.is_none() {
        terminal::note(&format!(
            "to get these puzzles again, add --seed {}",
            recipe.seed
        ));
    }

    let records = Records::of(args.format.format, &solve::COLUMNS);
    let mut printer = Printer::new(records.as_ref());
    let outcome = solver.generate(&recipe, |puzzle, answer| {
        match (&records, answer.witness()) {
            (Some(records), _) => {
                records.write(&mut printer.text, &[], &solve::cells(puzzle, answer))
            }
            (None, Some(witness)) => {
                push_line(&mut printer.text, format_args!("{puzzle}  # {witness}"))
            }
            (None, None) => push_line(&mut printer.text, puzzle),
        }
        printer.keep_up()
    });
    printer.flush()?;
    outcome?;
    Ok(Status::Answered)
}

/// A bad row is fatal here: a puzzle that was meant to be left out could slip in.
fn read_puzzles(path: &Path, digits: bool, recipe: &Recipe) -> Result<Vec<Puzzle>> {
    let targets = &recipe.deals.targets;
    let target = (targets.start() == targets.end()).then(|| (*targets.start()).into());
    let (mut source, reader) = Source::open(
        Some(path),
        Options {
            digits,
            target,
            ..Options::default()
        },
    )?;
    let mut puzzles = Vec::new();
    while let Some(piece) = source.next_piece(4096)? {
        let rows = reader.read(&piece);
        for row in &rows.rows {
            let puzzle = rows
                .puzzle(row)
                .map_err(|cause| anyhow!("{}: line {}: {cause}", path.display(), row.line))?;
            puzzles.push(puzzle.clone());
        }
    }
    Ok(puzzles)
}
