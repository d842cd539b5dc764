//! Formatters that a thread has made, kept outside any run.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

/// Of each type. A program that makes ever new formatters must not fill memory that no limit counts.
const MOST_CACHED: usize = 512;

type ByKey = FxHashMap<String, Rc<dyn Any>>;

thread_local! {
    /// A formatter depends on its key alone, so no run can tell what an earlier one left here.
    static CACHE: RefCell<FxHashMap<TypeId, ByKey>> = RefCell::default();
}

/// The formatter that `key` describes in full. `make` is called only if this thread does not have it.
pub fn cached<T: 'static, E>(key: &str, make: impl FnOnce() -> Result<T, E>) -> Result<Rc<T>, E> {
    let kind = TypeId::of::<T>();
    if let Some(found) = CACHE.with_borrow(|cache| cache.get(&kind)?.get(key)?.clone().downcast().ok()) {
        return Ok(found);
    }
    let made = Rc::new(make()?);
    CACHE.with_borrow_mut(|cache| {
        let by_key = cache.entry(kind).or_default();
        if by_key.len() == MOST_CACHED {
            by_key.clear();
        }
        by_key.insert(key.to_owned(), made.clone());
    });
    Ok(made)
}
