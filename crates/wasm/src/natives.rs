//! The natives. `web/js/wasm/store.native.d.ts` declares them.

use std::sync::Arc;

use everytick_engine::{Bytes, Callback, Context, Handle, NativeModule, Result, Value, natives};
use everytick_loop::{Millis, Queue, SlotKind, Timeline};
use everytick_runtime::agent::messaging::{self, Delay};
use everytick_runtime::agent::{self, turns};
use rustc_hash::FxHashMap;
use wasmi::errors::{ErrorKind, InstantiationError};
use wasmi::{ExternType, FuncType, MemoryType, Mutability, RefType, TableType, Val, ValType};

use crate::calls::{self, check_memory};
use crate::image::{AgentStore, store};
use crate::module::{self, Kind, Module, Refusal};
use crate::store::Allocation;
use crate::values::{Plain, type_name, type_named};

pub const NATIVES: NativeModule = natives!("web/wasm/store.native", {
    "compile" => compile,
    "afterCompilation" => after_compilation,
    "describeModule" => describe_module,
    "customSections" => |cx, id, name: String| Ok(module_of(cx, id).custom_sections(&name).into_iter().map(Bytes).collect::<Vec<_>>()),
    "instantiate" => instantiate,
    "newFunction" => new_function,
    "describeFunction" => describe_function,
    "call" => calls::call,
    "newMemory" => |cx, initial, most| allocate(cx, Kind::Memory, Allocation::Memory(MemoryType::new(initial, most))),
    "bufferOf" => |cx, address| store(cx).buffer_of(cx, address),
    "growMemory" => grow_memory,
    "newTable" => new_table,
    "describeTable" => describe_table,
    "growTable" => grow_table,
    "getElement" => get_element,
    "fillElements" => fill_elements,
    "newGlobal" => new_global,
    "describeGlobal" => describe_global,
    "getGlobal" => get_global,
    "setGlobal" => set_global,
});

/// About how much V8's baseline compiler gets through in a millisecond.
const BYTES_PER_MILLISECOND: usize = 50_000;

type Names = Vec<&'static str>;

fn names(types: &[ValType]) -> Names {
    types.iter().copied().map(type_name).collect()
}

fn module_of(cx: Context<'_>, id: usize) -> Arc<Module> {
    cx.state::<AgentStore>().modules[id].clone()
}

fn compile<'js>(cx: Context<'js>, bytes: Value<'js>) -> Result<Value<'js>> {
    match bytes.with_bytes(module::compile)? {
        Ok(module) => {
            let modules = &mut cx.state::<AgentStore>().modules;
            let known = modules.iter().position(|each| Arc::ptr_eq(each, &module));
            cx.value(known.unwrap_or_else(|| {
                modules.push(module);
                modules.len() - 1
            }))
        }
        Err(Refusal::Invalid(message)) => cx.value((false, message)),
        Err(Refusal::Unsupported(message)) => cx.value((true, message)),
    }
}

/// The callbacks that wait for V8's own threads, by number.
#[derive(Clone, Default)]
pub(crate) struct Compilations {
    waiting: FxHashMap<u32, Callback>,
    begun: u32,
}

/// V8 compiles on threads of its own, which are as slow under load as those of the thread pool.
fn after_compilation(cx: Context<'_>, size: usize, done: Callback) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let number = {
        let Compilations { waiting, begun } = &mut cx.state::<AgentStore>().compilations;
        *begun += 1;
        waiting.insert(*begun, done);
        *begun
    };
    let job = agent::new_job(cx, Queue::WebAssembly, "compilation");
    let shortest = (size / BYTES_PER_MILLISECOND) as Millis;
    let longest = shortest + cx.state::<Timeline>().bounds().disk;
    agent::keep_alive(cx, true);
    messaging::after(
        cx,
        Delay { job, kind: SlotKind::Disk, lane: None, shortest, usual: shortest, longest },
        move |cx| {
            agent::queue_task(cx, job, finish_compilation, number);
            agent::keep_alive(cx, false);
        },
    );
    Ok(())
}

fn finish_compilation(cx: Context<'_>, number: u32) -> Result<()> {
    let Some(done) = cx.state::<AgentStore>().compilations.waiting.remove(&number) else { return Ok(()) };
    let result = cx.call_callback(done, &cx.undefined(), &[]);
    cx.release_callback(done);
    result.map(drop)
}

