//! Judges an equation whose blanks have been filled in.

use std::ops::Range;

use super::audit::{audit_choices, explain, too_many_brackets};
use super::claim::claims_no_solution;
use super::read::{self, Piece, Placed, Written, undecorated};
use super::{Detail, Flaw, Grade, Reading, Reason};
use crate::expr::Node;
use crate::expr::evaluate::{Allowed, Fault, evaluate_under};
use crate::{Doubt, Error, Fillings, Number, Op, Rules, Template, Unary};

/// `fill` is asked only about a claim that there is no filling.
pub(crate) fn grade<'r>(
    reply: &'r str,
    template: &Template,
    rules: &Rules,
    reading: &Reading,
    fill: &dyn Fn() -> Result<Fillings, Error>,
) -> Result<Grade<'r>, Error> {
    let answer = reading.answer(reading.own_part(reply), &[], rules);
    let (found, mut doubt) = (answer.as_ref().ok().copied(), Doubt::default());
    let judged = match answer.and_then(|answer| audit(answer, template, rules)) {
        Ok(value) => (Some(value), None),
        Err(_) if found.is_some_and(claims_no_solution) => {
            let fillings = fill()?;
            doubt = fillings.doubt;
            let refute = |line| format!("says that there is no solution, but {line}");
            let flaw = |message| Flaw::new(Reason::WrongValue, message).with(Detail::FalseClaim);
            (None, fillings.lines.first().map(refute).map(flaw))
        }
        Err(flaw) => (None, Some(flaw)),
    };
    Ok(Grade { doubt, ..Grade::new(found, judged, reading) })
}

/// The value of both sides, if `text` is the template with its blanks filled, and is true. It may
/// leave out a right side that has no blank.
fn audit(text: &str, template: &Template, rules: &Rules) -> Result<Number, Flaw> {
    let body = undecorated(text);
    let (mut written, mut filled) = read::equation(text, body.clone())?;
    if let (true, Some(side)) = (written.equals.is_empty(), template.fixed_side()) {
        let whole = format!("{} = {side}", text[..body.end].trim_end_matches(['=', ' ']));
        (written, filled) = read::equation(&whole, body.start..whole.len())?;
    }
    let in_text = |flaw: Flaw| Flaw { span: flaw.span.filter(|span| span.end <= body.end), ..flaw };
    // `(1/2)` may be a division or a card, and the filling is right if either reading is.
    let audit = |fractions| audit_pieces(&filled, template, fractions, rules);
    audit(&[]).or_else(|flaw| audit(&template.numbers).or(Err(flaw))).map_err(in_text)?;
    match sides(&written, rules) {
        Ok([first, second]) if first == second => Ok(first),
        Ok([first, second]) => {
            Err(Flaw::new(Reason::WrongValue, format!("makes {first}, not {second}")))
        }
        Err(fault) => Err(Flaw { span: None, ..explain(fault, rules) }),
    }
}

/// Whether a line that a search has filled is true.
pub(crate) fn is_true(line: &str, rules: &Rules) -> Result<bool, Fault> {
    let Ok((written, _)) = read::equation(line, 0..line.len()) else {
        return Ok(false);
    };
    sides(&written, rules).map(|[first, second]| first == second)
}

fn sides(written: &Written, rules: &Rules) -> Result<[Number; 2], Fault> {
    // A side that only writes out a number, such as `-8`, has no step for the rules to bind.
    let value = |nodes: &[Node]| match nodes {
        [_, Node::NEGATE] => evaluate_under(nodes, &Allowed::ANY),
        _ => evaluate_under(nodes, &Allowed::by(rules)),
    };
    let other = written.equals.first().map_or(&written.nodes, |side| &side.nodes);
    Ok([value(&written.nodes)?, value(other)?])
}

