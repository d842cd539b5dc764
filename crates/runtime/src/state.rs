//! The pieces of a host's state, which natives reach by their types.

use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell, RefMut};
use std::rc::Rc;

use everytick_engine::Realm;

use crate::Run;

/// State that a [snapshot](crate::snapshot) can keep.
pub trait TryClone: Sized + 'static {
    /// A copy that shares nothing that can change. None while it holds something of which there is no such copy.
    fn try_clone(&self) -> Option<Self>;
}

#[derive(Clone)]
pub struct State {
    cell: Rc<dyn Any>,
    pub(crate) id: TypeId,
    pub(crate) is_shared: bool,
    copy: fn(&dyn Any) -> Option<Rc<dyn Any>>,
    further: Option<FurtherRealms>,
}

/// For state that each realm has for itself: how to make more, and that of the next realm.
type FurtherRealms = (fn() -> State, Rc<OnceCell<State>>);

impl State {
    /// For state whose clone shares nothing that can change.
    pub fn plain<T: Clone + 'static>(state: T) -> State {
        State::of(state, |cell| Some(Rc::new(cell.downcast_ref::<RefCell<T>>()?.clone())))
    }

    pub fn new<T: TryClone>(state: T) -> State {
        State::of(state, |cell| Some(Rc::new(RefCell::new(cell.downcast_ref::<RefCell<T>>()?.borrow().try_clone()?))))
    }

    fn of<T: 'static>(state: T, copy: fn(&dyn Any) -> Option<Rc<dyn Any>>) -> State {
        State { cell: Rc::new(RefCell::new(state)), id: TypeId::of::<T>(), is_shared: false, copy, further: None }
    }

    /// State of which each realm gets its own, such as a document.
    pub fn per_realm<T: TryClone + Default>() -> State {
        State { further: Some((State::per_realm::<T>, Rc::default())), ..State::new(T::default()) }
    }

    /// State that all the agents of `run` have in common. The first to ask makes it.
    pub fn shared<T: TryClone>(run: &Run, make: impl FnOnce() -> T) -> State {
        let mut shared = run.shared_states.borrow_mut();
        shared.entry(TypeId::of::<T>()).or_insert_with(|| State { is_shared: true, ..State::new(make()) }).clone()
    }

    /// The state of type `T` among `states`.
    pub fn find<T: 'static>(states: &[State]) -> Option<RefMut<'_, T>> {
        states.iter().find_map(|state| state.cell.downcast_ref::<RefCell<T>>()).map(RefCell::borrow_mut)
    }

    pub(crate) fn of_realm(&self, realm: Realm) -> &dyn Any {
        let mut state = self;
        for _ in 0..realm.number() {
            let Some((make, next)) = &state.further else { break };
            state = next.get_or_init(make);
        }
        &*state.cell
    }
}

impl TryClone for State {
    fn try_clone(&self) -> Option<State> {
        let further = match &self.further {
            Some((make, next)) if let Some(next) = next.get() => Some((*make, Rc::new(next.try_clone()?.into()))),
            Some((make, _)) => Some((*make, Rc::default())),
            None => None,
        };
        Some(State { cell: (self.copy)(&*self.cell)?, further, ..*self })
    }
}
