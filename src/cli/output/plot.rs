//! Draws, as SVG, the share of hands that can hit each target.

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
    let plot = Plot::new(census);
    let (title, details) = captions(census, deals, options);
    let (title, details) = (escape(&title), escape(&details));
    // A long list of options is set smaller, to stay within the picture.
    let size = (1.6 * WIDTH / details.len() as f64).min(13.0);
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 980 465" role="img" font-family="sans-serif" font-size="13">"#.into(),
        format!("<title>{title}</title>"),
        r#"<rect width="980" height="465" fill="white"/>"#.into(),
        format!(r#"<text x="{LEFT}" y="32" font-size="18" font-weight="bold">{title}</text>"#),
        format!(r##"<text x="{LEFT}" y="54" font-size="{size:.1}" fill="#555">{details}</text>"##),
    ];
    parts.extend(plot.share_axis());
    parts.extend(plot.target_axis());
    parts.extend(plot.marks());
    parts.join("\n") + "\n</svg>\n"
}

fn captions(census: &Census, deals: &Deals, options: &RuleOptions) -> (String, String) {
    let mut game = match options.game() {
        Some(game) => game.to_string(),
        None if *options == RuleOptions::default() => "default rules".into(),
        None => "custom rules".into(),
    };
    if game.parse::<u32>().is_ok() {
        game = format!("the {game} game");
    }
    game[..1].make_ascii_uppercase();
    let sizes = match deals.sizes.clone().into_inner() {
        (fewest, most) if fewest < most => format!("{fewest} to {most}"),
        (_, size) => size.to_string(),
    };
    let deck = match &deals.deck {
        Deck::Range(range) => format!(" from {}..{}", range.start(), range.end()),
        Deck::Cards(cards) => format!(" from a deck of {}", cards.len()),
    };
    let large = (deals.large).map_or(String::new(), |large| format!(", {large} of them large"));
    let hands = census.hands;
    let noun = if hands == 1 { "hand" } else { "hands" };
    let details = format!("{hands} {noun} of {sizes}{deck}{large}; {options}");
    (
        format!("{game}: the share of hands that hit each target"),
        details.trim_end_matches([';', ' ']).into(),
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn label(x: f64, y: f64, anchor: &str, text: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts `span` into at most `parts`.
fn round_step(span: f64, parts: f64) -> f64 {
    let mut steps = (-6..9).flat_map(|power| [1.0, 2.0, 5.0].map(|d| d * 10f64.powi(power)));
    steps.find(|step| span <= parts * step).unwrap_or(span)
}

struct Plot {
    first: i64,
    targets: usize,
    /// The targets that one mark stands for.
    per_mark: usize,
    /// The height of each mark.
    percents: Vec<f64>,
    /// The lowest line of the grid, the highest, and the step between lines, in percent.
    grid: (f64, f64, f64),
}

impl Plot {
    fn new(census: &Census) -> Self {
        let targets = census.by_target.len();
        let per_mark = targets.div_ceil(MOST_DOTS);
        let percent = |counts: &[u64]| {
            100.0 * counts.iter().sum::<u64>() as f64
                / (census.hands.max(1) as f64 * counts.len() as f64)
        };
        let percents: Vec<f64> = census.by_target.chunks(per_mark).map(percent).collect();
        let low = percents.iter().copied().fold(100.0, f64::min);
        let high = percents.iter().copied().fold(0.0, f64::max);
        // A bar shows its value by its length, so it starts at 0. Dots may fill the picture.
        let grid = if targets <= MOST_BARS || low == high {
            (0.0, 100.0, 25.0)
        } else {
            let step = round_step(high - low, 6.0);
            let (low, high) = ((low / step).floor(), (high / step).ceil());
            (low * step, high * step, step)
        };
        Self { first: *census.targets.start(), targets, per_mark, percents, grid }
    }

    /// The middle of a target's place.
    fn x(&self, offset: f64) -> f64 {
        LEFT + WIDTH * (offset + 0.5) / self.targets as f64
    }

    fn y(&self, percent: f64) -> f64 {
        let (low, high, _) = self.grid;
        BASE - HEIGHT * (percent - low) / (high - low)
    }

    fn target(&self, offset: usize) -> i64 {
        self.first + offset as i64
    }

    fn share_axis(&self) -> impl Iterator<Item = String> {
        let (low, high, step) = self.grid;
        let places = (-step.log10()).ceil().max(0.0) as usize;
        (0..=((high - low) / step).round() as u32).flat_map(move |line| {
            let percent = low + step * f64::from(line);
            let y = self.y(percent);
            [
                format!(r##"<path d="M{LEFT} {y:.1}h{WIDTH}" stroke="#ddd"/>"##),
                label(LEFT - 8.0, y + 4.0, "end", format!("{percent:.places$}%")),
            ]
        })
    }

    fn target_axis(&self) -> impl Iterator<Item = String> {
        let ends = [self.first, self.target(self.targets - 1)];
        let digits = ends.map(|end| end.to_string().len());
        let room = WIDTH / (9.0 * digits[0].max(digits[1]) as f64 + 27.0);
        let step = round_step(self.targets as f64, room.min(MOST_LABELLED as f64)).max(1.0);
        let title = match self.per_mark {
            1 => "target".into(),
            several => format!("target (a dot is the mean of {several})"),
        };
        (0..self.targets)
            .filter(move |&offset| self.target(offset) % step as i64 == 0)
            .flat_map(|offset| {
                let (x, text) = (self.x(offset as f64), self.target(offset).to_string());
                let overhangs = x + 4.5 * text.len() as f64 > LEFT + WIDTH + 30.0;
                let anchor = if overhangs { "end" } else { "middle" };
                [
                    format!(r##"<path d="M{x:.1} {BASE}v5" stroke="#555"/>"##),
                    label(x, BASE + 20.0, anchor, text),
                ]
            })
            .chain([label(LEFT + WIDTH / 2.0, BASE + 42.0, "middle", title)])
    }

    fn marks(&self) -> impl Iterator<Item = String> {
        let width = (0.8 * WIDTH / self.targets as f64).min(120.0);
        (self.percents.iter().enumerate()).map(move |(mark, &percent)| {
            let start = mark * self.per_mark;
            let end = (start + self.per_mark).min(self.targets) - 1;
            let (x, y) = (self.x((start + end) as f64 / 2.0), self.y(percent));
            let tip = match (self.target(start), self.target(end)) {
                (first, last) if first == last => format!("<title>{first}: {percent:.2}%</title>"),
                (first, last) => format!("<title>{first}..{last}: {percent:.2}%</title>"),
            };
            if self.targets > MOST_BARS {
                return format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2" fill="{INK}">{tip}</circle>"#);
            }
            let (left, height) = (x - width / 2.0, BASE - y);
            let bar = format!(
                r#"<rect x="{left:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{INK}">{tip}</rect>"#
            );
            match self.targets <= MOST_LABELLED {
                true => bar + &label(x, y - 6.0, "middle", format!("{percent:.1}%")),
                false => bar,
            }
        })
    }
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
