//! A row that describes itself: a JSON object, or a plain line. A file may mix the two.

use super::comment::{self, is_aside, is_blank};
use super::fields::Fields;
use super::template::Template;
use super::{answers, line};
use crate::input::columns::{self, Columns, Names};
use crate::input::json;
use crate::input::options::Options;
use crate::input::rows::{Content, Field, Parsed};

/// Reads the rows of one piece.
pub struct Objects<'p> {
    options: &'p Options,
    /// The last object's names, and its columns, which are found again only when those change.
    last: Option<(Names, Result<Columns, String>)>,
    template: Option<Template<'p>>,
    /// A template is made once for a piece, since rows that miss one would miss the next.
    has_tried_template: bool,
    pub has_seen_rules_field: bool,
    pub unapplied_rules: Option<String>,
}

impl<'p> Objects<'p> {
    pub fn new(options: &'p Options) -> Self {
        Self {
            options,
            last: None,
            template: None,
            has_tried_template: false,
            has_seen_rules_field: false,
            unapplied_rules: None,
        }
    }

    /// The fast path for objects that are spelt like an earlier one.
    #[inline]
    pub fn template(&self) -> Option<&Template<'p>> {
        self.template.as_ref()
    }

    /// Adds the row's fields to `all`. `None` for a line that is no row.
    pub fn read(
        &mut self,
        text: &'p str,
        is_json: bool,
        all: &mut Vec<Field<'p>>,
    ) -> Option<Result<Parsed, String>> {
        let bare = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a},".contains(c));
        let is_object = bare.strip_prefix('{').is_some_and(|rest| match is_json {
            true => !rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-'),
            false => rest.starts_with('"'),
        });
        match (is_object, is_json) {
            (true, _) => Some(self.object(bare, all)),
            (false, true) if bare == "null" => Some(Err("the row is null".into())),
            (false, true) if bare.starts_with('"') => self.line(&json::as_text(bare)),
            (false, _) => self.line(text),
        }
    }

    fn line(&self, text: &str) -> Option<Result<Parsed, String>> {
        let options = self.options;
        if is_blank(text) || is_aside(text) {
            return None;
        }
        let read = match options.wants_answer() {
            true => answers::split(text, options)
                .map(|(hand, target, answer)| (hand, target, vec![answer.into()])),
            false => line::puzzle(&text[..comment::start(text).unwrap_or(text.len())], options)
                .map(|(hand, target)| (hand, target, Vec::new())),
        };
        let parsed = read.and_then(|(hand, target, answers)| {
            let parsed = Parsed::from(options.puzzle(hand, target)?);
            Ok(Parsed { answers, ..parsed })
        });
        Some(parsed.map_err(|cause| match is_header(text) {
            true => "this looks like a header, but a line above it reads as a puzzle; remove that line, or put `#` before it".into(),
            false => cause,
        }))
    }

    fn object(&mut self, text: &'p str, all: &mut Vec<Field<'p>>) -> Result<Parsed, String> {
        let start = all.len();
        json::members(text, |name, value| all.push(Field::new(name, Content::Json(value))))
            .inspect_err(|_| all.truncate(start))?;
        let fields = &mut all[start..];
        self.last.take_if(|(names, columns)| {
            let is_shallow = columns.as_ref().is_ok_and(|columns| columns.is_shallow);
            !names.fit(fields, is_shallow)
        });
        let (_, columns) = self.last.get_or_insert_with(|| {
            let names = Names::of_object(fields);
            let columns = Columns::find(&names, self.options);
            (names, columns)
        });
        let columns = columns.as_ref().map_err(String::clone)?;
        columns.mark(fields);
        let row = Fields::of_object(fields, columns, self.options);
        self.has_seen_rules_field |= columns.rules.is_some();
        if self.unapplied_rules.is_none() {
            self.unapplied_rules = row.unapplied_rules();
        }
        if !std::mem::replace(&mut self.has_tried_template, true) {
            self.template = Template::new(text, fields, columns, self.options);
        }
        Fields::of_object(fields, columns, self.options).parse()
    }
}

fn is_header(line: &str) -> bool {
    let names = Vec::from_iter(line.splitn(100, [',', ';', '\t', '|']).map(String::from));
    names.len() > 1 && line::count_numbers(line).0 == 0 && columns::has_usual_name(&names)
}
