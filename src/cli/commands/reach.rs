//! `reach`: the integers that each hand can make.

use anyhow::{Result, ensure};
use numgame::{Hand, Number, Solution, Solver};

use super::job::Job;
use super::sink::{Sink, Trouble, line_cell, puzzle_cells};
use crate::args::{Format, ReachArgs};
use crate::exit::Status;
use crate::input::{Options, Row, Rows};
use crate::output::{Cell, Schema, push_line};
use crate::session;

enum Reached {
    Values(Vec<Solution>),
    /// Their count, or the first gap.
    Figure(Number),
}

pub fn run(args: &ReachArgs) -> Result<Status> {
    ensure!(
        args.input.target.is_none(),
        "`reach` has no target; to narrow it, give a range such as --range 1..100"
    );
    let figure = [(args.count, "count"), (args.first_gap, "first_gap")]
        .into_iter()
        .find(|(chosen, _)| *chosen);
    let wants_witness = figure.is_none() && (args.witness || args.format.format != Format::Text);
    let solver = session::solver(args.rules.exact_rules("reach")?, &args.limits)?
        .with_witnesses(wants_witness);
    let results = figure.map_or(vec!["value", "expression"], |(_, name)| vec![name]);
    let job = Job {
        command: Some("reach"),
        numbers: &args.numbers,
        answer: None,
        input: &args.input,
        // Rows need no target here, and any that they have is not used.
        options: Options {
            target: Some(0.into()),
            ..Options::new(&args.input, &args.rules)
        },
        format: args.format.format,
        schema: Schema {
            columns: [&["numbers"], &results[..], &["status", "line", "error"]].concat(),
            signature: &[],
        },
        limits: &args.limits,
    };
    job.run(|rows, sink| {
        for row in &rows.rows {
            sink.start_row(rows, row);
            if figure.is_none() {
                sink.start_paragraph();
            }
            let reached = rows
                .puzzle(row)
                .map_err(Trouble::from)
                .and_then(|puzzle| Ok(reach(&solver, args, puzzle.hand())?));
            report(rows, row, reached, results.len(), sink);
        }
    })
}

fn reach(solver: &Solver, args: &ReachArgs, hand: &Hand) -> Result<Reached, numgame::Error> {
    if args.first_gap {
        return Ok(Reached::Figure(solver.first_gap(hand)?.into()));
    }
    let values = solver.reach(hand, args.range.clone())?;
    Ok(if args.count {
        Reached::Figure((values.len() as i64).into())
    } else {
        Reached::Values(values)
    })
}

fn report(
    rows: &Rows,
    row: &Row,
    reached: Result<Reached, Trouble>,
    result_columns: usize,
    sink: &mut Sink,
) {
    let ([hand, _], own) = (puzzle_cells(rows, row), rows.fields(row));
    match (reached, sink.records) {
        (Ok(Reached::Figure(figure)), None) => push_line(&mut sink.output.text, figure),
        (Ok(Reached::Figure(figure)), Some(records)) => {
            records.write(&mut sink.output.text, own, &[hand, Cell::Number(&figure)])
        }
        (Ok(Reached::Values(values)), Some(records)) if values.is_empty() => {
            let cells = [hand, Cell::Null, Cell::Null, Cell::Text("none")];
            records.write(&mut sink.output.text, own, &cells)
        }
        (Ok(Reached::Values(values)), records) => {
            for Solution { value, witness, .. } in &values {
                let out = &mut sink.output.text;
                match (records, witness) {
                    (Some(records), _) => records.write(
                        out,
                        own,
                        &[
                            hand,
                            Cell::Number(value),
                            Cell::or_null(witness.as_ref(), Cell::Expr),
                        ],
                    ),
                    (None, Some(witness)) => push_line(out, format_args!("{value} = {witness}")),
                    (None, None) => push_line(out, value),
                }
                sink.checkpoint();
            }
        }
        (Err(trouble), records) => {
            let status = sink.give_up(row, &trouble);
            let cells = [
                &[hand],
                &[Cell::Null; 2][..result_columns],
                &[
                    Cell::Text(status),
                    line_cell(row),
                    Cell::Text(&trouble.cause),
                ],
            ];
            records
                .iter()
                .for_each(|records| records.write(&mut sink.output.text, own, &cells.concat()));
        }
    }
}
