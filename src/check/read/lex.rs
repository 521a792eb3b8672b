//! Cuts an answer into tokens, as people and models write them.

use derive_more::Display;
use logos::{Lexer, Logos};

use crate::check::{Checked, Detail, Flaw, Reason, Span};
use crate::error::quote;
use crate::expr::evaluate::MOST_STEP_DIGITS;
use crate::expr::{Decimal, Node};
use crate::puzzle::literal::{MAX_DIGITS, plain_text};
use crate::{BigInt, Number, Op, Rules, Unary};

/// The raised forms of the digits, from 0.
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// A token of [plain text](plain_text). It prints as it would in a witness, with any spaces around it.
///
/// What only affects the looks is skipped. The lexer's extra says whether digits may repeat.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Logos, Display)]
#[logos(error = Option<Flaw>, extras = bool)]
#[logos(skip r"[[:space:]$`]|\\[()\[\],;:! \\]")]
#[logos(skip r"\\(left|right|[bB]ig[glr]?|bigg[lr]|q?quad)")]
#[logos(skip r"\\(displaystyle|boxed|text|textbf|mathrm|mathbf)")]
pub(crate) enum Token {
    /// A plain number, or one that keeps its decimal point.
    #[regex("[0-9.]", number)]
    #[regex("[AJQKajqk]", |card| card.slice().parse().ok().map(Node::Number))]
    Number(Node),
    #[token("+", |_| Op::Add)]
    #[token("-", |_| Op::Sub)]
    #[regex(r"[*xX×·⋅∙•∗✕]|\\(\*|times|cdot|ast)", |_| Op::Mul)]
    #[regex(r"[/÷:∶]|\\div", |_| Op::Div)]
    #[regex(r"\^|\*\*", |_| Op::Pow)]
    #[regex(r"\|\|?", |_| Op::Join)]
    #[display("{}", _0.facts().printed)]
    Op(Op),
    /// An operator that stands before its operand.
    #[regex(r"√|(?i:sqrt)|\\sqrt", |_| Unary::Sqrt)]
    #[regex("(?i)factorial", |_| Unary::Factorial)]
    Prefix(Unary),
    /// A factorial that stands after its operand.
    #[token("!", |_| Unary::Factorial)]
    #[token("!!", |_| Unary::DoubleFactorial)]
    Suffix(Unary),
    /// A raised number.
    #[regex("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", exponent)]
    Exponent(Number),
    /// An opening bracket, with the bracket that closes it.
    #[token("(", |_| ')')]
    #[regex(r"[\[【]", |_| ']')]
    #[regex(r"\\?\{", |_| '}')]
    #[display("(")]
    Open(char),
    #[token(")", |_| ')')]
    #[regex(r"[\]】]", |_| ']')]
    #[regex(r"\\?\}", |_| '}')]
    #[display(")")]
    Close(char),
    #[regex(r"\\[dtc]?frac")]
    Frac,
    /// LaTeX aligns equations at `&`.
    #[regex("&?==?")]
    #[display(" = ")]
    Equals,
    /// A place in a template that is to be filled. A worksheet draws one with several strokes.
    #[regex(r"[?□]|\\?_+|\\square|\\Box")]
    #[display("_")]
    Blank,
    /// A blank that is known to take an operator.
    #[display(" _ ")]
    OpBlank,
    /// An operation that no rules allow. `\sqrt[3]{8}` is a cube root.
    #[regex("//|[%⌊⌈]|(?i:mod|log|ln|pow|abs|floor|ceil)")]
    #[regex(r"\\(b?mod|log|ln|lfloor|lceil|binom|overline|bar|dot|sqrt *\[)")]
    Forbidden,
    /// Any other word or command.
    #[regex(r"\\?[a-zA-Z]+", priority = 0)]
    Word,
    End,
}

/// A token, and its place in the text.
pub(crate) type Placed = (Token, Span);

/// The tokens of `plain`, which is the plain text of the bytes `body` of `text`.
pub(super) fn tokens(
    plain: &str,
    text: &str,
    body: Span,
    rules: &Rules,
) -> impl Iterator<Item = Checked<Placed>> {
    let origins = origins(&text[body.clone()]);
    let place = move |at| body.start + origins.get(at).unwrap_or(&at);
    Token::lexer_with_extras(plain, rules.repeating).spanned().map(move |(token, span)| {
        let span = place(span.start)..place(span.end);
        match admit(token, rules) {
            Ok(token) => Ok((token, span)),
            Err(flaw) => {
                Err(flaw.after(format!("uses {}, which", quote(&text[span.clone()]))).at(span))
            }
        }
    })
}

/// Where in `text` each byte of its plain text comes from, and its end. Empty if nothing moves.
fn origins(text: &str) -> Vec<usize> {
    if text.is_ascii() {
        return Vec::new();
    }
    let of_char = |(at, c): (usize, char)| vec![at; plain_text(&c.to_string()).len()];
    text.char_indices().flat_map(of_char).chain([text.len()]).collect()
}

