//! Written rows read back the same, however they arrive, and no bytes cause a panic.

use std::io::{self, Cursor, Read};

use numgame::{Hand, Number, Puzzle};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::row::{line, plain};
use super::{Options, Source, Wants, open};
use crate::cli::args::ReadArgs;
use crate::testing::seeded;

/// A row's puzzle or error, and its `note` field if it has one.
type Seen = (Result<Puzzle, String>, Option<String>);

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

fn read_all(bytes: &[u8], at_a_time: usize, options: Options) -> anyhow::Result<Vec<Seen>> {
    let pipe = Box::new(Trickle(Cursor::new(bytes.into()), at_a_time));
    let options = Options { carries_fields: true, ..options };
    let mut source = Source::of_streams(open::bytes(pipe, None, &options)?, options);
    let mut all = Vec::new();
    while let Some(piece) = source.next_piece(3)? {
        let runs = piece.read();
        all.extend(runs.iter().flat_map(|rows| rows.iter()).map(|row| {
            let note = row.fields.iter().find(|field| field.name == "note");
            let puzzle = row.puzzle.cloned().map_err(String::from);
            (puzzle, note.map(|note| note.text().into_owned()))
        }));
    }
    Ok(all)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Lines,
    Table(char),
    JsonLines,
    JsonArray,
    /// A document with each row deeper than the last.
    JsonNested,
}

fn write(rows: &[(Puzzle, String)], form: Form, line_end: &str) -> String {
    let object = |(puzzle, note): &(Puzzle, String)| {
        let numbers = puzzle.hand().numbers().iter().map(Number::to_string);
        let (numbers, target) = (numbers.collect::<Vec<_>>(), puzzle.target().to_i64());
        json!({ "note": note, "Nums": numbers, "target": target })
    };
    let lines: Vec<String> = match form {
        Form::Lines => rows.iter().map(|row| row.0.to_string()).collect(),
        Form::Table(mark) => {
            let record = |(puzzle, note): &(Puzzle, String)| {
                let (hand, target) = (puzzle.hand(), puzzle.target());
                format!("\"{}\"{mark}{hand}{mark}{target}", note.replace('"', "\"\""))
            };
            let header = format!("note{mark}NUMBERS{mark}Target");
            [header].into_iter().chain(rows.iter().map(record)).collect()
        }
        Form::JsonLines => rows.iter().map(|row| object(row).to_string()).collect(),
        Form::JsonArray => {
            let array = format!("{:#}", json!(rows.iter().map(object).collect::<Vec<_>>()));
            array.lines().map(String::from).collect()
        }
        Form::JsonNested => {
            let world = |rest, row| json!({ "about": [{}], "levels": [object(row)], "more": rest });
            let document = format!("{:#}", rows.iter().rfold(json!(null), world));
            document.lines().map(String::from).collect()
        }
    };
    lines.join(line_end)
}

fn puzzle() -> impl Strategy<Value = Puzzle> {
    let number = prop_oneof![4 => "[0-9]{1,2}", 1 => "-?[0-9]{1,40}(/[1-9])?"];
    let number = number.prop_map(|text| text.parse::<Number>().unwrap());
    (prop::collection::vec(number, 2..11), -999..9999)
        .prop_map(|(numbers, target)| Puzzle::new(Hand::new(numbers).unwrap(), target).unwrap())
}

fn form() -> impl Strategy<Value = Form> {
    let tables = [',', ';', '\t', '|'].map(Form::Table);
    select(
        [&tables[..], &[Form::Lines, Form::JsonLines, Form::JsonArray, Form::JsonNested]].concat(),
    )
}

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        "utf-8" => text.into(),
        "utf-8 with a mark" => marked.into(),
        "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

