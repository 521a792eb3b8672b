//! Parquet, Arrow, xlsx, gzip and zstd: sound, cut and damaged.

mod write;

use std::sync::Arc;

use arrow_array::builder::{Int32Builder, MapBuilder, StringBuilder};
use arrow_array::types::Int8Type;
use arrow_array::*;
use parquet::basic::Compression;
use serde_json::json;

use crate::run::{Finished, among, piped};
use write::{arrow_stream, batch, feather, gzip, parquet, xlsx, zstd};

const LINES: [&str; 2] = ["id,nums,target\na,13 7 5 2,33\n", "b,1 2 3 4,100\n"];

fn batches() -> [RecordBatch; 2] {
    [batch("a", &[13, 7, 5, 2], 33), batch("b", &[1, 2, 3, 4], 100)]
}

/// The same two rows in every format.
fn files() -> Vec<Vec<u8>> {
    let codecs = ["snappy", "gzip(1)", "zstd(1)", "lz4_raw", "brotli(1)"];
    let mut files = Vec::from(codecs.map(|codec| parquet(&batches(), codec.parse().unwrap())));
    files.extend([
        feather(&batches()),
        arrow_stream(&batches()),
        batches().map(|batch| arrow_stream(&[batch])).concat(),
        xlsx(&[
            "Read me\nMade in|2024",
            "Levels\n\n|id|n1|n2|n3|n4|Goal\n|a|13|7|5|2|33\n|b|1|2|3|4|100",
        ]),
        LINES.map(gzip).concat(),
        LINES.map(zstd).concat(),
        gzip(parquet(&batches(), Compression::UNCOMPRESSED)),
    ]);
    files
}

fn from_file(bytes: &[u8], options: &str) -> Finished {
    among(&[("my-set", bytes)], &format!("-i my-set {options}"))
}

#[test]
fn every_format_gives_the_same_rows_from_a_file_or_a_pipe() {
    for file in files() {
        let run = from_file(&file, "");
        assert_eq!((run.lines(), run.code), (vec!["34", "-1"], 0), "{}", run.stderr);
        let records = piped("--format json", &file).records();
        assert_eq!([&records[0]["id"], &records[1]["id"]], ["a", "b"]);
    }
}

#[test]
fn every_type_of_column_is_carried() {
    let mut map = MapBuilder::new(None, Int32Builder::new(), StringBuilder::new());
    map.keys().append_value(7);
    map.values().append_null();
    map.append(true).unwrap();
    let decimal = Decimal128Array::from(vec![300]).with_precision_and_scale(5, 2).unwrap();
    let columns: [(&str, ArrayRef); 9] = [
        ("nums", Arc::new(StringViewArray::from(vec!["1,2"]))),
        ("target", Arc::new(decimal)),
        ("kind", Arc::new(DictionaryArray::<Int8Type>::from_iter(["easy"]))),
        ("score", Arc::new(Float32Array::from(vec![f32::NAN]))),
        ("seen", Arc::new(BooleanArray::from(vec![None]))),
        ("at", Arc::new(TimestampSecondArray::from(vec![86_400]).with_timezone("Asia/Tokyo"))),
        ("took", Arc::new(DurationMillisecondArray::from(vec![5]))),
        ("image", Arc::new(BinaryArray::from(vec![&b"\xff\0"[..]]))),
        ("map", Arc::new(map.finish())),
    ];
    let file = feather(&[RecordBatch::try_from_iter(columns).unwrap()]);
    let record = &from_file(&file, "--format json").records()[0];
    let carried =
        ["value", "kind", "score", "seen", "at", "took", "image", "map"].map(|name| &record[name]);
    assert_eq!(
        json!(carried),
        json!([3, "easy", null, null, "1970-01-02T00:00:00Z", "5ms", "0xff00", {"7": null}])
    );
}

