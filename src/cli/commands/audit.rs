//! `audit`: the repeated, unsolvable and leaked rows of puzzle sets.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use numgame::fields::Value;
use numgame::{Answer, Error, Puzzle, PuzzleSet, Rules, Solver, Stop};

use super::rows::{FirstFew, Remarks, Trouble};
use crate::args::AuditArgs;
use crate::exit::{self, Status};
use crate::input::{Place, Rows, Source};
use crate::output::Printer;
use crate::quote::printable;
use crate::session::{self, Solvers};
use crate::terminal;

const COLUMNS: [&str; 7] =
    ["file", "rows", "errors", "duplicates", "unsolvable", "leaked", "stopped"];

/// One file's puzzles, and what is wrong with them.
#[derive(Default)]
struct Report {
    name: String,
    /// Under other rules, the same numbers are another puzzle.
    puzzles: Vec<(Rules, PuzzleSet)>,
    rows: u64,
    errors: u64,
    stopped: u64,
    duplicates: FirstFew,
    unsolvable: FirstFew,
    leaked: FirstFew,
    status: Status,
}

struct Audit<'a> {
    args: &'a AuditArgs,
    solvers: Solvers,
    remarks: Remarks,
    earlier: Vec<Report>,
}

pub fn run(args: &AuditArgs) -> Result<Status> {
    exit::code_is_a_verdict();
    let mut audit = Audit {
        args,
        solvers: Solvers::new(
            &args.rules,
            |options| options.exact_rules("audit"),
            &args.limits,
            false,
        )?,
        remarks: Remarks::default(),
        earlier: Vec::new(),
    };
    let mut printer = Printer::new(args.format.format, &COLUMNS);
    for path in args.files.iter().take_while(|_| !session::is_interrupted()) {
        let name = path.display().to_string();
        let mut report = Report { name, ..Report::default() };
        if let Err(error) = audit.read(path, &mut report) {
            report.count_trouble(exit::report(&error));
        }
        let values = [&[Value::Text(&report.name)][..], &report.counts().map(Value::Count)];
        printer.result(&values.concat(), &report);
        printer.flush()?;
        audit.earlier.push(report);
    }
    audit.remarks.print();
    let statuses = audit.earlier.iter().map(|report| report.status);
    Ok(statuses
        .chain(session::is_interrupted().then_some(Status::Stopped))
        .max()
        .unwrap_or_default())
}

impl Audit<'_> {
    fn read(&self, path: &Path, report: &mut Report) -> Result<()> {
        let (started, memory) =
            (Instant::now(), crate::memory::for_data(self.args.limits.memory_limit));
        session::set_idle(true);
        let options = self.args.rows.options(&self.args.rules, &self.args.limits);
        let mut source = Source::new(&[path.into()], options);
        while let Some(piece) = source.next_piece(16 << 10)? {
            session::set_idle(false);
            for mut rows in piece.read() {
                self.examine(&self.solvers.for_rows(&mut rows), &rows, report);
            }
            let sets = self.earlier.iter().chain([&*report]).flat_map(|report| &report.puzzles);
            let is_full = memory
                .is_some_and(|memory| sets.map(|(_, set)| set.bytes()).sum::<usize>() > memory);
            if let Some(stop) = session::is_interrupted()
                .then_some(Stop::Interrupt)
                .or(is_full.then_some(Stop::Memory))
            {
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

    fn examine(&self, solver: &Solver, rows: &Rows, report: &mut Report) {
        let rules = solver.rules();
        let mut answers = solver
            .in_parallel(&rows.puzzles, |some| solver.solve_batch(some).collect())
            .into_iter();
        let set_in = |report: &Report| report.puzzles.iter().position(|(its, _)| its == rules);
        let earlier = self
            .earlier
            .iter()
            .filter_map(|file| Some((&file.name, &file.puzzles[set_in(file)?].1)));
        let earlier = Vec::from_iter(earlier);
        let own = set_in(report).unwrap_or_else(|| {
            report.puzzles.push((rules.clone(), PuzzleSet::new(rules)));
            report.puzzles.len() - 1
        });
        for row in rows.iter() {
            let place = row.place();
            report.rows += 1;
            let puzzle = match row.puzzle() {
                Ok(puzzle) => puzzle,
                Err(cause) => {
                    report.trouble(place, cause.into());
                    continue;
                }
            };
            if !report.puzzles[own].1.insert(puzzle) {
                report.duplicates.add(0, || format!("{place}{puzzle} repeats an earlier row"));
            }
            if let Some((file, _)) = earlier.iter().find(|(_, set)| set.contains(puzzle)) {
                report.leaked.add(0, || format!("{place}{puzzle} is in {file}"));
            }
            match is_solvable(solver, puzzle, answers.next().expect("each puzzle has an answer")) {
                Ok(true) => {}
                Ok(false) => {
                    self.remarks.on_missed_puzzle(rules, puzzle);
                    report.unsolvable.add(0, || format!("{place}{puzzle} has no solution"));
                }
                Err(error) => report.trouble(place, error.into()),
            }
        }
        if report.findings().iter().any(|rows| rows.count > 0) {
            report.status = report.status.max(Status::Missed);
        }
    }
}

/// A row that lacked memory beside the others is searched again alone.
fn is_solvable(
    solver: &Solver,
    puzzle: &Puzzle,
    answer: Result<Answer, Error>,
) -> Result<bool, Error> {
    let answer = match answer? {
        Answer::Stopped { reason: Stop::Memory, .. } => solver.solve(puzzle)?,
        answer => answer,
    };
    match answer {
        Answer::Stopped { reason, .. } => Err(reason.into()),
        answer => Ok(answer.value().is_some()),
    }
}

impl Report {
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
            COLUMNS[1..].iter().zip(self.counts()).map(|(name, count)| format!("{name} {count}"));
        write!(f, "{}: {}", printable(&self.name), Vec::from_iter(counts).join(", "))?;
        let mut lines = self.findings().into_iter().flat_map(FirstFew::lines);
        lines.try_for_each(|line| write!(f, "\n  {}", printable(&line)))
    }
}
