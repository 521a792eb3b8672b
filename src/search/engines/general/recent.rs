//! Keeps the tables of the last hand whose numbers repeat. Such games ask one hand for thousands of
//! targets, a row each, and nearly all of a row's work is in those tables.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::table::Table;
use crate::Number;
use crate::rules::arithmetic::Bound;
use crate::run::{Watch, lock};
use crate::search::core::grammar::Part;

/// No lease covers what is kept, so it stays under this, and under a small share of the limit.
const MOST_BYTES: usize = 64 << 20;

pub(super) type Built = FxHashMap<Part, Arc<Table>>;

/// For one set of rules.
#[derive(Default)]
pub(crate) struct Recent(Mutex<Option<(Key, Arc<Built>)>>);

/// With the rules, all that a table depends on.
pub(super) type Key = (Vec<Number>, Bound);

impl Recent {
    pub(super) fn recall(&self, key: &Key) -> Option<Arc<Built>> {
        let (kept_key, built) = lock(&self.0).clone()?;
        (kept_key == *key).then_some(built)
    }

    pub(super) fn keep(&self, key: Key, built: Built, watch: &Watch) {
        let bytes: usize = built.values().map(|table| table.bytes).sum();
        if bytes <= MOST_BYTES.min(watch.memory() / 8) {
            *lock(&self.0) = Some((key, Arc::new(built)));
        }
    }
}
