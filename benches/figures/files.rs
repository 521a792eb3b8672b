//! Large puzzle sets: their formats, an audit, and an exclusion.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow_array::types::Int64Type;
use arrow_array::{ArrayRef, Int64Array, ListArray, RecordBatch};
use parquet::arrow::ArrowWriter;
use parquet::basic::Compression;
use parquet::file::properties::WriterProperties;

use crate::MILLION;
use crate::inputs::rows;
use crate::measure::{Figure, best_run, best_runs, numgame, scratch};

pub fn table() {
    println!("| Work | Time | Memory |\n|---|---|---|");
    formats();
    sets();
}

fn show(work: &str, figure: Figure) {
    println!("| {work} | {figure} | {} |", figure.memory());
}

fn formats() {
    let mut puzzles = Vec::new();
    let json = rows(10 * MILLION, |dealer| {
        let hand = dealer.hand(4, 0..=50);
        let target = dealer.target(&hand);
        puzzles.push([hand[0], hand[1], hand[2], hand[3], target]);
        format!(r#"{{"numbers": {hand:?}, "target": {target}}}"#)
    });
    let files = [as_parquet(&puzzles), as_zstd(&json), json];
    let figures = best_runs(files.each_ref().map(|file| numgame("-j2", Some(file))));
    for (format, figure) in ["Parquet", "JSON Lines in zstd", "JSON Lines"].into_iter().zip(figures)
    {
        show(&format!("ten million rows of {format}"), figure);
    }
}

fn as_parquet(puzzles: &[[i64; 5]]) -> PathBuf {
    let batch = |puzzles: &[[i64; 5]]| {
        let hands = puzzles.iter().map(|puzzle| Some(puzzle[..4].iter().copied().map(Some)));
        let hands: ArrayRef = Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>(hands));
        let targets =
            Arc::new(Int64Array::from_iter_values(puzzles.iter().map(|puzzle| puzzle[4])));
        RecordBatch::try_from_iter([("numbers", hands), ("target", targets)]).unwrap()
    };
    let (path, snappy) = (
        scratch("input.parquet"),
        WriterProperties::builder().set_compression(Compression::SNAPPY),
    );
    let file = File::create(&path).unwrap();
    let mut writer =
        ArrowWriter::try_new(file, batch(&puzzles[..1]).schema(), Some(snappy.build())).unwrap();
    puzzles.chunks(MILLION).for_each(|some| writer.write(&batch(some)).unwrap());
    writer.close().unwrap();
    path
}

fn as_zstd(text: &Path) -> PathBuf {
    let path = scratch("input.zst");
    let mut packed = BufWriter::new(File::create(&path).unwrap());
    zstd::stream::copy_encode(BufReader::new(File::open(text).unwrap()), &mut packed, 0).unwrap();
    packed.flush().unwrap();
    path
}

fn sets() {
    const DEAL: &str = "--size 4 --from 1..99 -t 10..100";
    let generated = |count: usize| {
        let mut generate =
            numgame(&format!("generate {DEAL} -n {count} --seed 1 --format json"), None);
        generate.stdout(File::create(scratch("set")).unwrap());
        assert!(generate.status().unwrap().success());
        scratch("set")
    };
    let with_file = |arguments: &str, file: &Path| {
        let mut command = numgame(arguments, None);
        command.arg(file);
        best_run(command)
    };
    let set = generated(MILLION);
    show("`audit` of a million rows", with_file("audit -j2", &set));
    let rules = ["--goal exact", "--game countdown-ml"];
    let figures =
        best_runs(rules.map(|rules| numgame(&format!("{rules} --witness -j1"), Some(&set))));
    for (rules, figure) in rules.into_iter().zip(figures) {
        show(&format!("a million witnesses under `{rules}`"), figure);
    }
    let exclude = format!("generate {DEAL} -n 1000 --seed 2 --exclude");
    show("`--exclude` of two million rows", with_file(&exclude, &generated(2 * MILLION)));
}
