//! Everything on stderr: messages, and the progress bar.

use std::io::{IsTerminal, Write, stderr};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use numgame::Progress;
use parking_lot::Mutex;

pub use numgame::error::{printable, quote};

/// Work shorter than this shows no bar.
const QUIET_FOR: Duration = Duration::from_secs(1);

pub static SHOWS_PROGRESS: LazyLock<bool> = LazyLock::new(|| stderr().is_terminal());
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// When a single search last drew the bar. While one does, the batch does not.
static SEARCH_SEEN: Mutex<Option<Instant>> = Mutex::new(None);

pub fn note(message: impl ToString) {
    write_line(printable(&message.to_string()));
}

pub fn complain(message: impl ToString) {
    let style = AnsiColor::Red.on_default().bold();
    write_line(format!("{style}error:{style:#} {}", printable(&message.to_string())));
}

/// Colour is dropped for pipes and under `NO_COLOR`.
fn write_line(text: String) {
    // There is nowhere left to report a failure to.
    let _ = without_progress(|| anstream::stderr().write_all((text + "\n").as_bytes()));
}

pub fn show_search(progress: &Progress, time_limit: Option<Duration>) {
    let Progress { elapsed, done, best, .. } = progress;
    if *elapsed >= QUIET_FOR {
        *SEARCH_SEEN.lock() = Some(Instant::now());
        let spent = time_limit.map_or(0.0, |limit| elapsed.div_duration_f64(limit));
        let best = best.as_ref().map_or("searching".into(), |best| format!("best so far {best}"));
        draw(best, done.max(spent), *elapsed);
    }
}

/// `done` is the share of the input that has been read, if its size is known.
pub fn show_batch(rows: usize, done: Option<f64>, started: Instant) {
    let done = done.unwrap_or(0.0);
    let is_under_way = rows > 100 && done < 1.0 && started.elapsed() >= QUIET_FOR;
    let is_free = SEARCH_SEEN.lock().is_none_or(|seen| seen.elapsed() > QUIET_FOR);
    if is_under_way && is_free && *SHOWS_PROGRESS {
        draw(format!("{} rows", HumanCount(rows as u64)), done, started.elapsed());
    }
}

fn draw(mut message: String, done: f64, elapsed: Duration) {
    if let Ok(left) = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done) {
        message += &format!(", about {} left", HumanDuration(left));
    }
    let mut bar = BAR.lock();
    let bar = bar.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("[{bar:24}] {percent:>3}% {wide_msg}");
        ProgressBar::new(1000)
            .with_style(style.expect("the template is sound").progress_chars("=> "))
    });
    bar.set_position((done * 1000.0) as u64);
    bar.set_message(message);
}

/// Takes the bar off the screen while `write` runs.
pub fn without_progress<T>(write: impl FnOnce() -> T) -> T {
    match &*BAR.lock() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub fn clear_progress() {
    BAR.lock().take().inspect(ProgressBar::finish_and_clear);
}
