//! WebAssembly's values, in a form that belongs to no store, and in JavaScript.

use everytick_engine::{Context, IntoJs, Result, Value};
use wasmi::{F32, F64, Nullable, Ref, V128, Val, ValType};

use crate::store::Store;

#[derive(Clone, Copy)]
pub(crate) enum Plain {
    I32(i32),
    I64(i64),
    F32(F32),
    F64(F64),
    V128(V128),
    /// Its address.
    Function(Option<u32>),
    /// The number under which JavaScript keeps the value.
    Extern(Option<u32>),
}

const TYPES: [(&str, ValType); 7] = [
    ("i32", ValType::I32),
    ("i64", ValType::I64),
    ("f32", ValType::F32),
    ("f64", ValType::F64),
    ("v128", ValType::V128),
    ("anyfunc", ValType::FuncRef),
    ("externref", ValType::ExternRef),
];
const NO_VECTORS: &str = "type incompatibility when transforming from/to JS";

pub(crate) fn type_name(ty: ValType) -> &'static str {
    TYPES.iter().find(|each| each.1 == ty).map_or("", |each| each.0)
}

pub(crate) fn type_named(cx: Context<'_>, name: &str) -> Result<ValType> {
    TYPES.iter().find(|each| each.0 == name).map(|each| each.1).ok_or_else(|| cx.throw_type_error("unknown type"))
}

impl Plain {
    /// Coerces a number, which may run JavaScript. A reference must already be a number or null.
    pub fn from_js(value: &Value<'_>, ty: ValType) -> Result<Plain> {
        Ok(match ty {
            ValType::I32 => Plain::I32(value.to_int32()?),
            ValType::I64 => Plain::I64(value.to_big_int64()?),
            ValType::F32 => Plain::F32((value.to_number()? as f32).into()),
            ValType::F64 => Plain::F64(value.to_number()?.into()),
            ValType::V128 => return Err(value.context().throw_type_error(NO_VECTORS)),
            ValType::FuncRef => Plain::Function(value.to()?),
            ValType::ExternRef => Plain::Extern(value.to()?),
        })
    }
}

impl<'js> IntoJs<'js> for Plain {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        match self {
            Plain::I32(number) => cx.value(number),
            Plain::I64(number) => cx.big_int(number),
            Plain::F32(number) => cx.value(f64::from(f32::from(number))),
            Plain::F64(number) => cx.value(f64::from(number)),
            Plain::V128(_) => Err(cx.throw_type_error(NO_VECTORS)),
            Plain::Function(number) | Plain::Extern(number) => cx.value(number),
        }
    }
}

impl Store {
    pub fn adopt(&mut self, value: Plain) -> Val {
        match value {
            Plain::I32(number) => Val::I32(number),
            Plain::I64(number) => Val::I64(number),
            Plain::F32(number) => Val::F32(number),
            Plain::F64(number) => Val::F64(number),
            Plain::V128(vector) => Val::V128(vector),
            Plain::Function(address) => {
                Val::FuncRef(address.map_or(Nullable::Null, |at| self.functions[at as usize].0.into()))
            }
            Plain::Extern(number) => {
                Val::ExternRef(number.map_or(Nullable::Null, |number| self.reference(number).into()))
            }
        }
    }

    /// `value` must be a reference.
    pub fn adopt_element(&mut self, value: Plain) -> Ref {
        match self.adopt(value) {
            Val::FuncRef(function) => Ref::Func(function),
            Val::ExternRef(reference) => Ref::Extern(reference),
            _ => unreachable!("a table holds references"),
        }
    }

    /// None for a function that has no address.
    pub fn describe(&self, value: &Val) -> Option<Plain> {
        Some(match *value {
            Val::I32(number) => Plain::I32(number),
            Val::I64(number) => Plain::I64(number),
            Val::F32(number) => Plain::F32(number),
            Val::F64(number) => Plain::F64(number),
            Val::V128(vector) => Plain::V128(vector),
            Val::FuncRef(Nullable::Null) => Plain::Function(None),
            Val::FuncRef(Nullable::Val(function)) => Plain::Function(Some(self.known_address(function)?)),
            Val::ExternRef(reference) => {
                Plain::Extern(reference.val().and_then(|each| each.data(&self.inner).downcast_ref().copied()))
            }
        })
    }

    /// For a value that leaves for JavaScript.
    pub fn export(&mut self, value: &Val) -> Plain {
        if let Val::FuncRef(Nullable::Val(function)) = *value {
            self.note(function);
        }
        self.describe(value).expect("the function has an address now")
    }
}
