//! An engine's life: made once, then entered, saved and restored.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::ptr::{self, NonNull};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::arena::Saved;
use crate::builtins::Builtins;
use crate::code::ScriptNames;
use crate::context::Session;
use crate::heap::Heap;
use crate::shared::SharedMemories;
use crate::state::StateCache;
use crate::{Context, Host, fiber, host, sys};

/// Cycles are first collected at this heap size, so a short run never pays for a collection.
const FIRST_COLLECTION_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("{}", crate::memory_refused!())]
    MemoryRefused,
    #[error("the system refused a stack of {} MiB. Lower --max-stack, or raise `ulimit -v`.", bytes >> 20)]
    StackRefused { bytes: usize },
    #[error("a memory limit of {limit} bytes is too small to start JavaScript; raise it")]
    HeapLimitTooSmall { limit: usize },
    #[error("a memory limit of {limit} bytes is too large; the most is {most}")]
    HeapLimitTooLarge { limit: usize, most: usize },
    #[error("a snapshot can only be restored into the engine that it was taken from")]
    ForeignSnapshot,
}

/// One JavaScript heap, with one realm to begin with. Nothing in the heap owns anything outside it, so dropping the
/// engine just unmaps the heap and lets go of its shared memory.
pub struct Engine {
    id: u64,
    stack_bytes: usize,
    pub(crate) context: NonNull<sys::JSContext>,
    /// In an `Rc` since the runtime holds its address.
    pub(crate) heap: Rc<Heap>,
    /// Shared with snapshots until it changes.
    pub(crate) builtins: RefCell<Rc<Builtins>>,
    pub(crate) script_names: RefCell<ScriptNames>,
}

/// The whole state of an engine at one moment.
pub struct Snapshot {
    engine_id: u64,
    heap: Saved,
    heap_exhausted: bool,
    shared: SharedMemories,
    builtins: Rc<Builtins>,
}

impl Snapshot {
    /// How many bytes it holds.
    pub fn size(&self) -> usize {
        self.heap.bytes.len()
    }
}

impl Engine {
    pub fn new(heap_limit_bytes: usize) -> Result<Self, EngineError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let too_small = || EngineError::HeapLimitTooSmall { limit: heap_limit_bytes };

        fiber::prepare_stack(fiber::JAVASCRIPT_STACK_BYTES)?;
        let heap = Rc::new(Heap::new(heap_limit_bytes)?);
        let context = new_context(&heap, FIRST_COLLECTION_BYTES.min(heap_limit_bytes / 2)).ok_or_else(too_small)?;
        heap.context.set(Some(context));
        let mut engine = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            stack_bytes: fiber::JAVASCRIPT_STACK_BYTES,
            context,
            heap,
            builtins: RefCell::default(),
            script_names: RefCell::default(),
        };
        let captured = engine.enter(&(), |cx| cx.capture_globals());
        if captured.is_err() || engine.heap.exhausted.get() { Err(too_small()) } else { Ok(engine) }
    }

    /// Sets how much stack JavaScript gets before a `RangeError`.
    pub fn limit_stack(&mut self, bytes: usize) -> Result<(), EngineError> {
        fiber::prepare_stack(bytes).map(|()| self.stack_bytes = bytes)
    }

    /// Gives `body` the use of the engine, on a large stack. A panic in a native or a hook terminates the run, and
    /// carries on from here once `body` returns.
    ///
    /// No value can leave `body`, or be used with another engine:
    ///
    /// ```compile_fail
    /// # let mut engine = everytick_engine::Engine::new(1 << 20).unwrap();
    /// engine.enter(&(), |cx| cx.global());
    /// ```
    ///
    /// ```compile_fail
    /// # let [mut one, mut other] = [(); 2].map(|()| everytick_engine::Engine::new(1 << 20).unwrap());
    /// one.enter(&(), |outer| other.enter(&(), |inner| inner.keep(outer.global())));
    /// ```
    pub fn enter<R>(&mut self, host: &dyn Host, body: impl for<'js> FnOnce(Context<'js>) -> R) -> R {
        let session = Session {
            engine: self,
            host,
            state_cache: StateCache::new(),
            // SAFETY: the context is live.
            terminated: unsafe { sys::et_termination_flag(self.context.as_ptr()) },
            panic: Cell::new(None),
            metered: Cell::new(true),
            lent_bytes: RefCell::new(()),
        };
        let result = fiber::with_javascript_stack_limit(self.stack_bytes, |stack_limit| {
            let context = session.engine.context.as_ptr();
            // SAFETY: the context is live. It only reads the session's address while `body` runs.
            unsafe {
                sys::et_set_stack_limit(context, stack_limit);
                sys::JS_SetRuntimeOpaque(sys::JS_GetRuntime(context), ptr::from_ref(&session).cast_mut().cast());
            }
            body(Context::new(&session))
        });
        match session.panic.take() {
            Some(panic) => std::panic::resume_unwind(panic),
            None => result,
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_in(Saved::default())
    }

    fn snapshot_in(&self, buffer: Saved) -> Snapshot {
        Snapshot {
            engine_id: self.id,
            heap: self.heap.arena.save_to(buffer),
            heap_exhausted: self.heap.exhausted.get(),
            shared: self.heap.shared.borrow().clone(),
            builtins: self.builtins.borrow().clone(),
        }
    }

    /// Handles that were live in the snapshot are live again. Those made since must be forgotten.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), EngineError> {
        if snapshot.engine_id != self.id {
            return Err(EngineError::ForeignSnapshot);
        }
        // SAFETY: the bytes are this arena's. The engine is not entered, so the only pointer into the heap is the
        // context, which is older than any snapshot.
        unsafe { self.heap.arena.restore(&snapshot.heap) };
        if self.heap.exhausted.replace(snapshot.heap_exhausted) {
            self.heap.arena.shrink();
        }
        self.heap.arena.was_refused.set(false);
        self.heap.limit.set(self.heap.full_limit);
        self.heap.shared.replace(snapshot.shared.clone());
        self.builtins.get_mut().clone_from(&snapshot.builtins);
        Ok(())
    }
}

