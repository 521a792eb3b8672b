//! How a walk through expressions ends early.

use crate::Stop;

#[derive(Debug, derive_more::From)]
pub(crate) enum Halt {
    /// Its visitor has what it came for.
    Done,
    /// It is not worth going on with: its effort is spent, or a better value has made it needless.
    GaveUp,
    #[from]
    Stopped(Stop),
}

pub(crate) type Flow = Result<(), Halt>;

impl Halt {
    /// Fails only if a limit ended the walk.
    pub fn unless_stopped(flow: Flow) -> Result<(), Stop> {
        if let Err(Self::Stopped(stop)) = flow { Err(stop) } else { Ok(()) }
    }
}
