//! Draws, as SVG, the share of hands that can hit each target.

use numgame::Census;

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 60.0;
const TOP: f64 = 50.0;
/// Beyond this many targets, a bar is the mean of several.
const MOST_BARS: usize = 1000;

/// Only numbers go into the page, so nothing needs an escape.
pub fn svg(census: &Census) -> String {
    let (targets, hands, base) = (census.by_target.len(), census.hands, TOP + HEIGHT);
    let per_bar = targets.div_ceil(MOST_BARS);
    let x = |offset: f64| LEFT + WIDTH * offset / targets as f64;
    let target = |offset: usize| i128::from(*census.targets.start()) + offset as i128;
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 970 420" font-family="sans-serif" font-size="13">"#.into(),
        r#"<rect width="970" height="420" fill="white"/>"#.into(),
        format!(r#"<text x="{LEFT}" y="28" font-size="16">Share of the {hands} hands that hit each target</text>"#),
        format!(r#"<text x="{}" y="{}" text-anchor="middle">target</text>"#, LEFT + WIDTH / 2.0, base + 40.0),
    ];
    for percent in (0..=100).step_by(25) {
        let y = base - HEIGHT * f64::from(percent) / 100.0;
        parts.push(format!(
            r##"<path d="M{LEFT} {y}h{WIDTH}" stroke="#ddd"/>"##
        ));
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="end">{percent}%</text>"#,
            LEFT - 8.0,
            y + 4.0
        ));
    }
    let gap = if targets <= 120 { 0.1 } else { 0.0 };
    for (bar, counts) in census.by_target.chunks(per_bar).enumerate() {
        let share = counts.iter().sum::<u64>() as f64 / (hands as f64 * counts.len() as f64);
        let (start, height) = (bar * per_bar, HEIGHT * share);
        let (left, right) = (
            x(start as f64 + gap),
            x((start + counts.len()) as f64 - gap),
        );
        parts.push(format!(
            r##"<rect x="{left:.2}" y="{:.2}" width="{:.2}" height="{height:.2}" fill="#2b6cb0" shape-rendering="crispEdges"><title>{}: {:.1}%</title></rect>"##,
            base - height,
            right - left,
            target(start),
            100.0 * share
        ));
    }
    let steps = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
    let step = steps
        .into_iter()
        .find(|step| targets as i128 <= 12 * step)
        .unwrap_or(1);
    for offset in (0..targets).filter(|&offset| target(offset) % step == 0) {
        let middle = x(offset as f64 + 0.5);
        parts.push(format!(
            r#"<text x="{middle:.1}" y="{}" text-anchor="middle">{}</text>"#,
            base + 18.0,
            target(offset)
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
