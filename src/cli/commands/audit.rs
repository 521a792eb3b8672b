//! `audit`: the repeated, unsolvable and leaked rows of puzzle sets.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use numgame::fields::Value;
use numgame::{Audit, Doubt, Finding, Puzzle};

use crate::cli::args::{Common, RowArgs};
use crate::cli::batch;
use crate::cli::exit::{self, Status, Trouble};
use crate::cli::input::{Place, Row};
use crate::cli::output::Sink;
use crate::cli::remarks::{self, FirstFew};
use crate::cli::session::{self, Solvers};
use crate::cli::terminal::printable;

#[derive(clap::Args)]
pub struct Args {
    /// The sets, in order: a row has leaked if an earlier file has it
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: RowArgs,
    #[command(flatten)]
    common: Common,
    /// Print each faulty row, instead of the counts
    #[arg(long)]
    rows: bool,
}

const COUNTS: &[&str] =
    &["file", "rows", "errors", "duplicates", "unsolvable", "leaked", "stopped"];
const FAULTY_ROWS: &[&str] = &["file", "row", "line", "numbers", "target", "fault"];

/// What is wrong with one file.
#[derive(Default)]
struct Report {
    name: String,
    rows: u64,
    errors: u64,
    stopped: u64,
    duplicates: FirstFew,
    unsolvable: FirstFew,
    leaked: FirstFew,
    /// What the verdicts "unsolvable" that are yet to be written rest on.
    doubt: Doubt,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let Self { files, reading, common, rows: names_rows } = &self;
        *exit::IS_VERDICT.lock() = true;
        let solvers = Solvers::new(common, |options| options.exact_rules("audit"), false)?;
        let columns =
            common.columns(if *names_rows { FAULTY_ROWS } else { COUNTS }, &reading.rules_field);
        let (mut sink, mut audit) = (Sink::new(common.format, columns), Audit::default());
        for path in files {
            let mut report = Report { name: path.display().to_string(), ..Report::default() };
            let read = batch::read_set(path, reading.options(common), |mut rows| {
                let solver = solvers.for_rows(&mut rows);
                let mut findings = audit.examine(&solver, &rows.puzzles).into_iter();
                for row in rows.iter() {
                    let fault = match row.puzzle {
                        Err(cause) => Some(report.add_trouble(row.place, cause.into())),
                        Ok(puzzle) => {
                            let finding = findings.next().expect("each puzzle has a finding");
                            if finding.is_solvable == Ok(false) {
                                remarks::suspect_digits(solver.rules(), puzzle);
                            }
                            report.add(row.place, puzzle, finding, files)
                        }
                    };
                    if let Some(fault) = fault.filter(|_| *names_rows) {
                        report.write_row(row, fault, &mut sink);
                    }
                    report.rows += 1;
                }
                sink.flush();
                Ok(audit.bytes())
            });
            if let Err(error) = read {
                exit::report(&error);
                *report.count_of(exit::is_stop(&error)) += 1;
            }
            if !names_rows {
                report.write_counts(&mut sink);
            }
            audit.next_set();
        }
        Ok(())
    }
}

impl Report {
    /// Returns the row's fault, if it has one.
    fn add(
        &mut self,
        place: Place,
        puzzle: &Puzzle,
        finding: Finding,
        files: &[PathBuf],
    ) -> Option<&'static str> {
        let fault = finding.fault().inspect(|_| exit::raise(Status::Missed));
        if finding.is_duplicate {
            self.duplicates.add(0, || format!("{place}{puzzle} repeats an earlier row"));
        }
        if let Some(file) = finding.leaked_from {
            self.leaked.add(0, || format!("{place}{puzzle} is in {}", files[file].display()));
        }
        match finding.is_solvable {
            Ok(true) => {}
            Ok(false) => {
                self.unsolvable.add(0, || format!("{place}{puzzle} has no solution"));
                self.doubt = finding.doubt.or(self.doubt.clone());
            }
            Err(error) => _ = self.add_trouble(place, error.into()),
        }
        fault
    }

    fn add_trouble(&mut self, place: Place, trouble: Trouble) -> &'static str {
        *self.count_of(trouble.is_stop) += 1;
        // An interrupt stops every row at hand, and is told once.
        if !trouble.is_stop || !session::is_interrupted() {
            trouble.report(&format!("{}: {place}", self.name));
        }
        trouble.word()
    }

    fn count_of(&mut self, is_stop: bool) -> &mut u64 {
        if is_stop { &mut self.stopped } else { &mut self.errors }
    }

    fn write_row(&mut self, row: Row, fault: &str, sink: &mut Sink) {
        let (puzzle, place) = (row.puzzle.ok(), row.place);
        let values = [
            Value::Text(&self.name),
            Value::Count(self.rows),
            Value::or_null(place.number, Value::Count),
            Value::or_null(puzzle, |puzzle| Value::Hand(puzzle.hand())),
            Value::or_null(puzzle, |puzzle| Value::Number(puzzle.target())),
            Value::Text(fault),
        ];
        let puzzle = puzzle.map_or(String::new(), |puzzle| format!("{puzzle}: "));
        sink.rest_on(std::mem::take(&mut self.doubt));
        sink.result(&[], &values, printable(&format!("{}: {place}{puzzle}{fault}", self.name)));
    }

    fn write_counts(self, sink: &mut Sink) {
        let Self { name, rows, errors, stopped, duplicates, unsolvable, leaked, doubt } = self;
        let counts = [rows, errors, duplicates.count, unsolvable.count, leaked.count, stopped];
        let named = COUNTS[1..].iter().zip(counts).map(|(name, count)| format!("{name} {count}"));
        let opening = format!("{name}: {}", named.format(", "));
        let lines = [duplicates, unsolvable, leaked].into_iter().flat_map(FirstFew::lines);
        let text = [opening].into_iter().chain(lines).map(|line| printable(&line)).join("\n  ");
        sink.rest_on(doubt);
        sink.result(&[], &[&[Value::Text(&name)][..], &counts.map(Value::Count)].concat(), text);
        sink.flush();
    }
}
