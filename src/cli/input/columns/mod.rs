//! Works out, from the names of a row's fields, which hold the hand, the target and the answer.

mod cards;
mod pick;

pub use cards::are_counts_from_zero;
pub use pick::Pick;

use numgame::fields::{self, Found, HAND_NAMES, TARGET_NAMES, plain_name};

use super::{Content, Field, Options};

#[derive(Default)]
pub struct Columns {
    /// The field with the whole hand.
    pub hand: Option<Pick>,
    /// The fields that each hold one number of it.
    pub cards: Vec<Pick>,
    /// Whether nothing but a usual name says where the hand is.
    pub is_guess: bool,
    pub template: Option<Pick>,
    pub target: Option<Pick>,
    pub answer: Option<Pick>,
    pub rules: Option<Pick>,
    /// Another field whose name says that it holds rules.
    pub unapplied: Option<Pick>,
}

impl Columns {
    pub fn find(fields: &[Field], options: &Options) -> Result<Self, String> {
        let lacking = |what, option| {
            let list = pick::list(fields);
            format!(
                "no field holds the {what}; name one of {list} with {option}, or a field within one as a.b"
            )
        };
        let columns = Self::of_hand(fields, options)?;
        let mut columns = columns.ok_or_else(|| match options.has_templates {
            true => lacking("template", "--template-field"),
            false => lacking("numbers", "--numbers-field"),
        })?;
        if options.wants_answer() {
            columns.answer = match &options.answer_field {
                Some(name) => Some(Pick::named(fields, name)?),
                None => usual(fields, fields::find_answer(&members(fields)), "--expr-field")?,
            };
            columns.answer.as_ref().ok_or_else(|| lacking("answer", "--expr-field"))?;
        }
        let target = target(fields, columns.hand.as_ref(), options)?;
        columns.target = target.filter(|target| columns.read().all(|pick| pick != target));
        // An object may lack it, but a table that does is refused.
        columns.rules = options.rules_field.iter().find_map(|name| Pick::named(fields, name).ok());
        if !options.ignores_rules {
            let free = unnamed(fields, options);
            let rules = fields::find_rules(&members(&free));
            // A tie matters only where the rules would.
            let rules = if options.is_verdict { rules } else { Ok(rules.unwrap_or_default()) };
            let rules = usual(fields, rules, "--rules-field, or none with --no-rules-field")?;
            columns.unapplied =
                rules.filter(|rules| columns.read().all(|pick| !pick.is_within(rules)));
        }
        Ok(columns)
    }

    /// Only where the hand is, and the template if rows have one; `None` if no field has a name for it.
    pub fn of_hand(fields: &[Field], options: &Options) -> Result<Option<Self>, String> {
        let mut columns = Self::of_numbers(fields, options)?;
        if !options.has_templates {
            return Ok(columns);
        }
        let usual = || ["template", "equation"].iter().find_map(|it| Pick::named(fields, it).ok());
        let template = match &options.template_field {
            Some(name) => Some(Pick::named(fields, name)?),
            None => usual().or_else(|| columns.take()?.hand),
        };
        Ok(template.is_some().then(|| Self { template, ..columns.unwrap_or_default() }))
    }

    fn of_numbers(fields: &[Field], options: &Options) -> Result<Option<Self>, String> {
        if let Some(name) = &options.numbers_field {
            return Ok(Some(match Pick::named(fields, name) {
                Err(_) if name.contains(',') => {
                    let cards = name.split(',').map(|name| Pick::named(fields, name.trim()));
                    Self { cards: cards.collect::<Result<_, _>>()?, ..Self::default() }
                }
                hand => Self { hand: Some(hand?), ..Self::default() },
            }));
        }
        let free = unnamed(fields, options);
        let hand = usual(fields, fields::find_hand(&members(&free)), "--numbers-field")?;
        let mut columns = Self { hand, is_guess: !is_a_result(fields), ..Self::default() };
        if columns.is_guess {
            let whole =
                columns.hand.iter().find(|hand| hand.path.is_empty()).map(|hand| hand.index);
            let names = Vec::from_iter(free.iter().map(|field| &*field.name));
            columns.cards = cards::series(&names, whole)?.into_iter().map(Pick::whole).collect();
        }
        Ok(Some(columns).filter(|columns| columns.read().next().is_some()))
    }

