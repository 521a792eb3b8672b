//! Everything on stderr: messages, and the progress bar.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use numgame::Progress;

use crate::lock::lock;
use crate::quote::printable;

/// Work shorter than this shows no bar.
const QUIET_FOR: Duration = Duration::from_secs(1);

pub fn note(message: &str) {
    write_stderr(&format!("{}\n", printable(message)));
}

pub fn complain(message: &str) {
    let style = AnsiColor::Red.on_default().bold();
    write_stderr(&format!("{style}error:{style:#} {}\n", printable(message)));
}

/// For each kind of bad row: how many there were, and the last that was shown.
static BAD_ROWS: Mutex<BTreeMap<String, (u64, String)>> = Mutex::new(BTreeMap::new());
const MOST_SHOWN: u64 = 5;

/// Shows the first few errors of a kind, and counts the rest.
pub fn complain_of_row(place: impl std::fmt::Display, cause: &str) {
    // Errors are of one kind if they differ only in numbers, and in the text that they quote.
    let kind = cause.split('`').step_by(2).flat_map(|text| text.matches(char::is_alphabetic));
    let mut kinds = lock(&BAD_ROWS);
    let (count, shown) = kinds.entry(kind.collect()).or_default();
    *count += 1;
    if *count <= MOST_SHOWN {
        *shown = format!("{place}{cause}");
        complain(shown);
    }
}

pub fn count_unshown_errors() {
    for (count, shown) in std::mem::take(&mut *lock(&BAD_ROWS)).into_values() {
        if count > MOST_SHOWN {
            complain(&format!("and {} more like {shown}", count - MOST_SHOWN));
        }
    }
}

/// Colour is dropped for pipes and under `NO_COLOR`.
pub fn write_stderr(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = without_progress(|| anstream::stderr().write_all(styled_if_wanted(text).as_bytes()));
}

/// Strips the text in one go, since a stream that strips makes a system call for each stretch.
fn styled_if_wanted(text: &str) -> String {
    match anstream::AutoStream::choice(&std::io::stderr()) {
        anstream::ColorChoice::Never => anstream::adapter::strip_str(text).to_string(),
        _ => text.to_owned(),
    }
}

pub fn shows_progress() -> bool {
    static SHOWS: LazyLock<bool> = LazyLock::new(|| std::io::stderr().is_terminal());
    *SHOWS
}

struct Display {
    bar: Option<ProgressBar>,
    /// When a single search last spoke. While one does, the batch stays quiet.
    search_seen: Option<Instant>,
}

static DISPLAY: Mutex<Display> = Mutex::new(Display { bar: None, search_seen: None });

pub fn show_search(progress: &Progress, time_limit: Option<Duration>) {
    if progress.elapsed < QUIET_FOR {
        return;
    }
    let until_limit = time_limit.map(|limit| limit.saturating_sub(progress.elapsed));
    let left =
        [time_left(progress.elapsed, progress.done), until_limit].into_iter().flatten().min();
    let done =
        time_limit.map_or(0.0, |limit| progress.elapsed.div_duration_f64(limit)).max(progress.done);
    let best =
        progress.best.as_ref().map_or("searching".into(), |best| format!("best so far {best}"));
    let mut display = lock(&DISPLAY);
    display.search_seen = Some(Instant::now());
    display.draw(done, &best, left);
}

pub fn show_batch(rows: u64, done: Option<f64>, elapsed: Duration) {
    let mut display = lock(&DISPLAY);
    if elapsed >= QUIET_FOR && display.search_seen.is_none_or(|seen| seen.elapsed() > QUIET_FOR) {
        let done = done.unwrap_or(0.0);
        display.draw(done, &format!("{} rows", HumanCount(rows)), time_left(elapsed, done));
    }
}

fn time_left(elapsed: Duration, done: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done).ok()
}

impl Display {
    fn draw(&mut self, done: f64, what: &str, left: Option<Duration>) {
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("[{bar:24}] {percent:>3}% {wide_msg}");
            ProgressBar::new(1000).with_style(
                style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "),
            )
        });
        bar.set_position((done * 1000.0) as u64);
        bar.set_message(
            left.map_or(what.into(), |left| format!("{what}, about {} left", HumanDuration(left))),
        );
    }
}

/// Takes the bar off the screen while `write` runs.
pub fn without_progress<T>(write: impl FnOnce() -> T) -> T {
    match &lock(&DISPLAY).bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub fn clear_progress() {
    if let Some(bar) = lock(&DISPLAY).bar.take() {
        bar.finish_and_clear();
    }
}
