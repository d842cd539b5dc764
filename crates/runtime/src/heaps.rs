//! Booted heaps, kept from one run to the next.

use std::cell::RefCell;
use std::sync::Arc;

use everytick_engine::{Engine, EngineError, Snapshot};

use crate::snapshot::Snapshots;
use crate::{Config, Host};

/// The heaps of one thread, for configs that agree in their limit on memory, their version of Node and the kind of their
/// harness.
pub struct Heaps {
    pub(crate) reuse: Reuse,
    idle: RefCell<Vec<Heap>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reuse {
    Never,
    WherePaying,
    Eager,
}

pub(crate) struct Heap {
    pub engine: Engine,
    boot: &'static str,
    booted: Option<Snapshot>,
    pub snapshots: Snapshots,
    /// The built-in files that `booted` holds, and those that runs have gone on to load.
    preloaded: usize,
    pub loaded: Vec<&'static str>,
}

impl Heaps {
    /// Heaps are restored, from a snapshot in the middle of a run wherever that saves time.
    pub fn restored() -> Heaps {
        Heaps { reuse: Reuse::WherePaying, idle: RefCell::default() }
    }

    /// Snapshots are taken whether or not they save time, so that tests do not depend on the machine's speed.
    pub fn eagerly_restored() -> Heaps {
        Heaps { reuse: Reuse::Eager, idle: RefCell::default() }
    }

    /// Every agent gets a new engine. This is the reference that restored heaps must agree with.
    pub fn always_new() -> Heaps {
        Heaps { reuse: Reuse::Never, idle: RefCell::default() }
    }

    pub(crate) fn are_reused(&self) -> bool {
        self.reuse != Reuse::Never
    }

    /// A heap in which `host` has booted. It is to be rewound, or brought to a snapshot.
    pub(crate) fn take(
        &self,
        host: &dyn Host,
        config: &Arc<Config>,
        is_worker: bool,
        hooks: &dyn everytick_engine::Host,
    ) -> Result<Heap, String> {
        let idle = {
            let mut idle = self.idle.borrow_mut();
            let fitting = idle.iter().enumerate().filter(|(_, heap)| heap.boot == host.boot());
            // Only a main agent has use for snapshots.
            let best = fitting.min_by_key(|(_, heap)| heap.snapshots.all.is_empty() != is_worker);
            best.map(|(index, _)| index).map(|index| idle.swap_remove(index))
        };
        let mut heap = idle.map_or_else(|| Heap::new(host, config), Ok).map_err(|error| error.to_string())?;
        if heap.booted.is_none() || heap.loaded.len() > heap.preloaded && !heap.snapshots.has_any_of(config) {
            heap.rewind();
            heap.loaded = preload(&mut heap.engine, &heap.loaded, hooks)?;
            heap.preloaded = heap.loaded.len();
            heap.booted = self.are_reused().then(|| heap.engine.snapshot());
            heap.snapshots.all.clear();
        }
        Ok(heap)
    }

    pub(crate) fn give_back(&self, heap: Heap) {
        if self.are_reused() {
            self.idle.borrow_mut().push(heap);
        }
    }
}

impl Heap {
    fn new(host: &dyn Host, config: &Config) -> Result<Heap, EngineError> {
        let mut engine = Engine::new(config.limits.memory)?;
        let of_harness = config.harness.as_ref().map(|harness| harness.builtins());
        engine.enter(&(), |cx| {
            cx.install_builtins(&[], crate::NATIVES);
            host.builtins()
                .iter()
                .chain(&of_harness)
                .for_each(|each| cx.install_builtins(&[each.scripts], each.natives));
        });
        Ok(Heap {
            engine,
            boot: host.boot(),
            booted: None,
            snapshots: Snapshots::default(),
            preloaded: 0,
            loaded: vec![host.boot()],
        })
    }

    /// Takes it back to where no program has run.
    pub fn rewind(&mut self) {
        if let Some(booted) = &self.booted {
            self.engine.restore(booted).expect("it is this engine's");
        }
    }
}

/// Loading a built-in file has no effect that a program can see, so it may as well be done before a snapshot. Gives all
/// that are loaded.
pub(crate) fn preload(
    engine: &mut Engine,
    wanted: &[&'static str],
    hooks: &dyn everytick_engine::Host,
) -> Result<Vec<&'static str>, String> {
    engine.enter(hooks, |cx| {
        for id in wanted {
            cx.require(id).map_err(|_| match cx.out_of_memory() {
                true if cx.was_refused_memory() => EngineError::MemoryRefused.to_string(),
                true => "the memory limit is too small to start with. Raise --max-memory.".to_owned(),
                false => format!("{id} did not load: {}", cx.catch().to_text().unwrap_or_default()),
            })?;
        }
        Ok(cx.loaded_builtins())
    })
}
