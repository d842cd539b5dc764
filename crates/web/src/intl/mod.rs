//! The natives of `js/intl/`.

pub mod dates;
pub mod information;
pub mod locales;
pub mod numbers;
pub mod text;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use everytick_engine::{Context, Result, Thrown};
use everytick_intl::{Parts, Unsupported};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use crate::agent::errors;

/// Of each type. A program that makes ever new formatters must not fill memory that no limit counts.
const MOST_CACHED: usize = 512;

type ByKey = FxHashMap<String, Rc<dyn Any>>;

thread_local! {
    /// A formatter depends on its key alone, so no run can tell what an earlier one left here.
    static CACHE: RefCell<FxHashMap<TypeId, ByKey>> = RefCell::default();
}

/// The formatter that `key` describes in full. `make` is called only if this thread does not have it.
pub(crate) fn cached<T: 'static>(key: &str, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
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

/// As [`cached`], for a key that is the JSON of the formatter's options.
fn formatter<Options: DeserializeOwned, T: 'static>(
    cx: Context<'_>,
    key: &str,
    new: fn(&Options) -> everytick_intl::Result<T>,
) -> Result<Rc<T>> {
    cached(key, || {
        let options =
            serde_json::from_str(key).map_err(|error| cx.throw_type_error(format!("bad options: {error}")))?;
        new(&options).map_err(|lack| refuse(cx, lack))
    })
}

/// Throws the error of a missing API.
fn refuse(cx: Context<'_>, Unsupported { what, advice }: Unsupported) -> Thrown {
    errors::unsupported(cx, &what, &advice)
}

/// The type and the value of each part.
fn pairs(parts: Parts) -> Vec<(&'static str, String)> {
    parts.0.into_iter().map(|part| (part.kind, part.text)).collect()
}