    /// Every field that is read for its content.
    pub fn read(&self) -> impl Iterator<Item = &Pick> {
        [&self.hand, &self.template, &self.target, &self.answer, &self.rules]
            .into_iter()
            .flatten()
            .chain(&self.cards)
    }

    /// Marks the fields that are nothing but the hand, the target or the answer.
    pub fn mark(&self, fields: &mut [Field]) {
        let is_whole = |pick: &&Pick| pick.path.is_empty();
        let hand = self.hand.iter().filter(|_| self.cards.is_empty());
        for pick in hand.chain(&self.template).chain(&self.target).filter(is_whole) {
            fields[pick.index].is_source = true;
        }
        if let Some(pick) = self.answer.as_ref().filter(is_whole) {
            fields[pick.index].is_answer = true;
        }
    }
}

/// The field with the target.
pub fn target(
    fields: &[Field],
    hand: Option<&Pick>,
    options: &Options,
) -> Result<Option<Pick>, String> {
    match &options.target_field {
        Some(name) => Pick::named(fields, name).map(Some),
        None if options.target_last => Ok(None),
        None => {
            let hand = hand.map(|hand| hand.keys(fields)).unwrap_or_default();
            usual(fields, fields::find_target(&members(fields), &hand), "--target-field")
        }
    }
}

/// Whether a field is the one that `--rules-field` names, or has a usual name for rules.
pub fn holds_rules(field: &Field, options: &Options) -> bool {
    let row = [(field.name.to_string(), Content::Text("".into()))];
    options.rules_field.as_deref() == Some(&field.name)
        || matches!(fields::find_rules(&row), Ok(Some(_)))
}

/// Whether a line with these cells is a header, even if it lacks what is needed.
pub fn has_usual_name(names: &[String]) -> bool {
    let mut names = names.iter().map(|name| plain_name(name));
    names.any(|name| HAND_NAMES.contains(&&*name) || TARGET_NAMES.contains(&&*name))
}

/// The fields, but for those that an option names, which are in no other use.
fn unnamed<'f>(fields: &'f [Field], options: &Options) -> Vec<Field<'f>> {
    let mut free = Vec::from_iter(
        fields.iter().map(|field| Field::new(&*field.name, field.content.borrowed())),
    );
    for pick in options
        .named_fields()
        .flat_map(|name| Pick::named(fields, name))
        .filter(|pick| pick.path.is_empty())
    {
        free[pick.index] = Field::new("-", Content::Text("".into()));
    }
    free
}

/// The fields, as the library looks through them.
fn members<'f>(fields: &'f [Field]) -> Vec<(String, Content<'f>)> {
    fields.iter().map(|field| (field.name.to_string(), field.content.borrowed())).collect()
}

/// What the library found. A tie is refused, with the `option` that settles it.
fn usual(
    fields: &[Field],
    found: Result<Option<Found<Content>>, numgame::Error>,
    option: &str,
) -> Result<Option<Pick>, String> {
    let found = found.map_err(|tie| format!("{tie}; name one with {option}"))?;
    Ok(found.and_then(|found| Pick::found(fields, found)))
}

/// Whether numgame wrote these fields, so that `numbers` is the hand whatever stands before it.
fn is_a_result(fields: &[Field]) -> bool {
    fields.windows(3).any(|three| {
        three[0].name == "numbers"
            && three[1].name == "target"
            && matches!(&*three[2].name, "status" | "valid")
    })
}
