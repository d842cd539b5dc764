//! Looking inside values as a debugger does, without running any JavaScript.

use crate::{Result, Value, sys};

#[derive(Debug)]
pub enum PromiseState<'js> {
    Pending,
    Fulfilled(Value<'js>),
    Rejected(Value<'js>),
}

impl<'js> Value<'js> {
    /// An object's internal class, such as `Map`, `Proxy` or `Set Iterator`. For a primitive, `null` or its `typeof`.
    pub fn kind_of(&self) -> String {
        let primitive = match self.tag() {
            sys::JS_TAG_OBJECT => return self.class_name().unwrap_or_else(|_| "Object".to_owned()),
            sys::JS_TAG_NULL => "null",
            sys::JS_TAG_BOOL => "boolean",
            sys::JS_TAG_SYMBOL => "symbol",
            _ if self.is_number() => "number",
            _ if self.is_string() => "string",
            _ if self.is_bigint() => "bigint",
            _ => "undefined",
        };
        primitive.to_owned()
    }

    fn class_name(&self) -> Result<String> {
        // SAFETY: the value is a live object, and the result is ours.
        unsafe { self.context().attempt(|context| sys::et_class_name(context, self.raw())) }?.to()
    }

    /// None if this is not a promise.
    pub fn promise_details(&self) -> Option<PromiseState<'js>> {
        let cx = self.context();
        // SAFETY: the value is live, and the result is ours.
        unsafe {
            let result = || Value::from_owned(cx, sys::JS_PromiseResult(cx.raw(), self.raw()));
            match sys::JS_PromiseState(cx.raw(), self.raw()) {
                sys::JSPromiseStateEnum_JS_PROMISE_PENDING => Some(PromiseState::Pending),
                sys::JSPromiseStateEnum_JS_PROMISE_FULFILLED => Some(PromiseState::Fulfilled(result())),
                sys::JSPromiseStateEnum_JS_PROMISE_REJECTED => Some(PromiseState::Rejected(result())),
                _ => None,
            }
        }
    }

    /// A proxy's target and handler, which are null once it is revoked.
    pub fn proxy_details(&self) -> Option<(Self, Self)> {
        let cx = self.context();
        let (mut target, mut handler) = (cx.null().raw(), cx.null().raw());
        // SAFETY: the value is live, and both results are ours.
        unsafe {
            sys::et_proxy_details(self.raw(), &mut target, &mut handler)
                .then(|| (Value::from_owned(cx, target), Value::from_owned(cx, handler)))
        }
    }

    /// An array of what a Map or Set (weak or not) holds, or its iterator has left, and whether it alternates keys and
    /// values. None for any other value.
    pub fn preview_entries(&self) -> Result<Option<(Self, bool)>> {
        let mut are_pairs = false;
        // SAFETY: the value is live, and the result is ours.
        let entries =
            unsafe { self.context().attempt(|context| sys::et_preview_entries(context, self.raw(), &mut are_pairs)) }?;
        Ok(entries.is_object().then_some((entries, are_pairs)))
    }

    /// An array of the enumerable names of a typed array, without its indices.
    pub fn typed_array_keys(&self) -> Result<Self> {
        // SAFETY: the value is live, anything but a typed array throws, and the result is ours.
        unsafe { self.context().attempt(|context| sys::et_typed_array_keys(context, self.raw())) }
    }

    /// Keeps a later rejection from being reported. The host is not told, and no job is queued.
    pub fn mark_promise_handled(&self) {
        // SAFETY: the value is live, and anything but a promise is ignored.
        unsafe { sys::et_mark_promise_handled(self.raw()) }
    }
}
