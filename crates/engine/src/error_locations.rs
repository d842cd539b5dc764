//! Where the program threw a value or made an Error. Neither depends on `stack`, which the program may change.

use crate::code::BUILTIN_SCRIPT;
use crate::{Context, Location, ScriptId, Value, sys};

impl Context<'_> {
    /// Where the program's own code threw the value that was thrown last, or called the built-in that threw it. Passing
    /// through `finally`, `await` or a built-in changes nothing. Ask before running more code, which may throw too.
    pub fn throw_location(self) -> Option<Location> {
        let (mut line, mut column) = (0, 0);
        // SAFETY: the context is live.
        let script = ScriptId(unsafe { sys::et_throw_location(self.raw(), &mut line, &mut column) });
        (script != BUILTIN_SCRIPT).then_some(Location { script, line: line as u32, column: column as u32 })
    }
}

impl Value<'_> {
    /// Where the program's own code was when this Error was made, or where a syntax error lies. None for other values.
    pub fn error_location(&self) -> Option<Location> {
        let cx = self.context();
        let (mut line, mut column) = (0, 0);
        // SAFETY: the value is live, and the result is ours.
        let name = unsafe { cx.attempt(|context| sys::et_error_location(context, self.raw(), &mut line, &mut column)) };
        let name: String = name.ok().filter(Value::is_string)?.to().ok()?;
        let script = cx.session.engine.script_names.borrow_mut().intern(&name.into());
        Some(Location { script, line: line as u32, column: column as u32 })
    }
}
