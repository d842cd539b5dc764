//! The arena as QuickJS's allocator, with a limit.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr::{self, NonNull};

use crate::arena::{self, Arena};
use crate::shared::SharedMemories;
use crate::{EngineError, sys};

/// Passing the limit terminates the run, but allocations succeed for this much more. So the engine stops at its next
/// poll, and we do not depend on its little-used handling of failed allocations.
const GRACE_BYTES: usize = 16 << 20;
/// The arena is twice the size of what may be live, as room for fragmentation.
const MAX_LIMIT: usize = arena::MAX_CAPACITY / 2 - GRACE_BYTES;

pub struct Heap {
    pub arena: Arena,
    /// The limit that the engine was made with. SharedArrayBuffers may use as much again.
    pub full_limit: usize,
    pub limit: Cell<usize>,
    pub shared: RefCell<SharedMemories>,
    pub exhausted: Cell<bool>,
    /// The context to terminate, once there is one.
    pub context: Cell<Option<NonNull<sys::JSContext>>>,
}

impl Heap {
    /// Each expects a pointer to a `Heap` that outlives the runtime.
    pub const FUNCTIONS: sys::JSMallocFunctions = sys::JSMallocFunctions {
        js_calloc: Some(calloc),
        js_malloc: Some(malloc),
        js_free: Some(free),
        js_realloc: Some(realloc),
        js_malloc_usable_size: Some(usable_size),
    };

    pub fn new(limit: usize) -> Result<Self, EngineError> {
        if limit > MAX_LIMIT {
            return Err(EngineError::HeapLimitTooLarge { limit, most: MAX_LIMIT });
        }
        let arena = Arena::new((limit + GRACE_BYTES) * 2).map_err(|_| EngineError::MemoryRefused)?;
        let (shared, exhausted, context) = Default::default();
        Ok(Self { arena, full_limit: limit, limit: Cell::new(limit), shared, exhausted, context })
    }

    pub fn exhaust(&self) {
        self.exhausted.set(true);
        if let Some(context) = self.context.get() {
            // SAFETY: the context lives in this heap.
            unsafe { sys::et_terminate(context.as_ptr()) };
        }
    }

    fn grow_by(&self, bytes: usize, allocate: impl FnOnce(&Arena) -> Option<NonNull<u8>>) -> *mut c_void {
        let wanted = self.arena.live_bytes().saturating_add(bytes);
        let allocation = if wanted <= self.limit.get() + GRACE_BYTES { allocate(&self.arena) } else { None };
        if allocation.is_none() || wanted > self.limit.get() {
            self.exhaust();
        }
        allocation.map_or(ptr::null_mut(), |payload| payload.as_ptr().cast())
    }
}

unsafe extern "C" fn malloc(heap: *mut c_void, size: sys::size_t) -> *mut c_void {
    // SAFETY: QuickJS passes the pointer that it was given with these functions.
    let heap = unsafe { &*heap.cast::<Heap>() };
    heap.grow_by(size as usize, |arena| arena.allocate(size as usize))
}

unsafe extern "C" fn calloc(heap: *mut c_void, count: sys::size_t, size: sys::size_t) -> *mut c_void {
    let size = count.saturating_mul(size);
    // SAFETY: `heap` is as for `malloc`, which gives at least `size` bytes or null.
    unsafe {
        let payload = malloc(heap, size);
        if !payload.is_null() {
            payload.write_bytes(0, size as usize);
        }
        payload
    }
}

unsafe extern "C" fn realloc(heap: *mut c_void, payload: *mut c_void, size: sys::size_t) -> *mut c_void {
    // SAFETY: `heap` is as for `malloc`, and QuickJS passes null or one of its live allocations.
    unsafe {
        let Some(payload) = NonNull::new(payload.cast()) else { return malloc(heap, size) };
        let growth = (size as usize).saturating_sub(Arena::usable_size(payload));
        (*heap.cast::<Heap>()).grow_by(growth, |arena| arena.reallocate(payload, size as usize))
    }
}

unsafe extern "C" fn free(heap: *mut c_void, payload: *mut c_void) {
    if let Some(payload) = NonNull::new(payload.cast()) {
        // SAFETY: as for `realloc`.
        unsafe { (*heap.cast::<Heap>()).arena.free(payload) }
    }
}

unsafe extern "C" fn usable_size(payload: *const c_void) -> sys::size_t {
    // SAFETY: QuickJS passes null or one of its live allocations.
    NonNull::new(payload.cast_mut().cast()).map_or(0, |payload| unsafe { Arena::usable_size(payload) } as sys::size_t)
}
