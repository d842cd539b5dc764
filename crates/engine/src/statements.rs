//! Following the program statement by statement.

use crate::{Context, Location, ScriptId, Value, sys};

/// A call of one of the program's own functions.
pub struct Frame<'js> {
    pub location: Location,
    /// It runs the code of a script or a module that is outside every function.
    pub is_top_level: bool,
    pub is_in_module: bool,
    /// A string, or undefined.
    pub name: Value<'js>,
}

impl<'js> Context<'js> {
    /// If `marks`, the code that `compile` compiles can call [`Host::statement`](crate::Host::statement), for no fuel.
    pub fn with_statement_marks<R>(self, marks: bool, compile: impl FnOnce() -> R) -> R {
        // SAFETY: the context is live.
        let mark = |marks| unsafe { sys::et_mark_statements(self.raw(), marks) };
        mark(marks);
        let result = compile();
        mark(false);
        result
    }

    /// Turns [`Host::statement`](crate::Host::statement) on or off.
    pub fn want_statements(self, wanted: bool) {
        // SAFETY: the context is live.
        unsafe { sys::et_want_statements(self.raw(), wanted) }
    }

    /// The program's own frames, innermost first.
    pub fn user_frames(self, most: usize) -> Vec<Frame<'js>> {
        let mut frames = Vec::with_capacity(most);
        // SAFETY: there is room for `most`, and as many are written as the result says.
        unsafe {
            let count = sys::et_user_frames(self.raw(), frames.as_mut_ptr(), most);
            frames.set_len(count);
        }
        let open = |sys::Frame { script, line, column, is_top_level, is_in_module, name }| Frame {
            is_top_level,
            is_in_module,
            location: Location { script: ScriptId(script), line: line as u32, column: column as u32 },
            // SAFETY: the name belongs to a function that is running.
            name: unsafe { Value::from_borrowed(self, name) },
        };
        frames.into_iter().map(open).collect()
    }
}
