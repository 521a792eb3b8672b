//! Finds the last answer that a reply states, however it is labelled.

use itertools::Itertools;

use super::{marked, statements};
use crate::check::claim::claims_no_solution;
use crate::check::read::{self, span_of, undecorated};
use crate::check::working::{self, MAX_STEPS, Outline, Step, without};
use crate::{Number, Rules};

pub(super) fn last_answer<'r>(reply: &'r str, cards: &[Number], rules: &Rules) -> Option<&'r str> {
    let in_reply = || last_stated(reply, cards, rules);
    let Some(marked) = marked::any(reply) else {
        return in_reply();
    };
    if working::listed(marked, 2).is_some() || claims_no_solution(marked) {
        return Some(marked);
    }
    let written = read::answer(marked, rules).ok();
    if written.as_ref().is_some_and(|it| !it.is_lone_number()) {
        // A label marks one line, which may be the first of several steps.
        let is_step = Outline::of(marked).is_some_and(|step| step.operands.len() < cards.len());
        let steps = is_step.then(in_reply).flatten();
        return steps.filter(|steps| steps.as_ptr() == marked.as_ptr()).or(Some(marked));
    }
    // A lone number is an answer only where the reply has no other.
    last_stated(marked, cards, rules).or_else(in_reply).or(written.and(Some(marked)))
}

/// The last claim, or the last expression with the steps that lead up to it.
fn last_stated<'t>(text: &'t str, cards: &[Number], rules: &Rules) -> Option<&'t str> {
    let stated = statements(text, rules).tail(MAX_STEPS).collect_vec();
    let (until, rest) = text.split_at(stated.last().map_or(0, |last| last.end(text)));
    let mut sentences = rest.rsplit(['.', '!', ':', '\n', '。', '：', '<', '>']);
    let claim = sentences.find(|sentence| claims_no_solution(sentence));
    claim.map(undecorated).or_else(|| last_working(until, &stated, cards))
}

/// Goes back from the last statement, with which `text` ends, while each one before it yields a number
/// that a later one takes.
fn last_working<'t>(text: &'t str, stated: &[Step<'t>], cards: &[Number]) -> Option<&'t str> {
    let (last, earlier) = stated.split_last()?;
    let mut working = last.equation;
    let mut taken = Outline::of(working).map_or(Vec::new(), |last| last.operands);
    for step in earlier.iter().rev() {
        if (cards.is_empty() || without(&taken, cards).is_none())
            && let Some(Outline { operands, result }) = Outline::of(step.equation)
            && let Some(rest) = without(&taken, &result)
        {
            taken = [rest, operands].concat();
            working = &text[span_of(step.equation, text).start..];
        } else {
            break;
        }
    }
    Some(working)
}
