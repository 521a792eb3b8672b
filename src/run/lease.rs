//! Counts large allocations against the memory limit.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Watch;
use crate::Stop;

/// Memory is reserved from the solver in whole slabs, so that small searches never touch shared state.
const SLAB: usize = 1 << 16;

/// Memory that counts against the limit until this is dropped.
pub(crate) struct Lease<'w> {
    watch: &'w Watch<'w>,
    bytes: AtomicUsize,
}

impl Watch<'_> {
    pub fn lease(&self) -> Lease<'_> {
        Lease { watch: self, bytes: AtomicUsize::new(0) }
    }
}

impl Lease<'_> {
    /// Adds `bytes` to the lease. Call it before allocating them.
    #[inline]
    pub fn grow(&self, bytes: usize) -> Result<(), Stop> {
        let reserved = &self.watch.resources.shared.reserved;
        if bytes > SLAB && bytes > self.watch.memory() {
            return Err(Stop::Memory);
        }
        let before = self.bytes.fetch_add(bytes, Relaxed);
        let slabs = (before + bytes) / SLAB - before / SLAB;
        if slabs > 0 && reserved.fetch_add(slabs, Relaxed) + slabs > self.watch.memory() / SLAB {
            return Err(Stop::Memory);
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        *self = self.watch.lease();
        self.grow(bytes)
    }

    /// Makes room in `items` for `more`, and covers the new capacity at `item_bytes` an item.
    #[inline]
    pub fn reserve<T>(
        &self,
        items: &mut Vec<T>,
        more: usize,
        item_bytes: usize,
    ) -> Result<(), Stop> {
        if items.capacity() - items.len() < more {
            let capacity = items.len().saturating_add(more).max(2 * items.capacity());
            self.grow((capacity - items.capacity()).saturating_mul(item_bytes))?;
            items.try_reserve_exact(capacity - items.len()).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if let slabs @ 1.. = *self.bytes.get_mut() / SLAB {
            self.watch.resources.shared.reserved.fetch_sub(slabs, Relaxed);
        }
    }
}
