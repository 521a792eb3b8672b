//! The player's lines: edited at a terminal, or read from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use numgame::{Error, Stop};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::session;

const LONGEST_LINE: u64 = 1 << 20;

pub enum Prompt {
    Terminal(Box<DefaultEditor>),
    /// Another thread reads, since Ctrl-C does not end a wait for a pipe.
    Pipe(Receiver<io::Result<String>>),
}

impl Prompt {
    pub fn new() -> Result<Self> {
        if io::stdin().is_terminal() {
            let config = rustyline::Config::builder().auto_add_history(true).build();
            return Ok(Self::Terminal(DefaultEditor::with_config(config)?.into()));
        }
        let (sender, lines) = mpsc::sync_channel(0);
        let mut piped = std::iter::from_fn(|| piped_line().transpose());
        std::thread::spawn(move || piped.try_for_each(|line| sender.send(line)));
        Ok(Self::Pipe(lines))
    }

    /// The next line; `None` at the end of the input. Ctrl-C is an error, as it is in a search.
    pub fn ask(&mut self) -> Result<Option<String>> {
        while !session::is_interrupted() {
            match self {
                Self::Terminal(editor) => match editor.readline("> ") {
                    Err(ReadlineError::Interrupted) => break,
                    Err(ReadlineError::Eof) => return Ok(None),
                    line => return Ok(Some(line?)),
                },
                Self::Pipe(lines) => match lines.recv_timeout(Duration::from_millis(50)) {
                    Err(RecvTimeoutError::Timeout) => {}
                    line => return Ok(line.ok().transpose()?),
                },
            }
        }
        Err(Error::Stopped(Stop::Interrupt).into())
    }
}

fn piped_line() -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into()))
}
