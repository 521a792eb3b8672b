//! Times whole processes, reading and writing included.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[derive(Clone, Copy)]
pub struct Figure {
    pub time: Duration,
    /// The peak of resident memory, where the system tells it.
    megabytes: Option<u64>,
}

impl Figure {
    pub fn each_of(self, count: usize) -> Self {
        Self { time: self.time / count as u32, ..self }
    }

    pub fn memory(self) -> String {
        self.megabytes.map_or("-".into(), |peak| format!("{peak} MB"))
    }
}

impl fmt::Display for Figure {
    /// The time, to three figures.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (size, unit) = match self.time.as_secs_f64() {
            seconds @ ..1e-3 => (seconds * 1e6, "µs"),
            seconds @ ..1.0 => (seconds * 1e3, "ms"),
            seconds => (seconds, "s"),
        };
        let decimals = usize::from(size < 100.0) + usize::from(size < 10.0);
        write!(f, "{size:.decimals$} {unit}")
    }
}

/// `numgame` with these space-separated arguments, reading `input` if there is one.
pub fn numgame(arguments: &str, input: Option<&Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_numgame"));
    command.args(arguments.split_whitespace());
    if let Some(input) = input {
        command.arg("--input").arg(input);
    }
    command
}

pub fn best_run(command: Command) -> Figure {
    best_runs([command])[0]
}

/// The best of ten runs of each command, or of as many as start within ten seconds for each.
/// They take turns, so that a busy spell of the machine slows them alike.
pub fn best_runs<const N: usize>(mut commands: [Command; N]) -> [Figure; N] {
    let began = Instant::now();
    let mut best = commands.each_mut().map(|command| run(command, true));
    for _ in 1..10 {
        if began.elapsed() < Duration::from_secs(10 * N as u64) {
            for (best, command) in best.iter_mut().zip(&mut commands) {
                best.time = best.time.min(run(command, false).time);
            }
        }
    }
    best
}

fn run(command: &mut Command, watch_memory: bool) -> Figure {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let started = Instant::now();
    let mut child = command.spawn().expect("the program starts");
    let mut megabytes = None;
    while watch_memory && child.try_wait().unwrap().is_none() {
        // A shorter run may end before it is seen at its peak.
        if started.elapsed() > Duration::from_millis(10) {
            megabytes = megabytes.max(peak_megabytes(child.id()));
        }
        thread::sleep(Duration::from_millis(2));
    }
    let status = child.wait().unwrap();
    assert!(status.success(), "{command:?}: {status}");
    Figure { time: started.elapsed(), megabytes }
}

fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()?.div_ceil(1024))
}
