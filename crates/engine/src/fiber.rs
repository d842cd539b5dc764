//! Large stacks for JavaScript to run on, and fibers, which let workers take turns on one thread.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

use corosensei::stack::Stack;
use corosensei::{Coroutine, CoroutineResult, Yielder};

use crate::EngineError;
use crate::address_space::LargeStack;

/// Enough for about twice Node's depth of recursion. Pages are committed as they are touched.
pub const JAVASCRIPT_STACK_BYTES: usize = 16 << 20;
/// Left for the Rust and C code that the deepest JavaScript frame calls.
const NATIVE_STACK_BYTES: usize = 2 << 20;

/// The large stack that this thread is running on.
#[derive(Clone, Copy)]
struct CurrentStack {
    javascript_limit: usize,
    yielder: Option<NonNull<Yielder<(), ()>>>,
}

thread_local! {
    static CURRENT_STACK: Cell<Option<CurrentStack>> = const { Cell::new(None) };
    static SPARE_STACKS: RefCell<Vec<LargeStack>> = const { RefCell::new(Vec::new()) };
}

/// A function that can pause, by calling [`suspend`], with all its frames intact.
///
/// Dropping a paused fiber leaks its stack and all that it owns, since unwinding cannot pass through the engine. To
/// reclaim them, resume it once more and have it terminate its run.
pub struct Fiber {
    /// None once finished.
    coroutine: Option<Coroutine<(), (), (), LargeStack>>,
}

impl Fiber {
    pub fn new(body: impl FnOnce() + 'static) -> Result<Self, EngineError> {
        let stack = take_stack()?;
        let javascript_limit = javascript_limit(&stack);
        let coroutine = Coroutine::with_stack(stack, move |yielder, ()| {
            CURRENT_STACK.set(Some(CurrentStack { javascript_limit, yielder: Some(NonNull::from(yielder)) }));
            body();
        });
        Ok(Self { coroutine: Some(coroutine) })
    }

    /// Runs until the fiber pauses or ends, and says whether it has ended. A panic in it comes out here.
    pub fn resume(&mut self) -> bool {
        let Some(coroutine) = &mut self.coroutine else { return true };
        let _outer = RestoreCurrentStack(CURRENT_STACK.get());
        let finished = coroutine.resume(()) == CoroutineResult::Return(());
        if let Some(coroutine) = self.coroutine.take_if(|_| finished) {
            SPARE_STACKS.with_borrow_mut(|spare| spare.push(coroutine.into_stack()));
        }
        finished
    }
}

impl Drop for Fiber {
    fn drop(&mut self) {
        std::mem::forget(self.coroutine.take_if(|coroutine| coroutine.started() && !coroutine.done()));
    }
}

/// Pauses the current fiber until it is next resumed.
///
/// # Panics
/// If no fiber is running.
pub fn suspend() {
    let running = RestoreCurrentStack(CURRENT_STACK.get());
    let yielder = running.0.and_then(|running| running.yielder).expect("only a fiber can be suspended");
    // SAFETY: the yielder is on the stack of the fiber that is running.
    unsafe { yielder.as_ref() }.suspend(());
}

/// Calls `body`, which must run no JavaScript, with at least `bytes` of stack.
pub fn on_stack_of<R>(bytes: usize, body: impl FnOnce() -> R) -> Result<R, EngineError> {
    if bytes <= NATIVE_STACK_BYTES {
        return Ok(body());
    }
    let stack = LargeStack::new(bytes.saturating_add(NATIVE_STACK_BYTES)).map_err(|_| EngineError::MemoryRefused)?;
    Ok(corosensei::on_stack(stack, body))
}

/// Finds out in advance whether [`with_javascript_stack_limit`] can have its stack.
pub(crate) fn prepare_stack(bytes: usize) -> Result<(), EngineError> {
    if bytes != JAVASCRIPT_STACK_BYTES {
        LargeStack::new(bytes.saturating_add(NATIVE_STACK_BYTES)).map_err(|_| EngineError::StackRefused { bytes })?;
    } else if CURRENT_STACK.get().is_none() {
        let stack = take_stack()?;
        SPARE_STACKS.with_borrow_mut(|spare| spare.push(stack));
    }
    Ok(())
}

/// Calls `body` on a stack with `bytes` for JavaScript, and passes the lowest address that its frames may reach. Panics
/// if the system has no address space left for a stack.
pub(crate) fn with_javascript_stack_limit<R>(bytes: usize, body: impl FnOnce(usize) -> R) -> R {
    if bytes != JAVASCRIPT_STACK_BYTES
        && let Ok(stack) = LargeStack::new(bytes.saturating_add(NATIVE_STACK_BYTES))
    {
        let (javascript_limit, yielder) =
            (stack.base().get() - bytes, CURRENT_STACK.get().and_then(|outer| outer.yielder));
        let _outer = RestoreCurrentStack(CURRENT_STACK.replace(Some(CurrentStack { javascript_limit, yielder })));
        return corosensei::on_stack(stack, || body(javascript_limit));
    }
    if let Some(running) = CURRENT_STACK.get() {
        return body(running.javascript_limit);
    }
    let mut stack = take_stack().unwrap_or_else(|error| panic!("{error}"));
    let javascript_limit = javascript_limit(&stack);
    let _outer = RestoreCurrentStack(CURRENT_STACK.replace(Some(CurrentStack { javascript_limit, yielder: None })));
    let result = corosensei::on_stack(&mut stack, || body(javascript_limit));
    SPARE_STACKS.with_borrow_mut(|spare| spare.push(stack));
    result
}

struct RestoreCurrentStack(Option<CurrentStack>);

impl Drop for RestoreCurrentStack {
    fn drop(&mut self) {
        CURRENT_STACK.set(self.0);
    }
}

fn take_stack() -> Result<LargeStack, EngineError> {
    match SPARE_STACKS.with_borrow_mut(Vec::pop) {
        Some(stack) => Ok(stack),
        None => LargeStack::new(JAVASCRIPT_STACK_BYTES + NATIVE_STACK_BYTES).map_err(|_| EngineError::MemoryRefused),
    }
}

fn javascript_limit(stack: &LargeStack) -> usize {
    stack.base().get() - JAVASCRIPT_STACK_BYTES
}