fn describe_module(cx: Context<'_>, id: usize) -> Result<Value<'_>> {
    let module = module_of(cx, id);
    let types = || module.changed.imports().map(|import| import.ty().clone());
    let mut signatures = types().filter_map(|ty| ty.func().map(|ty| (names(ty.params()), names(ty.results()))));
    let mut globals = types().filter_map(|ty| {
        let ExternType::Global(ty) = ty else { return None };
        Some((type_name(ty.content()), ty.mutability().is_mut()))
    });
    let imports = module.layout.imports.iter().map(|(from, name, kind)| {
        let ty = if *kind == Kind::Function {
            cx.value(signatures.next())?
        } else {
            cx.value((*kind == Kind::Global).then(|| globals.next()))?
        };
        Ok((from, name, kind.name(), ty))
    });
    let imports = imports.collect::<Result<Vec<_>>>()?;
    let exports: Vec<_> = module.layout.exports.iter().map(|(name, kind, _)| (name, kind.name())).collect();
    cx.value((imports, exports))
}

/// The address of what it makes.
fn allocate(cx: Context<'_>, kind: Kind, allocation: Allocation) -> Result<u32> {
    let address = store(cx).counts()[kind as usize];
    let result = store(cx).allocate(allocation);
    check_memory(cx)?;
    result.map(|()| address).map_err(|error| cx.throw_range_error(error.to_string()))
}

fn instantiate(cx: Context<'_>, id: usize, imports: Vec<u32>) -> Result<Value<'_>> {
    let (module, first) = (module_of(cx, id), store(cx).counts());
    let result = store(cx).allocate(Allocation::Instance(module.clone(), imports.clone()));
    check_memory(cx)?;
    if let Err(error) = result {
        use InstantiationError::*;
        return cx.value(match error.kind() {
            ErrorKind::Instantiation(
                FuncTypeMismatch { name, .. }
                | TableTypeMismatch { name, .. }
                | MemoryTypeMismatch { name, .. }
                | GlobalTypeMismatch { name, .. },
            ) => {
                let is_it = |(from, field, _): &(String, String, Kind)| from == name.module() && field == name.name();
                (module.layout.imports.iter().position(is_it), error.to_string())
            }
            ErrorKind::Instantiation(ElementSegmentDoesNotFit { .. }) => (None, "table index is out of bounds".into()),
            _ => (None, calls::trap_message(&error)),
        });
    }
    let address = |kind: Kind, index: u32| match index.checked_sub(module.layout.defined[kind as usize].start) {
        Some(own) => Some(first[kind as usize] + own),
        None => module
            .layout
            .imports
            .iter()
            .zip(&imports)
            .filter(|(import, _)| import.2 == kind)
            .nth(index as usize)
            .map(|(_, &at)| at),
    };
    let exports: Vec<_> = module.layout.exports.iter().map(|&(_, kind, index)| address(kind, index)).collect();
    cx.value((exports, module.layout.start.and_then(|index| address(Kind::Function, index))))
}

fn new_function(
    cx: Context<'_>,
    (parameters, results): (Vec<String>, Vec<String>),
    index: u32,
    callee: Handle,
) -> Result<u32> {
    let types = |names: Vec<String>| names.iter().map(|name| type_named(cx, name)).collect::<Result<Vec<_>>>();
    allocate(
        cx,
        Kind::Function,
        Allocation::Function(FuncType::new(types(parameters)?, types(results)?), index, callee),
    )
}

fn describe_function(cx: Context<'_>, address: usize) -> Result<(u32, Names, Names)> {
    let store = store(cx);
    let (function, index) = store.functions[address];
    let ty = function.ty(&store.inner);
    Ok((index, names(ty.params()), names(ty.results())))
}

fn grow_memory(cx: Context<'_>, address: usize, pages: u32) -> Result<Option<u64>> {
    let memory = store(cx).memories[address];
    let before = memory.grow(&mut store(cx).inner, pages.into()).ok();
    store(cx).detach_stale_buffers(cx, before.map(|_| address));
    check_memory(cx).map(|()| before)
}

fn new_table(cx: Context<'_>, element: String, initial: u32, most: Option<u32>) -> Result<u32> {
    let element = if element == "anyfunc" { RefType::Func } else { RefType::Extern };
    allocate(cx, Kind::Table, Allocation::Table(TableType::new(element, initial, most)))
}

fn describe_table(cx: Context<'_>, address: usize) -> Result<(&'static str, u64)> {
    let store = store(cx);
    let table = store.tables[address];
    Ok((type_name(table.ty(&store.inner).element().into()), table.size(&store.inner)))
}

/// The table, and a reference for it.
fn element_for(cx: Context<'_>, address: usize, number: Option<u32>) -> (wasmi::Table, wasmi::Ref) {
    let mut store = store(cx);
    let table = store.tables[address];
    let is_function = table.ty(&store.inner).element() == RefType::Func;
    (table, store.adopt_element(if is_function { Plain::Function(number) } else { Plain::Extern(number) }))
}

fn grow_table(cx: Context<'_>, address: usize, count: u32, reference: Option<u32>) -> Result<Option<u64>> {
    let (table, element) = element_for(cx, address, reference);
    let before = table.grow(&mut store(cx).inner, count.into(), element).ok();
    check_memory(cx).map(|()| before)
}

fn get_element(cx: Context<'_>, address: usize, index: u32) -> Result<Option<Plain>> {
    let mut store = store(cx);
    let element = store.tables[address].get(&store.inner, index.into());
    Ok(element.map(|element| store.export(&Val::from(element))))
}

fn fill_elements(cx: Context<'_>, address: usize, index: u32, count: u32, reference: Option<u32>) -> Result<()> {
    let (table, element) = element_for(cx, address, reference);
    let result = table.fill(&mut store(cx).inner, index.into(), element, count.into());
    result.map_err(|error| cx.throw_range_error(error.to_string()))
}

fn new_global(cx: Context<'_>, ty: String, is_mutable: bool, value: Value<'_>) -> Result<u32> {
    let mutability = if is_mutable { Mutability::Var } else { Mutability::Const };
    allocate(cx, Kind::Global, Allocation::Global(Plain::from_js(&value, type_named(cx, &ty)?)?, mutability))
}

fn describe_global(cx: Context<'_>, address: usize) -> Result<(&'static str, bool)> {
    let store = store(cx);
    let ty = store.globals[address].ty(&store.inner);
    Ok((type_name(ty.content()), ty.mutability().is_mut()))
}

fn get_global(cx: Context<'_>, address: usize) -> Result<Plain> {
    let mut store = store(cx);
    let value = store.globals[address].get(&store.inner);
    Ok(store.export(&value))
}

fn set_global(cx: Context<'_>, address: usize, value: Value<'_>) -> Result<()> {
    let global = store(cx).globals[address];
    let ty = global.ty(&store(cx).inner).content();
    let value = Plain::from_js(&value, ty)?;
    let value = store(cx).adopt(value);
    let result = global.set(&mut store(cx).inner, value);
    result.map_err(|error| cx.throw_type_error(error.to_string()))
}
