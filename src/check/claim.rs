//! Tells a claim that a puzzle has no solution.

use super::extract::undecorated;
use crate::puzzle::literal::plain_text;

const CLAIMS: [&str; 15] = [
    "no solution",
    "no possible",
    "no valid",
    "no combination",
    "no way",
    "is no answer",
    "no answer exists",
    "not possible",
    "impossible",
    "unsolvable",
    "not solvable",
    "does not exist",
    "cannot be made",
    "cannot be obtained",
    "cannot be solved",
];

/// With one of these, the words of a claim do not make it.
const HEDGES: [&str; 9] = [
    "not impossible",
    "not unsolvable",
    " yet",
    " sure",
    "maybe",
    "perhaps",
    "might",
    "whether",
    "?",
];

/// Whether an answer is `-1`, or words to the effect of "no solution" with no attempt at one.
pub(super) fn claims_no_solution(answer: &str) -> bool {
    let answer = plain_text(&answer[undecorated(answer)]);
    let answer = answer.trim_matches(['$', ' ']);
    if ["-1", "none", "no answer"]
        .iter()
        .any(|claim| answer.eq_ignore_ascii_case(claim))
    {
        return true;
    }
    let has_words = answer.bytes().filter(u8::is_ascii_alphabetic).count() > 4;
    has_words && {
        let answer = answer.to_ascii_lowercase();
        let has = |words: &&str| answer.contains(words);
        CLAIMS.iter().any(has) && !HEDGES.iter().any(has) && !has_attempt(&answer)
    }
}

fn has_attempt(answer: &str) -> bool {
    let signs = [
        "+", "*", "/", "×", "÷", "·", "=", "\\times", "\\cdot", "\\div", "frac{",
    ];
    // These two also occur in words.
    let joins_numbers = |(at, _)| {
        let is_digit = |c: char| c.is_ascii_digit();
        answer[..at]
            .trim_end_matches([' ', ')'])
            .ends_with(is_digit)
            && answer[at + 1..]
                .trim_start_matches([' ', '('])
                .starts_with(is_digit)
    };
    signs.iter().any(|sign| answer.contains(sign))
        || answer.match_indices(['x', '-']).any(joins_numbers)
}
