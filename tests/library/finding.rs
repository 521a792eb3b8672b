//! Finding the answer in a reply.

use numgame::{Extract, Reading, Reason};
use proptest::prelude::*;

use crate::checking::exact;
use crate::puzzle;
use crate::support::seeded;

fn reading(mode: Extract) -> Reading {
    let mut reading = Reading::default();
    reading.extract = Some(mode);
    reading
}

fn lenient(reply: &str) -> (Option<&str>, Option<Reason>) {
    let grade = exact(|_| {}).grade(&puzzle("4 5 6 10", 24), reply, &reading(Extract::Lenient));
    let grade = grade.unwrap();
    (grade.answer, grade.flaw().map(|flaw| flaw.reason))
}

#[test]
fn tags_count_only_when_closed_and_outside_a_thought() {
    #[rustfmt::skip]
    let replies = [
        ("<think>a</think><answer>1</answer> <ANSWER> 2 </ANSWER>", Some("2")),
        ("<answer>1</answer><think><answer>2</answer></think>", None),
        ("<answer>1</answer><think><answer>2</answer>", Some("1")),
        ("<answer>1</answer>\n</answer>", Some("1")),
        ("<answer>1</answer> in <answer> </answer> tags <answer>2", Some("1")),
        ("so <answer>1</answer></think><answer>\\boxed{2}</answer>", Some("2")),
        ("so <answer>1</answer></think> I give up", None),
        ("<think>try <answer>1</answer></think> I give up", None),
        ("<think>try <answer>1</answer>", None),
        ("<answer>1", None),
        ("Answer: \\boxed{1}", None),
    ];
    for (reply, expected) in replies {
        assert_eq!(reading(Extract::Tags).find(reply), expected, "{reply}");
    }
}

#[test]
fn every_mode_skips_reasoning_and_special_tokens() {
    for mode in [Extract::Marked, Extract::Tags, Extract::Lenient] {
        #[rustfmt::skip]
        let replies = [
            ("<think><answer>4*6</answer> no</think> I give up", None),
            ("<THINK>Answer: \\boxed{4*6} <answer>4*6</answer> wait", None),
            ("4+6 <answer>4+6</answer></think><answer>4*6</answer><think>4-6", Some("4*6")),
            ("<answer><|begin_of_box|>4*6<|end_of_box|></answer></answer>", Some("4*6")),
            ("<answer>\n```python\n4*6\n```\n</answer>", Some("4*6")),
        ];
        for (reply, expected) in replies {
            assert_eq!(reading(mode).find(reply), expected, "{mode}: {reply}");
        }
    }
    for end in
        ["<|return|>", "<end_of_turn>\n<eos>", " <｜end▁of▁sentence｜>", "</answer>", "<|im_end|>x"]
    {
        for start in ["Answer: ", "<answer>", "```\n"] {
            assert_eq!(
                reading(Extract::Marked).find(&format!("{start}4*6{end}")),
                Some("4*6"),
                "{end}"
            );
        }
        assert_eq!(lenient(&format!("It is 4*5+10-6{end}")), (Some("4*5+10-6"), None));
        assert_eq!(Reading::default().find(&format!("4*6{end}")).map(str::trim), Some("4*6"));
    }
}

#[test]
fn the_last_code_fence_is_the_weakest_mark() {
    #[rustfmt::skip]
    let replies = [
        ("```\n1\n``` or\n```text\n2 + 3\n```\nIndeed 4 + 1. ```\n```", "2 + 3"),
        ("Answer: 1\n```\n2\n```", "1"),
        ("**Answer:**\n```\n1+1=2\n2+1=3\n```\n```4```", "1+1=2\n2+1=3"),
        ("```\nAnswer: 1 + 2\n```", "1 + 2"),
    ];
    for (reply, expected) in replies {
        assert_eq!(reading(Extract::Marked).find(reply), Some(expected), "{reply}");
    }
}

#[test]
fn only_what_follows_the_first_mark_is_read() {
    let mut reading = reading(Extract::Marked);
    reading.after = Some("Assistant:".into());
    assert_eq!(reading.find("<answer>1</answer> Assistant: hmm"), None);
    assert_eq!(reading.find("Assistant: \\boxed{1} Assistant:"), Some("1"));
    assert_eq!(reading.find("<answer>1</answer>"), Some("1"));
}

#[test]
fn lenient_finds_an_expression_however_it_is_labelled() {
    for reply in [
        "4*5+10-6",
        "I tried 4+5.\nThe answer is 4*5+10-6.",
        "答案：4*5+10-6。",
        "```python\n4*5+10-6\n```",
        "Got it: **4*5+10-6** = 24!",
        "It is 4*5+10-6! That uses 4, 5, 6 and 10 - all of them.",
        "One way (namely 4*5+10-6) is right 100% of the time",
        "2) 4*5+10-6 -> 24<|im_end|>",
        "| 4 5 6 10 | 4*5+10-6 | ok |",
        "Take 4*5+10-6.\nAnswer: 24",
        "<answer>It is 4*5+10-6, I think</answer> or 1+1",
        "No solution. Wait, 4*5+10-6 works. No other solution exists.",
        "4 - 10 = -6 (left: 5 6 -6)\nBetter: 4*5+10-6",
    ] {
        assert_eq!(lenient(reply), (Some("4*5+10-6"), None), "{reply}");
    }
}

