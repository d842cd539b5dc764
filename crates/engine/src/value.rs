//! A counted reference to a JavaScript value, and the language's operations on it.

use std::ffi::c_int;
use std::fmt;
use std::mem::{ManuallyDrop, MaybeUninit};

use crate::{Context, FromJs, IntoJs, Result, Thrown, sys};

pub struct Value<'js> {
    raw: sys::JSValue,
    cx: Context<'js>,
}

impl<'js> Value<'js> {
    /// # Safety
    /// `raw` must be a value of this context, whose reference the caller gives up.
    pub(crate) unsafe fn from_owned(cx: Context<'js>, raw: sys::JSValue) -> Self {
        Self { raw, cx }
    }

    /// # Safety
    /// `raw` must be a live value of this context.
    #[inline]
    pub(crate) unsafe fn from_borrowed(cx: Context<'js>, raw: sys::JSValue) -> Self {
        // SAFETY: the caller promised so.
        Self { raw: if is_in_heap(raw) { unsafe { sys::JS_DupValue(cx.raw(), raw) } } else { raw }, cx }
    }

    /// A value that is not in the heap.
    pub(crate) fn immediate(cx: Context<'js>, tag: c_int, bits: u64) -> Self {
        assert!(tag >= 0, "values with a negative tag are pointers");
        Self { raw: sys::JSValue { u: sys::JSValueUnion { uint64: bits }, tag: tag.into() }, cx }
    }

    pub(crate) fn raw(&self) -> sys::JSValue {
        self.raw
    }

    pub(crate) fn into_raw(self) -> sys::JSValue {
        ManuallyDrop::new(self).raw
    }

    pub(crate) fn tag(&self) -> c_int {
        self.raw.tag as c_int
    }

    pub fn context(&self) -> Context<'js> {
        self.cx
    }

    pub fn is_undefined(&self) -> bool {
        self.tag() == sys::JS_TAG_UNDEFINED
    }

    pub fn is_nullish(&self) -> bool {
        matches!(self.tag(), sys::JS_TAG_UNDEFINED | sys::JS_TAG_NULL)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.tag(), sys::JS_TAG_INT | sys::JS_TAG_FLOAT64)
    }

    pub(crate) fn is_bigint(&self) -> bool {
        matches!(self.tag(), sys::JS_TAG_BIG_INT | sys::JS_TAG_SHORT_BIG_INT)
    }

    pub fn is_string(&self) -> bool {
        matches!(self.tag(), sys::JS_TAG_STRING | sys::JS_TAG_STRING_ROPE)
    }

    /// Functions are objects too.
    pub fn is_object(&self) -> bool {
        self.tag() == sys::JS_TAG_OBJECT
    }

    pub fn is_function(&self) -> bool {
        // SAFETY: the value is live.
        unsafe { sys::JS_IsFunction(self.cx.raw(), self.raw) }
    }

    /// False for a proxy of an array.
    pub(crate) fn is_array(&self) -> bool {
        // SAFETY: the value is live.
        unsafe { sys::JS_IsArray(self.raw) }
    }

    pub fn is_truthy(&self) -> bool {
        // SAFETY: the value is live.
        unsafe { sys::JS_ToBool(self.cx.raw(), self.raw) > 0 }
    }

    /// As `Object.is`.
    pub fn same(&self, other: &Self) -> bool {
        // SAFETY: both values are live, and of one context.
        unsafe { sys::JS_IsSameValue(self.cx.raw(), self.raw, other.raw) }
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        (self.tag() == sys::JS_TAG_BOOL).then(|| self.is_truthy())
    }

    pub fn as_number(&self) -> Option<f64> {
        // SAFETY: the tag says which field is set.
        unsafe {
            match self.tag() {
                sys::JS_TAG_INT => Some(f64::from(self.raw.u.uint64 as i32)),
                sys::JS_TAG_FLOAT64 => Some(self.raw.u.float64),
                _ => None,
            }
        }
    }

    /// Converts without coercion, and throws a TypeError for a value of another type.
    pub fn to<T: FromJs<'js>>(&self) -> Result<T> {
        T::from_js(self)
    }

    /// As in a template literal, which may run JavaScript. Lone surrogates become U+FFFD.
    pub fn to_text(&self) -> Result<String> {
        // SAFETY: the value is live, and the result is ours.
        unsafe { self.cx.attempt(|context| sys::JS_ToString(context, self.raw)) }?.to()
    }

    /// As the unary plus, which may run JavaScript.
    pub fn to_number(&self) -> Result<f64> {
        let mut number = 0.0;
        // SAFETY: the value is live.
        self.cx.attempt_status(|context| unsafe { sys::JS_ToFloat64(context, &mut number, self.raw) }).map(|()| number)
    }

    /// As `value | 0`, which may run JavaScript.
    pub fn to_int32(&self) -> Result<i32> {
        let mut number = 0;
        // SAFETY: the value is live.
        self.cx.attempt_status(|context| unsafe { sys::JS_ToInt32(context, &mut number, self.raw) }).map(|()| number)
    }

    /// As `BigInt.asIntN(64, value)`, which may run JavaScript.
    pub fn to_big_int64(&self) -> Result<i64> {
        let mut number = 0;
        // SAFETY: the value is live.
        self.cx.attempt_status(|context| unsafe { sys::JS_ToBigInt64(context, &mut number, self.raw) }).map(|()| number)
    }

    pub fn get(&self, key: &str) -> Result<Self> {
        let key = Atom::new(self.cx, key)?;
        // SAFETY: the value and the key are live, and the result is ours.
        unsafe { self.cx.attempt(|context| sys::JS_GetProperty(context, self.raw, key.raw)) }
    }

    /// Assigns as strict code does, which may run a setter.
    pub fn set(&self, key: &str, value: impl IntoJs<'js>) -> Result<()> {
        let (key, value) = (Atom::new(self.cx, key)?, value.into_js(self.cx)?);
        // SAFETY: all three are live, and the call takes over `value`.
        self.cx.attempt_status(|context| unsafe { sys::JS_SetProperty(context, self.raw, key.raw, value.into_raw()) })
    }

    /// Makes an own property as an object literal does, whatever the prototype has.
    pub fn define(&self, key: &str, value: impl IntoJs<'js>) -> Result<()> {
        let (key, value) = (Atom::new(self.cx, key)?, value.into_js(self.cx)?);
        let flags = (sys::JS_PROP_C_W_E | sys::JS_PROP_THROW) as c_int;
        // SAFETY: all three are live, and the call takes over `value`.
        self.cx.attempt_status(|context| unsafe {
            sys::JS_DefinePropertyValue(context, self.raw, key.raw, value.into_raw(), flags)
        })
    }

    pub fn call(&self, this: &Self, arguments: &[Self]) -> Result<Self> {
        // SAFETY: all the values are live and only borrowed, and the result is ours.
        with_raw(arguments, |count, arguments| unsafe {
            self.cx.attempt(|context| sys::JS_Call(context, self.raw, this.raw, count, arguments))
        })
    }

    pub fn construct(&self, arguments: &[Self]) -> Result<Self> {
        // SAFETY: all the values are live and only borrowed, and the result is ours.
        with_raw(arguments, |count, arguments| unsafe {
            self.cx.attempt(|context| sys::JS_CallConstructor(context, self.raw, count, arguments))
        })
    }

    /// Throws the TypeError for a value that is not what was `expected`.
    pub fn mismatch(&self, expected: &str) -> Thrown {
        self.cx.throw_type_error(format!("expected {expected}, not {self:?}"))
    }
}