#[test]
fn a_column_that_no_output_needs_is_not_decoded() {
    let mut file = parquet(&batches(), Compression::UNCOMPRESSED);
    // The first page is that of `id`.
    file[4..12].fill(0xff);
    assert_eq!(from_file(&file, "").lines(), ["34", "-1"]);
    from_file(&file, "--format json").assert_refused("damaged");
}

#[test]
fn a_workbook_keeps_its_row_numbers_and_takes_no_date_for_a_card() {
    let file = xlsx(&["a|b|target|note\n\n@45293|2|3\n0.5|2|1|two&#10;lines"]);
    let run = from_file(&file, "--format json");
    run.assert_refused("row 3: `2024-01-02`");
    assert_eq!(run.records()[1]["note"], "two\nlines");
    assert_eq!(from_file(&xlsx(&["", "3|3|8|8"]), "-t 24").stdout, "24\n");
    from_file(&write::zip(&[("a.csv".into(), LINES.concat())]), "").assert_refused("unzip");
}

#[test]
fn the_limit_on_a_row_holds_after_decompression() {
    let long = "x".repeat(17 << 20);
    let rows = [batch(&long, &[1, 2], 3), batch("b", &[1, 2], 3)];
    for file in [zstd(format!("1 2 = 3 # {long}\n1 2 = 3\n")), arrow_stream(&rows)] {
        let run = from_file(&file, "--format csv");
        run.assert_refused("16 MiB");
        assert!(run.lines()[2].contains("solved"));
    }
}

#[test]
fn a_cut_file_is_named_and_keeps_the_rows_before_the_cut() {
    for file in [
        LINES.map(gzip).concat(),
        LINES.map(zstd).concat(),
        feather(&batches()),
        arrow_stream(&batches()),
    ] {
        let run = from_file(&file[..file.len() - 8], "");
        assert_eq!(run.lines()[0], "34");
        run.assert_refused("my-set: it is");
    }
    for file in files() {
        from_file(&file[..file.len() / 2 - 1], "").assert_refused("cut short");
    }
}

#[test]
fn a_damaged_row_group_keeps_the_one_before_it() {
    let [first, _] = batches();
    let mut file = parquet(&[first, batch("second", &[1, 2], 3)], Compression::UNCOMPRESSED);
    let at = file.windows(6).position(|word| word == b"second").unwrap();
    file[at - 4..at].fill(0x7f);
    let run = from_file(&file, "--format json");
    assert_eq!(run.records()[0]["value"], 34);
    run.assert_refused("damaged");
}

#[test]
fn no_damage_causes_a_crash() {
    let uncompressed = parquet(&batches(), Compression::UNCOMPRESSED);
    for file in [uncompressed, feather(&batches()), arrow_stream(&batches()), xlsx(&["1|2|3"])] {
        for at in (8..file.len()).step_by(file.len() / 40) {
            let mut damaged = file.clone();
            damaged[at] ^= 0xa5;
            let run = piped("-t 3 --format json", damaged);
            assert!(
                matches!(run.code, 0 | 2) && !run.stderr.contains("panic"),
                "{at}: {}",
                run.stderr
            );
        }
    }
}

#[test]
fn a_set_that_lacks_a_column_is_refused_once() {
    let run = from_file(&parquet(&batches(), Compression::SNAPPY), "check");
    run.assert_refused("--expr-field");
    assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), ("", 1));
}

#[test]
fn an_index_that_asks_for_too_much_is_not_believed() {
    let mut file = feather(&batches());
    let tail = file.len() - 10;
    let length = arrow_ipc::reader::read_footer_length(file[tail..].try_into().unwrap()).unwrap();
    let index = arrow_ipc::root_as_footer(&file[tail - length..tail]).unwrap();
    let block = index.recordBatches().unwrap().get(0).0;
    let at = file.windows(24).rposition(|bytes| bytes == block).unwrap();
    // Four gibibytes more in its body.
    file[at + 20] = 1;
    let run = from_file(&file, "");
    assert_eq!(run.lines(), ["34", "-1"]);
    run.assert_refused("damaged");
}