impl Context<'_> {
    /// No JavaScript may be on the stack. Values that are live now are never freed in what is restored.
    /// It reuses the memory of `replaced`, which spares a page fault for each page. None if the system refuses more.
    pub fn try_snapshot(self, replaced: Option<Snapshot>) -> Option<Snapshot> {
        let mut buffer =
            replaced.filter(|old| old.engine_id == self.session.engine.id).map(|old| old.heap).unwrap_or_default();
        buffer.bytes.try_reserve_exact(self.snapshot_size().saturating_sub(buffer.bytes.len())).ok()?;
        Some(self.session.engine.snapshot_in(buffer))
    }

    /// The [size](Snapshot::size) that a snapshot would have now.
    pub fn snapshot_size(self) -> usize {
        self.session.engine.heap.arena.used_bytes()
    }
}

fn new_context(heap: &Rc<Heap>, first_collection_bytes: usize) -> Option<NonNull<sys::JSContext>> {
    let options = sys::JSRuntimeOptions {
        version: sys::JS_RUNTIME_OPTIONS_VERSION as c_int,
        malloc_functions: &Heap::FUNCTIONS,
        malloc_opaque: Rc::as_ptr(heap).cast_mut().cast(),
        random_bytes: Some(fixed_seed),
        random_opaque: ptr::null_mut(),
    };
    // SAFETY: the runtime lives inside `heap`, so it cannot outlive it. Hooks run only once the engine is entered.
    unsafe {
        let runtime = NonNull::new(sys::JS_NewRuntime3(&options))?.as_ptr();
        sys::JS_SetGCThreshold(runtime, first_collection_bytes as sys::size_t);
        sys::JS_SetSharedArrayBufferFunctions(runtime, &SharedMemories::functions(Rc::as_ptr(heap)));
        let context = NonNull::new(sys::et_new_context(runtime, &host::HOOKS))?;
        sys::JS_SetInterruptHandler(runtime, Some(host::poll), ptr::null_mut());
        sys::JS_SetHostPromiseRejectionTracker(runtime, Some(host::promise_rejection), ptr::null_mut());
        Some(context)
    }
}

/// Seeds the engine's hash tables, and `Math.random` until the host does.
unsafe extern "C" fn fixed_seed(_: *mut c_void, buffer: *mut u8, size: sys::size_t) -> c_int {
    for index in 0..size as usize {
        // SAFETY: QuickJS passes a buffer of `size` bytes.
        unsafe { buffer.add(index).write(scramble(index as u64) as u8) };
    }
    0
}

/// One step of SplitMix64: near inputs give unrelated outputs.
pub(crate) fn scramble(seed: u64) -> u64 {
    let mixed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
