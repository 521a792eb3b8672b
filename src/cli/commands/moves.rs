//! `moves`: every legal next step of each puzzle.

use anyhow::Result;
use numgame::fields::{self, Value};
use numgame::{Hand, Number, Solver};

use super::job::Job;
use crate::cli::args::JobArgs;
use crate::cli::exit::Trouble;
use crate::cli::input::Row;
use crate::cli::output::Sink;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    job: JobArgs,
}

const COLUMNS: &[&str] =
    &["numbers", "target", "step", "left", "reachable", "status", "line", "error"];

impl Args {
    pub fn run(self) -> Result<()> {
        self.job.common.rules.rules().validate_moves()?;
        Job::new("moves", &self.job, COLUMNS).run(
            |options| options.exact_rules("moves"),
            false,
            &|solver, rows, sink| {
                sink.each_row(rows, true, |row, sink| moves(solver, row, sink));
            },
        )
    }
}

fn moves(solver: &Solver, row: &Row, sink: &mut Sink) -> Result<(), Trouble> {
    let puzzle = row.puzzle?;
    let moves = solver.moves(puzzle)?;
    sink.rest_on(moves.doubt);
    for each in &moves.list {
        let (step, left) = (each.step.to_string(), Hand::new(each.left.iter().cloned()).ok());
        let own = [
            Value::Text(&step),
            Value::or_null(left.as_ref(), Value::Hand),
            Value::or_null(each.reachable, Value::Bool),
        ];
        let text = in_text(&step, Some(&each.left), each.reachable);
        sink.result(row.fields, &[fields::puzzle(puzzle).as_ref(), &own].concat(), text);
    }
    // A row with nothing to list keeps its record.
    if moves.list.is_empty() && !row.fields.is_empty() {
        let own = [Value::Null, Value::Null, Value::Null, Value::Text("none")];
        sink.record(row.fields, &[fields::puzzle(puzzle).as_ref(), &own].concat());
    }
    if let Some(stop) = moves.stop {
        sink.note_stop(row.place, stop, "some steps are unproven");
    }
    Ok(())
}

/// A step and what it leaves, with a comment unless the target is still in reach.
pub fn in_text(step: impl ToString, left: Option<&[Number]>, reachable: Option<bool>) -> String {
    let Some(left) = left else {
        return step.to_string() + "  # illegal";
    };
    let comment = match reachable {
        Some(true) => "",
        Some(false) => "  # out of reach",
        None => "  # unproven",
    };
    fields::with_left(step.to_string(), left) + comment
}
