//! A store in a snapshot. wasmi cannot copy one, so a restored run makes all its items again and overwrites their contents.

use std::cell::RefMut;
use std::sync::Arc;

use everytick_engine::Context;
use everytick_runtime::{Run, TryClone, Uncopyable};
use wasmi::{Error, Val};

use crate::memories::Buffer;
use crate::module::Module;
use crate::natives::Compilations;
use crate::store::{Allocation, Store};
use crate::values::Plain;

const PAGE_BYTES: usize = 1 << 16;
/// Each of a thread's snapshots may hold an image this large, beside its heap.
const MOST_BYTES: usize = 128 << 20;

#[derive(Default)]
pub(crate) struct AgentStore {
    /// By the numbers under which JavaScript knows them.
    pub modules: Vec<Arc<Module>>,
    pub compilations: Compilations,
    contents: Contents,
}

#[derive(Default)]
enum Contents {
    #[default]
    Unused,
    Live(Box<Store>),
    Saved(Arc<Image>),
}

struct Image {
    allocations: Vec<Allocation>,
    tables: Vec<Vec<Plain>>,
    memories: Vec<Vec<u8>>,
    globals: Vec<Plain>,
    buffers: Vec<Buffer>,
    fuel: u64,
    fuel_given: u64,
    bytes: usize,
}

/// The running agent's store. Do not hold it across a call into JavaScript.
pub(crate) fn store(cx: Context<'_>) -> RefMut<'_, Store> {
    RefMut::map(cx.state::<AgentStore>(), |agent| {
        if matches!(agent.contents, Contents::Unused) {
            agent.contents = Contents::Live(Box::new(Store::new(Run::of(cx).config.limits.memory)));
        }
        let Contents::Live(store) = &mut agent.contents else { unreachable!("a restored run has resumed") };
        &mut **store
    })
}

impl TryClone for AgentStore {
    fn try_clone(&self) -> Result<AgentStore, Uncopyable> {
        let contents = match &self.contents {
            Contents::Unused => Contents::Unused,
            Contents::Live(store) => Contents::Saved(Arc::new(Image::of(store).ok_or(Uncopyable::WebAssembly)?)),
            Contents::Saved(image) => Contents::Saved(image.clone()),
        };
        Ok(AgentStore { modules: self.modules.clone(), compilations: self.compilations.clone(), contents })
    }

    fn resume(&mut self, cx: Context<'_>) {
        let Contents::Saved(image) = &self.contents else { return };
        let store = image.restore(Run::of(cx).config.limits.memory).expect("the system has memory for a store again");
        store.attach_buffers(cx);
        self.contents = Contents::Live(Box::new(store));
    }
}

impl Image {
    fn of(store: &Store) -> Option<Image> {
        let (inner, bytes) = (&store.inner, store.inner.data().bytes);
        if store.has_hidden_state || bytes > MOST_BYTES {
            return None;
        }
        let elements = |table: &wasmi::Table| {
            (0..table.size(inner)).map(|index| store.describe(&Val::from(table.get(inner, index)?))).collect()
        };
        Some(Image {
            allocations: store.allocations.clone(),
            tables: store.tables.iter().map(elements).collect::<Option<_>>()?,
            memories: store.memories.iter().map(|memory| memory.data(inner).into()).collect(),
            globals: store.globals.iter().map(|global| store.describe(&global.get(inner))).collect::<Option<_>>()?,
            buffers: store.buffers.clone(),
            fuel_given: store.fuel_given,
            fuel: inner.get_fuel().ok()?,
            bytes,
        })
    }

    fn restore(&self, most_bytes: usize) -> Result<Store, Error> {
        let mut store = Store::new(most_bytes);
        for allocation in &self.allocations {
            let (tables, memories) = (store.tables.len(), store.memories.len());
            store.allocate(allocation.clone())?;
            // They grow at once, since a later instance may have needed the room.
            for (table, elements) in store.tables.iter().zip(&self.tables).skip(tables) {
                let (missing, element) =
                    (elements.len() as u64 - table.size(&store.inner), table.ty(&store.inner).element());
                table.grow(&mut store.inner, missing, wasmi::Ref::null(element))?;
            }
            for (memory, bytes) in store.memories.iter().zip(&self.memories).skip(memories) {
                let missing = (bytes.len() / PAGE_BYTES) as u64 - memory.size(&store.inner);
                memory.grow(&mut store.inner, missing)?;
            }
        }
        for (memory, bytes) in store.memories.iter().zip(&self.memories) {
            memory.write(&mut store.inner, 0, bytes)?;
        }
        for (table, elements) in store.tables.clone().into_iter().zip(&self.tables) {
            for (index, &element) in (0..).zip(elements) {
                let element = store.adopt_element(element);
                table.set(&mut store.inner, index, element)?;
            }
        }
        for (global, &value) in store.globals.clone().into_iter().zip(&self.globals) {
            if global.ty(&store.inner).mutability().is_mut() {
                let value = store.adopt(value);
                global.set(&mut store.inner, value)?;
            }
        }
        store.buffers.clone_from(&self.buffers);
        store.fuel_given = self.fuel_given;
        store.inner.data_mut().bytes = self.bytes;
        store.inner.set_fuel(self.fuel).map(|()| store)
    }
}
