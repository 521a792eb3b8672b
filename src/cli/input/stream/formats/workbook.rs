//! Writes a sheet of an xlsx workbook as lines, with tabs between the cells.

use std::borrow::Cow;
use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::decoder::Lines;
use super::unsupported;
use crate::input::layout;
use crate::input::options::Options;
use crate::input::row::split::SHEET_ESCAPES;

type Workbook = Xlsx<BufReader<File>>;

/// The size of a sheet.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;
/// How much of a sheet is looked at for puzzles.
const OPENING_BYTES: usize = 64 << 10;

pub fn first_sheet_with_puzzles(file: File, options: &Options, lines: &mut Lines) -> Result<()> {
    let mut workbook = Workbook::new(BufReader::new(file)).map_err(|error| match error {
        XlsxError::FileNotFound(_) | XlsxError::RelationshipNotFound => not_a_workbook(),
        other => other.into(),
    })?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    // If none has puzzles, the first with anything in it is read, so that its fault is named.
    let mut chosen = None;
    for sheet in &sheets {
        let opening = opening(&mut workbook, &sheet.name)?;
        if layout::has_puzzles(&opening, options) {
            chosen = Some(sheet);
            break;
        }
        chosen = chosen.or((!opening.trim().is_empty()).then_some(sheet));
    }
    let sheet = chosen.or(sheets.first()).ok_or_else(not_a_workbook)?;
    each_row(&mut workbook, &sheet.name, |row| {
        lines.text.extend_from_slice(row.as_bytes());
        lines.end_line().map(ControlFlow::Continue)
    })
}

fn not_a_workbook() -> anyhow::Error {
    unsupported("it is a zip archive, but no xlsx workbook; save it as xlsx, or try: unzip -p FILE | numgame".into())
}

fn opening(workbook: &mut Workbook, sheet: &str) -> Result<String> {
    let mut text = String::new();
    let read = each_row(workbook, sheet, |row| {
        text.extend([row, "\n"]);
        Ok(match text.len() < OPENING_BYTES {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        })
    });
    // Damage that follows some puzzles is reported after them.
    match read {
        Err(error) if !layout::has_puzzles(&text, &Options::default()) => Err(error),
        _ => Ok(text),
    }
}

/// Empty rows are shown too, so that each keeps its number.
fn each_row(
    workbook: &mut Workbook,
    sheet: &str,
    mut show: impl FnMut(&str) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let (mut line, mut last) = (String::new(), None);
    while let Some(cell) = cells.next_cell()? {
        let ((row, column), content) = (cell.get_position(), text(cell.get_value()));
        if content.is_empty() {
            continue;
        }
        ensure!(
            last < Some((row, column)) && row < MOST_ROWS && column < MOST_COLUMNS,
            "a cell is out of place"
        );
        let (last_row, mut last_column) = last.replace((row, column)).unwrap_or_default();
        for _ in last_row..row {
            if show(&line)?.is_break() {
                return Ok(());
            }
            line.clear();
            last_column = 0;
        }
        line.extend((last_column..column).map(|_| '\t'));
        // Past the limit on a row, more would only take memory.
        if line.len() <= crate::input::frame::MAX_ROW {
            let escape = |text: String, (real, escape): &(&str, &str)| text.replace(real, escape);
            line += &SHEET_ESCAPES.iter().fold(content.into_owned(), escape);
        }
    }
    show(&line).map(drop)
}

fn text<'c>(cell: &'c DataRef) -> Cow<'c, str> {
    match cell {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.into()
        }
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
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
