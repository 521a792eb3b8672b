//! Reads each row: a plain line, a table's row or a JSON object.

mod cell;
mod fields;
pub mod line;
mod object;
pub mod plain;
mod stencil;
mod table;

pub use cell::{Words, target};

use anyhow::{Context, Result, anyhow, ensure};
use numgame::{Hand, Number, Puzzle, RuleOptions, Template};

use super::{Form, Layout, NOT_TEXT, Options, Part, Piece, Rows, UNSURE};
use object::Objects;

/// A hand, and its own target if it has one.
type Stated = (Hand, Option<Number>);

/// What a row says.
pub struct Parsed {
    pub puzzle: Puzzle,
    /// Most rows have none, and are cheaper to move without.
    pub notes: Option<Box<Notes>>,
}

/// What a row says beside its puzzle.
#[derive(Default)]
pub struct Notes {
    pub template: Option<Template>,
    pub answers: Vec<String>,
    pub answer_field: Option<String>,
    /// Its own rule options, laid over the command line's.
    pub rules: Option<RuleOptions>,
}

impl Parsed {
    fn new((hand, target): Stated, options: &Options) -> Result<Self> {
        let target = target.or_else(|| options.default_target()).context(
            "there is no target; add one such as `= 24`, give --target N, or use --target-last if it is the last number",
        )?;
        Ok(Self { puzzle: Puzzle::new(hand, target)?, notes: None })
    }

    fn notes(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// `numbers` are for the blanks that take some.
    fn of_template(
        text: &str,
        numbers: Option<Result<Hand>>,
        target: Option<Number>,
        options: &Options,
    ) -> Result<Self> {
        ensure!(!text.is_empty(), "the template is empty; write one like `3 _ 4 _ 5 = 17`");
        let template = Template::read(text, target.or(options.default_target()).as_ref());
        let mut template = template.map_err(|flaw| flaw.in_template(text))?;
        if template.needs_numbers() {
            template = template.with_numbers(&numbers.context(
                "some blanks take numbers; give those after the template, or in a table such as `template,numbers`",
            )??);
        }
        // It has a puzzle only so that it stands in line with other rows.
        let mut row = Self::new((Hand::new([0; 5])?, Some(0.into())), options)?;
        row.notes().template = Some(template.placing_brackets(options.places_brackets));
        Ok(row)
    }
}

impl Piece {
    /// Its rows. A new run of them starts wherever the rules change.
    pub fn read(&self) -> Vec<Rows<'_>> {
        let (Part { layout, form, options, unit, .. }, frames) = (&*self.part, &self.frames);
        let around =
            frames.target.map(|target| Options { target: Some(target.into()), ..options.clone() });
        let options = around.as_ref().unwrap_or(options);
        let (mut runs, mut rows) = (Vec::new(), Rows::with_capacity(frames.all.len(), unit));
        let (mut objects, mut fields, numbers) = (Objects::default(), Vec::new(), &mut [0; _]);

        let has_plain_lines = options.reads_plainly() && matches!(layout, Layout::Lines);
        let default_target = options.default_target().and_then(|target| target.to_i64());
        for frame in &frames.all {
            let (onward, length) = (&frames.bytes[frame.span.start..], frame.span.len());
            let is_sound = |text: &&str| *form != Form::Converted || !text.contains('\u{fffd}');
            let text = || str::from_utf8(&onward[..length]).ok().filter(is_sound);
            let plain = match &objects.stencil {
                Some(stencil) => {
                    text().and_then(|text| stencil.read(text, default_target, &mut fields, numbers))
                }
                None if has_plain_lines => plain::line(onward, length, default_target, numbers),
                None => None,
            };
            if let Some((hand, target)) = plain {
                Puzzle::push_integers(&mut rows.puzzles, hand, target);
                rows.end_row(frame.line, Ok(None), &mut fields);
                continue;
            }
            fields.clear();
            let parsed = match (frame.fault, text(), layout) {
                (Some(fault), ..) => Some(Err(anyhow!(fault))),
                // A comment need not be valid text.
                (_, None, _) => (!onward.starts_with(b"# ")).then(|| Err(anyhow!(NOT_TEXT))),
                (_, Some(text), Layout::Table(table)) => table.read(text, options, &mut fields),
                (_, Some(text), _) => {
                    objects.read(text, matches!(layout, Layout::Json), options, &mut fields)
                }
            };
            if parsed.is_none() || !options.carries_fields {
                fields.clear();
            }
            let Some(parsed) = parsed else { continue };
            if let Ok(Parsed { notes, .. }) = &parsed
                && let rules = notes.as_ref().and_then(|notes| notes.rules.clone())
                && rules != rows.rules
            {
                runs.push(std::mem::replace(&mut rows, Rows::with_capacity(1, unit)));
                rows.rules = rules;
            }
            for field in fields.iter_mut().filter(|field| field.content.raw.contains(UNSURE)) {
                field.content.raw = field.content.raw.replace(UNSURE, "").into();
            }
            rows.push(frame.line, parsed, &mut fields);
        }
        runs.push(rows);
        runs.retain(|rows| rows.iter().len() > 0);
        runs
    }
}

/// The one row that the command line gives.
pub fn argument_row(
    words: &[String],
    template: Option<&str>,
    answer: Option<String>,
    options: &Options,
) -> Result<Rows<'static>> {
    // An unquoted list is split by the shell at its spaces, so each word stands alone.
    let line = words.join(" ");
    let numbers = words.first().map(|_| cell::hand(&line, options.digits));
    let mut parsed = match template {
        Some(text) => Parsed::of_template(text, numbers, None, options)?,
        None => Parsed::new(line::puzzle(&line, options)?, options)?,
    };
    ensure!(
        words.is_empty() || parsed.notes().template.as_ref().is_none_or(Template::needs_numbers),
        "no blank takes a number; put the whole template in quotes"
    );
    parsed.notes().answers.extend(answer);
    let mut rows = Rows::default();
    rows.push(0, Ok(parsed), &mut Vec::new());
    Ok(rows)
}
