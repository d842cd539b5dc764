//! The functions in `c/`. As in QuickJS, a returned `JSValue` is owned and may be the exception marker. Arguments are
//! borrowed unless said otherwise.

use std::ffi::{c_char, c_int, c_void};

use crate::{JSAtom, JSContext, JSModuleDef, JSRuntime, JSValue};

/// Why a job is in the microtask queue.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum JobKind {
    /// Calls a handler given to `then`, `catch` or `finally`.
    Then,
    /// Resumes an async function or generator.
    Await,
    /// Calls the `then` method of the value that a promise was resolved with.
    Thenable,
    /// Settles a promise the way that the one it follows has settled.
    Adopt,
    /// Hands a result past a `then` or `catch` that has no handler for it.
    PassOn,
    /// Calls a function that the host queued, as for `queueMicrotask`.
    Callback,
    /// A step in one of the language's own algorithms.
    Internal,
}

impl JobKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Then => "then",
            Self::Await => "await",
            Self::Thenable => "thenable",
            Self::Adopt => "adopt",
            Self::PassOn => "pass-on",
            Self::Callback => "callback",
            Self::Internal => "internal",
        }
    }
}

/// What a text is compiled as.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Goal {
    Script,
    Module,
    /// A script that ends inside a function expression, whose closing brace is left out.
    OpenFunction,
    /// A script whose functions do not keep their source.
    Builtin,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum ErrorClass {
    Error,
    TypeError,
    RangeError,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub enum WaitOutcome {
    Ok,
    NotEqual,
    TimedOut,
    Threw,
}

/// An element of a typed array in shared memory.
#[repr(C)]
pub struct Cell {
    pub memory: *const u8,
    pub offset: usize,
    pub size: usize,
}

/// Script 0 stands for no place.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Location {
    pub script: u32,
    pub line: c_int,
    pub column: c_int,
}

#[repr(C)]
pub struct Hooks {
    pub date_now: unsafe extern "C" fn(*mut JSContext) -> f64,
    pub random_bits: unsafe extern "C" fn(*mut JSContext, u64) -> u64,
    pub local_offset: unsafe extern "C" fn(*mut JSContext, i64, bool) -> i32,
    pub time_zone_suffix: unsafe extern "C" fn(*mut JSContext, i64) -> JSValue,
    pub reaction_registered: unsafe extern "C" fn(*mut JSContext) -> u32,
    pub job_queued: unsafe extern "C" fn(*mut JSContext, JobKind, Option<&u32>),
    pub shared_access: unsafe extern "C" fn(*mut JSContext, usize, u64),
    pub wait: unsafe extern "C" fn(*mut JSContext, &Cell, i64, f64, JSValue) -> WaitOutcome,
    pub notify: unsafe extern "C" fn(*mut JSContext, &Cell, u32) -> u32,
    pub statement: unsafe extern "C" fn(*mut JSContext),
    pub location_shown: unsafe extern "C" fn(*mut JSContext, Location, c_int, c_int),
}

/// What is added to the positions that a program sees, from one position on.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shift {
    pub line: u32,
    pub column: u32,
    pub added_lines: i32,
    /// Only on that line.
    pub added_columns: i32,
}

/// What each function remembers of the script that it was loaded from.
#[repr(C)]
pub struct Script {
    /// 0 for built-ins.
    pub id: u32,
    /// Below 2^31. The handler of `import()` is given it.
    pub referrer: u32,
    pub is_package: bool,
    /// Lines and columns, in order: where the code of a package begins, and where it ends, by turns.
    pub package_bounds: *const [u32; 2],
    pub package_bound_count: usize,
    pub shifts: *const Shift,
    pub shift_count: usize,
}

#[repr(C)]
pub struct Numbered {
    pub opaque: *mut c_void,
    pub reach: unsafe extern "C" fn(opaque: *mut c_void, number: u32),
    /// Zero if none is left.
    pub next_reached: unsafe extern "C" fn(opaque: *mut c_void) -> u32,
    pub is_reached: unsafe extern "C" fn(opaque: *mut c_void, number: u32) -> bool,
}

#[repr(C)]
pub struct Frame {
    pub script: u32,
    pub line: c_int,
    pub column: c_int,
    pub is_top_level: bool,
    pub is_in_module: bool,
    /// Borrowed. A string, or undefined.
    pub name: JSValue,
}

