//! Reads each row: a plain line, a table's row or a JSON object.

mod answers;
mod cell;
pub mod comment;
mod fields;
mod hand;
pub mod line;
mod object;
pub mod plain;
mod rules;
mod table;
mod template;

use numgame::{Number, Puzzle, Template};

use super::frame::Frames;
use super::source::Part;
use super::{Layout, Options, Parsed, Rows};
use object::Objects;
use table::Records;

/// The rows of a piece. A new run of them starts wherever the rules change.
pub fn read<'p>(part: &'p Part, frames: &'p Frames) -> Vec<Rows<'p>> {
    let Part { layout, options, unit, .. } = part;
    let with_target =
        frames.target.clone().map(|target| Options { target: Some(target), ..options.clone() });
    let options = with_target.as_ref().unwrap_or(options);
    let (mut runs, mut rows) = (Vec::new(), Rows::with_capacity(frames.all.len(), unit));
    let mut objects = Objects::new(options);
    let mut records = match layout {
        Layout::Table(table) => Some(Records::new(table, &part.options)),
        _ => None,
    };
    let is_plain = options.reads_plainly() && !options.wants_answer();
    let has_plain_lines = is_plain && matches!(layout, Layout::Lines);
    let default_target = options.default_target().and_then(|target| target.to_i64());
    for frame in &frames.all {
        let (onward, length) = (&frames.text[frame.span.start..], frame.span.len());
        if has_plain_lines
            && let Some(puzzle) = plain::line(onward.as_bytes(), length, default_target)
        {
            rows.push_puzzle(frame.line, puzzle);
            continue;
        }
        if let (Some(template), None) = (&objects.template, frame.fault)
            && let Some(puzzle) = template.read(onward, length, &mut rows.fields)
        {
            rows.push_puzzle(frame.line, puzzle);
            continue;
        }
        let (text, start) = (&onward[..length], rows.first_open_field());
        rows.fields.truncate(start);
        let parsed = match (frame.fault, &mut records) {
            // A comment need not be valid text.
            (Some(_), _) if text.starts_with("# ") => None,
            (Some(fault), _) => Some(Err(fault.into())),
            (None, Some(records)) => records.read(text, &mut rows.fields),
            (None, None) => objects.read(text, matches!(layout, Layout::Json), &mut rows.fields),
        };
        match parsed {
            Some(parsed) => runs.extend(rows.push(frame.line, parsed)),
            None => rows.fields.truncate(start),
        }
    }
    runs.extend(Some(rows).filter(|rows| !rows.is_empty()));
    runs
}

/// The one row that the command line gives.
pub fn argument_row(
    words: &[String],
    template: Option<&str>,
    answer: Option<String>,
    options: &Options,
) -> Result<Rows<'static>, String> {
    let parsed = match template {
        None => argument_puzzle(words, options)?.into(),
        Some(text) => {
            let numbers = || match words {
                [] => Err("some blanks take numbers; give those after the template".into()),
                _ => cell::hand(&words.join(" "), options.rules.digits),
            };
            let parsed = options.template(text, numbers, None)?;
            if !words.is_empty() && !parsed.template.as_ref().is_some_and(Template::needs_numbers) {
                return Err("no blank takes a number; put the whole template in quotes".into());
            }
            parsed
        }
    };
    let mut rows = Rows::default();
    rows.push(0, Ok(Parsed { answers: Vec::from_iter(answer), ..parsed }));
    Ok(rows)
}

fn argument_puzzle(words: &[String], options: &Options) -> Result<Puzzle, String> {
    // An unquoted list is split by the shell at its spaces, so each word stands alone.
    let (hand, target) = line::puzzle(&words.join(" "), options)?;
    if target.is_none() && options.default_target().is_none() {
        return Err(
            "there is no target; give one with --target N, or use --target-last if it is the last number"
                .into(),
        );
    }
    options.puzzle(hand, target)
}

/// Reads a target from the command line.
pub fn argument_target(text: &str) -> Result<Number, String> {
    cell::target(text, false)
}
