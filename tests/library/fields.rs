//! The fields of a result, and the reply that a field holds.

use std::borrow::Cow;

use numgame::fields::{self, Data, Value};
use numgame::{Extract, Reading};
use serde_json::json;

use crate::checking::exact;
use crate::puzzle;

#[derive(Clone, Debug)]
struct Json(serde_json::Value);

impl Data for Json {
    fn text(&self) -> Option<Cow<'_, str>> {
        self.0.as_str().map(Cow::from)
    }

    fn items(&self) -> Option<Vec<Self>> {
        Some(self.0.as_array()?.iter().cloned().map(Json).collect())
    }

    fn members(&self) -> Option<Vec<(String, Self)>> {
        let object: serde_json::Map<_, _> = match self.0.as_str() {
            Some(text) => serde_json::from_str(text).ok()?,
            None => self.0.as_object()?.clone(),
        };
        Some(object.into_iter().map(|(name, value)| (name, Json(value))).collect())
    }
}

#[test]
fn a_verdict_has_a_value_for_each_name() {
    let mut reading = Reading::default();
    reading.extract = Some(Extract::Marked);
    let grade = exact(|_| {}).grade(&puzzle("4 6", 24), "Answer: 4 × 4", &reading);
    let (grade, made) = (grade.unwrap(), 16.into());
    let record: Vec<_> = (fields::VERDICT.iter().copied().zip(fields::verdict(&grade))).collect();
    let expected = [
        ("valid", Value::Bool(false)),
        ("reason", Value::Text("wrong-numbers")),
        ("message", Value::Text("uses 4 twice; the hand has one")),
        ("column", Value::Count(5)),
        ("extracted", Value::Text("4 × 4")),
        ("made", Value::Number(&made)),
        ("detail", Value::Text("reused")),
    ];
    assert_eq!(record, expected);
}

#[test]
fn a_field_holds_text_a_chat_or_steps() {
    let turn = |role, content| json!({"role": role, "content": content});
    let (user, said) = (turn("user", json!("?")), |text| turn("assistant", json!(text)));
    let parts = json!([{"type": "image"}, {"type": "text", "text": "a"}, "b"]);
    for (data, expected) in [
        (json!("a"), Some("a")),
        (json!(null), Some("")),
        (json!([said("a"), user, said("b"), user]), Some("b")),
        (json!([user]), Some("")),
        (said("a"), Some("a")),
        (json!([turn("assistant", parts)]), Some("ab")),
        (json!(["7*5=35", "35-3=32"]), Some("7*5=35\n35-3=32")),
        (json!(["7*5=36", "35-3=32"]), Some("7*5=36\n35-3=32")),
        (json!(["7*5-3"]), Some("7*5-3")),
        (json!(["7*5-3", "7+5+3"]), None),
        (json!(["7*5-3=32", "7+5+3=15"]), None),
        (json!([[said("a")], [said("b")]]), None),
        (json!({"text": "7*5-3"}), None),
    ] {
        let data = Json(data);
        let reply = fields::reply(&data, &puzzle("7 5 3", 32));
        assert_eq!(reply.as_deref(), expected, "{}", data.0);
    }
    let samples = Json(json!([[user, said("a")], "b", ["7*5=35", "35-3=32"]]));
    let replies = fields::replies(&samples, &puzzle("7 5 3", 32));
    assert_eq!(replies, ["a", "b", "7*5=35\n35-3=32"]);
    let chat = Json(json!([user, said("a")]));
    assert_eq!(fields::replies(&chat, &puzzle("7 5 3", 32)), ["a"]);
    for samples in [json!(["a", {"text": "b"}]), json!([["7*5-3", "7+5+3"]])] {
        assert!(fields::replies(&Json(samples), &puzzle("7 5 3", 32)).is_empty());
    }
}

/// The paths of the hand, the target and the answer, with `-` for one that is missing.
fn paths(row: serde_json::Value) -> Result<String, numgame::Error> {
    let row = Json(row).members().unwrap();
    let hand = fields::find_hand(&row)?;
    let target = fields::find_target(&row, hand.as_ref().map_or(&[], |hand| &hand.path))?;
    let found = [hand, target, fields::find_answer(&row)?];
    Ok(found.map(|field| field.map_or("-".into(), |field| field.path.join("."))).join(" "))
}

#[test]
fn fields_are_found_by_their_usual_names() {
    for (row, expected) in [
        (json!({"Cards": 1, "NUMS": 1, "Target Value (int)": 1}), "NUMS Target Value (int) -"),
        (json!({"Target": 1, "target": 1}), "- target -"),
        (json!({"hand": 1, "meta": {"nums": 1, "goal": 1}}), "hand meta.goal -"),
        (json!({"puzzle": {"input": 1, "output": 1}}), "puzzle.input puzzle.output -"),
        (json!({"nums": 1, "usage": {"input": 9, "output": 5}}), "nums - -"),
        (json!({"a": {"b": r#"{"nums": 1, "target": 1}"#}}), "a.b.nums a.b.target -"),
        (json!({"nums": 1, "response": r#"{"target": 1}"#}), "nums - response"),
        (json!({"answer": 1, "responses": 1}), "- - responses"),
        (json!({"answer": 1, "run": {"reply": 1}}), "- - run.reply"),
    ] {
        assert_eq!(paths(row).unwrap(), expected);
    }
}

#[test]
fn rules_are_found_at_any_depth() {
    let row = Json(json!({"max_ops": 3, "task": {"Allowed operators": "+-"}})).members().unwrap();
    assert_eq!(fields::find_rules(&row).unwrap().unwrap().path, ["task", "Allowed operators"]);
}

#[test]
fn a_tie_is_refused() {
    let tie = |row| paths(row).unwrap_err().to_string();
    assert!(tie(json!({"a": {"nums": 1}, "b": {"cards": 1}})).contains("`a.nums` and `b.cards`"));
    assert!(tie(json!({"GOAL": 1, "Goal": 1})).contains("`GOAL` and `Goal`"));
}
