//! Holds each fast path for short expressions against the general one.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::check::audit::{audit, short};
use crate::testing::seeded;
use crate::{Expr, Intermediates, Rules, Usage};

/// A hand, and an expression of some of its cards.
fn expressions() -> impl Strategy<Value = (Vec<Number>, Short)> {
    let card = prop_oneof![6 => 0..13u16, 1 => any::<u16>(), 1 => Just(u16::MAX)];
    let step = (any::<Index>(), select(&Op::ALL[..]), any::<Index>());
    let left_out = prop::option::weighted(0.2, any::<Index>());
    (prop::collection::vec(card, 2..=CARDS), left_out, [step.clone(), step.clone(), step]).prop_map(
        |(cards, left_out, steps)| {
            let (mut shape, mut free) = (Shape::EMPTY, Vec::from_iter(0..cards.len()));
            if let Some(pick) = left_out.filter(|_| cards.len() > 2) {
                free.remove(pick.index(cards.len()));
            }
            for (left, op, right) in steps.into_iter().take(free.len() - 1) {
                let [left, right] = [left, right].map(|pick| free.remove(pick.index(free.len())));
                free.push(shape.push(left, op, right));
            }
            let cards = Vec::from_iter(cards.into_iter().map(Number::from));
            (cards.clone(), Short::new(shape, &cards).unwrap())
        },
    )
}

fn rules() -> impl Strategy<Value = Rules> {
    let steps = select(&[Intermediates::Fractions, Intermediates::Positive][..]);
    (steps, select(&[Usage::All, Usage::Any][..])).prop_map(|(intermediates, usage)| Rules {
        intermediates,
        usage,
        ..Rules::default()
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn it_prints_as_its_nodes_do((_, short) in expressions()) {
        prop_assert_eq!(format!("{short:>20}"), format!("{:>20}", Expr::from_postfix(short.nodes())));
    }

    #[test]
    fn its_audit_passes_just_the_legal_ones_in_natural_numbers(
        (mut cards, found) in expressions(),
        rules in rules(),
        is_other_hand in prop::bool::weighted(0.1),
    ) {
        let floor = rules.intermediates.floor().map_or(Intermediates::NonNegative, |_| rules.intermediates);
        let general = audit(&found.nodes(), &cards, &Rules { intermediates: floor, ..rules.clone() });
        let expected = general.ok().and_then(|value| value.to_i64());
        if is_other_hand {
            cards[0] = Number::from(-1);
        }
        prop_assert_eq!(short::audit(&found, &cards, &rules), expected.filter(|_| !is_other_hand), "{}", found);
    }

    #[test]
    fn it_is_tidied_as_its_nodes_are((cards, found) in expressions(), rules in rules()) {
        let floor = rules.intermediates.floor().unwrap_or(0) as u64;
        let value = short::audit(&found, &cards, &rules);
        let Some(tidy) = found.tidy(floor).filter(|_| value.is_some()) else {
            prop_assert_eq!(value, None, "{}", found);
            return Ok(());
        };
        prop_assert_eq!(short::audit(&tidy, &cards, &rules), value, "{} from {}", tidy, found);
        // The general one cannot tell which of two equal cards it has.
        if cards.iter().all(|card| cards.iter().filter(|other| *other == card).count() == 1) {
            prop_assert_eq!(Expr::from(tidy), Expr::from_postfix(found.nodes()).tidy(&cards, &rules), "{}", found);
        }
    }
}
