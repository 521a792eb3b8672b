//! Writes the sheets of an xlsx workbook as lines, with tabs between the cells.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use itertools::Itertools;
use parking_lot::Mutex;

use super::objects::float_text;
use super::{Bytes, blame, seekable, spawn, too_large, unsupported};
use crate::cli::input::frame::MAX_ROW;
use crate::cli::input::{Form, Options, SHEET_ESCAPES, Stream, Streams, UNSURE, quote};

type Workbook = Xlsx<BufReader<File>>;

const NAME: &str = "an xlsx workbook";

/// The size of a sheet.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

/// The sheet that is named, or else every visible one.
pub fn sheets(bytes: Bytes, file: Option<File>, options: &Options) -> Result<Streams> {
    let workbook =
        open(seekable(bytes, file)?, options.memory()).map_err(|error| blame(NAME, error))?;
    let all = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let wanted = all.clone().filter(|sheet| match &options.sheet {
        Some(name) => name.to_lowercase() == sheet.name.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    });
    let wanted = wanted.map(|sheet| sheet.name.clone()).collect_vec();
    let names = all.map(|sheet| quote(&sheet.name)).join(", ");
    ensure!(!wanted.is_empty(), "it has no such sheet; name one of {names} with --sheet");
    let are_several = wanted.len() > 1;
    let (workbook, options) = (Arc::new(Mutex::new(workbook)), options.clone());
    Ok(Box::new(wanted.into_iter().map(move |name| {
        let sheet = are_several.then(|| name.clone());
        let workbook = workbook.clone();
        let bytes = spawn(NAME, &options, move |decoder| {
            write_sheet(&mut workbook.lock(), &name, BufWriter::new(&decoder.out))
        })?;
        Ok(Stream { bytes, form: Form::Sheet, sheet })
    })))
}

fn open(file: File, memory: u64) -> Result<Workbook> {
    let mut archive = zip::ZipArchive::new(&file)?;
    // All the texts and styles are loaded at once, and take about twice their size.
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = entry.name_raw();
        let is_loaded = name.ends_with(b"sharedStrings.xml") || name.ends_with(b"styles.xml");
        ensure!(!is_loaded || entry.size() <= memory / 2, too_large("its table of texts"));
    }
    match Workbook::new(BufReader::new(file)) {
        Err(XlsxError::FileNotFound(_) | XlsxError::RelationshipNotFound) => bail!(unsupported(
            "it is a zip archive, but no xlsx workbook; save it as xlsx, or try: unzip -p FILE | numgame",
        )),
        workbook => Ok(workbook?),
    }
}

/// Empty rows are written too, so that each keeps its number.
fn write_sheet(workbook: &mut Workbook, sheet: &str, mut out: impl Write) -> Result<()> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let (mut line, mut last) = (String::new(), None);
    while let Some(cell) = cells.next_cell_with_formula()? {
        let (row, column) = cell.pos;
        let content = text(cell.value.into(), cell.formula);
        if content.is_empty() {
            continue;
        }
        ensure!(
            last < Some(cell.pos) && row < MOST_ROWS && column < MOST_COLUMNS,
            "a cell is out of place"
        );
        let (last_row, mut last_column) = last.replace(cell.pos).unwrap_or_default();
        for _ in last_row..row {
            writeln!(out, "{line}")?;
            line.clear();
            last_column = 0;
        }
        line.extend((last_column..column).map(|_| '\t'));
        // Past the limit on a row, more would only take memory.
        if line.len() <= MAX_ROW {
            line += &SHEET_ESCAPES
                .iter()
                .fold(content, |text, (real, escape)| text.replace(real, escape));
        }
    }
    Ok(writeln!(out, "{line}")?)
}

fn text(value: Data, formula: Option<String>) -> String {
    match (value, formula) {
        (Data::Empty, Some(formula)) => format!("{UNSURE}={formula}"),
        // A spreadsheet keeps only 15 digits of what is typed.
        (Data::Float(number), _) => match float_text(number, 1_000_000_000_000_000, 12) {
            // A fourth place tells it from the text `1.125`, whose point may part thousands.
            text if text.rfind('.').is_some_and(|point| point + 4 == text.len()) => text + "0",
            text => text,
        },
        // A spreadsheet takes a typed `1/2` for a date, whose count of days must not pass for a card.
        (Data::DateTime(moment), _) => {
            format!("{:?}", moment.as_datetime().unwrap_or_default()).replace("T00:00:00", "")
        }
        (other, _) => other.to_string(),
    }
}
