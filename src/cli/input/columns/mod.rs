//! Works out, from the names of a row's fields, which hold the hand, the target and the answer.

mod cards;
mod names;

pub use names::{Names, Pick};

use numgame::fields::{ANSWER_NAMES, HAND_NAMES, TARGET_NAMES, plain_name};

use super::options::Options;
use super::rows::Field;
use cards::Cards;
use names::Scope;

/// Past this many fields, none is taken for one number of a hand.
const MOST_FIELDS_WITH_CARDS: usize = 1000;

#[derive(Clone, Default)]
pub struct Columns {
    /// The fields that may hold the whole hand, the likeliest first.
    pub hands: Vec<Pick>,
    /// The fields that may each hold one number of it, and others that look like them.
    pub cards: Vec<Pick>,
    pub strays: Vec<Pick>,
    /// The fields that look as if they held more of the first of `hands`.
    pub sequels: Vec<Pick>,
    /// Whether nothing but a usual name says where the hand is.
    pub is_guess: bool,
    pub target: Option<Pick>,
    pub answer: Option<Pick>,
    pub rules: Option<Pick>,
    /// The fields that are none of those.
    pub unused: Vec<usize>,
    /// Those of them whose names say that they hold rules.
    pub unapplied: Vec<usize>,
    /// Whether nested names, whatever they are, would change nothing.
    pub is_shallow: bool,
}

impl Columns {
    pub fn find(names: &Names, options: &Options) -> Result<Self, String> {
        let named =
            |field: &Option<String>| field.as_deref().map(|field| names.named(field)).transpose();
        let mut columns = Self {
            target: named(&options.target_field)?,
            answer: named(&options.answer_field)?,
            // An object may lack it, but a table that does is refused.
            rules: named(&options.rules_field).ok().flatten(),
            is_shallow: true,
            ..Self::default()
        };
        let home = match &options.numbers_field {
            Some(field) => columns.name_hand(names, field).map(|()| names.top())?,
            None => columns.guess_hand(names)?,
        };
        if options.wants_answer() && columns.answer.is_none() {
            columns.answer = columns.guess(names, "--expr-field", |_| ANSWER_NAMES)?;
            if columns.answer.is_none() {
                let list = names.list();
                return Err(format!(
                    "no field holds the answer; name one of {list} with --expr-field"
                ));
            }
        }
        if columns.target.is_none() && !options.target_last {
            // Away from the hand, `output` is more likely a count of tokens.
            let usual = |scope: &Scope| match scope == home || scope == names.top() {
                true => TARGET_NAMES,
                false => TARGET_NAMES.strip_suffix(&["output"]).unwrap_or(TARGET_NAMES),
            };
            columns.target = columns.guess(names, "--target-field", usual)?;
        }
        let (top, taken) = (&names.top().names, columns.taken());
        columns.unused =
            (0..top.len()).filter(|&index| taken.iter().all(|pick| pick.index != index)).collect();
        let holds_rules = |&index: &usize| matches!(&*plain_name(&top[index]), "rules" | "ops");
        columns.unapplied = columns.unused.iter().copied().filter(holds_rules).collect();
        Ok(columns)
    }

    /// Marks the fields that are nothing but the hand, the target or the answer.
    pub fn mark(&self, fields: &mut [Field]) {
        let is_whole = |pick: &&Pick| pick.path.is_empty();
        let hand = self.hands.first().filter(|_| self.cards.is_empty());
        for pick in hand.into_iter().chain(&self.target).filter(is_whole) {
            fields[pick.index].is_source = true;
        }
        if let Some(pick) = self.answer.as_ref().filter(is_whole) {
            fields[pick.index].is_answer = true;
        }
    }

    /// Every field that is read for its content.
    pub fn taken(&self) -> Vec<Pick> {
        let lists = self.hands.iter().chain(&self.cards);
        let singles = [&self.target, &self.answer, &self.rules];
        lists.chain(singles.into_iter().flatten()).cloned().collect()
    }

    fn name_hand(&mut self, names: &Names, field: &str) -> Result<(), String> {
        match names.named(field) {
            Err(_) if field.contains(',') => {
                let picks = field.split(',').map(|field| names.named(field.trim()));
                self.cards = picks.collect::<Result<_, _>>()?;
            }
            pick => self.hands.push(pick?),
        }
        Ok(())
    }

    /// Returns the object that holds the hand.
    fn guess_hand<'n>(&mut self, names: &'n Names) -> Result<&'n Scope, String> {
        let taken = self.taken();
        let cards_in = |scope: &Scope| match scope.names.len() {
            ..=MOST_FIELDS_WITH_CARDS => Cards::find(&scope.names, |index| {
                !scope.is_object(index) && !taken.contains(&scope.pick(index))
            }),
            _ => Cards::default(),
        };
        let candidates = |scope: &Scope| {
            let mut picks = scope.usual(HAND_NAMES, &taken)?;
            picks.extend(cards_in(scope).series.first().map(|&index| scope.pick(index)));
            Ok(picks)
        };
        let Some((scope, _)) = names.shallowest("--numbers-field", candidates)? else {
            let list = names.list();
            return Err(format!(
                "no field holds the numbers; name one of {list} with --numbers-field, or a field within one as a.b"
            ));
        };
        self.hands = scope.usual(HAND_NAMES, &taken)?;
        self.is_shallow &= scope == names.top();
        self.is_guess = !is_a_result(&scope.names);
        if self.is_guess {
            let Cards { series, strays } = cards_in(scope);
            let picks =
                |indexes: Vec<usize>| indexes.iter().map(|&index| scope.pick(index)).collect();
            let hand = (0..scope.names.len())
                .find(|&index| self.hands.first() == Some(&scope.pick(index)));
            let sequels = hand.map(|hand| cards::sequels(&scope.names, hand, &series));
            self.sequels = picks(sequels.unwrap_or_default());
            self.sequels.retain(|pick| !taken.contains(pick));
            (self.cards, self.strays) = (picks(series), picks(strays));
        }
        Ok(scope)
    }

    fn guess(
        &mut self,
        names: &Names,
        option: &str,
        usual: impl Fn(&Scope) -> &'static [&'static str],
    ) -> Result<Option<Pick>, String> {
        let taken = self.taken();
        let found = names.shallowest(option, |scope| scope.usual(usual(scope), &taken))?;
        let pick = found.and_then(|(_, picks)| picks.into_iter().next());
        self.is_shallow &= pick.as_ref().is_some_and(|pick| pick.path.is_empty());
        Ok(pick)
    }
}

/// Whether numgame wrote these fields, so that `numbers` is the hand whatever stands before it.
fn is_a_result(names: &[String]) -> bool {
    names.windows(3).any(|three| {
        three[0] == "numbers" && three[1] == "target" && matches!(&*three[2], "status" | "valid")
    })
}

/// Whether a line with these cells is a header, even if it lacks what is needed.
pub fn has_usual_name(names: &[String]) -> bool {
    let mut names = names.iter().map(|name| plain_name(name));
    names.any(|name| HAND_NAMES.contains(&&*name) || TARGET_NAMES.contains(&&*name))
}
