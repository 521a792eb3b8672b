//! The solver's view of single steps: which can be taken, whether the target stays in reach, and
//! which to hint at.

use itertools::Itertools;

use crate::expr::Node;
use crate::expr::evaluate::Allowed;
use crate::run::Watch;
use crate::{Answer, Doubt, Error, Hand, Number, Puzzle, Solver, Step, Stop, search};

/// Scoring every move of a larger hand would keep a player waiting.
const MOST_CARDS_TO_SCORE: usize = 6;

/// A legal next step. It prints as `10 - 4 = 6 (left: 5 6 6)`.
#[derive(Debug, Clone, PartialEq, Eq, derive_more::Display)]
#[display("{}", crate::fields::with_left(step, left))]
#[non_exhaustive]
pub struct Move {
    /// The operation.
    pub step: Step,
    /// The numbers in hand after it, ascending.
    pub left: Vec<Number>,
    /// Whether they can hit the target; `None` if a limit left that unproven.
    pub reachable: Option<bool>,
}

/// What [`Solver::moves`] gives.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// Every legal next step, in the order of the hand.
    pub list: Vec<Move>,
    /// The limit that left some of them unproven, if one did.
    pub stop: Option<Stop>,
    /// What it rests on that some of them lose the target.
    pub doubt: Doubt,
}

impl Solver {
    /// Every legal next step, what it leaves, and whether that can still hit the target. Steps that
    /// differ only by swapping equal numbers, or the operands of `+` or `*`, are one.
    ///
    /// Fails where [`Rules::validate_moves`](crate::Rules::validate_moves) does.
    ///
    /// ```
    /// use numgame::{Game, Puzzle, Solver};
    ///
    /// let moves = Solver::new(Game::TwentyFour.rules())?.moves(&Puzzle::new("5 6 6".parse()?, 24)?)?;
    /// let good: Vec<_> = moves.list.iter().filter(|it| it.reachable == Some(true)).collect();
    /// assert_eq!((moves.list.len(), good.len()), (10, 1));
    /// assert_eq!(good[0].to_string(), "5 * 6 = 30 (left: 6 30)");
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn moves(&self, puzzle: &Puzzle) -> Result<Moves, Error> {
        self.rules().validate_moves()?;
        let mut list = self.legal_moves(puzzle.cards());
        let open = list.iter_mut().map(|it| (&it.left[..], &mut it.reachable));
        let (stop, doubt) = self.settle(open, puzzle.target(), &self.watch())?;
        Ok(Moves { list, stop, doubt })
    }

    fn legal_moves(&self, cards: &[Number]) -> Vec<Move> {
        let (rules, mut moves) = (self.rules(), Vec::new());
        let mut offer = |places: &[usize], operator: Node| {
            let operands = places.iter().map(|&place| Node::Number(cards[place].clone()));
            let step =
                Step::last_of(&operands.chain([operator]).collect_vec(), &Allowed::by(rules));
            if let Some(step) = step.filter(|step| step.left.is_some() || step.value != step.right)
            {
                let kept = (0..cards.len()).filter(|place| !places.contains(place));
                let left = kept
                    .map(|place| &cards[place])
                    .chain([&step.value])
                    .cloned()
                    .sorted()
                    .collect();
                moves.push(Move { step, left, reachable: None });
            }
        };
        let different_from = |start| (start..cards.len()).unique_by(|&place| &cards[place]);
        for first in different_from(0) {
            let is_new = |&second: &usize| !cards[..first].contains(&cards[second]);
            for second in different_from(first + 1).filter(is_new) {
                for op in rules.binaries() {
                    offer(&[first, second], Node::Binary(op));
                    if !op.commutes() && cards[first] != cards[second] {
                        offer(&[second, first], Node::Binary(op));
                    }
                }
            }
            for unary in rules.unaries() {
                offer(&[first], Node::Unary(unary));
            }
        }
        moves
    }

