//! `fill`, and templates in `check` and `generate`.

use crate::run::{numgame, piped};

#[test]
fn a_batch_of_templates_is_read_in_every_format() {
    for file in [
        "# A sheet\n7 ? 3 ? 5 = -8\n1_1=5\n",
        "id,equation\n1,7 ? 3 ? 5 = -8\n2,1_1=5\n",
        "puzzle\ttarget\n7 ? 3 ? 5\t-8\n1_1 =\t5\n",
        "{\"template\": \"_ - _ * 5 = -8\", \"cards\": [3, 7]}\n{\"template\": \"1 □ 1 = 5\", \"cards\": []}\n",
        "{\"sheet\": [{\"template\": \"7 _ 3 _ 5 = -8\"}, {\"template\": \"1 _ 1 = 5\"}]}",
    ] {
        let run = piped("fill -e", file);
        assert_eq!(
            (run.lines(), run.code),
            (vec!["7 - 3 * 5 = -8", "No solution found"], 1),
            "{file}: {}",
            run.stderr
        );
    }
    let named = piped("fill --template-field q --count --format json", r#"{"q": "2 _ 2 = 4"}"#);
    assert_eq!(named.records()[0]["count"], 2);
}

#[test]
fn a_bad_template_names_its_place_and_loses_no_other_row() {
    let run = piped("fill", "2 _ 3 = 6\n2 _ (3 = 6\n_ + 1 = 2\n2 _ 3 = 5\n");
    assert_eq!(run.lines(), ["2 * 3 = 6", "error", "error", "2 + 3 = 5"]);
    run.assert_refused(
        "line 2: the template `2 _ (3 = 6` needs an operator or `)` here (column 8)",
    );
    numgame("fill _+_=3").assert_refused("give those after the template");
    numgame("3 _ 4 -t 7").assert_refused("`fill`");
}

#[test]
fn a_worksheet_is_dealt_filled_and_marked() {
    let sheet =
        numgame("generate --blanks -g countdown-ml --unique -n 30 --seed 1 --format json").stdout;
    assert_eq!(piped("fill --count", &sheet).stdout, "1\n".repeat(30));
    let key = piped("fill --format json", &sheet).stdout;
    for answered in [&sheet, &key] {
        assert_eq!(piped("check --template-field template", answered).stdout, "valid\n".repeat(30));
    }
    let wrong = numgame("check --template 9_4_2=17 --expr 4*2+9=17 --format json");
    assert_eq!((wrong.records()[0]["reason"].as_str(), wrong.code), (Some("wrong-template"), 1));
}

#[test]
fn every_switch_of_a_game_can_be_turned_off() {
    let all_off = "--no-concat --no-any-order --no-decimal-point --no-negation --no-sqrt --no-factorial --no-digits";
    let plain = numgame("reach 4 4 4 4 --ops=+-*/^ --range 1..99").stdout;
    assert_eq!(
        numgame(&format!("reach 4 4 4 4 -g four-fours --range 1..99 {all_off}")).stdout,
        plain
    );
    assert_eq!(numgame("4 -t 2 --no-sqrt --sqrt").stdout, "2\n");
}
