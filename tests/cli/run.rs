//! Runs the binary, to its end or as a process to talk to.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread;

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_numgame");

pub struct Finished {
    pub stdout: String,
    pub stderr: String,
    pub code: i32,
}

impl Finished {
    pub fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    pub fn records(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        self.stdout.lines().map(parse).collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!(self.code, 2, "{}", self.stderr);
        assert!(self.stderr.contains(cause), "{}", self.stderr);
    }
}

/// The binary with these space-separated arguments, and every stream piped.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn numgame(arguments: &str) -> Finished {
    piped(arguments, "")
}

pub fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    let mut child = command(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    thread::scope(|scope| {
        // A command that refuses its input need not read it all.
        scope.spawn(move || stdin.write_all(input).ok());
        finish(child)
    })
}

/// Runs in a scratch folder that holds these files.
pub fn among(files: &[(&str, impl AsRef<[u8]>)], arguments: &str) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    finish(command(arguments).current_dir(&folder).spawn().unwrap())
}

pub fn finish(child: Child) -> Finished {
    let output = child.wait_with_output().unwrap();
    Finished {
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        code: output.status.code().expect("killed by a signal"),
    }
}

/// Writes to a running process, and waits for one line in reply.
pub fn ask(child: &mut Child, text: &str) -> String {
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(text.as_bytes()).unwrap();
    // A buffer of one byte takes nothing past the line.
    let mut stdout = BufReader::with_capacity(1, child.stdout.as_mut().unwrap());
    let mut line = String::new();
    stdout.read_line(&mut line).unwrap();
    line.trim_end().to_owned()
}
