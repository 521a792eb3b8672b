//! Finds the last answer that a reply states, however it is labelled.

use std::collections::VecDeque;
use std::ops::Range;

use super::{marked, statements};
use crate::check::claim::claims_no_solution;
use crate::check::read::{self, offset, undecorated};
use crate::check::working::{self, MAX_STEPS, Outline, Step};
use crate::{Number, Rules};

pub(super) fn last_answer<'r>(reply: &'r str, cards: &[Number], rules: &Rules) -> Option<&'r str> {
    let in_reply = || last_stated(reply, cards, rules);
    let Some(marked) = marked::any(reply) else {
        return in_reply();
    };
    if working::listed(marked, 2).is_some() || claims_no_solution(marked) {
        return Some(marked);
    }
    let written = read::parse(marked, undecorated(marked), rules).ok();
    if written.as_ref().is_some_and(|it| !it.is_lone_number()) {
        // A label marks one line, which may be the first of several steps.
        let is_step = Outline::of(marked).is_some_and(|step| step.operands.len() < cards.len());
        let steps = is_step.then(in_reply).flatten();
        let opens_with_it = |steps: &&str| offset(steps, reply) == offset(marked, reply);
        return steps.filter(opens_with_it).or(Some(marked));
    }
    // A lone number is an answer only where the reply has no other.
    let stated = last_stated(marked, cards, rules).or_else(in_reply);
    stated.or(written.map(|_| marked))
}

/// The last claim, or the last expression with the steps that lead up to it.
fn last_stated<'t>(text: &'t str, cards: &[Number], rules: &Rules) -> Option<&'t str> {
    let mut stated = VecDeque::new();
    for statement in statements(text, rules) {
        if stated.len() == MAX_STEPS {
            stated.pop_front();
        }
        stated.push_back(statement);
    }
    let rest = &text[stated.back().map_or(0, Step::end)..];
    let mut sentences = rest.rsplit(['.', '!', ':', '\n', '。', '：', '<', '>']);
    match sentences.find(|sentence| claims_no_solution(sentence)) {
        Some(claim) => Some(&claim[undecorated(claim)]),
        None => Some(&text[last_working(text, stated.make_contiguous(), cards)?]),
    }
}

/// Goes back from the last statement while each one before it yields a number that a later one takes.
fn last_working(text: &str, stated: &[Step], cards: &[Number]) -> Option<Range<usize>> {
    let (last, earlier) = stated.split_last()?;
    let outline = |step: &Step| Outline::of(&text[step.equation.clone()]);
    let mut place = last.equation.clone();
    let mut taken = outline(last).map(|last| last.operands).unwrap_or_default();
    for step in earlier.iter().rev() {
        if !cards.is_empty() && working::without(&taken, cards).is_some() {
            break;
        }
        let feeds = |step: Outline| Some((working::without(&taken, &step.result)?, step.operands));
        let Some((rest, operands)) = outline(step).and_then(feeds) else {
            break;
        };
        taken = [rest, operands].concat();
        place = step.equation.start..last.end();
    }
    Some(place)
}
