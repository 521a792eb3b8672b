//! A row that describes itself: a JSON object, or a plain line. A file may mix the two.

use super::cell;
use super::comment::{self, is_aside, is_blank};
use super::fields::Fields;
use super::template::Template;
use super::{answers, line};
use crate::input::{Columns, Content, Field, Options, Parsed, json};

/// Usual names are looked for this deep.
const MOST_DEPTH: usize = 8;

/// Reads the rows of one piece.
pub struct Objects<'o, 'p> {
    options: &'o Options,
    /// The last object's keys, and its columns, which are found again only when those change.
    last: Option<(String, Result<Columns, String>)>,
    /// The fast path for objects that are spelt like the piece's first.
    pub template: Option<Template<'p>>,
}

impl<'o, 'p> Objects<'o, 'p> {
    pub fn new(options: &'o Options) -> Self {
        Self { options, last: None, template: None }
    }

    /// Adds the row's fields to `all`. `None` for a line that is no row.
    pub fn read(
        &mut self,
        text: &'p str,
        is_json: bool,
        all: &mut Vec<Field<'p>>,
    ) -> Option<Result<Parsed, String>> {
        let bare = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a},".contains(c));
        match bare {
            _ if json::opens_object(bare) => Some(self.object(bare, all)),
            "null" if is_json => Some(Err("the row is null".into())),
            _ if is_json && bare.starts_with('"') => self.line(&json::as_text(bare)),
            _ => self.line(text),
        }
    }

    fn line(&self, text: &str) -> Option<Result<Parsed, String>> {
        let read = || {
            cell::refuse_unsure(text)?;
            if self.options.wants_answer() {
                let (hand, target, answer) = answers::split(text, self.options)?;
                let parsed = Parsed::from(self.options.puzzle(hand, target)?);
                return Ok(Parsed { answers: vec![answer.into()], ..parsed });
            }
            let text = &text[..comment::start(text).unwrap_or(text.len())];
            if self.options.has_templates {
                let lack = "some blanks take numbers; give those in a field, as in a table `template,numbers`";
                return self.options.template(text.trim(), || Err(lack.into()), None);
            }
            let (hand, target) = line::puzzle(text, self.options)?;
            self.options.puzzle(hand, target).map(Parsed::from)
        };
        (!is_blank(text) && !is_aside(text)).then(read)
    }

    fn object(&mut self, text: &'p str, all: &mut Vec<Field<'p>>) -> Result<Parsed, String> {
        json::validate(text)?;
        let (options, start, is_first) = (self.options, all.len(), self.last.is_none());
        all.extend(Field::all_of(text));
        let (fields, mut keys) = (&mut all[start..], String::with_capacity(64));
        fields.iter().for_each(|field| add_keys(&mut keys, field, MOST_DEPTH));
        self.last.take_if(|(last, _)| *last != keys);
        let (_, columns) = self.last.get_or_insert_with(|| (keys, Columns::find(fields, options)));
        let columns = columns.as_ref().map_err(String::clone)?;
        columns.mark(fields);
        if is_first {
            self.template = Template::new(text, fields, columns, options);
        }
        Fields { fields, columns, has_decimal_point: false, options }.parse()
    }
}

/// Adds the name of a field and those within it, so that objects with other names add other text.
fn add_keys(keys: &mut String, field: &Field, depth: usize) {
    keys.extend([&field.name, "\0"]);
    if matches!(&field.content, Content::Json(value) if json::may_be_object(value))
        && let Content::Json(object) = field.content.opened()
        && object.starts_with('{')
    {
        keys.push('\u{1}');
        let members = Field::all_of(&object).take_while(|_| depth > 0);
        members.for_each(|member| add_keys(keys, &member, depth - 1));
        keys.push('\u{2}');
    }
}
