//! The natives of `js/intl/`.

pub mod dates;
pub mod information;
pub mod locales;
pub mod numbers;
pub mod text;

use std::rc::Rc;

use everytick_engine::{Context, Result, Thrown};
use everytick_intl::{Parts, Unsupported, cached};
use serde::de::DeserializeOwned;

use everytick_runtime::agent::errors;

/// As [`cached`], for a key that is the JSON of the formatter's options.
fn formatter<Options: DeserializeOwned, T: 'static>(
    cx: Context<'_>,
    key: &str,
    new: fn(&Options) -> everytick_intl::Result<T>,
) -> Result<Rc<T>> {
    cached(key, || {
        let options =
            serde_json::from_str(key).map_err(|error| cx.throw_type_error(format!("bad options: {error}")))?;
        new(&options).map_err(|unsupported| throw_unsupported(cx, unsupported))
    })
}

/// Throws the error of a missing API.
fn throw_unsupported(cx: Context<'_>, Unsupported { what, advice }: Unsupported) -> Thrown {
    errors::unsupported(cx, &what, &advice)
}

/// The type and the value of each part.
fn pairs(parts: Parts) -> Vec<(&'static str, String)> {
    parts.0.into_iter().map(|part| (part.kind, part.text)).collect()
}
