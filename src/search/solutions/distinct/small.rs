//! The classes of solutions in a hand of up to four, from tables that serve every such hand.
//!
//! Forms here count all cards as different. Each has a fixed list of the [reductions](super::player)
//! that it could have, so a hand only tests their conditions. Equal cards then map forms together.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::forms::{Form, Forms, Node};

/// The numerator and denominator of each card, in a hand whose every term floats hold exactly.
type Cards<'c> = &'c [(f64, f64)];

/// A form reduces to `result` where `part` has this `value`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reduction {
    part: Form,
    value: i8,
    result: Form,
}

pub(crate) struct SmallClasses {
    forms: Forms,
    /// For each node.
    reductions: Vec<Vec<Reduction>>,
    /// For each pattern of equal cards, what each form is once they are interchangeable.
    images: Vec<OnceLock<Vec<Form>>>,
}

impl SmallClasses {
    /// `forms` must hold all that will be asked about, with each card's place as its label.
    pub fn new(mut forms: Forms) -> Self {
        let mut reductions = Vec::new();
        // Operands come before their users, and the forms that reductions add come last.
        while reductions.len() < forms.len() {
            let mut found = match forms.node(Form::of_node(reductions.len())).clone() {
                Node::Group { additive, operands } => {
                    reduce(&mut forms, &reductions, &operands, additive)
                }
                Node::Card(_) | Node::Opaque(..) => Vec::new(),
            };
            found.sort_unstable();
            reductions.push(found);
        }
        Self { forms, reductions, images: vec![OnceLock::new(); 64] }
    }

    /// What each form is, by its index, once this hand's equal cards are interchangeable.
    #[inline]
    pub fn images(&self, cards: Cards) -> &[Form] {
        let mut labels = [0; 4];
        for (label, card) in labels.iter_mut().zip(cards) {
            let equals = cards.iter().rev().fold(0u8, |equals, other| {
                2 * equals + u8::from((other.0 == card.0) & (other.1 == card.1))
            });
            *label = equals.trailing_zeros() as usize;
        }
        let pattern = labels.iter().fold(0, |pattern, label| 4 * pattern + label);
        self.images[pattern].get_or_init(|| self.merge(&labels))
    }

    /// Keeps the first solution of each of a player's classes.
    pub fn keep_firsts<T>(
        &self,
        solutions: &mut Vec<T>,
        form: impl Fn(&T) -> Form,
        cards: Cards,
        images: &[Form],
    ) {
        let mut graph = Graph { of: self, cards, images, seen: SmallVec::new() };
        solutions.iter().for_each(|solution| _ = graph.explore(form(solution)));
        if graph.seen.iter().enumerate().any(|(place, seen)| seen.1 != place) {
            let mut classes = SmallVec::<[usize; 16]>::new();
            solutions.retain(|solution| {
                let class = graph.explore(form(solution));
                classes.push(class);
                !classes[..classes.len() - 1].contains(&class)
            });
        }
    }

    fn merge(&self, labels: &[usize]) -> Vec<Form> {
        let (mut merged, mut images) = (Forms::default(), Vec::<Form>::new());
        for node in 0..self.forms.len() {
            let image = match self.forms.node(Form::of_node(node)) {
                Node::Card(place) | Node::Opaque(.., place) => {
                    merged.card(labels[*place as usize] as u32)
                }
                Node::Group { additive, operands } => {
                    let image = |operand: &Form| {
                        (images[operand.unflagged().index()], operand.is_flagged())
                    };
                    merged.combine(*additive, operands.iter().map(image))
                }
            };
            images.extend([image, merged.negated_if(image, true)]);
        }
        images
    }

    /// The value of a form's node.
    #[inline]
    fn value(&self, form: Form, cards: Cards) -> (f64, f64) {
        match self.forms.node(form) {
            Node::Card(place) | Node::Opaque(.., place) => cards[*place as usize],
            Node::Group { additive, operands } => self.combined(operands, *additive, cards),
        }
    }

    fn combined(&self, operands: &[Form], additive: bool, cards: Cards) -> (f64, f64) {
        operands.iter().fold((f64::from(!additive), 1.0), |(a, b), &operand| {
            let (c, d) = self.value(operand, cards);
            let steps =
                [(a * c, b * d), (a * d, b * c), (a * d + b * c, b * d), (a * d - b * c, b * d)];
            steps[2 * usize::from(additive) + usize::from(operand.is_flagged())]
        })
    }
}

/// Every reduction that a sum or a product could have, given those `known` of its operands.
fn reduce(
    forms: &mut Forms,
    known: &[Vec<Reduction>],
    operands: &[Form],
    additive: bool,
) -> Vec<Reduction> {
    let mut found = Vec::new();
    let mut add = |part, value, result| found.push(Reduction { part, value, result });
    for dropped in 1..1u64 << operands.len() {
        if (0..operands.len())
            .any(|at| dropped >> at & 1 == 0 && (additive || !operands[at].is_flagged()))
        {
            let [part, rest] =
                [dropped, !dropped].map(|kept| forms.rebuild(operands, additive, kept, None));
            add(part, i8::from(!additive), rest);
            if !additive {
                add(part, -1, rest.opposite());
            }
        }
    }
    for (at, &operand) in operands.iter().enumerate() {
        if !additive && !operand.is_flagged() {
            add(operand, 0, operand);
            add(operand, 0, operand.opposite());
        }
        for inner in &known[operand.node()] {
            let added = Some((inner.result, operand.is_flagged()));
            add(inner.part, inner.value, forms.rebuild(operands, additive, !(1 << at), added));
        }
    }
    found
}

/// The forms that one hand's reductions join.
struct Graph<'a> {
    of: &'a SmallClasses,
    cards: Cards<'a>,
    images: &'a [Form],
    /// Each image, and its class.
    seen: SmallVec<[(Form, usize); 16]>,
}

impl Graph<'_> {
    /// Joins a form with all that it reduces to. Returns its class.
    fn explore(&mut self, form: Form) -> usize {
        let (image, place) = (self.images[form.index()], self.seen.len());
        if let Some(&(_, class)) = self.seen.iter().find(|seen| seen.0 == image) {
            return class;
        }
        self.seen.push((image, place));
        for reductions in self.of.reductions[form.node()].chunk_by(|a, b| a.part == b.part) {
            // Only a sum that must be zero can have a sign.
            let (num, den) = self.of.value(reductions[0].part, self.cards);
            for reduction in
                reductions.iter().filter(|reduction| num == f64::from(reduction.value) * den)
            {
                let other = self.explore(reduction.result.flipped_if(form.is_flagged()));
                let own = self.seen[place].1;
                self.seen.iter_mut().filter(|seen| seen.1 == own).for_each(|seen| seen.1 = other);
            }
        }
        self.seen[place].1
    }
}
