//! The options that commands share, and how the command line gets to clap.

mod argv;
mod deals;
mod groups;
mod reading;
mod rules;

pub use argv::parse;
pub use deals::{DealArgs, DrawArgs, distinct};
pub use groups::{Common, JobArgs, LimitArgs, RowArgs, TemplateArgs};
pub use reading::{Options, ReadArgs, Syntax, Wants};
pub use rules::RuleArgs;
