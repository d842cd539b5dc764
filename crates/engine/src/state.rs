//! How natives reach the host's state.

use std::any::{Any, TypeId, type_name};
use std::cell::{Cell, RefCell, RefMut};
use std::hash::BuildHasher;
use std::ptr::NonNull;

use rustc_hash::FxBuildHasher;

use crate::{Context, Realm};

const SLOTS: usize = 64;

type Slot = Cell<Option<(TypeId, NonNull<()>)>>;

/// Where the first realm's state of each type was last found. Each task asks for state a dozen times.
pub(crate) struct StateCache([Slot; SLOTS]);

impl StateCache {
    pub fn new() -> StateCache {
        StateCache([const { Cell::new(None) }; SLOTS])
    }
}

impl<'js> Context<'js> {
    /// The host's state of type `T`. Do not hold it across a call into JavaScript.
    ///
    /// # Panics
    /// If the host has no such state, or it is already borrowed.
    #[track_caller]
    #[inline]
    pub fn state<T: 'static>(self) -> RefMut<'js, T> {
        let id = TypeId::of::<T>();
        let slot = &self.session.state_cache.0[FxBuildHasher.hash_one(id) as usize % SLOTS];
        let cell = match slot.get() {
            // SAFETY: the address is that of a `RefCell<T>` which the host has lent for the whole session.
            Some((found, cell)) if found == id && self.realm == Realm::FIRST => unsafe { cell.cast().as_ref() },
            _ => self.ask_for_state::<T>(slot),
        };
        cell.borrow_mut()
    }

    #[track_caller]
    #[inline(never)]
    fn ask_for_state<T: 'static>(self, slot: &Slot) -> &'js RefCell<T> {
        let cell = self.session.host.realm_state(TypeId::of::<T>(), self.realm);
        let cell = cell.and_then(<dyn Any>::downcast_ref::<RefCell<T>>);
        let Some(cell) = cell else { panic!("the host has no state of type {}", type_name::<T>()) };
        if self.realm == Realm::FIRST {
            slot.set(Some((TypeId::of::<T>(), NonNull::from(cell).cast())));
        }
        cell
    }
}