    /// Fills in whether each hand can hit the target. Returns the limit that left any unproven, and
    /// what the rest rest on. A hand whose numbers are past the limit on digits stays unproven too.
    pub(super) fn settle<'h>(
        &self,
        hands: impl Iterator<Item = (&'h [Number], &'h mut Option<bool>)>,
        target: &Number,
        watch: &Watch,
    ) -> Result<(Option<Stop>, Doubt), Error> {
        let (mut puzzles, mut open) = (Vec::new(), Vec::new());
        for (numbers, reachable) in hands {
            if let Ok(hand) = Hand::new(numbers.iter().cloned()) {
                puzzles.push(Puzzle::new(hand, target.clone())?);
                open.push(reachable);
            }
        }
        let (mut stop, mut doubt) = (None, Doubt::default());
        let answers = self.prover.answers(&puzzles, false, |query| search::solve(query, watch));
        for ((answer, puzzle), reachable) in answers.zip(&puzzles).zip(open) {
            match answer? {
                Answer::Stopped { reason, .. } => stop = Some(reason),
                answer => {
                    *reachable = Some(answer.value() == Some(target));
                    doubt = doubt.or(super::doubt::of_answer(
                        self.rules(),
                        puzzle,
                        &answer,
                        false,
                        watch,
                    ));
                }
            }
        }
        Ok((stop, doubt))
    }

    /// Steps that hit the target, for a player who has done `working` so far; `None` if there are
    /// none. Each is the [move](Solver::moves) that leaves the easiest puzzle. Where moves cannot be
    /// scored, they are a witness's steps; and where they cannot be listed, they start from the hand.
    ///
    /// ```
    /// use numgame::{Game, Puzzle, Solver};
    ///
    /// let solver = Solver::new(Game::TwentyFour.rules())?;
    /// let puzzle = Puzzle::new("4 5 6 10".parse()?, 24)?;
    /// assert_eq!(solver.hints(&puzzle, "10 - 4 = 6")?.unwrap()[0].to_string(), "5 * 6 = 30");
    /// assert_eq!(solver.hints(&puzzle, "10 * 6 = 60")?, None);
    /// # Ok::<(), numgame::Error>(())
    /// ```
    pub fn hints(&self, puzzle: &Puzzle, working: &str) -> Result<Option<Vec<Step>>, Error> {
        let mut puzzle = match self.left_after(puzzle.hand(), working) {
            Ok(left) if self.rules().validate_moves().is_ok() => {
                Puzzle::new(Hand::new(left)?, puzzle.target().clone())?
            }
            _ => puzzle.clone(),
        };
        let mut steps = Vec::new();
        loop {
            let answer = self.prover.solve(&puzzle, true, &self.watch())?.proven()?;
            let hit = answer.witness().filter(|_| answer.value() == Some(puzzle.target()));
            let Some(rest) = hit.map(|witness| witness.steps()) else {
                return Ok(None);
            };
            let easiest = if rest.len() > 1 { self.easiest_move(&puzzle)? } else { None };
            let Some((step, next)) = easiest else {
                return Ok(Some([steps, rest].concat()));
            };
            steps.push(step);
            puzzle = next;
        }
    }

    /// A step to a whole number from 0 comes before any other.
    fn easiest_move(&self, puzzle: &Puzzle) -> Result<Option<(Step, Puzzle)>, Error> {
        let rules = self.rules();
        let can_score = rules.validate_moves().and(rules.validate_difficulty()).is_ok();
        if !can_score || puzzle.cards().len() > MOST_CARDS_TO_SCORE {
            return Ok(None);
        }
        let mut scored = Vec::new();
        for Move { step, left, reachable } in self.moves(puzzle)?.list {
            if reachable == Some(true) && step.left.is_some() {
                let next = Puzzle::new(Hand::new(left)?, puzzle.target().clone())?;
                let tenths = self.difficulty(&next)?.map(|score| (10.0 * score).round() as u32);
                scored.push(((!step.value.is_natural(), tenths), (step, next)));
            }
        }
        Ok(scored.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, easiest)| easiest))
    }
}