#[test]
fn lenient_finds_equations_and_the_steps_that_lead_to_the_last() {
    #[rustfmt::skip]
    let replies = [
        ("So $4 \\times 5 + 10 - 6 = \\boxed{24}$", "4 \\times 5 + 10 - 6 = \\boxed{24}"),
        ("Try 10-6 = 4.\n4 x 5 + 10 - 6\n= 24", "4 x 5 + 10 - 6\n= 24"),
        ("4+5 = 9? No. 4*5 = 20, and 10-6 = 4 makes 20+4 = 24.", "4*5 = 20, and 10-6 = 4 makes 20+4 = 24"),
        ("Answer:\n4*5=20\n20+10=30\n30-6=24", "4*5=20\n20+10=30\n30-6=24"),
        ("For 24: 4 * 5 + 10 : 1 : 1 - 6 no, 4*5+10-6 =", "4*5+10-6"),
        ("Well: 4 ✖️ 5 ➕ 🔟 ➖ 6 🟰 24 🎉", "4 ✖️ 5 ➕ 🔟 ➖ 6 🟰 24"),
    ];
    for (reply, answer) in replies {
        assert_eq!(lenient(reply), (Some(answer), None), "{reply}");
    }
}

#[test]
fn lenient_takes_the_last_answer_whole_even_if_it_is_wrong() {
    #[rustfmt::skip]
    let replies = [
        ("Maybe 4*5+10-6. No, it is 4+5+6+10.", Some("4+5+6+10"), Reason::WrongValue),
        ("Answer: 4+5+6+10\nOr 4*5+10-6", Some("4+5+6+10"), Reason::WrongValue),
        ("4*5+10-6 fails. There is no solution. Sorry!", Some("There is no solution"), Reason::WrongValue),
        ("It is 1^4*5+10-6", Some("1^4*5+10-6"), Reason::OperatorNotAllowed),
        ("It is 1 ** 4*5+10-6", Some("1 ** 4*5+10-6"), Reason::OperatorNotAllowed),
        ("It is abs(4*5+10-6)", Some("abs(4*5+10-6)"), Reason::OperatorNotAllowed),
        ("It is -4*5+10-6", Some("-4*5+10-6"), Reason::OperatorNotAllowed),
        ("It is (4*5+10-6", Some("(4*5+10-6"), Reason::Syntax),
        ("Answer: 24", Some("24"), Reason::WrongNumbers),
        ("With 4 5 6 10 I get 24.", None, Reason::NoAnswer),
    ];
    for (reply, answer, reason) in replies {
        assert_eq!(lenient(reply), (answer, Some(reason)), "{reply}");
    }
}

/// A search that went back over the reply at each mark would not finish.
#[test]
fn a_huge_reply_gets_its_verdict_in_every_mode() {
    #[rustfmt::skip]
    let pieces = [
        "<answer></answer>", "<think>", "\\boxed{", "\\boxed{}", "an answer:", "answer: a", ":", "(",
        ")", " ", "\n", "1+1) ", "(1+1 a", "1=1,", "(left", ", ", "x", "**", "! ", "\u{200b}", "no ",
        "```", "<|", "<answer>", "</answer>", "1:", "<|a|>",
    ];
    for piece in pieces {
        let reply = piece.repeat(200_000 / piece.len());
        for mode in [Extract::Marked, Extract::Tags, Extract::Lenient] {
            let grade = exact(|_| {}).grade(&puzzle("4 6", 24), &reply, &reading(mode));
            assert!(grade.unwrap().flaw().is_some(), "{piece}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_reply_gets_a_verdict_with_a_place_inside_its_answer(
        reply in r#"([0-9+*/()\[\]=,;:!. xQ$−＼＊（🟰🔟\u{200b}\n-]|1\+2=3|3/-3=|\(left: |Step |\\frac|\\boxed\{|\}|</?answer>|</?think>|Answer:|no way|```|<\|e\|>|\\|\PC){0,20}"#,
        mode in prop::sample::select(Extract::NAMES),
        working: bool,
        label_steps: bool,
    ) {
        let mut reading = reading(mode.parse()?);
        (reading.working, reading.label_steps) = (working, label_steps);
        let grade = exact(|_| {}).grade(&puzzle("1/2 -3 1 2", 1), &reply, &reading)?;
        if let Some(flaw) = grade.flaw() {
            prop_assert_eq!(flaw.span.is_some(), grade.column().is_some());
            prop_assert!(!flaw.message.contains(char::is_control));
        }
    }
}
