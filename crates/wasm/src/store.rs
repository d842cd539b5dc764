//! An agent's store: wasmi's, with an address for each item and the record of how each was made.

use std::sync::Arc;

use everytick_engine::Handle;
use rustc_hash::FxHashMap;
use wasmi::errors::LimiterError;
use wasmi::{
    Error, Extern, ExternRef, ExternType, Func, FuncType, Global, Instance, Memory, MemoryType, Mutability, Ref,
    ResourceLimiter, Table, TableType, Val,
};

use crate::memories::Buffer;
use crate::module::{ENGINE, Kind, Module};
use crate::values::Plain;

/// V8's limit.
const MOST_ELEMENTS: usize = 10_000_000;
const BYTES_PER_ELEMENT: usize = 8;

/// What adds items to a store. Doing the same again gives them the same addresses.
#[derive(Clone)]
pub(crate) enum Allocation {
    /// A function that calls JavaScript, with its index in the module that imports it.
    Function(FuncType, u32, Handle),
    Table(TableType),
    Memory(MemoryType),
    Global(Plain, Mutability),
    /// With the address of each import.
    Instance(Arc<Module>, Vec<u32>),
}

/// What wasmi's callbacks can reach.
#[derive(Default)]
pub(crate) struct Shared {
    /// The call of JavaScript for which the code has stopped.
    pub host_call: Option<(Handle, FuncType, Vec<Val>)>,
    /// The size of all memories and tables, with the growth that was last asked for.
    pub bytes: usize,
    pub most_bytes: usize,
}

pub(crate) struct Store {
    pub inner: wasmi::Store<Shared>,
    pub allocations: Vec<Allocation>,
    /// Each with its index in the module that defined or imported it.
    pub functions: Vec<(Func, u32)>,
    addresses: FxHashMap<u64, u32>,
    pub tables: Vec<Table>,
    pub memories: Vec<Memory>,
    pub globals: Vec<Global>,
    /// By the number under which JavaScript keeps the value.
    references: FxHashMap<u32, ExternRef>,
    pub buffers: Vec<Buffer>,
    pub fuel_given: u64,
    /// Whether it has state that allocating again would not bring back.
    pub has_hidden_state: bool,
}

/// wasmi's functions cannot be compared, but they are only the number of their store and their own.
fn identity(function: Func) -> u64 {
    // SAFETY: a `Func` is two 32-bit numbers, so with the size of a `u64` it has no padding.
    unsafe { std::mem::transmute(function) }
}

impl Store {
    pub fn new(most_bytes: usize) -> Store {
        let mut inner = wasmi::Store::new(&ENGINE, Shared { most_bytes, ..Shared::default() });
        inner.limiter(|shared| shared);
        Store {
            inner,
            allocations: Vec::new(),
            functions: Vec::new(),
            addresses: FxHashMap::default(),
            tables: Vec::new(),
            memories: Vec::new(),
            globals: Vec::new(),
            references: FxHashMap::default(),
            buffers: Vec::new(),
            fuel_given: 0,
            has_hidden_state: false,
        }
    }

    /// The next address of each kind.
    pub fn counts(&self) -> [u32; 4] {
        [self.functions.len(), self.tables.len(), self.memories.len(), self.globals.len()].map(|count| count as u32)
    }

    pub fn allocate(&mut self, allocation: Allocation) -> Result<(), Error> {
        match &allocation {
            Allocation::Function(ty, index, callee) => {
                let (callee, signature) = (*callee, ty.clone());
                // The code stops, and JavaScript runs while nothing of the store is borrowed.
                let function = Func::new(&mut self.inner, ty.clone(), move |mut caller, arguments, _| {
                    caller.data_mut().host_call = Some((callee, signature.clone(), arguments.into()));
                    Err(Error::i32_exit(0))
                });
                self.add(function.into(), *index);
            }
            Allocation::Table(ty) => self.tables.push(Table::new(&mut self.inner, *ty, Ref::null(ty.element()))?),
            Allocation::Memory(ty) => self.memories.push(Memory::new(&mut self.inner, *ty)?),
            Allocation::Global(value, mutability) => {
                let value = self.adopt(*value);
                self.globals.push(Global::new(&mut self.inner, value, *mutability));
            }
            Allocation::Instance(module, imports) => self.instantiate(module, imports)?,
        }
        self.allocations.push(allocation);
        Ok(())
    }

