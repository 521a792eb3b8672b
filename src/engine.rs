//! Routes puzzles to the searches, and lets no witness out that the evaluator has not confirmed.

use crate::check::audit::audit;
use crate::limits::Watch;
use crate::search::lanes::{Lanes, Listing};
use crate::search::{self, Outcome, Query};
use crate::{
    Answer, Distinct, Error, Expr, Goal, Number, Puzzle, Rules, Solution, Solutions, Stop,
};

/// One set of rules, ready to solve under. Limits come with each call, in its [`Watch`].
pub(crate) struct Engine {
    pub rules: Rules,
    lanes: Lanes,
}

impl Engine {
    pub fn new(rules: Rules) -> Result<Self, Error> {
        rules.validate()?;
        Ok(Self {
            rules,
            lanes: Lanes::default(),
        })
    }

    /// The same rules, for hitting a target exactly.
    pub fn exact(rules: &Rules) -> Result<Self, Error> {
        Self::new(Rules {
            goal: Goal::Exact,
            ..rules.clone()
        })
    }

    /// The outcomes of the puzzles that fit the vector lanes, and `None` for the rest.
    pub fn on_lanes(&self, puzzles: &[Puzzle], wants_witness: bool) -> Vec<Option<Outcome>> {
        self.lanes.solve(&self.rules, puzzles, wants_witness)
    }

    /// The solutions of the puzzles that fit the vector lanes, and `None` for the rest.
    pub fn list_on_lanes(&self, puzzles: &[Puzzle]) -> Vec<Option<Listing>> {
        self.lanes.list(&self.rules, puzzles)
    }

    pub fn query<'a>(&'a self, puzzle: &'a Puzzle, wants_witness: bool) -> Query<'a> {
        let rules = &self.rules;
        Query {
            rules,
            cards: puzzle.cards(),
            target: puzzle.target(),
            goal: rules.goal,
            wants_witness,
        }
    }

    /// Runs `search` unless the lanes have the outcome already.
    #[inline]
    pub fn answer(
        &self,
        puzzle: &Puzzle,
        wants_witness: bool,
        from_lanes: Option<Outcome>,
        search: impl FnOnce(&Query) -> Outcome,
    ) -> Result<Answer, Error> {
        self.rules.validate_hand(puzzle.cards())?;
        let Outcome { best, stopped } =
            from_lanes.unwrap_or_else(|| search(&self.query(puzzle, wants_witness)));
        let best = best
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
        let from_lanes = self
            .on_lanes(std::slice::from_ref(puzzle), wants_witness)
            .pop()
            .flatten();
        self.answer(puzzle, wants_witness, from_lanes, |query| {
            search::solve(query, watch)
        })
    }

    /// The proven best value.
    pub fn value(&self, puzzle: &Puzzle, watch: &Watch) -> Result<Option<Number>, Error> {
        match self.solve(puzzle, false, watch)? {
            Answer::Stopped { reason, .. } => Err(reason.into()),
            answer => Ok(answer.value().cloned()),
        }
    }

    /// Runs the general search unless the lanes have the listing already.
    pub fn solutions(
        &self,
        puzzle: &Puzzle,
        distinct: Distinct,
        from_lanes: Option<Listing>,
        watch: &Watch,
    ) -> Result<Solutions, Error> {
        let (rules, cards) = (&self.rules, puzzle.cards());
        rules.validate_hand(cards)?;
        if let Some(Listing { value, expressions }) = from_lanes {
            return self.vouch_all(
                cards,
                value,
                search::merge(expressions, distinct, watch),
                None,
                watch,
            );
        }
        // A large hand is solved first even so, to have a witness to show if the listing is stopped.
        let first = match rules.goal == Goal::Exact && cards.len() <= 6 {
            true => None,
            false => Some(self.solve(puzzle, true, watch)?),
        };
        let (value, best) = match first {
            None => (puzzle.target().clone(), None),
            Some(Answer::Solved(solution)) => (solution.value.clone(), Some(solution)),
            Some(answer) => {
                return Ok(Solutions {
                    answer,
                    expressions: Vec::new(),
                });
            }
        };
        let listed = search::solutions(rules, cards, &value, distinct, watch);
        self.vouch_all(cards, value, listed, best, watch)
    }

    /// `best` is what to show if the listing was stopped.
    fn vouch_all(
        &self,
        cards: &[Number],
        value: Number,
        listed: Result<Vec<Expr>, Stop>,
        best: Option<Solution>,
        watch: &Watch,
    ) -> Result<Solutions, Error> {
        let listed = listed.map_err(Error::from).and_then(|found| {
            let vouch = |(nth, expr)| {
                watch
                    .check_step(nth)
                    .map_err(Error::from)
                    .and_then(|()| self.vouch(cards, &value, expr))
            };
            found
                .into_iter()
                .enumerate()
                .map(vouch)
                .collect::<Result<Vec<_>, _>>()
        });
        let (answer, expressions) = match listed {
            Ok(found) if found.is_empty() => (Answer::None, found),
            Ok(found) => (
                Answer::Solved(Solution {
                    value,
                    witness: found.first().cloned(),
                }),
                found,
            ),
            Err(Error::Stopped(reason)) => (Answer::Stopped { reason, best }, Vec::new()),
            Err(error) => return Err(error),
        };
        Ok(Solutions {
            answer,
            expressions,
        })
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
                return Err(Error::Unsound(format!(
                    "no expression was found for {value}"
                )));
            }
        };
        Ok(Solution { value, witness })
    }

    /// Tidies a witness, and confirms it with the evaluator.
    fn vouch(&self, cards: &[Number], value: &Number, expr: Expr) -> Result<Expr, Error> {
        let expr = expr.tidy(&self.rules);
        match audit(expr.nodes(), cards, &self.rules) {
            Ok(made) if made == *value => Ok(expr),
            Ok(made) => Err(Error::Unsound(format!("{expr} makes {made}, not {value}"))),
            Err(flaw) => Err(Error::Unsound(format!("{expr} {flaw}"))),
        }
    }
}
