//! The state of natives, which they find by its type. Each piece belongs to the run, a process, an agent or a realm.

use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell, RefMut};
use std::rc::Rc;

use everytick_engine::{Context, Realm};

use crate::{Process, Run, TryClone, Uncopyable};

type CopyResult = Result<Rc<dyn Any>, Uncopyable>;

/// A reference to one piece of state.
#[derive(Clone)]
pub struct State {
    cell: Rc<dyn Any>,
    pub(crate) id: TypeId,
    owner: Owner,
    copy: fn(&dyn Any) -> CopyResult,
    resume: fn(&dyn Any, Context<'_>),
}

#[derive(Clone)]
enum Owner {
    Run,
    Process,
    Agent,
    /// With how to make the state of the next realm, and that state once it is made.
    Realm(fn() -> State, Rc<OnceCell<State>>),
}

impl State {
    /// State that all agents of `run` share, such as sockets. The first to ask makes it.
    pub fn of_run<T: TryClone>(run: &Run, make: impl FnOnce() -> T) -> State {
        State::among(&run.states, Owner::Run, make)
    }

    /// State that all agents of `process` share, such as the thread pool. The first to ask makes it.
    pub fn of_process<T: TryClone>(process: &Process, make: impl FnOnce() -> T) -> State {
        State::among(&process.states, Owner::Process, make)
    }

    /// State that one agent has for itself, such as its loop.
    pub fn of_agent<T: TryClone>(state: T) -> State {
        let copy = |cell: &dyn Any| -> CopyResult {
            let cell = cell.downcast_ref::<RefCell<T>>().expect("a state keeps its type");
            Ok(Rc::new(RefCell::new(T::try_clone(&cell.borrow())?)))
        };
        let resume = |cell: &dyn Any, cx: Context<'_>| {
            cell.downcast_ref::<RefCell<T>>().expect("a state keeps its type").borrow_mut().resume(cx);
        };
        State { cell: Rc::new(RefCell::new(state)), id: TypeId::of::<T>(), owner: Owner::Agent, copy, resume }
    }

    /// State that each realm has for itself, such as its document.
    pub fn of_realm<T: TryClone + Default>() -> State {
        State { owner: Owner::Realm(State::of_realm::<T>, Rc::default()), ..State::of_agent(T::default()) }
    }

    fn among<T: TryClone>(states: &RefCell<Vec<State>>, owner: Owner, make: impl FnOnce() -> T) -> State {
        let known = states.borrow().iter().find(|state| state.id == TypeId::of::<T>()).cloned();
        known.unwrap_or_else(|| {
            let state = State { owner, ..State::of_agent(make()) };
            states.borrow_mut().push(state.clone());
            state
        })
    }

    /// The state of type `T` among `states`.
    pub fn find<T: 'static>(states: &[State]) -> Option<RefMut<'_, T>> {
        states.iter().find_map(|state| state.cell.downcast_ref::<RefCell<T>>()).map(RefCell::borrow_mut)
    }

    pub(crate) fn in_realm(&self, realm: Realm) -> &dyn Any {
        let mut state = self;
        for _ in 0..realm.number() {
            let Owner::Realm(make, next) = &state.owner else { break };
            state = next.get_or_init(make);
        }
        &*state.cell
    }

    /// See [`TryClone::resume`]. Of the realms, only the first is told.
    pub(crate) fn resume(&self, cx: Context<'_>) {
        (self.resume)(&*self.cell, cx);
    }

    /// A reference to a copy of the state.
    pub(crate) fn copy(&self) -> Result<State, Uncopyable> {
        let owner = match &self.owner {
            Owner::Realm(make, next) => Owner::Realm(
                *make,
                Rc::new(next.get().map(State::copy).transpose()?.map(Into::into).unwrap_or_default()),
            ),
            other => other.clone(),
        };
        Ok(State { cell: (self.copy)(&*self.cell)?, owner, ..*self })
    }

    /// Makes the main agent's restored `states` the ones that its workers will share.
    pub(crate) fn share(states: &[State], run: &Run) {
        let owned_by =
            |is_owner: fn(&Owner) -> bool| states.iter().filter(move |state| is_owner(&state.owner)).cloned();
        run.states.replace(owned_by(|owner| matches!(owner, Owner::Run)).collect());
        run.process.states.replace(owned_by(|owner| matches!(owner, Owner::Process)).collect());
    }
}
