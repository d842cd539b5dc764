//! Rejected promises, which `rejections.js` reads when the microtasks have run out.

use everytick_engine::{Context, Handle, Location, Realm, Value};

use super::Agent;
use super::errors::{Place, place};

#[derive(Clone)]
pub(super) struct Rejection {
    promise: Handle,
    reason: Handle,
    context: Handle,
    /// True if the promise has just got a handler, and false if it was just rejected without one.
    handled: bool,
    location: Option<Location>,
    realm: Realm,
}

pub(super) fn note<'js>(cx: Context<'js>, promise: &Value<'js>, reason: &Value<'js>, handled: bool) {
    let notes = &mut cx.state::<Agent>().state.rejections;
    // A rejection that is handled at once, as by `await`, cancels out.
    if let Some(last) = notes.pop_if(|last| handled && !last.handled && cx.get(last.promise).same(promise)) {
        return [last.promise, last.reason, last.context].into_iter().for_each(|handle| cx.release(handle));
    }
    let location = reason.error_location().or_else(|| cx.user_location());
    let [promise, reason, context] = [promise.clone(), reason.clone(), cx.context_data()].map(|value| cx.keep(value));
    notes.push(Rejection { promise, reason, context, handled, location, realm: cx.user_realm() });
}

pub fn are_noted(cx: Context<'_>) -> bool {
    !cx.state::<Agent>().state.rejections.is_empty()
}

type Taken<'js> = (Value<'js>, Value<'js>, Value<'js>, bool, (Option<Place>, Realm));

pub(crate) fn take(cx: Context<'_>) -> everytick_engine::Result<Vec<Taken<'_>>> {
    let notes = std::mem::take(&mut cx.state::<Agent>().state.rejections).into_iter();
    let open = |Rejection { promise, reason, context, handled, location, realm }| {
        (cx.take(promise), cx.take(reason), cx.take(context), handled, (place(cx, location), realm))
    };
    Ok(notes.map(open).collect())
}