/// `fractions` are the cards that a division in brackets may stand for.
fn audit_pieces(
    filled: &[Placed],
    template: &Template,
    fractions: &[Number],
    rules: &Rules,
) -> Result<(), Flaw> {
    let (due, due_pairs) = without_brackets(template.pieces.iter().map(|it| (it.clone(), 0..0)));
    let (found, pairs) = without_brackets(filled.iter().cloned());
    // Where each of the template's pieces starts among those that were found.
    let (mut starts, mut at, mut choices) = (Vec::new(), 0, Written::default());
    for (due, _) in &due {
        let (piece, span) = found.get(at).ok_or_else(|| changes("it is shorter"))?;
        let card = (*due == Piece::NumberBlank).then(|| card_at(at, &found, &pairs, fractions));
        starts.push(at);
        at += 1;
        match (due, piece, card.flatten()) {
            (_, _, Some((card, end))) => {
                choices.push(Node::Number(card), span.clone());
                at = end;
            }
            (Piece::OpBlank, Piece::Op(op), _) => choices.push(Node::Binary(*op), span.clone()),
            (Piece::Number(due), Piece::Number(node), _) if due.number() == node.number() => {}
            (_, Piece::NumberBlank | Piece::OpBlank, _) => {
                return Err(Flaw::at(span.clone(), Reason::Syntax, "leaves a blank open"));
            }
            _ if due == piece => {}
            _ => {
                let [due, piece] = [due, piece].map(|it| it.to_string().trim().to_owned());
                let flaw = changes(&format!("it has `{piece}` for `{due}`"));
                return Err(Flaw { span: Some(span.clone()), ..flaw });
            }
        }
    }
    if at < found.len() {
        return Err(changes("it is longer"));
    }
    starts.push(at);
    let place = |at| starts.binary_search(&at).ok();
    let pairs = pairs.iter().map(|pair| Some(place(pair.start)?..place(pair.end)?));
    let mut pairs: Vec<_> =
        pairs.collect::<Option<_>>().ok_or_else(|| changes("it adds a sign"))?;
    for pair in &due_pairs {
        let place = pairs.iter().position(|other| other == pair);
        pairs.swap_remove(place.ok_or_else(|| changes("it drops or moves brackets"))?);
    }
    // Brackets around one number, or around the whole line, change nothing.
    pairs.retain(|pair| pair.len() > 1 && pair.len() < due.len());
    match template.brackets_to_place(rules) {
        most if pairs.len() <= most => {}
        0 => return Err(changes("it adds brackets")),
        most => return Err(too_many_brackets(pairs.len(), most)),
    }
    audit_choices(&choices.nodes, &template.numbers, rules).map_err(|flaw| choices.in_text(flaw))
}

fn changes(how: &str) -> Flaw {
    Flaw::new(Reason::WrongTemplate, format!("changes the template: {how}"))
}

/// The other pieces, and which of them each pair of brackets holds.
fn without_brackets(pieces: impl Iterator<Item = Placed>) -> (Vec<Placed>, Vec<Range<usize>>) {
    let (mut rest, mut pairs, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for (piece, span) in pieces {
        match piece {
            Piece::Open => open.push(rest.len()),
            Piece::Close => pairs.extend(open.pop().map(|start| start..rest.len())),
            _ => rest.push((piece, span)),
        }
    }
    (rest, pairs)
}

/// The number that is written from piece `start` as `3`, `-3` or `(-1/2)`, and where it ends.
fn card_at(
    start: usize,
    found: &[Placed],
    pairs: &[Range<usize>],
    fractions: &[Number],
) -> Option<(Number, usize)> {
    let number = |end: usize| {
        let text = String::from_iter(found[start..end].iter().map(|(piece, _)| piece.to_string()));
        Some((text.replace(' ', "").parse::<Number>().ok()?, end))
    };
    let inner = pairs.iter().find(|pair| pair.start == start && pair.len() <= 4);
    let is_fraction = |(card, _): &(Number, _)| !card.is_integer() && fractions.contains(card);
    let fraction = inner.and_then(|pair| number(pair.end)).filter(is_fraction);
    // In `-3^2` the sign is no part of the 3.
    let binds_tighter = |(next, _): &Placed| matches!(next, Piece::Op(Op::Pow) | Piece::Suffix(_));
    let holds_sign =
        pairs.contains(&(start..start + 2)) || !found.get(start + 2).is_some_and(binds_tighter);
    fraction.or_else(|| match &found[start..] {
        [(Piece::Number(node), _), ..] => Some((node.number()?.clone(), start + 1)),
        [(Piece::Prefix(Unary::Negate), _), (Piece::Number(_), _), ..] if holds_sign => {
            number(start + 2)
        }
        _ => None,
    })
}
