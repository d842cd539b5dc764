//! Collecting garbage among things that the host keeps, and that JavaScript names by number.

use std::ffi::c_void;
use std::ptr;

use crate::{Context, Result, Value, sys};

/// The marks of one collection. No method may panic or use the engine.
pub trait Marks {
    /// Something reachable holds this number, which need not name anything.
    fn reach(&mut self, number: u32);
    /// Gives each thing once, whether it was reached from the heap or from another thing.
    fn next_reached(&mut self) -> Option<u32>;
    fn is_reached(&self, number: u32) -> bool;
}

impl<'js> Context<'js> {
    /// Marks all that the heap can reach, for no fuel, and gives how many objects that took.
    ///
    /// Each of `tables` is a Map by number. An entry is reachable only if its number is, and is deleted if not.
    pub fn collect_numbered<M: Marks>(self, tables: &[Value<'js>], marks: &mut M) -> Result<usize> {
        let tables: Vec<_> = tables.iter().map(Value::raw).collect();
        let numbered = sys::Numbered {
            opaque: ptr::from_mut(marks).cast(),
            reach: reach::<M>,
            next_reached: next_reached::<M>,
            is_reached: is_reached::<M>,
        };
        // SAFETY: the tables are live, and `marks` is lent for the call, in which no JavaScript runs.
        let objects = unsafe { sys::et_collect_numbered(self.raw(), tables.as_ptr(), tables.len(), &numbered) };
        objects.try_into().map_err(|_| self.throw_type_error("expected Maps whose keys are integers"))
    }
}

unsafe extern "C" fn reach<M: Marks>(marks: *mut c_void, number: u32) {
    // SAFETY: C passes back the pointer that it was given with this function.
    unsafe { &mut *marks.cast::<M>() }.reach(number);
}

unsafe extern "C" fn next_reached<M: Marks>(marks: *mut c_void) -> u32 {
    // SAFETY: as in `reach`.
    unsafe { &mut *marks.cast::<M>() }.next_reached().unwrap_or(0)
}

unsafe extern "C" fn is_reached<M: Marks>(marks: *mut c_void, number: u32) -> bool {
    // SAFETY: as in `reach`.
    unsafe { &*marks.cast::<M>() }.is_reached(number)
}
