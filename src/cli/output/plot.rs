//! Draws, as SVG, the share of hands that can hit each target.

use std::fmt::Display;

use itertools::{Itertools, MinMaxResult::MinMax};
use numgame::{Census, Deals, Deck, RuleOptions};

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 64.0;
const BASE: f64 = 410.0;
const INK: &str = "#2b6cb0";

/// Up to this many targets, each bar has room for its figure.
const MOST_LABELLED: usize = 16;
/// More bars than this run together, so the targets are dots instead.
const MOST_BARS: usize = 120;
/// Beyond this many targets, a dot is the mean of several.
const MOST_DOTS: usize = 2000;

/// The plot of a census, which was taken of `deals` under `options`.
pub fn svg(census: &Census, deals: &Deals, options: &RuleOptions) -> String {
    let [title, details] = captions(census, deals, options)
        .map(|text| text.replace('&', "&amp;").replace('<', "&lt;"));
    // A long list of options is set smaller, to stay within the picture.
    let size = (1.6 * WIDTH / details.len() as f64).min(13.0);
    let targets = Vec::from_iter(census.targets.clone());
    let per_mark = targets.len().div_ceil(MOST_DOTS);
    let (axis, shares) = (target_axis(&targets, per_mark), shares(census, &targets, per_mark));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 980 465" role="img" font-family="sans-serif" font-size="13">
<title>{title}</title>
<rect width="980" height="465" fill="white"/>
<text x="{LEFT}" y="32" font-size="18" font-weight="bold">{title}</text>
<text x="{LEFT}" y="54" font-size="{size:.1}" fill="#555">{details}</text>
{axis}{shares}</svg>
"##
    )
}

fn captions(census: &Census, deals: &Deals, options: &RuleOptions) -> [String; 2] {
    let game = match options.game() {
        Some(game) => format!("The {game} game"),
        None if *options == RuleOptions::default() => "Default rules".into(),
        None => "Custom rules".into(),
    };
    let sizes = span(deals.sizes.start(), " to ", deals.sizes.end());
    let deck = match &deals.deck {
        Deck::Range(range) => span(range.start(), "..", range.end()),
        Deck::Cards(cards) => format!("a deck of {}", cards.len()),
    };
    let large = deals.large.map_or(String::new(), |large| format!(", {large} of them large"));
    let noun = if census.hands == 1 { "hand" } else { "hands" };
    let details = format!("{} {noun} of {sizes} from {deck}{large}; {options}", census.hands);
    [
        format!("{game}: the share of hands that hit each target"),
        details.trim_end_matches([';', ' ']).into(),
    ]
}

/// Both ends, unless they are the same.
fn span<T: Display + Eq>(first: T, between: &str, last: T) -> String {
    if first == last { first.to_string() } else { format!("{first}{between}{last}") }
}

fn label(x: f64, y: f64, anchor: &str, text: impl Display) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{text}</text>\n")
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts `span` into at most `parts`.
fn round_step(span: f64, parts: f64) -> f64 {
    let mut steps = (-6..9).flat_map(|power| [1.0, 2.0, 5.0].map(|d| d * 10f64.powi(power)));
    steps.find(|step| span <= parts * step).unwrap_or(span)
}

/// The middle of a target's place.
fn place_of(target: i64, targets: &[i64]) -> f64 {
    LEFT + WIDTH * ((target - targets[0]) as f64 + 0.5) / targets.len() as f64
}

