//! The fields of a result, and the reply that a field holds.

use std::borrow::Cow;

use numgame::fields::{self, Data, Value};
use numgame::{Extract, Reading};
use serde_json::json;

use crate::checking::exact;
use crate::puzzle;

struct Json(serde_json::Value);

impl Data for Json {
    fn text(&self) -> Option<Cow<'_, str>> {
        self.0.as_str().map(Cow::from)
    }

    fn items(&self) -> Option<Vec<Self>> {
        Some(self.0.as_array()?.iter().cloned().map(Json).collect())
    }

    fn member(&self, key: &str) -> Option<Self> {
        self.0.get(key).cloned().map(Json)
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
}