/// A power, root or factorial that the rules forbid is refused here, on whichever side it stands.
fn admit(token: Result<Token, Option<Flaw>>, rules: &Rules) -> Checked<Token> {
    let unknown = || Reason::Syntax.flaw("is no part of an expression");
    let forbidden = || Reason::OperatorNotAllowed.flaw("is not allowed");
    match token.map_err(|flaw| flaw.unwrap_or_else(unknown))? {
        Token::Word => Err(unknown()),
        // Elsewhere a bar is likelier to be an absolute value, or the edge of a table.
        Token::Op(Op::Join) if !rules.allows(Op::Join) => Err(unknown()),
        Token::Op(Op::Pow) | Token::Exponent(_) if !rules.allows(Op::Pow) => Err(forbidden()),
        Token::Prefix(unary) | Token::Suffix(unary) if !rules.allows_unary(unary) => {
            Err(forbidden())
        }
        Token::Forbidden => Err(forbidden()),
        Token::Number(Node::Decimal(decimal)) if !rules.decimal_point => {
            Ok(Token::Number(Node::Number(decimal.value.clone())))
        }
        token => Ok(token),
    }
}

/// Reads on from the first character of a number.
fn number(lexer: &mut Lexer<Token>) -> Checked<Node> {
    // In LaTeX, `\frac83` is eight thirds.
    if !lexer.source()[..lexer.span().start].ends_with("frac") {
        lexer.bump(
            lexer.remainder().bytes().take_while(|c| matches!(c, b'0'..=b'9' | b'.')).count(),
        );
    }
    if lexer.extras
        && let Some((decimal, length)) = repeating(lexer.slice(), lexer.remainder())
    {
        lexer.bump(length);
        return Ok(Node::Decimal(decimal.into()));
    }
    literal(lexer.slice())
}

/// The digits that repeat at the end of a decimal: in brackets, under a bar, or between dots.
#[derive(Logos)]
#[logos(subpattern marked = r"\\(overline|bar|dot)\{[0-9]+\}|\\dot[0-9]+")]
enum Period {
    #[regex(r"\([0-9]+\)|(?&marked)([0-9]*(?&marked))*")]
    Ahead,
    /// A combining bar or dot marks the digit before it, which has been read already.
    #[regex("[\u{304}\u{305}\u{307}]([0-9]+[\u{304}\u{305}\u{307}])*")]
    Begun,
}

/// The decimal that starts with `digits` and goes on in `text`, with the bytes that it takes of
/// `text`. `None` unless its last digit is marked.
fn repeating(digits: &str, text: &str) -> Option<(Decimal, usize)> {
    let (whole, places) = digits.split_once('.')?;
    let mut lexer = Period::lexer(text);
    let is_begun = matches!(lexer.next()?.ok()?, Period::Begun);
    let period: String = lexer.slice().matches(|c: char| c.is_ascii_digit()).collect();
    if whole.len() + places.len() + period.len() > MAX_DIGITS {
        return None;
    }
    let repeated = period.len() + usize::from(is_begun);
    Some((Decimal::new(whole, &format!("{places}{period}"), repeated)?, lexer.span().end))
}

fn literal(digits: &str) -> Checked<Node> {
    if let [b'0', b'0'..=b'9', ..] = digits.as_bytes() {
        return Err(Detail::Foreign.flaw("starts with 0"));
    }
    if let Ok(small) = digits.parse::<i64>() {
        return Ok(Node::Number(small.into()));
    }
    if digits.len() > MOST_STEP_DIGITS as usize {
        return Err(Detail::Foreign.flaw("is too long"));
    }
    let node = match digits.split_once('.').unwrap_or((digits, "")) {
        (whole, "") => whole.parse().ok().map(|whole: BigInt| Node::Number(whole.into())),
        (whole, places) => Decimal::new(whole, places, 0).map(|it| Node::Decimal(it.into())),
    };
    node.ok_or_else(|| Reason::Syntax.flaw("is not a number"))
}

fn exponent(lexer: &mut Lexer<Token>) -> Checked<Number> {
    let lower = |c| char::from_digit(SUPERSCRIPTS.chars().position(|it| it == c)? as u32, 10);
    let node = literal(&String::from_iter(lexer.slice().chars().filter_map(lower)))?;
    let size = node.number().expect("a literal is a number");
    Ok(if lexer.slice().starts_with('⁻') { size.negated() } else { size.clone() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::check::read::ANY_SIGN;

    fn read(text: &str) -> Vec<Checked<Placed>> {
        tokens(&plain_text(text), text, 0..text.len(), &ANY_SIGN).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn plain_tokens_are_read_as_any_are(text in r"([0-9+*/(). ５＊\u{200b}-]|\\frac|9{17}){0,12}") {
            let plain = plain_text(&text);
            prop_assert_eq!(read(&text).len(), read(&plain).len());
            for pair in read(&text).into_iter().zip(read(&plain)) {
                match pair {
                    (Ok((token, span)), Ok((twin, place))) => {
                        prop_assert_eq!((token, &*plain_text(&text[span])), (twin, &plain[place]));
                    }
                    (token, twin) => prop_assert_eq!(token.unwrap_err().reason, twin.unwrap_err().reason),
                }
            }
        }
    }
}
