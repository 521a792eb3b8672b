//! `fill`: each template with its blanks filled.

use anyhow::Result;
use numgame::Solver;
use numgame::fields::Value;

use super::job::Job;
use crate::cli::args::{JobArgs, TemplateArgs};
use crate::cli::exit::{self, Trouble};
use crate::cli::input::Row;
use crate::cli::output::{Sink, no_solution, push_line};

#[derive(clap::Args)]
#[command(mut_arg("numbers", |arg| arg.help("The numbers that blanks may take")))]
pub struct Args {
    /// An equation with blanks, such as '3 _ 4 _ 5 = 17'; with none, they are read from --input or stdin
    #[arg(conflicts_with_all = ["input", "template_field"])]
    template: Option<String>,
    #[command(flatten)]
    templates: TemplateArgs,
    #[command(flatten)]
    job: JobArgs,
    /// Print every different line
    #[arg(long)]
    all: bool,
    /// Print the number of different lines
    #[arg(long)]
    count: bool,
    /// Exit 1 unless every template can be filled
    #[arg(short, long)]
    exit_status: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        *exit::IS_VERDICT.lock() = self.exit_status;
        let mut columns = vec!["template", "status", "expression"];
        columns.extend(self.all.then_some("solutions"));
        columns.extend(self.count.then_some("count"));
        columns.extend(["line", "error"]);
        let mut job = Job::new("fill", &self.job, &columns);
        job.read_templates(&self.template, &self.templates);
        job.run(|options| options.exact_rules("fill"), true, &|solver, rows, sink| {
            sink.each_row(rows, self.all, |row, sink| self.fill(solver, row, sink));
        })
    }

    fn fill(&self, solver: &Solver, row: &Row, sink: &mut Sink) -> Result<(), Trouble> {
        row.puzzle?;
        let template = row.template().expect("each sound row has a template");
        let search = if self.all || self.count { Solver::fillings } else { Solver::fill };
        let found = sink.search(|| search(solver, template))?;
        let lines = &found.lines;
        if lines.is_empty() && self.exit_status {
            sink.miss(row.place, format_args!("{template} has no solution"));
        }
        match sink.text() {
            Some(out) if self.count => push_line(out, lines.len()),
            Some(out) if lines.is_empty() => {
                push_line(out, no_solution(&found.doubt));
                return Ok(());
            }
            Some(out) => lines.iter().for_each(|line| push_line(out, line)),
            None => {}
        }
        sink.rest_on(found.doubt);
        let template = template.to_string();
        let mut values = vec![
            Value::Text(&template),
            Value::Text(if lines.is_empty() { "none" } else { "solved" }),
            Value::or_null(lines.first().map(String::as_str), Value::Text),
        ];
        values.extend(self.all.then_some(Value::List(lines)));
        values.extend(self.count.then_some(Value::Count(lines.len() as u64)));
        sink.record(row.fields, &values);
        Ok(())
    }
}