/// Bytes that are mostly pieces of real files, so that they get past the first checks.
fn debris() -> impl Strategy<Value = Vec<u8>> {
    let words = "nums target answer n1 n2 1 24 1/0 1e999 -0.5 − é null \\ \\u \\ud800 \" , ; | = -> \
                 # [ ] { } : {\"nums\": \"target\": {\"levels\":[ {\"nums\":[1,2]} [[ NaN 0,1,2 \t \n \r \u{feff} \0";
    let word = select(words.split(' ').chain([" "]).collect::<Vec<_>>()).prop_map(Vec::from);
    let piece = prop_oneof![20 => word, 1 => prop::collection::vec(any::<u8>(), 1..3)];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn written_rows_read_back_the_same(
        rows in prop::collection::vec((puzzle(), "[a-c0-9 ,;|\t\n\"'#{}é−\\\\]{0,12}"), 1..8),
        form in form(),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in select(&["utf-8", "utf-8 with a mark", "utf-16le", "utf-16be"][..]),
        at_a_time in 1..200usize,
    ) {
        let bytes = encode(&write(&rows, form, line_end), encoding);
        let expected = |(puzzle, note)| (Ok(puzzle), (form != Form::Lines).then_some(note));
        let expected: Vec<Seen> = rows.into_iter().map(expected).collect();
        prop_assert_eq!(read_all(&bytes, at_a_time, Options::default()).unwrap(), expected);
    }

    #[test]
    fn any_bytes_give_rows_or_a_refusal_however_they_arrive(
        bytes in debris(),
        at_a_time in 1..20usize,
        (digits, target_last, wants_answer) in any::<(bool, bool, bool)>(),
    ) {
        let wants = if wants_answer { Wants::Answer } else { Wants::Puzzle };
        let flags = ReadArgs { target_last, ..ReadArgs::default() };
        let options = Options { digits, flags, wants, ..Options::default() };
        let read = |at_a_time| read_all(&bytes, at_a_time, options.clone()).ok();
        prop_assert_eq!(read(usize::MAX), read(at_a_time));
    }

    #[test]
    fn the_fast_path_for_lines_agrees_with_the_general_one(
        text in "[0-9]{1,19}(( |,|, )[0-9]{1,3}){0,4}(( = |=| )[0-9]{1,19})?",
    ) {
        let options = Options { target: Some(24.into()), ..Options::default() };
        // A label keeps the line off the fast path.
        let general = line::puzzle(&format!("hand: {text}"), &options).ok();
        let general = general.map(|(hand, target)| Puzzle::new(hand, target.unwrap_or(24.into())).unwrap());
        let bytes = format!("{text}\n1 2 3 4 = 10");
        let fast = plain::line(bytes.as_bytes(), text.len(), Some(24), &mut [0; _]).map(|(hand, target)| {
            let mut puzzles = Vec::new();
            Puzzle::push_integers(&mut puzzles, hand, target);
            puzzles.remove(0)
        });
        prop_assume!(fast.is_some());
        prop_assert_eq!(fast, general);
    }

    #[test]
    fn the_fast_path_for_objects_agrees_with_the_general_one(
                first_note in select(&["1", "{}"][..]),
        note in select(&["1", "\"a\"", "{\"target\": 5}", "[1]", "01", "NaN", r#""{\"target\": 5}""#, "1,\"target\":2"][..]),
        hand in "[0-9]{1,19}((,|, | )[0-9]{1,2}){0,4}",
        target in "(, \"target\": -?[0-9]{1,19}(\\.0|e1)?)?",
    ) {
        let first = if target.is_empty() { "" } else { ", \"target\": 3" };
        let first = format!("{{\"note\": {first_note}, \"nums\": [1, 2]{first}}}\n");
        let row = format!("{{\"note\": {note}, \"nums\": [{hand}]{target}}}\n");
        let options = Options { target: Some(24.into()), ..Options::default() };
        let last = |text: &str| read_all(text.as_bytes(), usize::MAX, options.clone()).unwrap().pop();
        prop_assert_eq!(last(&(first + &row)), last(&row));
    }
}
