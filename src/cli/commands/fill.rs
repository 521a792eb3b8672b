//! `fill`: each template with its blanks filled.

use anyhow::Result;
use numgame::Solver;
use numgame::fields::Value;

use super::rows::{Job, Sink, Trouble, no_solution};
use crate::args::FillArgs;
use crate::exit::{self, Status};
use crate::input::Row;
use crate::output::{Schema, push_line};
use crate::session::Solvers;

pub fn run(args: &FillArgs) -> Result<Status> {
    if args.exit_status {
        exit::code_is_a_verdict();
    }
    let own = [args.all.then_some("solutions"), args.count.then_some("count")];
    let columns = ["template", "status", "expression"].into_iter().chain(own.into_iter().flatten());
    let schema = Schema::new(&Vec::from_iter(columns.chain(["line", "error"])));
    let solvers = Solvers::new(&args.common, |options| options.exact_rules("fill"), true)?;
    let mut job = Job::new("fill", &args.hand, &args.common, schema, solvers);
    job.read_templates(args.template.as_deref(), &args.templates);
    job.run(&|solver, rows, sink| {
        sink.each_row(rows, args.all, |row, sink| fill(solver, args, row, sink));
    })
}

fn fill(solver: &Solver, args: &FillArgs, row: Row, sink: &mut Sink) -> Result<(), Trouble> {
    row.puzzle()?;
    let template = row.template().expect("each sound row has a template");
    let search = if args.all || args.count { Solver::fillings } else { Solver::fill };
    let found = sink.search(|| search(solver, template))?;
    let lines = &found.lines;
    if lines.is_empty() && args.exit_status {
        sink.miss(row.place(), || format!("{template} has no solution"));
    }
    match sink.text() {
        Some(out) if args.count => push_line(out, lines.len()),
        Some(out) if lines.is_empty() => {
            push_line(out, no_solution(&found.doubt));
            return Ok(());
        }
        Some(out) => lines.iter().for_each(|line| push_line(out, line)),
        None => {}
    }
    sink.rest_on(found.doubt);
    if sink.text().is_some() {
        return Ok(());
    }
    let template = template.to_string();
    let mut values = vec![
        Value::Text(&template),
        Value::Text(if lines.is_empty() { "none" } else { "solved" }),
        Value::or_null(lines.first().map(String::as_str), Value::Text),
    ];
    values.extend(args.all.then_some(Value::List(lines)));
    values.extend(args.count.then_some(Value::Count(lines.len() as u64)));
    sink.record(row.fields(), &values);
    Ok(())
}
