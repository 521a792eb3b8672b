//! Works out, from an Arrow schema alone, which columns are needed.

use arrow_schema::{DataType, Fields};
use numgame::fields::plain_name;

use crate::input::{Columns, Field, Options};

pub struct Projection {
    /// The columns that could change a result, or that the output shows.
    pub columns: Vec<usize>,
    /// The plain names of the fields, at any depth, that hold the hand and the target.
    pub exact: Vec<String>,
}

impl Projection {
    pub fn new(schema: &Fields, options: &Options) -> Self {
        let outline = outline(&DataType::Struct(schema.clone()));
        let fields = Vec::from_iter(Field::all_of(&outline));
        let found = Columns::find(&fields, options).unwrap_or_default();
        // Text and maps may hold what the schema does not show, and a lone number may be no hand.
        let is_lone =
            found.hand.as_ref().is_some_and(|hand| hand.text(&fields).as_deref() == Ok("0"));
        let is_settled =
            (found.target.is_some() || options.target_last && found.read().count() > 0) && !is_lone;
        let picks = || found.read().chain(&found.unapplied);
        let is_needed = |&index: &usize| {
            options.carries_fields || !is_settled || picks().any(|pick| pick.index == index)
        };
        let numbers = found.hand.iter().chain(&found.cards).chain(&found.target);
        let exact = numbers.map(|pick| {
            let key = pick.path.iter().rfind(|key| key.parse::<usize>().is_err());
            plain_name(key.map_or(&*fields[pick.index].name, String::as_str))
        });
        Self { columns: (0..fields.len()).filter(is_needed).collect(), exact: exact.collect() }
    }
}

/// A value of this type, in JSON.
fn outline(kind: &DataType) -> String {
    match kind {
        DataType::Struct(fields) => {
            let members = fields.iter().map(|field| {
                let name = serde_json::Value::from(field.name().as_str());
                format!("{name}:{}", outline(field.data_type()))
            });
            format!("{{{}}}", Vec::from_iter(members).join(","))
        }
        DataType::Map(..) => "{}".into(),
        _ if kind.is_numeric() => "0".into(),
        _ => "null".into(),
    }
}
