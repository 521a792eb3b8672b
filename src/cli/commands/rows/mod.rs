//! What the commands that read rows share: rows in, records out, and remarks on the way.

mod job;
mod remarks;
mod sink;

pub use job::Job;
pub use remarks::{FirstFew, Remarks, no_solution};
pub use sink::{Sink, Trouble};