unsafe extern "C" {
    /// The runtime's first context, with only the language's globals. Null if memory ran out.
    pub fn et_new_context(rt: *mut JSRuntime, hooks: &'static Hooks) -> *mut JSContext;
    /// Only sets flags, so the allocator may call it.
    pub fn et_terminate(ctx: *mut JSContext);
    /// Undoes `et_terminate`, and drops the pending exception.
    pub fn et_resume(ctx: *mut JSContext);
    /// Its address never changes.
    pub fn et_termination_flag(ctx: *mut JSContext) -> *const bool;
    /// The runtime's opaque pointer.
    pub fn et_session(ctx: *mut JSContext) -> *mut c_void;
    /// Sets the countdown to the next poll, and returns what it was.
    pub fn et_replace_fuel(ctx: *mut JSContext, fuel: c_int) -> c_int;
    pub fn et_set_stack_limit(ctx: *mut JSContext, lowest_address: usize);
    /// `code` is a C function that takes that many doubles, and gives one.
    pub fn et_replace_math(ctx: *mut JSContext, name: *const c_char, argument_count: c_int, code: *const ());
    pub fn et_set_random_state(ctx: *mut JSContext, state: u64);
    /// How many objects it has reached. -1, with nothing done, unless each table is a Map whose keys are all integers.
    pub fn et_collect_numbered(ctx: *mut JSContext, tables: *const JSValue, count: usize, numbered: &Numbered) -> i64;
    pub fn et_live_bytes(ctx: *mut JSContext) -> usize;
    pub fn et_throw_error(ctx: *mut JSContext, class: ErrorClass, message: *const c_char);

    /// The number of a new context like the first, or -1 if memory ran out. A context is never freed.
    pub fn et_new_realm(ctx: *mut JSContext) -> c_int;
    /// Null if there is none of that number.
    pub fn et_realm(ctx: *mut JSContext, number: u32) -> *mut JSContext;
    pub fn et_function_realm(ctx: *mut JSContext, function: JSValue) -> u32;
    pub fn et_user_realm(ctx: *mut JSContext) -> u32;
    pub fn et_next_job_realm(ctx: *mut JSContext) -> u32;
    pub fn et_intercept_global(ctx: *mut JSContext, handler: JSValue) -> c_int;
    pub fn et_inherit_global(ctx: *mut JSContext, predecessor: *mut JSContext) -> c_int;
    pub fn et_forbid_eval(ctx: *mut JSContext);
    pub fn et_use_own_queue(ctx: *mut JSContext);
    pub fn et_sort_short_arrays_by_runs(ctx: *mut JSContext);
    pub fn et_run_own_jobs(ctx: *mut JSContext) -> c_int;

    /// Gives a handle that finds nothing if memory ran out.
    pub fn et_keep(ctx: *mut JSContext, value: JSValue, with_context_data: bool) -> u64;
    pub fn et_kept_value(ctx: *mut JSContext, handle: u64) -> JSValue;
    /// Sets the callback's context data, and gives the outer data, which `et_leave_callback` takes back.
    pub fn et_enter_callback(ctx: *mut JSContext, handle: u64) -> JSValue;
    pub fn et_leave_callback(ctx: *mut JSContext, outer_data: JSValue);
    pub fn et_set_async_hook(ctx: *mut JSContext, hook: JSValue, watches_promises: bool) -> bool;
    pub fn et_release(ctx: *mut JSContext, handle: u64);

    pub fn et_new_like(ctx: *mut JSContext, model: JSValue, count: u32, fields: *mut JSValue) -> JSValue;
    pub fn et_is_like(value: JSValue, model: JSValue) -> bool;
    pub fn et_field(record: JSValue, index: u32) -> JSValue;
    pub fn et_set_field(ctx: *mut JSContext, record: JSValue, index: u32, value: JSValue);

    pub fn et_mark_statements(ctx: *mut JSContext, marks: bool);
    pub fn et_want_statements(ctx: *mut JSContext, wanted: bool);
    /// Writes up to `most` of the program's own frames, innermost first, and says how many.
    pub fn et_user_frames(ctx: *mut JSContext, frames: *mut Frame, most: usize) -> usize;

    pub fn et_observe_jobs(ctx: *mut JSContext, observe: bool);
    /// Takes ownership of `data`.
    pub fn et_replace_context_data(ctx: *mut JSContext, data: JSValue) -> JSValue;
    pub fn et_context_data(ctx: *mut JSContext) -> JSValue;
    pub fn et_context_data_at_throw(ctx: *mut JSContext) -> JSValue;
    pub fn et_queue_microtask(ctx: *mut JSContext, callback: JSValue) -> c_int;

    pub fn et_clear_kept_objects(ctx: *mut JSContext);
    /// A function that runs the oldest waiting finalizer, or undefined.
    pub fn et_weak_references(ctx: *mut JSContext) -> usize;
    pub fn et_take_finalization(ctx: *mut JSContext) -> JSValue;

    /// Bytecode to be freed with `js_free`, or null after an exception. A zero byte must follow the source.
    pub fn et_compile(
        ctx: *mut JSContext,
        size: &mut usize,
        source: *const u8,
        source_size: usize,
        name: *const c_char,
        line: c_int,
        goal: Goal,
    ) -> *mut u8;
    /// Runs a script for its value, or makes a module object.
    pub fn et_load(ctx: *mut JSContext, bytes: *const u8, size: usize, script: &Script) -> JSValue;
    /// That of the innermost frame that has a script.
    pub fn et_user_location(ctx: *mut JSContext) -> Location;
    pub fn et_origin(ctx: *mut JSContext) -> Location;
    pub fn et_take_has_run_program(ctx: *mut JSContext) -> bool;
    pub fn et_set_origin(ctx: *mut JSContext, origin: Location);
    pub fn et_set_stack_filter(ctx: *mut JSContext, filter: JSValue);
    /// The script in which the last exception was thrown, or 0.
    pub fn et_throw_location(ctx: *mut JSContext, line: &mut c_int, column: &mut c_int) -> u32;
    /// The name of the script in which an Error was made, or undefined.
    pub fn et_error_location(ctx: *mut JSContext, error: JSValue, line: &mut c_int, column: &mut c_int) -> JSValue;

    /// Null if the value is not a module object. A module lives as long as its context.
    pub fn et_unwrap_module(ctx: *mut JSContext, object: JSValue) -> *mut JSModuleDef;
    /// The standard's statuses from "unlinked" on, counted from 0.
    pub fn et_module_status(module: *mut JSModuleDef) -> c_int;
    pub fn et_module_has_failed(module: *mut JSModuleDef) -> bool;
    pub fn et_module_has_top_level_await(module: *mut JSModuleDef) -> bool;
    pub fn et_module_error(module: *mut JSModuleDef) -> JSValue;
    pub fn et_module_request_count(module: *mut JSModuleDef) -> c_int;
    pub fn et_module_request_specifier(ctx: *mut JSContext, module: *mut JSModuleDef, index: c_int) -> JSValue;
    pub fn et_module_request_attributes(ctx: *mut JSContext, module: *mut JSModuleDef, index: c_int) -> JSValue;
    pub fn et_module_request_names(ctx: *mut JSContext, module: *mut JSModuleDef, index: c_int) -> JSValue;
    pub fn et_link_module(
        ctx: *mut JSContext,
        module: *mut JSModuleDef,
        dependencies: *const *mut JSModuleDef,
        count: usize,
    ) -> JSValue;
    pub fn et_instantiate_module(ctx: *mut JSContext, module: *mut JSModuleDef) -> JSValue;
    pub fn et_evaluate_module(ctx: *mut JSContext, module: *mut JSModuleDef) -> JSValue;
    pub fn et_module_namespace(ctx: *mut JSContext, module: *mut JSModuleDef) -> JSValue;
    pub fn et_new_synthetic_module(
        ctx: *mut JSContext,
        name: JSAtom,
        exports: *const JSAtom,
        count: usize,
        evaluate: JSValue,
    ) -> JSValue;
    pub fn et_set_synthetic_export(
        ctx: *mut JSContext,
        module: *mut JSModuleDef,
        name: JSAtom,
        value: JSValue,
    ) -> JSValue;
    pub fn et_set_meta_initializer(ctx: *mut JSContext, module: *mut JSModuleDef, initializer: JSValue);
    pub fn et_set_dynamic_import(ctx: *mut JSContext, handler: JSValue);

    /// `object` must be an object.
    pub fn et_class_name(ctx: *mut JSContext, object: JSValue) -> JSValue;
    /// `array` must be an array. Throws for a hole or a getter.
    pub fn et_array_element(ctx: *mut JSContext, array: JSValue, index: u32) -> JSValue;
    /// `array` must be a Uint8Array. The result may be null when the size is 0.
    pub fn et_uint8_array_bytes(array: JSValue, size: &mut usize) -> *mut u8;
    /// An ArrayBuffer that never frees its bytes, and that JavaScript cannot transfer.
    pub fn et_new_external_buffer(ctx: *mut JSContext, bytes: *mut u8, size: usize) -> JSValue;
    /// Points such a buffer and its views at other bytes. It does nothing to any other value.
    pub fn et_move_external_buffer(buffer: JSValue, bytes: *mut u8);
    /// Null if the value is not a SharedArrayBuffer. `max_length` is 0 if it cannot grow.
    pub fn et_shared_buffer_details(value: JSValue, length: &mut usize, max_length: &mut usize) -> *mut u8;
    pub fn et_proxy_details(value: JSValue, target: &mut JSValue, handler: &mut JSValue) -> bool;
    pub fn et_mark_promise_handled(value: JSValue);
    /// The enumerable names of a typed array, without its indices.
    pub fn et_typed_array_keys(ctx: *mut JSContext, array: JSValue) -> JSValue;
    /// A flat array of what a keyed collection holds or its iterator has left, or undefined for any other value.
    pub fn et_preview_entries(ctx: *mut JSContext, value: JSValue, are_pairs: &mut bool) -> JSValue;
}
