//! Parquet, Arrow, xlsx, gzip and zstd: sound, cut and damaged.

mod write;

use std::sync::Arc;

use arrow_array::builder::{Int32Builder, MapBuilder, StringBuilder};
use arrow_array::types::{Float32Type, Int8Type};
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
        [gzip(LINES.concat()), vec![0; 512]].concat(),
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
    let mut map = MapBuilder::new(None, StringBuilder::new(), Int32Builder::new());
    map.keys().append_value("7");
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
        json!([3, "easy", null, null, "1970-01-02T00:00:00Z", "PT0.005S", "0xff00", {"7": null}])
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
    for mut file in files() {
        while file.pop_if(|padding| *padding == 0).is_some() {}
        from_file(&file[..file.len() / 2 - 5], "").assert_refused("cut short");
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
fn files_joined_end_to_end_are_refused() {
    for write in [feather, |rows: &[_]| parquet(rows, Compression::SNAPPY)] {
        let file = batches().map(|batch| write(&[batch])).concat();
        piped("", file).assert_refused("joined end to end");
    }
}

#[test]
fn every_visible_sheet_with_puzzles_is_read() {
    let file = xlsx(&[
        "cards|goal\n1 2|3",
        "level|plays|stars\n1|20|3",
        "hidden\ncards|goal\n1 4|5",
        "Goal|a|b\n4|1|3\n4|1|y",
    ]);
    let run = from_file(&file, "--format json");
    let shown = |name| Vec::from_iter(run.records().iter().map(|record| record[name].clone()));
    assert_eq!(json!([shown("sheet"), shown("value")]), json!([["s0", "s3", "s3"], [3, 4, null]]));
    run.assert_refused("sheet `s3`: row 3");
    assert_eq!(from_file(&file, "--sheet S2").lines(), ["5"]);
    from_file(&file, "--sheet other").assert_refused("`s0`, `s1`");
}

#[test]
fn a_value_that_was_not_stored_as_meant_is_never_read() {
    let file = xlsx(&["a|b|c|target|note\n1|2|=1+2|3\n0.3333333333333333|3||1\n0.125|8||1|=A4"]);
    let run = from_file(&file, "--format json");
    run.assert_refused("row 2: the formula `=1+2` has no stored value");
    run.assert_refused("row 3: the float `0.3333333333333333`");
    assert_eq!(json!([run.records()[2]["value"], run.records()[2]["note"]]), json!([1, "=A4"]));
    from_file(&xlsx(&["=1+2|=2+2"]), "-t 7").assert_refused("no stored value");

    let hands = [[0.1, 10.0], [1_073_741_824.0, 1.0], [1.0 / 3.0, 3.0]];
    let hands = hands.map(|hand| Some(hand.map(Some)));
    let columns: [(&str, ArrayRef); 2] = [
        ("nums", Arc::new(ListArray::from_iter_primitive::<Float32Type, _, _>(hands))),
        ("score", Arc::new(Float32Array::from(vec![1.0 / 3.0; 3]))),
    ];
    let file = parquet(&[RecordBatch::try_from_iter(columns).unwrap()], Compression::SNAPPY);
    let run = from_file(&file, "-t 1");
    assert_eq!(run.lines(), ["1", "error", "error"]);
    run.assert_refused("may not be the number that was meant");
    assert!(from_file(&file, "-t 1 --format json").records()[0]["score"].is_f64());
}

#[test]
fn what_must_be_held_whole_is_held_to_the_memory_limit() {
    let reply = |length| format!("4*6{}", " ".repeat(length));
    let check = |file: &[u8]| from_file(file, "check --memory-limit 12M");
    let repeated = [write::replies(std::iter::repeat_n(reply(100_000), 100))];
    assert_eq!(check(&parquet(&repeated, Compression::SNAPPY)).lines(), ["valid"; 100]);
    let one_long =
        [write::replies((0..100).map(|nth| reply(if nth == 0 { 4 << 20 } else { nth })))];
    for file in
        [parquet(&one_long, Compression::SNAPPY), feather(&repeated), arrow_stream(&repeated)]
    {
        let run = check(&file);
        assert!(run.code == 3 && run.stderr.contains("--memory-limit"), "{}", run.stderr);
    }
}

#[test]
fn a_long_window_is_no_damage() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    std::io::Write::write_all(&mut encoder, b"1 2 = 3\n").unwrap();
    let file = encoder.finish().unwrap();
    assert_eq!(piped("--memory-limit 1G", &file).stdout, "3\n");
    assert_eq!(piped("--memory-limit 20M", &file).code, 3);
}
