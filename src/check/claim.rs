//! Tells a claim that a puzzle has no solution.
//!
//! A claim is a short statement in the puzzle's own words, with a clause that denies a solution. Any
//! other word, such as "maybe", "yet" or "nothing", may change the sense, and so makes it no claim.

use super::find::statements;
use super::read::undecorated;
use crate::Rules;
use crate::puzzle::literal::plain_text;

/// The bytes of the longest claim.
const LONGEST: usize = 300;

const WHOLE_CLAIMS: [&str; 4] = ["-1", "none", "无解", "無解"];

/// How the command begins a miss that rests on a limit.
const OWN_CLAIMS: [&str; 2] = ["No solution with steps up to ", "No solution with up to "];

/// What follows one of these gives a reason, and may be in any words but those of a hedge.
const REASONS: [&str; 2] = ["because", "since"];

/// The part that a word plays in a claim.
#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// A denial by itself.
    Impossible,
    /// A denial before [`Word::Solution`].
    No,
    /// A denial before [`Word::Possible`].
    Not,
    /// A denial before [`Word::Make`].
    Cannot,
    Solution,
    Possible,
    Make,
    Other,
}

impl Word {
    fn is_negative(&self) -> bool {
        matches!(self, Self::Impossible | Self::No | Self::Not | Self::Cannot)
    }
}

#[rustfmt::skip]
const VOCABULARY: &[(Word, &[&str])] = &[
    (Word::Impossible, &[
        "impossible", "unsolvable", "insoluble", "unreachable", "unachievable", "unattainable",
        "unobtainable", "infeasible",
    ]),
    (Word::No, &[
        "no", "none",
    ]),
    (Word::Not, &[
        "not", "isn't", "aren't", "doesn't", "don't",
    ]),
    (Word::Cannot, &[
        "cannot", "can't", "cant", "couldn't", "unable", "never",
    ]),
    (Word::Solution, &[
        "solution", "answer", "way", "combination", "expression", "equation", "sequence",
        "arrangement", "method", "formula",
    ]),
    (Word::Possible, &[
        "possible", "solvable", "reachable", "achievable", "attainable", "obtainable", "feasible",
        "doable", "exist",
    ]),
    (Word::Make, &[
        "make", "made", "reach", "get", "getting", "obtain", "solve", "achieve", "attain", "form",
        "create", "produce", "hit", "hitting", "do", "done", "combine", "construct", "build",
        "built", "arrange", "arrive", "derive", "generate", "calculate", "compute", "express",
    ]),
    (Word::Other, &[
        "a", "an", "the", "this", "that", "these", "those", "which", "such", "any", "all", "each",
        "every", "both", "it", "it's", "that's", "there", "there's", "here", "i", "i'm", "we",
        "you", "they", "them", "my", "is", "are", "am", "was", "were", "be", "been", "has", "have",
        "does", "can", "could", "will", "would", "to", "of", "for", "from", "with", "in", "into",
        "by", "at", "as", "on", "out", "under", "within", "through", "after", "while", "when",
        "and", "or", "so", "thus", "hence", "therefore", "however", "sorry", "unfortunately",
        "sadly", "simply", "just", "only", "exactly", "exact", "precisely", "once",
        "mathematically", "final", "conclusion", "conclude", "found", "available", "valid", "legal",
        "correct", "given", "provide", "allow", "specified", "specific", "particular", "require",
        "desire", "follow", "above", "use", "try", "check", "test", "give", "yield", "equal",
        "evaluate", "result", "satisfies", "satisfy", "meet", "work", "number", "integer", "card",
        "digit", "tile", "hand", "set", "list", "input", "target", "goal", "value", "total",
        "puzzle", "problem", "game", "task", "case", "rule", "constraint", "condition", "basic",
        "standard", "arithmetic", "mathematical", "operation", "operator", "addition",
        "subtraction", "multiplication", "division", "bracket", "parentheses", "one", "two",
        "three", "four", "five", "six", "twenty", "j", "q", "k", "s", "text", "textbf", "mathrm",
        "boxed",
    ]),
];

/// A word that only ends otherwise than a known one, as "obtaining" does, plays the same part.
fn word(text: &str) -> Option<Word> {
    let stems = ["s", "es", "d", "ed", "ing"].iter().filter_map(|ending| text.strip_suffix(ending));
    let mut parts = stems.filter_map(|stem| known(stem).or_else(|| known(&format!("{stem}e"))));
    known(text).or_else(|| parts.find(|part| !part.is_negative()))
}

fn known(text: &str) -> Option<Word> {
    VOCABULARY.iter().find(|(_, words)| words.contains(&text)).map(|(part, _)| *part)
}

/// Whether an answer is `-1`, or a short statement that there is no solution with no attempt at one.
pub(super) fn claims_no_solution(answer: &str) -> bool {
    let answer = undecorated(answer);
    let is_arithmetic = |c| matches!(c, b' ' | b'('..=b'9');
    if answer.len() > LONGEST || (answer.len() > "-1".len() && answer.bytes().all(is_arithmetic)) {
        return false;
    }
    let answer = plain_text(answer);
    let answer = answer.trim_matches(['$', ' ']);
    let is_own = OWN_CLAIMS.iter().any(|claim| answer.starts_with(claim) && !answer.contains('='));
    if is_own || WHOLE_CLAIMS.iter().any(|claim| answer.eq_ignore_ascii_case(claim)) {
        return true;
    }
    let has_words = answer.bytes().filter(u8::is_ascii_alphabetic).count() > 4;
    has_words
        && !answer.contains('?')
        && denies(&answer.to_ascii_lowercase())
        && statements(answer, &Rules::default()).next().is_none()
}

fn denies(statement: &str) -> bool {
    let mut reasons = REASONS.iter().filter_map(|word| statement.find(word));
    let (statement, reason) = statement.split_at(reasons.next().unwrap_or(statement.len()));
    let hedges = ["yet", "sure", "maybe", "perhaps", "might", "whether"];
    if words(reason).any(|word| hedges.contains(&word))
        || words(statement).any(|it| word(it).is_none())
    {
        return false;
    }
    statement.split([',', '.', ';', ':', '\n']).any(is_denial)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphabetic() && c != '\'');
    words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty())
}

fn is_denial(clause: &str) -> bool {
    use Word::{Cannot, Make, No, Not, Possible, Solution};
    let says = |wanted: &[&str]| words(clause).any(|word| wanted.contains(&word));
    let parts: Vec<Word> = words(clause).filter_map(word).collect();
    let Some(at) = parts.iter().position(Word::is_negative) else {
        return false;
    };
    let then = |part| parts[at + 1..].contains(&part);
    // Two negatives cancel, and "I have no answer" only gives up.
    if parts[at + 1..].iter().any(Word::is_negative) || (says(&["i"]) && says(&["answer"])) {
        return false;
    }
    match parts[at] {
        No => then(Solution) || then(Possible),
        Not if says(&["can", "could"]) => then(Make),
        Not => then(Possible) || (then(Solution) && says(&["there", "have"])),
        Cannot => then(Make),
        _ => true,
    }
}
