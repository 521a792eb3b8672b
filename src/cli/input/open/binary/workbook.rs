//! Writes the sheets of an xlsx workbook as lines, with tabs between the cells.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Write};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxError};

use super::objects::float_text;
use super::{Out, decoder, too_large, unsupported};
use crate::input::frame::MAX_ROW;
use crate::input::open::SHEET_ESCAPES;
use crate::input::{Form, Options, Stream, Streams, UNSURE, layout};
use crate::lock::lock;
use crate::quote::quote;
use crate::terminal;

type Workbook = Xlsx<BufReader<File>>;

/// The size of a sheet.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

/// The sheet that is named, or else every visible one with puzzles.
pub fn sheets(file: File, options: &Options, memory: u64) -> Result<Streams> {
    let workbook = open(file, memory)?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let all = Vec::from_iter(sheets.clone().map(|sheet| quote(&sheet.name))).join(", ");
    let is_wanted = |sheet: &&Sheet| match &options.sheet {
        Some(name) => name.to_lowercase() == sheet.name.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    };
    let mut names = Vec::from_iter(sheets.filter(is_wanted).map(|sheet| sheet.name.clone()));
    ensure!(
        !names.is_empty(),
        unsupported(format!("it has no such sheet; name one of {all} with --sheet"))
    );
    let workbook = Arc::new(Mutex::new(workbook));
    let stream = move |name: &String| -> Result<Stream> {
        let (workbook, name) = (workbook.clone(), name.clone());
        let write = move |out: &mut Out| write_sheet(&mut lock(&workbook), &name, out);
        Ok(Stream::new(decoder::spawn("an xlsx workbook", write)?, Form::Sheet))
    };
    if names.len() > 1 {
        let has_puzzles =
            |name: &String| stream(name).map_or(true, |rows| layout::has_puzzles(rows, options));
        let others: Vec<String>;
        (names, others) = names.into_iter().partition(has_puzzles);
        ensure!(
            !names.is_empty(),
            unsupported(format!("no visible sheet has puzzles; name one of {all} with --sheet"))
        );
        others
            .iter()
            .for_each(|name| terminal::note(&format!("the sheet {} has no puzzles", quote(name))));
    }
    let are_several = names.len() > 1;
    Ok(Box::new(names.into_iter().map(move |name| {
        let rows = stream(&name)?;
        Ok(Stream { sheet: are_several.then_some(name), ..rows })
    })))
}

fn open(file: File, memory: u64) -> Result<Workbook> {
    let mut archive = zip::ZipArchive::new(&file)?;
    // All the texts and styles are loaded at once, and take about twice their size.
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let is_loaded = ["sharedStrings.xml", "styles.xml"]
            .iter()
            .any(|name| entry.name_raw().ends_with(name.as_bytes()));
        ensure!(!is_loaded || entry.size() <= memory / 2, too_large("its table of texts"));
    }
    Workbook::new(BufReader::new(file)).map_err(|error| match error {
        XlsxError::FileNotFound(_) | XlsxError::RelationshipNotFound => unsupported(
            "it is a zip archive, but no xlsx workbook; save it as xlsx, or try: unzip -p FILE | numgame",
        ),
        other => other.into(),
    })
}

/// Empty rows are written too, so that each keeps its number.
fn write_sheet(workbook: &mut Workbook, sheet: &str, out: &mut Out) -> Result<()> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let (mut line, mut last) = (String::new(), None);
    while let Some(cell) = cells.next_cell_with_formula()? {
        let (row, column) = cell.pos;
        let content = match (&cell.value, cell.formula) {
            (DataRef::Empty, Some(formula)) => format!("{UNSURE}={formula}").into(),
            (value, _) => text(value),
        };
        if content.is_empty() {
            continue;
        }
        ensure!(
            last < Some((row, column)) && row < MOST_ROWS && column < MOST_COLUMNS,
            "a cell is out of place"
        );
        let (last_row, mut last_column) = last.replace((row, column)).unwrap_or_default();
        for _ in last_row..row {
            writeln!(out, "{line}")?;
            line.clear();
            last_column = 0;
        }
        line.extend((last_column..column).map(|_| '\t'));
        // Past the limit on a row, more would only take memory.
        if line.len() <= MAX_ROW {
            let escape = |text: String, (real, escape): &(&str, &str)| text.replace(real, escape);
            line += &SHEET_ESCAPES.iter().fold(content.into_owned(), escape);
        }
    }
    Ok(writeln!(out, "{line}")?)
}

fn text<'c>(cell: &'c DataRef) -> Cow<'c, str> {
    match cell {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.into()
        }
        DataRef::Int(number) => number.to_string().into(),
        // A spreadsheet keeps only 15 digits of what is typed.
        DataRef::Float(number) => match float_text(number, 1e15, 12) {
            // A fourth place tells it from the text `1.125`, whose point may part thousands.
            text if text.rfind('.').is_some_and(|point| point + 4 == text.len()) => {
                (text + "0").into()
            }
            text => text.into(),
        },
        DataRef::Bool(flag) => flag.to_string().into(),
        DataRef::Error(error) => error.to_string().into(),
        // A spreadsheet takes a typed `1/2` for a date, whose count of days must not pass for a card.
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}").into(),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}").into()
            }
        },
    }
}
