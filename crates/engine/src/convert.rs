//! Conversions between Rust and JavaScript. None coerces, and none runs JavaScript.

use std::borrow::Cow;
use std::ffi::c_int;

use crate::{Context, Result, Thrown, Value, sys};

pub trait FromJs<'js>: Sized {
    /// Throws a TypeError if the value is of another type.
    fn from_js(value: &Value<'js>) -> Result<Self>;
}

pub trait IntoJs<'js> {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>>;
}

impl<'js> FromJs<'js> for Value<'js> {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        Ok(value.clone())
    }
}

impl<'js> IntoJs<'js> for Value<'js> {
    fn into_js(self, _: Context<'js>) -> Result<Value<'js>> {
        Ok(self)
    }
}

impl<'js> IntoJs<'js> for &Value<'js> {
    fn into_js(self, _: Context<'js>) -> Result<Value<'js>> {
        Ok(self.clone())
    }
}

impl<'js> FromJs<'js> for () {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        if value.is_undefined() { Ok(()) } else { Err(value.mismatch("undefined")) }
    }
}

impl<'js> IntoJs<'js> for () {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        Ok(cx.undefined())
    }
}

impl<'js> FromJs<'js> for bool {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        value.as_bool().ok_or_else(|| value.mismatch("a boolean"))
    }
}

impl<'js> IntoJs<'js> for bool {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        Ok(Value::immediate(cx, sys::JS_TAG_BOOL, self.into()))
    }
}

impl<'js> FromJs<'js> for f64 {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        value.as_number().ok_or_else(|| value.mismatch("a number"))
    }
}

impl<'js> IntoJs<'js> for f64 {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        // The interpreter's fast paths are for numbers that are tagged as integers.
        let integer = self as i32;
        Ok(if f64::from(integer).to_bits() == self.to_bits() {
            Value::immediate(cx, sys::JS_TAG_INT, integer.cast_unsigned().into())
        } else {
            Value::immediate(cx, sys::JS_TAG_FLOAT64, self.to_bits())
        })
    }
}

macro_rules! convert_integers {
    ($($integer:ty),*) => {$(
        impl<'js> FromJs<'js> for $integer {
            fn from_js(value: &Value<'js>) -> Result<Self> {
                let number = value.as_number();
                number
                    .map(|number| number as Self)
                    .filter(|&whole| Some(whole as f64) == number)
                    .ok_or_else(|| value.mismatch(&format!("an integer from {} to {}", Self::MIN, Self::MAX)))
            }
        }

        impl<'js> IntoJs<'js> for $integer {
            fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
                (self as f64).into_js(cx)
            }
        }
    )*};
}

convert_integers!(u8, u16, i32, u32, i64, u64, usize);

/// Lone surrogates become U+FFFD.
impl<'js> FromJs<'js> for String {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        if !value.is_string() {
            return Err(value.mismatch("a string"));
        }
        let (context, mut size) = (value.context().raw(), 0);
        // SAFETY: the value is a live string. Its text is `size` bytes long, and is copied before it is freed.
        let bytes = unsafe {
            let text = sys::JS_ToCStringLen2(context, &mut size, value.raw(), false);
            if text.is_null() {
                return Err(Thrown);
            }
            let bytes = std::slice::from_raw_parts(text.cast::<u8>(), size as usize).to_vec();
            sys::JS_FreeCString(context, text);
            bytes
        };
        Ok(String::from_utf8(bytes).unwrap_or_else(|error| replace_surrogates(error.as_bytes())))
    }
}

/// QuickJS encodes a lone surrogate in three bytes, each of which is an error in UTF-8. Only the first is 0xED.
fn replace_surrogates(bytes: &[u8]) -> String {
    let pieces =
        bytes.utf8_chunks().map(|chunk| [chunk.valid(), if chunk.invalid() == [0xed] { "\u{fffd}" } else { "" }]);
    pieces.flatten().collect()
}

impl<'js> IntoJs<'js> for &str {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        // SAFETY: the text is copied, and the result is ours.
        unsafe { cx.attempt(|context| sys::JS_NewStringLen(context, self.as_ptr().cast(), self.len() as sys::size_t)) }
    }
}