    fn instantiate(&mut self, module: &Module, addresses: &[u32]) -> Result<(), Error> {
        // wasmi has an order of its own among the kinds.
        let imports = || module.layout.imports.iter().zip(addresses);
        let mut of_kind =
            Kind::ALL.map(|kind| imports().filter(move |(import, _)| import.2 == kind).map(|(_, &at)| at as usize));
        let items = module.changed.imports().filter_map(|import| {
            Some(match import.ty() {
                ExternType::Func(_) => self.functions.get(of_kind[Kind::Function as usize].next()?)?.0.into(),
                ExternType::Table(_) => Extern::from(*self.tables.get(of_kind[Kind::Table as usize].next()?)?),
                ExternType::Memory(_) => Extern::from(*self.memories.get(of_kind[Kind::Memory as usize].next()?)?),
                ExternType::Global(_) => Extern::from(*self.globals.get(of_kind[Kind::Global as usize].next()?)?),
            })
        });
        let items: Vec<Extern> = items.collect();
        let instance = Instance::new(&mut self.inner, &module.changed, &items)?;
        self.has_hidden_state |= module.layout.drops_segments;
        for kind in Kind::ALL {
            for index in module.layout.defined[kind as usize].clone() {
                let item = instance.get_export(&self.inner, &kind.export_name(index));
                self.add(item.expect("a module exports all that it defines"), index);
            }
        }
        Ok(())
    }

    fn add(&mut self, item: Extern, index: u32) {
        match item {
            Extern::Func(function) => {
                self.addresses.insert(identity(function), self.functions.len() as u32);
                self.functions.push((function, index));
            }
            Extern::Table(table) => self.tables.push(table),
            Extern::Memory(memory) => self.memories.push(memory),
            Extern::Global(global) => self.globals.push(global),
        }
    }

    /// None for a function that an instantiation left in a table before it failed.
    pub fn known_address(&self, function: Func) -> Option<u32> {
        self.addresses.get(&identity(function)).copied()
    }

    /// Gives a function an address, if it has none.
    pub fn note(&mut self, function: Func) {
        if self.known_address(function).is_none() {
            self.has_hidden_state = true;
            self.add(function.into(), 0);
        }
    }

    pub fn reference(&mut self, number: u32) -> ExternRef {
        *self.references.entry(number).or_insert_with(|| ExternRef::new(&mut self.inner, number))
    }
}

impl Shared {
    fn grow(&mut self, bytes: usize) -> Result<bool, LimiterError> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > self.most_bytes { Err(LimiterError::ResourceLimiterDeniedAllocation) } else { Ok(true) }
    }
}

/// Growth past the run's limit traps, and the run is then cut off. Merely refusing it could make a sound test fail.
impl ResourceLimiter for Shared {
    fn memory_growing(&mut self, current: usize, desired: usize, most: Option<usize>) -> Result<bool, LimiterError> {
        if most.is_some_and(|most| desired > most) { Ok(false) } else { self.grow(desired - current) }
    }

    fn table_growing(&mut self, current: usize, desired: usize, most: Option<usize>) -> Result<bool, LimiterError> {
        if desired > most.unwrap_or(usize::MAX).min(MOST_ELEMENTS) {
            Ok(false)
        } else {
            self.grow((desired - current) * BYTES_PER_ELEMENT)
        }
    }

    fn instances(&self) -> usize {
        usize::MAX
    }

    fn tables(&self) -> usize {
        usize::MAX
    }

    fn memories(&self) -> usize {
        usize::MAX
    }
}
