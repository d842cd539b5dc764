//! Rust functions that JavaScript can call. They are static and hold no state, so a snapshot may point to them.

use std::ffi::{c_int, c_void};
use std::mem::ManuallyDrop;
use std::ptr;

use crate::context::c_string;
use crate::{Context, FromJs, IntoJs, Realm, Result, Thrown, Value, sys};

/// Builds a [`NativeModule`] from functions that take a context and up to eight typed arguments.
///
/// ```
/// use everytick_engine::{Context, NativeModule, Result, natives};
///
/// fn repeat(_: Context<'_>, text: String, count: usize) -> Result<String> {
///     Ok(text.repeat(count))
/// }
///
/// pub const NATIVES: NativeModule = natives!("web/text.native", { "repeat" => repeat });
/// ```
#[macro_export]
macro_rules! natives {
    ($id:expr, { $($name:literal => $function:expr),* $(,)? }) => {
        $crate::NativeModule {
            id: $id,
            functions: &[$($crate::Native {
                name: $name,
                call: |arguments| $crate::NativeFunction::call_with($function, arguments),
            }),*],
        }
    };
}

/// What `require` gives for `id`: an object with these functions.
#[derive(Clone, Copy)]
pub struct NativeModule {
    pub id: &'static str,
    pub functions: &'static [Native],
}

pub struct Native {
    pub name: &'static str,
    pub call: for<'js> fn(Arguments<'_, 'js>) -> Result<Value<'js>>,
}

/// The arguments of a call that have not been read yet.
pub struct Arguments<'call, 'js> {
    pub(crate) cx: Context<'js>,
    rest: std::slice::Iter<'call, sys::JSValue>,
}

impl<'js> Arguments<'_, 'js> {
    /// A missing argument reads as undefined.
    pub(crate) fn read<T: FromJs<'js>>(&mut self) -> Result<T> {
        match self.rest.next() {
            // SAFETY: the caller keeps its arguments alive, and this view of one is never dropped.
            Some(&raw) => ManuallyDrop::new(unsafe { Value::from_owned(self.cx, raw) }).to(),
            None => self.cx.undefined().to(),
        }
    }
}

/// As a native's last parameter, all the arguments that are left.
pub struct Rest<'js>(pub Vec<Value<'js>>);

pub trait Parameter<'js>: Sized {
    fn read(arguments: &mut Arguments<'_, 'js>) -> Result<Self>;
}

impl<'js, T: FromJs<'js>> Parameter<'js> for T {
    fn read(arguments: &mut Arguments<'_, 'js>) -> Result<T> {
        arguments.read()
    }
}

impl<'js> Parameter<'js> for Rest<'js> {
    #[inline]
    fn read(arguments: &mut Arguments<'_, 'js>) -> Result<Self> {
        let mut values = Vec::new();
        while arguments.rest.len() > 0 {
            values.push(arguments.read()?);
        }
        Ok(Rest(values))
    }
}

/// A function that [`natives!`] accepts.
#[diagnostic::on_unimplemented(
    note = "a native is `fn(Context<'js>, ..) -> Result<T>`, with up to eight `FromJs` arguments and `T: IntoJs`"
)]
pub trait NativeFunction<'js, Parameters> {
    fn call_with(self, arguments: Arguments<'_, 'js>) -> Result<Value<'js>>;
}

macro_rules! native_functions {
    ($(($($parameter:ident),*))*) => {$(
        impl<'js, Function, Output, $($parameter),*> NativeFunction<'js, ($($parameter,)*)> for Function
        where
            Function: Fn(Context<'js>, $($parameter),*) -> Result<Output>,
            Output: IntoJs<'js>,
            $($parameter: Parameter<'js>,)*
        {
            #[allow(unused_mut, reason = "a function without parameters reads no argument")]
            fn call_with(self, mut arguments: Arguments<'_, 'js>) -> Result<Value<'js>> {
                self(arguments.cx, $($parameter::read(&mut arguments)?),*)?.into_js(arguments.cx)
            }
        }
    )*};
}

native_functions! {
    () (A) (A, B) (A, B, C) (A, B, C, D) (A, B, C, D, E) (A, B, C, D, E, F) (A, B, C, D, E, F, G) (A, B, C, D, E, F, G, H)
}

/// Static data that acts as a function.
pub(crate) trait Callable: 'static {
    fn call<'js>(&self, arguments: Arguments<'_, 'js>) -> Result<Value<'js>>;
}

impl Callable for Native {
    fn call<'js>(&self, arguments: Arguments<'_, 'js>) -> Result<Value<'js>> {
        (self.call)(arguments)
    }
}

impl<'js> IntoJs<'js> for NativeModule {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let exports = cx.object()?;
        for native in self.functions {
            exports.define(native.name, cx.function(native.name, native)?)?;
        }
        Ok(exports)
    }
}

impl<'js> Context<'js> {
    pub(crate) fn function<T: Callable>(self, name: &str, callable: &'static T) -> Result<Value<'js>> {
        let (name, callable) = (c_string(name), ptr::from_ref(callable).cast_mut().cast());
        // SAFETY: the name is copied, `callable` is the static `T` that the trampoline expects, and the result is ours.
        unsafe {
            self.attempt(|context| {
                sys::JS_NewCClosure(
                    context,
                    Some(trampoline::<T>),
                    name.as_ptr(),
                    None,
                    0,
                    self.realm.0.into(),
                    callable,
                )
            })
        }
    }
}

unsafe extern "C" fn trampoline<T: Callable>(
    context: *mut sys::JSContext,
    _this: sys::JSValue,
    count: c_int,
    arguments: *mut sys::JSValue,
    realm: c_int,
    callable: *mut c_void,
) -> sys::JSValue {
    // SAFETY: QuickJS calls back while the engine is entered, with `count` values and the pointer from `function`.
    let (cx, arguments, callable) = unsafe {
        let arguments = if count == 0 { &[] } else { std::slice::from_raw_parts(arguments, count as usize) };
        (Context::from_raw(context), arguments, &*callable.cast::<T>())
    };
    // A native works in the realm that it was made in, whoever calls it.
    let cx = cx.in_known_realm(Realm(realm as u16));
    match cx.guard(|| callable.call(Arguments { cx, rest: arguments.iter() })).unwrap_or(Err(Thrown)) {
        Ok(value) => value.into_raw(),
        Err(Thrown) => {
            if !cx.has_exception() {
                cx.throw_error("a native function failed without an exception");
            }
            Value::immediate(cx, sys::JS_TAG_EXCEPTION, 0).into_raw()
        }
    }
}
