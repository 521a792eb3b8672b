//! Writes small files in each binary format.

use std::io::{Cursor, Write};
use std::sync::Arc;

use arrow_array::types::Int64Type;
use arrow_array::{ArrayRef, Int64Array, ListArray, RecordBatch, StringArray, StructArray};
use arrow_ipc::CompressionType;
use arrow_ipc::writer::{FileWriter, IpcWriteOptions, StreamWriter};
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;

/// One row as verl stores it, with the puzzle two objects deep.
pub fn batch(id: &str, hand: &[i64], target: i64) -> RecordBatch {
    let object = |members: Vec<(&str, ArrayRef)>| {
        Arc::new(StructArray::try_from(members).unwrap()) as ArrayRef
    };
    let hand =
        ListArray::from_iter_primitive::<Int64Type, _, _>([Some(hand.iter().copied().map(Some))]);
    let truth = object(vec![
        ("numbers", Arc::new(hand)),
        ("target", Arc::new(Int64Array::from(vec![target]))),
    ]);
    let id: ArrayRef = Arc::new(StringArray::from(vec![id]));
    RecordBatch::try_from_iter([
        ("id", id),
        ("reward_model", object(vec![("ground_truth", truth)])),
    ])
    .unwrap()
}

/// A row group for each batch.
pub fn parquet(batches: &[RecordBatch], compression: Compression) -> Vec<u8> {
    let properties = WriterProperties::builder().set_compression(compression).build();
    let mut writer =
        ArrowWriter::try_new(Vec::new(), batches[0].schema(), Some(properties)).unwrap();
    for batch in batches {
        writer.write(batch).and_then(|()| writer.flush()).unwrap();
    }
    writer.into_inner().unwrap()
}

pub fn feather(batches: &[RecordBatch]) -> Vec<u8> {
    let options = IpcWriteOptions::default().try_with_compression(Some(CompressionType::LZ4_FRAME));
    let mut writer =
        FileWriter::try_new_with_options(Vec::new(), &batches[0].schema(), options.unwrap())
            .unwrap();
    batches.iter().for_each(|batch| writer.write(batch).unwrap());
    writer.into_inner().unwrap()
}

pub fn arrow_stream(batches: &[RecordBatch]) -> Vec<u8> {
    let mut writer = StreamWriter::try_new(Vec::new(), &batches[0].schema()).unwrap();
    batches.iter().for_each(|batch| writer.write(batch).unwrap());
    writer.into_inner().unwrap()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    zstd::encode_all(bytes.as_ref(), 1).unwrap()
}

pub fn zip(files: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each sheet is lines of cells, parted by `|`. A cell such as `@45293` is a date, and `=1+1` a
/// formula with no stored value. A sheet that opens with the line `hidden` is hidden.
pub fn xlsx(sheets: &[&str]) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |part: &dyn Fn(usize) -> String| String::from_iter((0..sheets.len()).map(part));
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let link = |id, kind, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{KIND}/{kind}" Target="{target}"/>"#)
    };
    let state = |nth: usize| if sheets[nth].starts_with("hidden") { "hidden" } else { "visible" };
    let names =
        each(&|nth| format!(r#"<sheet name="s{nth}" state="{}" r:id="r{nth}"/>"#, state(nth)));
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    let mut files = vec![
        ("_rels/.rels".into(), links(link(0, "officeDocument", "xl/workbook.xml"))),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{KIND}"><sheets>{names}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            links(each(&|nth| link(nth, "worksheet", &format!("worksheets/{nth}.xml")))),
        ),
        ("xl/styles.xml".into(), styles.into()),
    ];
    files.extend(
        sheets
            .iter()
            .enumerate()
            .map(|(nth, sheet)| (format!("xl/worksheets/{nth}.xml"), worksheet(sheet))),
    );
    zip(&files)
}

fn worksheet(sheet: &str) -> String {
    let row = |(line, row): (&str, u32)| {
        let cell = |(text, column): (&str, char)| match text.strip_prefix('@') {
            Some(days) => format!(r#"<c r="{column}{row}" s="1"><v>{days}</v></c>"#),
            None if text.starts_with('=') => {
                format!(r#"<c r="{column}{row}"><f>{}</f><v/></c>"#, &text[1..])
            }
            None if text.parse::<f64>().is_ok() => {
                format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#)
            }
            None => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        format!(
            r#"<row r="{row}">{}</row>"#,
            String::from_iter(line.split('|').zip('A'..).map(cell))
        )
    };
    format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        String::from_iter(sheet.lines().zip(1..).map(row))
    )
}

/// Rows with one reply each to `4 6 = 24`.
pub fn replies(replies: impl Iterator<Item = String>) -> RecordBatch {
    let replies = StringArray::from_iter_values(replies);
    let puzzles = StringArray::from(vec!["4 6 = 24"; arrow_array::Array::len(&replies)]);
    let columns: [(_, ArrayRef); 2] = [("puzzle", Arc::new(puzzles)), ("reply", Arc::new(replies))];
    RecordBatch::try_from_iter(columns).unwrap()
}
