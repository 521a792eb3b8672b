//! `audit`: the repeated, unsolvable and leaked rows of puzzle sets.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use numgame::fields::Value;
use numgame::{Audit, Error, Finding, Puzzle, Solver, Stop};

use super::rows::{FirstFew, Remarks, Trouble};
use crate::args::AuditArgs;
use crate::exit::{self, Status};
use crate::input::{Place, Row, Rows, Source};
use crate::output::Printer;
use crate::quote::printable;
use crate::session::{self, Solvers};
use crate::terminal;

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
    status: Status,
}

struct Auditing<'a> {
    args: &'a AuditArgs,
    audit: Audit,
    printer: Printer,
    remarks: Remarks,
}

pub fn run(args: &AuditArgs) -> Result<Status> {
    exit::code_is_a_verdict();
    let solvers = Solvers::new(&args.common, |options| options.exact_rules("audit"), false)?;
    let columns = if args.rows { FAULTY_ROWS } else { COUNTS };
    let printer = Printer::new(args.common.format, columns, args.reading.may_doubt(&args.common));
    let mut auditing =
        Auditing { args, audit: Audit::default(), printer, remarks: Remarks::default() };
    let mut status = Status::Answered;
    for path in args.files.iter().take_while(|_| !session::is_interrupted()) {
        let mut report = Report { name: path.display().to_string(), ..Report::default() };
        if let Err(error) = auditing.read(path, &solvers, &mut report) {
            report.count_trouble(exit::report(&error));
        }
        if !args.rows {
            let values = [&[Value::Text(&report.name)][..], &report.counts().map(Value::Count)];
            auditing.printer.result(&values.concat(), &report);
        }
        auditing.printer.flush()?;
        auditing.printer.doubt = Default::default();
        auditing.audit.next_set();
        status = status.max(report.status);
    }
    auditing.remarks.print();
    Ok(if session::is_interrupted() { status.max(Status::Stopped) } else { status })
}

impl Auditing<'_> {
    fn read(&mut self, path: &Path, solvers: &Solvers, report: &mut Report) -> Result<()> {
        let started = Instant::now();
        let memory = crate::memory::for_data(self.args.common.limits.memory_limit);
        session::set_idle(true);
        let mut source = Source::new(&[path.into()], self.args.reading.options(&self.args.common));
        while let Some(piece) = source.next_piece(16 << 10)? {
            session::set_idle(false);
            for mut rows in piece.read() {
                self.examine(&solvers.for_rows(&mut rows), &rows, report);
            }
            self.printer.flush()?;
            let is_full = memory.is_some_and(|memory| self.audit.bytes() > memory);
            let interrupt = session::is_interrupted().then_some(Stop::Interrupt);
            if let Some(stop) = interrupt.or(is_full.then_some(Stop::Memory)) {
                return Err(Error::Stopped(stop))
                    .context(format!("the rest of {} was not read", report.name));
            }
            if terminal::shows_progress() {
                terminal::show_batch(report.rows, source.done(), started.elapsed());
            }
            session::set_idle(true);
        }
        source.finish()
    }

    fn examine(&mut self, solver: &Solver, rows: &Rows, report: &mut Report) {
        let mut findings = self.audit.examine(solver, &rows.puzzles).into_iter();
        for row in rows.iter() {
            let fault = match row.puzzle() {
                Err(cause) => {
                    report.trouble(row.place(), cause.into());
                    Some("error")
                }
                Ok(puzzle) => {
                    let finding = findings.next().expect("each puzzle has a finding");
                    if finding.is_solvable == Ok(false) {
                        self.remarks.on_missed_puzzle(solver.rules(), puzzle);
                        self.remarks.rest_on(&finding.doubt, self.args.common.format);
                        self.printer.doubt = finding.doubt.clone().or(self.printer.doubt.clone());
                    }
                    report.add(row.place(), puzzle, &finding, self.args);
                    finding.fault()
                }
            };
            if let Some(fault) = fault.filter(|_| self.args.rows) {
                self.name_row(row, fault, report);
            }
            report.rows += 1;
        }
    }

    fn name_row(&mut self, row: Row, fault: &str, report: &Report) {
        let (puzzle, place) = (row.puzzle().ok(), row.place());
        let values = [
            Value::Text(&report.name),
            Value::Count(report.rows),
            Value::or_null(place.number(), Value::Count),
            Value::or_null(puzzle, |puzzle| Value::Hand(puzzle.hand())),
            Value::or_null(puzzle, |puzzle| Value::Number(puzzle.target())),
            Value::Text(fault),
        ];
        let puzzle = puzzle.map_or(String::new(), |puzzle| format!("{puzzle}: "));
        self.printer
            .result(&values, printable(&format!("{}: {place}{puzzle}{fault}", report.name)));
        self.printer.doubt = Default::default();
    }
}

impl Report {
    fn add(&mut self, place: Place, puzzle: &Puzzle, finding: &Finding, args: &AuditArgs) {
        if finding.is_duplicate {
            self.duplicates.add(0, || format!("{place}{puzzle} repeats an earlier row"));
        }
        if let Some(file) = finding.leaked_from {
            self.leaked.add(0, || format!("{place}{puzzle} is in {}", args.files[file].display()));
        }
        match &finding.is_solvable {
            Ok(true) => {}
            Ok(false) => self.unsolvable.add(0, || format!("{place}{puzzle} has no solution")),
            Err(error) => self.trouble(place, error.clone().into()),
        }
        if finding.fault().is_some() {
            self.status = self.status.max(Status::Missed);
        }
    }

    fn findings(&self) -> [&FirstFew; 3] {
        [&self.duplicates, &self.unsolvable, &self.leaked]
    }

    /// In the order of the columns.
    fn counts(&self) -> [u64; 6] {
        let [duplicates, unsolvable, leaked] = self.findings().map(|rows| rows.count);
        [self.rows, self.errors, duplicates, unsolvable, leaked, self.stopped]
    }

    fn trouble(&mut self, place: Place, trouble: Trouble) {
        let place = format!("{}: {place}", self.name);
        match trouble.status {
            Status::Stopped if session::is_interrupted() => {}
            Status::Stopped => terminal::note(&(place + &trouble.cause)),
            _ => terminal::complain_of_row(place, &trouble.cause),
        }
        self.count_trouble(trouble.status);
    }

    fn count_trouble(&mut self, status: Status) {
        self.status = self.status.max(status);
        match status {
            Status::Stopped => self.stopped += 1,
            _ => self.errors += 1,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts =
            COUNTS[1..].iter().zip(self.counts()).map(|(name, count)| format!("{name} {count}"));
        write!(f, "{}: {}", printable(&self.name), Vec::from_iter(counts).join(", "))?;
        let mut lines = self.findings().into_iter().flat_map(FirstFew::lines);
        lines.try_for_each(|line| write!(f, "\n  {}", printable(&line)))
    }
}
