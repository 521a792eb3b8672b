//! The rules in words, for a player.

use itertools::Itertools;
use numgame::{Intermediates, Op, Rules, Usage};

pub fn of(rules: &Rules) -> String {
    let usage = match rules.usage {
        Usage::Any => "any of the numbers, each at most once",
        Usage::Repeat => "any of the numbers, as often as you like",
        _ => "every number once",
    };
    let order = if rules.keeps_order() { ", in the order given" } else { "" };
    let operators = match &rules.with_ops {
        Some(demanded) => format!("exactly these signs: {}", demanded.iter().join(" ")),
        None => rules.ops.iter().join(" "),
    };
    let steps = match rules.intermediates {
        Intermediates::Positive => "Each step must make a whole number from 1.",
        Intermediates::NonNegative => "Each step must make a whole number from 0.",
        Intermediates::Integers => "Each step must make a whole number.",
        _ => "Steps may make fractions.",
    };
    let brackets = rules.max_brackets.or((!rules.brackets).then_some(0));
    let brackets = brackets.map(|most| match most {
        0 => "There are no brackets.".into(),
        1 => "There is at most one pair of brackets.".into(),
        _ => format!("There are at most {most} pairs of brackets."),
    });
    let bound = rules.max_step.as_ref().map(|most| format!("No step may pass {most}."));
    let extras = [
        (rules.left_to_right, "Each sign applies to the result so far, from left to right."),
        (rules.concat, "Numbers may be written together, as in 12."),
        (rules.ops.contains(&Op::Join), "The sign | writes two results together."),
        (rules.decimal_point, "A number may take a point, as in .4 or 1.5."),
        (rules.repeating, "Its last digits may repeat, as in .(4)."),
        (rules.negation, "A minus sign may negate."),
        (rules.sqrt, "Square roots are allowed, as in sqrt(4)."),
        (rules.factorial, "Factorials are allowed, as in 4!."),
        (rules.double_factorial, "Double factorials are allowed: 6!! is 6 * 4 * 2."),
    ];
    let extras = extras.into_iter().filter_map(|(holds, text)| holds.then_some(text));
    let opening = format!("Use {usage}{order}, with {operators}");
    let lines = [&*opening, steps].into_iter().chain(extras);
    lines.chain(brackets.as_deref()).chain(bound.as_deref()).join("\n")
}