fn is_in_heap(raw: sys::JSValue) -> bool {
    raw.tag < 0
}

pub(crate) fn with_raw<R>(values: &[Value<'_>], body: impl FnOnce(c_int, *mut sys::JSValue) -> R) -> R {
    let mut few = [MaybeUninit::uninit(); 8];
    if values.len() <= few.len() {
        for (slot, value) in few.iter_mut().zip(values) {
            slot.write(value.raw);
        }
        return body(values.len() as c_int, few.as_mut_ptr().cast());
    }
    let mut raw: Vec<_> = values.iter().map(Value::raw).collect();
    body(c_int::try_from(raw.len()).expect("too many arguments"), raw.as_mut_ptr())
}

impl Clone for Value<'_> {
    fn clone(&self) -> Self {
        // SAFETY: the value is live.
        unsafe { Self::from_borrowed(self.cx, self.raw) }
    }
}

impl Drop for Value<'_> {
    #[inline]
    fn drop(&mut self) {
        if is_in_heap(self.raw) {
            // SAFETY: the reference is ours, and `'js` keeps the engine entered.
            unsafe { sys::JS_FreeValue(self.cx.raw(), self.raw) }
        }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_number() {
            Some(number) => write!(formatter, "{number}"),
            None => formatter.write_str(&self.kind_of()),
        }
    }
}

/// An interned property key.
pub(crate) struct Atom<'js> {
    pub raw: sys::JSAtom,
    cx: Context<'js>,
}

impl<'js> Atom<'js> {
    pub fn new(cx: Context<'js>, text: &str) -> Result<Self> {
        // `JS_NewAtomLen` reads UTF-8 as Latin-1 when it looks for an existing key, so it gets only ASCII.
        let raw = if text.is_ascii() && !text.is_empty() {
            // SAFETY: the context is live, and the text is copied.
            unsafe { sys::JS_NewAtomLen(cx.raw(), text.as_ptr().cast(), text.len() as sys::size_t) }
        } else {
            let string = cx.value(text)?;
            // SAFETY: the string is this context's.
            unsafe { sys::JS_ValueToAtom(cx.raw(), string.raw) }
        };
        if raw == sys::JS_ATOM_NULL { Err(Thrown) } else { Ok(Self { raw, cx }) }
    }
}

impl Drop for Atom<'_> {
    fn drop(&mut self) {
        // SAFETY: the reference is ours.
        unsafe { sys::JS_FreeAtom(self.cx.raw(), self.raw) }
    }
}
