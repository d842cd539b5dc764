//! The ArrayBuffers of memories. They are the only pointers from the heap to anything outside it.
//!
//! A memory moves when it grows, and each run has new ones. So [`Store::detach_stale_buffers`] must follow whatever can
//! grow one, and [`Store::attach_buffers`] must follow a restore, before any JavaScript runs.

use everytick_engine::{Context, Handle, Result, Value};

use crate::store::Store;

#[derive(Clone, Copy)]
pub(crate) struct Buffer {
    memory: usize,
    object: Handle,
    size: usize,
}

impl Store {
    pub fn buffer_of<'js>(&mut self, cx: Context<'js>, address: usize) -> Result<Value<'js>> {
        if let Some(buffer) = self.buffers.iter().find(|buffer| buffer.memory == address) {
            return Ok(cx.get(buffer.object));
        }
        let memory = self.memories[address];
        let size = memory.data_size(&self.inner);
        // SAFETY: the bytes stay there until the memory grows, which detaches the buffer, or until the agent ends. Its
        // heap is then restored before it runs again. wasmi holds no reference to them while JavaScript runs.
        let object = unsafe { cx.external_buffer(memory.data_ptr(&self.inner), size) }?;
        self.buffers.push(Buffer { memory: address, object: cx.keep(object.clone()), size });
        Ok(object)
    }

    /// Detaches the buffers of the memories that have grown, and that of `also`.
    pub fn detach_stale_buffers(&mut self, cx: Context<'_>, also: Option<usize>) {
        let is_stale = |buffer: &mut Buffer| {
            Some(buffer.memory) == also || self.memories[buffer.memory].data_size(&self.inner) != buffer.size
        };
        for buffer in self.buffers.extract_if(.., is_stale) {
            cx.take(buffer.object).detach_buffer();
        }
    }

    /// Points the buffers of a restored heap at this store's memories.
    pub fn attach_buffers(&self, cx: Context<'_>) {
        for buffer in &self.buffers {
            let memory = self.memories[buffer.memory];
            assert_eq!(memory.data_size(&self.inner), buffer.size, "a memory is restored with its size");
            // SAFETY: the size is the same, and the rest is as in `buffer_of`.
            unsafe { cx.get(buffer.object).move_external_buffer(memory.data_ptr(&self.inner)) };
        }
    }
}
