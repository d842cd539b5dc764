//! The memory of SharedArrayBuffers. It lies outside every heap, and lasts as long as an engine or a message has it.

use std::alloc::{self, Layout};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::{AtomicI32, AtomicI64, Ordering};

use crate::heap::Heap;
use crate::{Context, FromJs, IntoJs, Result, Value, sys};

struct Memory {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: Rust reaches the bytes through a `Memory` only by atomic loads.
unsafe impl Send for Memory {}
// SAFETY: as above.
unsafe impl Sync for Memory {}

impl Memory {
    fn new(size: usize) -> Option<Memory> {
        let layout = Layout::from_size_align(size.max(1), align_of::<AtomicI64>()).ok()?;
        // SAFETY: the size is not zero.
        NonNull::new(unsafe { alloc::alloc_zeroed(layout) }).map(|start| Memory { start, layout })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout, and no engine holds it any more.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) }
    }
}

/// The shared memory blocks of one engine, by address, and how many of its objects use each. A snapshot includes this
/// table but not their contents.
#[derive(Clone, Default)]
pub(crate) struct SharedMemories {
    held: BTreeMap<usize, (Arc<Memory>, usize)>,
    bytes: usize,
}

impl SharedMemories {
    /// Each expects a pointer to a `Heap` that outlives the runtime.
    pub fn functions(heap: *const Heap) -> sys::JSSharedArrayBufferFunctions {
        let sab_opaque = heap.cast_mut().cast();
        sys::JSSharedArrayBufferFunctions {
            sab_alloc: Some(allocate),
            sab_free: Some(release),
            sab_dup: None,
            sab_opaque,
        }
    }

    fn hold(&mut self, memory: Arc<Memory>) -> *mut u8 {
        let (start, size) = (memory.start.as_ptr(), memory.layout.size());
        let (_, users) = self.held.entry(start.addr()).or_insert((memory, 0));
        self.bytes += if *users == 0 { size } else { 0 };
        *users += 1;
        start
    }

    fn release(&mut self, address: usize) {
        let Some((memory, users)) = self.held.get_mut(&address) else { return };
        *users -= 1;
        if *users == 0 {
            self.bytes -= memory.layout.size();
            self.held.remove(&address);
        }
    }
}

unsafe extern "C" fn allocate(heap: *mut c_void, size: sys::size_t) -> *mut c_void {
    // SAFETY: QuickJS passes the pointer that it was given with these functions.
    let heap = unsafe { &*heap.cast::<Heap>() };
    let fits = heap.shared.borrow().bytes.saturating_add(size as usize) <= heap.full_limit;
    let Some(memory) = fits.then(|| Memory::new(size as usize)).flatten() else {
        heap.arena.was_refused.set(fits);
        heap.exhaust();
        return ptr::null_mut();
    };
    heap.shared.borrow_mut().hold(Arc::new(memory)).cast()
}

unsafe extern "C" fn release(heap: *mut c_void, start: *mut c_void) {
    // SAFETY: as in `allocate`.
    unsafe { &*heap.cast::<Heap>() }.shared.borrow_mut().release(start.addr());
}

impl Context<'_> {
    /// Whether any SharedArrayBuffer is live. If so, other agents can see the effects of code that calls no native.
    pub fn has_shared_memory(self) -> bool {
        self.session.engine.heap.shared.borrow().bytes > 0
    }

    fn memory_at(self, start: *const u8) -> Option<Arc<Memory>> {
        self.session.engine.heap.shared.borrow().held.get(&start.addr()).map(|(memory, _)| memory.clone())
    }
}

/// A SharedArrayBuffer on its way to another engine.
#[derive(Clone)]
pub struct SharedBuffer {
    memory: Arc<Memory>,
    length: usize,
    /// Zero if it cannot grow.
    max_length: usize,
}

impl<'js> FromJs<'js> for SharedBuffer {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        let (mut length, mut max_length) = (0, 0);
        // SAFETY: the value is live.
        let start = unsafe { sys::et_shared_buffer_details(value.raw(), &mut length, &mut max_length) };
        let memory = value.context().memory_at(start).ok_or_else(|| value.mismatch("a SharedArrayBuffer"))?;
        Ok(SharedBuffer { memory, length, max_length })
    }
}

impl<'js> IntoJs<'js> for SharedBuffer {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let (start, length, most) =
            (self.memory.start.as_ptr(), self.length as sys::size_t, self.max_length as sys::size_t);
        // SAFETY: the memory has room for both lengths, and is held below for as long as the object lives.
        let buffer = unsafe {
            cx.attempt(|context| sys::JS_NewArrayBuffer(context, start, length, most, None, ptr::null_mut(), true))
        }?;
        cx.session.engine.heap.shared.borrow_mut().hold(self.memory);
        Ok(buffer)
    }
}

/// An element of a shared Int32Array or BigInt64Array. Two are equal if they begin at the same byte.
#[derive(Clone)]
pub struct SharedCell {
    memory: Arc<Memory>,
    offset: usize,
    is_wide: bool,
}

impl SharedCell {
    pub(crate) fn new(cx: Context<'_>, cell: &sys::Cell) -> Option<SharedCell> {
        Some(SharedCell { memory: cx.memory_at(cell.memory)?, offset: cell.offset, is_wide: cell.size == 8 })
    }

    pub fn load(&self) -> i64 {
        // SAFETY: the engine checked that the element lies in the memory, and a typed array's elements are aligned.
        unsafe {
            let element = self.memory.start.add(self.offset);
            match self.is_wide {
                true => element.cast::<AtomicI64>().as_ref().load(Ordering::SeqCst),
                false => element.cast::<AtomicI32>().as_ref().load(Ordering::SeqCst).into(),
            }
        }
    }
}

impl PartialEq for SharedCell {
    fn eq(&self, other: &SharedCell) -> bool {
        Arc::ptr_eq(&self.memory, &other.memory) && self.offset == other.offset
    }
}

/// A call of `Atomics.wait` or `Atomics.waitAsync`.
pub struct Wait<'js> {
    pub cell: SharedCell,
    pub expected: i64,
    /// In milliseconds, from zero to infinity.
    pub timeout: f64,
    /// For `waitAsync`: resolves its promise, which the program gets if the outcome is `Ok`.
    pub resolve: Option<Value<'js>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitOutcome {
    Ok,
    NotEqual,
    TimedOut,
}