fn target_axis(targets: &[i64], per_mark: usize) -> String {
    let count = targets.len();
    let digits = targets[0].to_string().len().max(targets[count - 1].to_string().len()) as f64;
    let room = WIDTH / (9.0 * digits + 27.0);
    let step = round_step(count as f64, room.min(MOST_LABELLED as f64)).max(1.0);
    let mut svg = String::new();
    for &target in targets.iter().filter(|&target| target % step as i64 == 0) {
        let x = place_of(target, targets);
        let anchor = if x + 4.5 * digits > LEFT + WIDTH + 30.0 { "end" } else { "middle" };
        svg += &format!(r##"<path d="M{x:.1} {BASE}v5" stroke="#555"/>"##);
        svg += &label(x, BASE + 20.0, anchor, target);
    }
    let title = match per_mark {
        1 => "target",
        several => &format!("target (a dot is the mean of {several})"),
    };
    svg + &label(LEFT + WIDTH / 2.0, BASE + 42.0, "middle", title)
}

/// The grid, and on it a mark for every `per_mark` targets.
fn shares(census: &Census, targets: &[i64], per_mark: usize) -> String {
    let percent = |counts: &[u64]| {
        100.0 * counts.iter().sum::<u64>() as f64 / census.hands as f64 / counts.len() as f64
    };
    let percents = census.by_target.chunks(per_mark).map(percent);
    let count = targets.len();
    // A bar shows its value by its length, so it starts at 0. Dots may fill the picture.
    let (low, high) = match percents.clone().minmax() {
        MinMax(low, high) if count > MOST_BARS && low < high => (low, high),
        _ => (0.0, 100.0),
    };
    let step = round_step(high - low, 6.0);
    let (first_line, last_line) = ((low / step).floor(), (high / step).ceil());
    let level = |percent| BASE - HEIGHT * (percent / step - first_line) / (last_line - first_line);

    let mut svg = String::new();
    let places = (-step.log10()).ceil() as usize;
    for line in first_line as u32..=last_line as u32 {
        let percent = step * f64::from(line);
        let y = level(percent);
        svg += &format!(r##"<path d="M{LEFT} {y:.1}h{WIDTH}" stroke="#ddd"/>"##);
        svg += &label(LEFT - 8.0, y + 4.0, "end", format!("{percent:.places$}%"));
    }
    let width = (0.8 * WIDTH / count as f64).min(120.0);
    for (group, percent) in targets.chunks(per_mark).zip(percents) {
        let (x, y) = (place_of(group[group.len() / 2], targets), level(percent));
        let name = span(group[0], "..", group[group.len() - 1]);
        let tip = format!("<title>{name}: {percent:.2}%</title>");
        let (left, height) = (x - width / 2.0, BASE - y);
        svg += &if count <= MOST_BARS {
            format!(
                r#"<rect x="{left:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{INK}">{tip}</rect>"#
            )
        } else {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2" fill="{INK}">{tip}</circle>"#)
        };
        if count <= MOST_LABELLED {
            svg += &label(x, y - 6.0, "middle", format!("{percent:.1}%"));
        }
    }
    svg
}

#[cfg(test)]
mod tests {
    use std::ops::{ControlFlow, RangeInclusive};

    use numgame::Solver;

    use super::*;

    fn plot(options: &str, targets: RangeInclusive<i64>) -> String {
        let options: RuleOptions = options.parse().unwrap();
        let deals = Deals::new(2, Deck::Range(1..=4), targets);
        let solver = Solver::new(options.rules()).unwrap();
        let census = solver.census(&deals, |_, _| ControlFlow::Continue(()));
        svg(&census.unwrap(), &deals, &options)
    }

    #[test]
    fn it_names_the_game_the_deal_and_the_rules() {
        let plot = plot("--game 24 --ops=+*", 1..=9);
        assert!(plot.contains(">The 24 game: the share"));
        assert!(plot.contains(">10 hands of 2 from 1..4; --game=24 --ops=+*<"));
    }

    #[test]
    fn one_target_is_a_narrow_bar_with_its_figure() {
        let plot = plot("", 16..=16);
        assert!(plot.contains(r#"width="120.0" height="32.0""#));
        assert!(plot.contains(">10.0%</text>") && plot.contains(">16</text>"));
    }

    #[test]
    fn many_targets_are_dots_on_an_axis_that_fits_them() {
        let plot = plot("", 1..=899);
        assert_eq!(plot.matches("<circle").count(), 899);
        assert!(plot.contains(">80%</text>") && !plot.contains(">100%</text>"));
    }

    #[test]
    fn targets_at_the_ends_of_the_integers_are_drawn() {
        for targets in [i64::MAX - 4999..=i64::MAX, i64::MIN..=i64::MIN + 4999] {
            let plot = plot("", targets);
            assert!(plot.contains("a dot is the mean of 3") && !plot.contains("NaN"));
        }
    }
}
