//! Judges an equation whose blanks have been filled in.

use itertools::Itertools;

use super::audit::{audit_choices, explain, too_many_brackets};
use super::claim::claims_no_solution;
use super::read::{self, ANY_SIGN, Placed, Token, Written, span_of, undecorated};
use super::{Checked, Detail, Flaw, Grade, Reading, Reason, Span};
use crate::expr::Node;
use crate::expr::evaluate::{Allowed, Evaluated, evaluate_under};
use crate::{Doubt, Error, Number, Op, Rules, Solver, Template, Unary};

impl Solver {
    /// Finds the answer in a reply, and judges it as a filling of the template.
    ///
    /// ```
    /// use numgame::{Reading, Reason, Rules, Solver};
    ///
    /// let (solver, template) = (Solver::new(Rules::default())?, "9 _ 4 _ 2 = 17".parse()?);
    /// let grade = |reply| solver.grade_filling(&template, reply, &Reading::default());
    /// assert!(grade("9 + 4 x 2 = 17")?.flaw().is_none());
    /// assert_eq!(grade("4 * 2 + 9 = 17")?.flaw().unwrap().reason, Reason::WrongTemplate);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn grade_filling<'r>(
        &self,
        template: &Template,
        reply: &'r str,
        reading: &Reading,
    ) -> Result<Grade<'r>, Error> {
        let rules = self.rules();
        template.validate(rules)?;
        let answer = reading.answer(reading.own_part(reply), &[], rules);
        let (found, mut doubt) = (answer.clone().ok(), Doubt::default());
        let judged = match answer.and_then(|answer| audit(answer, template, rules)) {
            Ok(value) => (Some(value), None),
            Err(_) if found.is_some_and(claims_no_solution) => {
                let fillings = self.fill(template)?;
                doubt = fillings.doubt;
                let refute = |line| {
                    Detail::FalseClaim.flaw(format!("says that there is no solution, but {line}"))
                };
                (None, fillings.lines.first().map(refute))
            }
            Err(flaw) => (None, Some(flaw)),
        };
        Ok(Grade { doubt, ..Grade::new(found, judged, reading) })
    }
}

/// The value of both sides, if `text` is the template with its blanks filled, and is true. It may
/// leave out a right side that has no blank.
fn audit(text: &str, template: &Template, rules: &Rules) -> Checked<Number> {
    let (mut written, mut filled) = read::equation(text, undecorated(text))?;
    let body = span_of(undecorated(text), text);
    if let Some(side) = template.fixed_side().filter(|_| written.equals.is_empty()) {
        let whole = format!("{} = {side}", text[..body.end].trim_end_matches(['=', ' ']));
        (written, filled) = read::equation(&whole, &whole[body.start..])?;
    }
    let in_text = |flaw: Flaw| Flaw { span: flaw.span.filter(|span| span.end <= body.end), ..flaw };
    // `(1/2)` may be a division or a card, and the filling is right if either reading is.
    let audit = |fractions| audit_tokens(&filled, template, fractions, rules);
    audit(&[]).or_else(|flaw| audit(&template.numbers).or(Err(flaw))).map_err(in_text)?;
    let [first, second] = sides(&written, rules).map_err(|fault| explain(fault, rules).at(None))?;
    if first != second {
        return Err(Detail::OtherValue.flaw(format!("makes {first}, not {second}")));
    }
    Ok(first)
}

/// Whether a line that a search has filled is true.
pub(crate) fn is_true(line: &str, rules: &Rules) -> Evaluated<bool> {
    read::parse(line, line, &ANY_SIGN)
        .map_or(Ok(false), |it| Ok(sides(&it, rules)?.iter().all_equal()))
}

fn sides(written: &Written, rules: &Rules) -> Evaluated<[Number; 2]> {
    // A side that only writes out a number, such as `-8`, has no step for the rules to bind.
    let value = |side: &Written| {
        evaluate_under(
            &side.nodes,
            &if side.is_lone_number() { Allowed::ANY } else { Allowed::by(rules) },
        )
    };
    Ok([value(written)?, value(written.equals.first().unwrap_or(written))?])
}

/// `fractions` are the cards that a division in brackets may stand for.
fn audit_tokens(
    filled: &[Placed],
    template: &Template,
    fractions: &[Number],
    rules: &Rules,
) -> Checked {
    let (due, due_pairs) = without_brackets(template.tokens.iter().map(|it| (it.clone(), 0..0)));
    let (found, pairs) = without_brackets(filled.iter().cloned());
    // Where each of the template's tokens starts among those that were found.
    let (mut starts, mut at, mut choices) = (Vec::new(), 0, Written::default());
    for (due, _) in &due {
        let (token, span) = found.get(at).ok_or_else(|| changes("it is shorter"))?;
        let card = (*due == Token::Blank).then(|| card_at(at, &found, &pairs, fractions));
        starts.push(at);
        at += 1;
        match (due, token, card.flatten()) {
            (_, _, Some((card, end))) => {
                choices.push(Node::Number(card), span.clone());
                at = end;
            }
            (Token::OpBlank, Token::Op(op), _) => choices.push(Node::Binary(*op), span.clone()),
            (Token::Number(due), Token::Number(node), _) if due.number() == node.number() => {}
            (_, Token::Blank | Token::OpBlank, _) => {
                return Err(Reason::Syntax.flaw("leaves a blank open").at(span.clone()));
            }
            _ if due == token => {}
            _ => {
                let [due, token] = [due, token].map(|it| it.to_string().trim().to_owned());
                return Err(changes(&format!("it has `{token}` for `{due}`")).at(span.clone()));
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
    Reason::WrongTemplate.flaw(format!("changes the template: {how}"))
}

/// The other tokens, and which of them each pair of brackets holds.
fn without_brackets(tokens: impl Iterator<Item = Placed>) -> (Vec<Placed>, Vec<Span>) {
    let (mut rest, mut pairs, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for (token, span) in tokens {
        match token {
            Token::Open(_) => open.push(rest.len()),
            Token::Close(_) => pairs.extend(open.pop().map(|start| start..rest.len())),
            _ => rest.push((token, span)),
        }
    }
    (rest, pairs)
}

/// The number that is written from token `start` as `3`, `-3` or `(-1/2)`, and where it ends.
fn card_at(
    start: usize,
    found: &[Placed],
    pairs: &[Span],
    fractions: &[Number],
) -> Option<(Number, usize)> {
    let number = |end: usize| {
        let text = found[start..end].iter().map(|(token, _)| token).join("");
        Some((text.replace(' ', "").parse::<Number>().ok()?, end))
    };
    let inner = pairs.iter().find(|pair| pair.start == start && pair.len() <= 4);
    let is_fraction = |(card, _): &(Number, _)| !card.is_integer() && fractions.contains(card);
    let fraction = inner.and_then(|pair| number(pair.end)).filter(is_fraction);
    // In `-3^2` the sign is no part of the 3.
    let binds_tighter = |(next, _): &Placed| matches!(next, Token::Op(Op::Pow) | Token::Suffix(_));
    let holds_sign =
        pairs.contains(&(start..start + 2)) || !found.get(start + 2).is_some_and(binds_tighter);
    fraction.or_else(|| match &found[start..] {
        [(Token::Number(node), _), ..] => Some((node.number()?.clone(), start + 1)),
        [(Token::Prefix(Unary::Negate), _), (Token::Number(_), _), ..] if holds_sign => {
            number(start + 2)
        }
        _ => None,
    })
}
