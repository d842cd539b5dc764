//! Uint8Arrays, copied or borrowed.

use std::ffi::c_int;
use std::ptr::NonNull;

use crate::{Context, FromJs, IntoJs, Result, Value, sys};

/// A copy of a Uint8Array's contents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bytes(pub Vec<u8>);

impl<'js> Value<'js> {
    pub fn is_uint8_array(&self) -> bool {
        // SAFETY: the value is live.
        unsafe { sys::JS_GetTypedArrayType(self.raw()) == sys::JSTypedArrayEnum_JS_TYPED_ARRAY_UINT8 as c_int }
    }

    /// Lends `body` the contents of a Uint8Array. The slice is empty if its buffer is detached.
    ///
    /// # Panics
    /// If `body` uses the engine other than to read bytes, since the bytes could change or move.
    pub fn with_bytes<R>(&self, body: impl FnOnce(&[u8]) -> R) -> Result<R> {
        let (cx, bytes) = (self.context(), self.locate_bytes()?);
        let _lent = cx.session.lent_bytes.borrow();
        // SAFETY: `self` keeps the buffer alive. Whatever could run JavaScript first checks for a loan.
        Ok(body(unsafe { bytes.as_ref() }))
    }

    /// As [`Self::with_bytes`], for writing. `body` may not read another typed array either.
    pub fn with_bytes_mut<R>(&self, body: impl FnOnce(&mut [u8]) -> R) -> Result<R> {
        let (cx, mut bytes) = (self.context(), self.locate_bytes()?);
        let _lent = cx.session.lent_bytes.borrow_mut();
        // SAFETY: as in `with_bytes`, and no other bytes are lent.
        Ok(body(unsafe { bytes.as_mut() }))
    }

    /// Points an [external buffer](Context::external_buffer) and its views at other bytes.
    ///
    /// # Safety
    /// They must be as many as before, and meet the same conditions.
    pub unsafe fn move_external_buffer(&self, bytes: *mut u8) {
        self.context().assert_no_bytes_lent();
        // SAFETY: the value is live, and the caller vouches for the bytes.
        unsafe { sys::et_move_external_buffer(self.raw(), bytes) }
    }

    /// Detaches an ArrayBuffer, and does nothing to any other value.
    pub fn detach_buffer(&self) {
        self.context().assert_no_bytes_lent();
        // SAFETY: the value is live, and no bytes are lent.
        unsafe { sys::JS_DetachArrayBuffer(self.context().raw(), self.raw()) }
    }

    fn locate_bytes(&self) -> Result<NonNull<[u8]>> {
        if !self.is_uint8_array() {
            return Err(self.mismatch("a Uint8Array"));
        }
        let mut size = 0;
        // SAFETY: the value is a live Uint8Array.
        let start = unsafe { sys::et_uint8_array_bytes(self.raw(), &mut size) };
        Ok(NonNull::slice_from_raw_parts(NonNull::new(start).unwrap_or(NonNull::dangling()), size))
    }
}

impl<'js> Context<'js> {
    /// An ArrayBuffer for bytes outside the heap. JavaScript cannot transfer it.
    ///
    /// # Safety
    /// Whenever JavaScript runs in this heap or a copy of it, the buffer must be detached, or its bytes be valid and not
    /// borrowed.
    pub unsafe fn external_buffer(self, bytes: *mut u8, size: usize) -> Result<Value<'js>> {
        // SAFETY: the caller vouches for the bytes, and the result is ours.
        unsafe { self.attempt(|context| sys::et_new_external_buffer(context, bytes, size)) }
    }

    pub(crate) fn assert_no_bytes_lent(self) {
        assert!(self.session.lent_bytes.try_borrow_mut().is_ok(), "the engine was used while bytes were lent");
    }
}

impl<'js> FromJs<'js> for Bytes {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        value.with_bytes(|bytes| Self(bytes.to_vec()))
    }
}

impl<'js> IntoJs<'js> for Bytes {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let size = self.0.len() as sys::size_t;
        // SAFETY: the bytes are copied, and the result is ours.
        unsafe { cx.attempt(|context| sys::JS_NewUint8ArrayCopy(context, self.0.as_ptr(), size)) }
    }
}
