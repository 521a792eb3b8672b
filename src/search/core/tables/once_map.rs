//! A map whose values are computed once, by the first thread to ask, and read without a lock.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

/// A trie on the bits of the key's hash. Nodes never move, so a value can be borrowed while more
/// are added. A six-number hand makes one of these in the time that a sharded map takes to start.
pub(crate) struct OnceMap<K, V> {
    roots: [Slot<K, V>; 64],
}

type Slot<K, V> = OnceLock<Box<Node<K, V>>>;

/// Laid out as written, so that a walk past a node reads one cache line of it.
#[repr(C)]
struct Node<K, V> {
    key: K,
    children: [Slot<K, V>; 4],
    value: OnceLock<V>,
}

impl<K, V> Default for OnceMap<K, V> {
    fn default() -> Self {
        Self { roots: [const { OnceLock::new() }; 64] }
    }
}

impl<K: Clone + Eq + Hash, V> OnceMap<K, V> {
    /// `init` may ask for other keys.
    #[inline]
    pub fn get_or_init(&self, key: &K, init: impl FnOnce() -> V) -> &V {
        let mut hash = FxBuildHasher.hash_one(key) as usize;
        let mut slot = &self.roots[hash % 64];
        hash /= 64;
        loop {
            let node = slot.get_or_init(|| {
                Box::new(Node {
                    key: key.clone(),
                    value: OnceLock::new(),
                    children: Default::default(),
                })
            });
            if node.key == *key {
                return node.value.get_or_init(init);
            }
            slot = &node.children[hash % 4];
            hash /= 4;
        }
    }
}