macro_rules! convert_as_str {
    ($($text:ty),*) => {$(
        impl<'js> IntoJs<'js> for $text {
            fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
                self[..].into_js(cx)
            }
        }
    )*};
}

convert_as_str!(String, &String, Cow<'_, str>);

/// A string's code units, lone surrogates included.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Utf16(pub Vec<u16>);

impl<'js> FromJs<'js> for Utf16 {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        if !value.is_string() {
            return Err(value.mismatch("a string"));
        }
        let (context, mut count) = (value.context().raw(), 0);
        // SAFETY: the value is a live string. Its text is `count` units long, and is copied before it is freed.
        unsafe {
            let text = sys::JS_ToCStringLenUTF16(context, &mut count, value.raw());
            if text.is_null() {
                return Err(Thrown);
            }
            let units = std::slice::from_raw_parts(text, count as usize).to_vec();
            sys::JS_FreeCStringUTF16(context, text);
            Ok(Self(units))
        }
    }
}

impl<'js> IntoJs<'js> for Utf16 {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        // SAFETY: the units are copied, and the result is ours.
        unsafe { cx.attempt(|context| sys::JS_NewStringUTF16(context, self.0.as_ptr(), self.0.len() as sys::size_t)) }
    }
}

/// Both null and undefined are `None`.
impl<'js, T: FromJs<'js>> FromJs<'js> for Option<T> {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        if value.is_nullish() { Ok(None) } else { value.to().map(Some) }
    }
}

/// `None` is undefined.
impl<'js, T: IntoJs<'js>> IntoJs<'js> for Option<T> {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        self.map_or_else(|| Ok(cx.undefined()), |some| some.into_js(cx))
    }
}

impl<'js, T: FromJs<'js>> FromJs<'js> for Vec<T> {
    fn from_js(array: &Value<'js>) -> Result<Self> {
        (0..array_length(array)?).map(|index| element(array, index)?.to()).collect()
    }
}

impl<'js, T: IntoJs<'js>> IntoJs<'js> for Vec<T> {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let count = c_int::try_from(self.len()).map_err(|_| cx.throw_range_error("Invalid array length"))?;
        let items = self.into_iter().map(|item| item.into_js(cx)).collect::<Result<Vec<_>>>()?;
        let raw: Vec<_> = items.into_iter().map(Value::into_raw).collect();
        // SAFETY: the array takes over `count` values of this context, and the result is ours.
        unsafe { cx.attempt(|context| sys::JS_NewArrayFrom(context, count, raw.as_ptr())) }
    }
}

fn array_length(array: &Value<'_>) -> Result<u32> {
    if array.is_array() { array.get("length")?.to() } else { Err(array.mismatch("an array")) }
}

fn element<'js>(array: &Value<'js>, index: u32) -> Result<Value<'js>> {
    assert!(array.is_array());
    // SAFETY: the value is a live array, and the result is ours.
    unsafe { array.context().attempt(|context| sys::et_array_element(context, array.raw(), index)) }
}

macro_rules! convert_tuples {
    ($($length:literal: ($($index:tt $item:ident),+);)*) => {$(
        impl<'js, $($item: FromJs<'js>),+> FromJs<'js> for ($($item,)+) {
            fn from_js(array: &Value<'js>) -> Result<Self> {
                if array_length(array)? != $length {
                    return Err(array.mismatch(concat!("an array of length ", $length)));
                }
                Ok(($(element(array, $index)?.to()?,)+))
            }
        }

        impl<'js, $($item: IntoJs<'js>),+> IntoJs<'js> for ($($item,)+) {
            fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
                vec![$(self.$index.into_js(cx)?),+].into_js(cx)
            }
        }
    )*};
}

convert_tuples! {
    1: (0 A);
    2: (0 A, 1 B);
    3: (0 A, 1 B, 2 C);
    4: (0 A, 1 B, 2 C, 3 D);
    5: (0 A, 1 B, 2 C, 3 D, 4 E);
    6: (0 A, 1 B, 2 C, 3 D, 4 E, 5 F);
    7: (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G);
    8: (0 A, 1 B, 2 C, 3 D, 4 E, 5 F, 6 G, 7 H);
}
