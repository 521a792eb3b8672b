//! Routes puzzles to the searches, and lets no witness out that an audit has not confirmed.

use crate::check::audit::{audit, short};
use crate::run::Watch;
use crate::search::{self, Batches, Listing, Outcome, Query};
use crate::{Answer, Distinct, Error, Expr, Goal, Number, Puzzle, Rules, Solution};

/// One set of rules, ready to solve under. Limits come with each call, in its [`Watch`].
pub(crate) struct Prover {
    pub rules: Rules,
    pub batches: Batches,
    combines_freely: bool,
}

impl Prover {
    pub fn new(rules: Rules) -> Result<Self, Error> {
        rules.validate()?;
        Ok(Self {
            batches: Batches::new(&rules),
            combines_freely: search::combines_freely(&rules),
            rules,
        })
    }

    /// The same rules, for hitting a target exactly.
    pub fn exact(rules: &Rules) -> Result<Self, Error> {
        Self::new(Rules { goal: Goal::Exact, ..rules.clone() })
    }

    /// The answers to `puzzles`, in order, as they are asked for. Small hands are solved many at a
    /// time, and `search` takes each of the others.
    #[inline]
    pub fn answers(
        &self,
        puzzles: &[Puzzle],
        wants_witness: bool,
        search: impl Fn(&Query) -> Outcome,
    ) -> impl Iterator<Item = Result<Answer, Error>> {
        let rules = &self.rules;
        let blocks = puzzles.chunks(512).flat_map(move |block| {
            block.iter().zip(self.batches.solve(rules, block, wants_witness))
        });
        blocks.map(
            #[inline(always)]
            move |(puzzle, batched)| {
                rules.validate_puzzle(puzzle)?;
                let query = || Query {
                    recent: Some(&self.batches.recent),
                    ..Query::new(rules, puzzle, wants_witness)
                };
                let outcome = match batched {
                    Some(Outcome { best: Some((ref target, None)), .. }) if wants_witness => {
                        search(&Query { target, goal: Goal::Exact, ..query() })
                    }
                    Some(outcome) => outcome,
                    None => search(&query()),
                };
                self.answer(puzzle, outcome, wants_witness)
            },
        )
    }

    #[inline]
    fn answer(
        &self,
        puzzle: &Puzzle,
        outcome: Outcome,
        wants_witness: bool,
    ) -> Result<Answer, Error> {
        let Outcome { best, stopped } = outcome;
        // A stop can come between finding a value and writing it out.
        let is_shown =
            |best: &(_, Option<_>)| stopped.is_none() || !wants_witness || best.1.is_some();
        let best = best
            .filter(is_shown)
            .map(|best| self.solution(puzzle.cards(), best, wants_witness))
            .transpose()?;
        Ok(match (stopped, best) {
            (Some(reason), best) => Answer::Stopped { reason, best },
            (None, Some(solution)) => Answer::Solved(solution),
            (None, None) => Answer::None,
        })
    }

    pub fn solve(
        &self,
        puzzle: &Puzzle,
        wants_witness: bool,
        watch: &Watch,
    ) -> Result<Answer, Error> {
        let search = |query: &Query| search::solve(query, watch);
        let mut answers = self.answers(std::slice::from_ref(puzzle), wants_witness, search);
        answers.next().expect("each puzzle has an answer")
    }

    /// The proven best value.
    pub fn value(&self, puzzle: &Puzzle, watch: &Watch) -> Result<Option<Number>, Error> {
        Ok(self.solve(puzzle, false, watch)?.proven()?.value().cloned())
    }

    /// The answer and its expressions, which a batch may have listed already.
    pub fn solutions(
        &self,
        puzzle: &Puzzle,
        distinct: Distinct,
        batched: Option<Listing>,
        watch: &Watch,
    ) -> Result<(Answer, Vec<Expr>), Error> {
        let (cards, mut value, mut best) = (puzzle.cards(), puzzle.target().clone(), None);
        let listed = if let Some(listing) = batched {
            value = listing.value;
            Ok(listing.expressions)
        } else {
            // A large hand is solved first even so, to have a witness to show if the listing is stopped.
            if self.rules.goal != Goal::Exact || cards.len() > 6 {
                match self.solve(puzzle, true, watch)? {
                    Answer::Solved(solution) => value = best.insert(solution).value.clone(),
                    answer => return Ok((answer, Vec::new())),
                }
            }
            search::solutions(
                &self.rules.for_target(puzzle.target()),
                cards,
                &value,
                distinct,
                watch,
            )
        };
        let vouch = |expr| {
            watch.spend(1)?;
            self.vouch(cards, &value, expr)
        };
        let vouch_all = |found: Vec<_>| found.into_iter().map(vouch).collect();
        match listed.map_err(Error::from).and_then(vouch_all) {
            Err(Error::Stopped(reason)) => Ok((Answer::Stopped { reason, best }, Vec::new())),
            found => {
                let found: Vec<Expr> = found?;
                let solved =
                    |first: &Expr| Answer::Solved(Solution { value, witness: Some(first.clone()) });
                Ok((found.first().map_or(Answer::None, solved), found))
            }
        }
    }

    #[inline]
    pub fn solution(
        &self,
        cards: &[Number],
        (value, witness): (Number, Option<Expr>),
        wants_witness: bool,
    ) -> Result<Solution, Error> {
        let witness = match witness {
            _ if !wants_witness => None,
            Some(expr) => Some(self.vouch(cards, &value, expr)?),
            None => {
                return Err(Error::Unsound(format!("no expression was found for {value}")));
            }
        };
        Ok(Solution { value, witness })
    }

    /// Tidies a witness, and audits it.
    #[inline]
    fn vouch(&self, cards: &[Number], value: &Number, expr: Expr) -> Result<Expr, Error> {
        let floor = self.rules.intermediates.floor().unwrap_or(0) as u64;
        if let Some(found) = expr.as_short().filter(|_| self.combines_freely)
            && let Some(tidy) = found.tidy(floor)
            && let Some(made) = short::audit(&tidy, cards, &self.rules)
            && value.to_i64() == Some(made)
        {
            return Ok(tidy.into());
        }
        self.vouch_for_nodes(cards, value, expr)
    }

    #[inline(never)]
    fn vouch_for_nodes(&self, cards: &[Number], value: &Number, expr: Expr) -> Result<Expr, Error> {
        let tidied = expr.tidy(cards, &self.rules);
        let (verdict, expr) = match audit(&tidied.nodes(), cards, &self.rules) {
            // Another order may need more brackets, or break a row from left to right.
            Err(_) => (audit(&expr.nodes(), cards, &self.rules), expr),
            verdict => (verdict, tidied),
        };
        match verdict {
            Ok(made) if made == *value => Ok(expr),
            Ok(made) => Err(Error::Unsound(format!("{expr} makes {made}, not {value}"))),
            Err(flaw) => Err(Error::Unsound(format!("{expr} {flaw}"))),
        }
    }
}
