//! Writes results on stdout, as text or as records, and draws the census plot.

mod carried;
mod csv;
mod json;
pub mod plot;
mod sink;
mod text;

pub use carried::with_origin;
pub use json::labels_as_json;
pub use sink::{Output, Sink};
pub use text::{no_solution, print, push_line, push_number};

use std::sync::Arc;

use crate::cli::input::Field;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    #[value(alias = "jsonl")]
    Json,
    Csv,
}

/// How a run writes each result, with its row's own fields, as one record.
pub struct Records {
    columns: Vec<&'static str>,
    /// The columns, as the keys of JSON.
    keys: Vec<json::Key>,
    /// `None` for JSON.
    csv: Option<csv::Layout>,
}

impl Format {
    /// Writes any header, and gives `None` for text. In CSV, the fields of the `first` row become
    /// columns too. With `has_free_fields`, later rows may have others.
    pub fn start(
        self,
        columns: Vec<&'static str>,
        first: &[Field],
        has_free_fields: bool,
    ) -> Option<Arc<Records>> {
        (self != Self::Text).then(|| {
            Arc::new(Records {
                keys: columns.iter().copied().map(json::key).collect(),
                csv: (self == Self::Csv)
                    .then(|| csv::Layout::start(&columns, first, has_free_fields)),
                columns,
            })
        })
    }
}
