//! Instances of a built-in class as records, for natives that make or read a million of them.
//!
//! Fields count from 0 in the order in which the class defines them. A private field that has only private ones before
//! it never moves.

use crate::value::with_raw;
use crate::{Result, Value, sys};

impl<'js> Value<'js> {
    /// A new instance of the same class, with these values for all its fields. No JavaScript runs.
    pub fn new_like(&self, fields: &[Self]) -> Result<Self> {
        // SAFETY: all the values are live and only borrowed, the model is checked, and the result is ours.
        with_raw(fields, |count, fields| unsafe {
            self.context().attempt(|context| sys::et_new_like(context, self.raw(), count as u32, fields))
        })
    }

    /// Whether it has the prototype and the fields of `model`, and no others. It may say no where it cannot tell.
    pub fn is_like(&self, model: &Self) -> bool {
        // SAFETY: both values are live.
        unsafe { sys::et_is_like(self.raw(), model.raw()) }
    }

    /// Undefined unless there is a plain, writable field at `index`.
    pub fn field(&self, index: u32) -> Self {
        // SAFETY: the value is live, the index is checked, and the result is ours.
        unsafe { Value::from_owned(self.context(), sys::et_field(self.raw(), index)) }
    }

    /// Does nothing unless there is a plain, writable field at `index`.
    pub fn set_field(&self, index: u32, value: &Self) {
        // SAFETY: both values are live and only borrowed, and the index is checked.
        unsafe { sys::et_set_field(self.context().raw(), self.raw(), index, value.raw()) }
    }
}
