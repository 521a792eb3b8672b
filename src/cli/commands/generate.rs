//! `generate`: a set of puzzles, in a form that `numgame` reads back.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use numgame::fields::{Dealt, Extras};
use numgame::{Error, Recipe, RuleOptions, Stop};

use super::WHOLE_RUN;
use crate::cli::args::{Common, DrawArgs, Options, ReadArgs};
use crate::cli::output::{Format, Sink};
use crate::cli::terminal::note;
use crate::cli::{batch, exit, session};

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help(WHOLE_RUN)))]
pub struct Args {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// Make equations with a blank for each operator, for `fill`
    #[arg(long)]
    blanks: bool,
    #[command(flatten)]
    draw: DrawArgs,
    /// Only puzzles that are proven to have no solution
    #[arg(long, help_heading = "Filters")]
    unsolvable: bool,
    /// Leave out the puzzles in this file; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    exclude: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Reading the files to exclude")]
    read: ReadArgs,
    #[command(flatten)]
    common: Common,
    /// Put a witness after each puzzle, as a comment
    #[arg(short, long)]
    witness: bool,
    /// Give the witness as working, one operation a step
    #[arg(long, conflicts_with = "unsolvable")]
    steps: bool,
    /// After each step, list the numbers that are left
    #[arg(long, requires = "steps")]
    left: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Common { format, ref rules, mut limits } = self.common;
        let options = if self.blanks { rules.for_blanks() } else { RuleOptions::clone(rules) };
        let (rules, started) = (options.exact_rules("generate")?, Instant::now());
        let mut recipe = self.draw.recipe(&options, self.count)?;
        recipe.unsolvable = self.unsolvable;
        self.read_exclusions(&mut recipe)?;
        limits.time_limit = limits.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        let has_records = format != Format::Text;
        let solver = session::solver(rules, limits)?
            .with_witnesses(self.witness || self.steps || has_records);
        if self.draw.seed.is_none() {
            note(format!("to get these puzzles again, add --seed {}", recipe.seed));
        }

        let difficulty = has_records && self.draw.difficulty.is_some();
        let extras =
            Extras { steps: self.steps, left: self.left, difficulty, template: self.blanks };
        let mut sink = Sink::new(format, self.common.columns(&extras.names(), &None));
        let (mut written, mut sizes) = (Ok(()), [0u64; 65]);
        let outcome = solver.generate(&recipe, |puzzle, answer| {
            sizes[puzzle.hand().numbers().len()] += 1;
            written = extras.of(&solver, puzzle, answer).map(|dealt| {
                sink.rest_on(dealt.doubt.clone());
                sink.result(&[], &Vec::from_iter(dealt.values()), Line(&dealt));
            });
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        sink.flush();
        written.and(outcome)?;
        let most = sizes.iter().max().unwrap_or(&0);
        for size in recipe.deals.sizes.filter(|&size| sizes[size] + 1 < *most) {
            note(format!(
                "hands of {size} ran out at {}, so the other sizes have more",
                sizes[size]
            ));
        }
        Ok(())
    }

    /// A bad row is fatal here: a puzzle that was meant to be left out could slip in.
    fn read_exclusions(&self, Recipe { deals, exclude, .. }: &mut Recipe) -> Result<()> {
        let (_reading, has_read) = mpsc::channel::<()>();
        if let Some(limit) = self.common.limits.time_limit {
            // A read may wait on a pipe for ever, so another thread keeps the time.
            std::thread::spawn(move || {
                if has_read.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                    exit::finish(
                        Err(Error::Stopped(Stop::Time)).context("the input was not all read"),
                    );
                }
            });
        }
        let (first, last) = deals.targets.clone().into_inner();
        let target = (first == last).then(|| first.into());
        let options =
            Options { target, ignores_rules: true, ..Options::new(&self.read, &self.common) };
        for path in &self.exclude {
            let (name, mut fits_deal) = (path.display(), false);
            batch::read_set(path, options.clone(), |rows| {
                for row in rows.iter() {
                    let puzzle =
                        row.puzzle.map_err(|cause| anyhow!("{name}: {}{cause}", row.place))?;
                    fits_deal |= deals.sizes.contains(&puzzle.hand().numbers().len());
                    exclude.insert(puzzle);
                }
                Ok(exclude.bytes())
            })?;
            if !fits_deal {
                note(format!(
                    "warning: {name} has no hand of the size that is dealt, so it excludes nothing; if its targets stand last, add --target-last"
                ));
            }
        }
        Ok(())
    }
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
