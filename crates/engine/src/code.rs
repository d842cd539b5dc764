//! The program's own code: compiled once, loaded into any engine, and located while it runs.

use std::ffi::c_int;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::context::c_string;
use crate::sys::{Goal, Shift};
use crate::{Context, Result, Thrown, Value, sys};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SourceKind<'a> {
    Script,
    Module,
    /// The body of a function, as a CommonJS file or an event handler attribute is.
    Function {
        parameters: &'a [&'a str],
    },
}

/// Bytecode. QuickJS trusts what it reads, so this can only be made by compiling.
#[derive(Clone)]
pub struct Compiled {
    name: Arc<str>,
    bytecode: Arc<[u8]>,
    shifts: Arc<[Shift]>,
    referrer: u32,
    is_package: bool,
    package_bounds: Arc<[[u32; 2]]>,
}

impl Compiled {
    /// The handler of `import()` is given this number, by which it can tell apart scripts of one name.
    pub fn with_referrer(self, referrer: u32) -> Compiled {
        Compiled { referrer, ..self }
    }

    /// The frames of a package are skipped in the search for an [origin](Context::origin).
    pub fn in_package(self, is_package: bool) -> Compiled {
        Compiled { is_package, ..self }
    }

    /// For a bundle: the lines and columns at which the code of packages begins and ends, by turns.
    pub fn with_package_bounds(self, package_bounds: Arc<[[u32; 2]]>) -> Compiled {
        Compiled { package_bounds, ..self }
    }

    /// Moves the positions that a program sees: each line, and the columns of the first.
    pub fn shifted(self, first_line: u32, added_lines: i32, added_columns: i32) -> Compiled {
        if (added_lines, added_columns) == (0, 0) {
            return self;
        }
        let start = Shift { line: first_line, column: 0, added_lines: 0, added_columns: 0 };
        let later = self.shifts.iter().copied().filter(|shift| shift.line >= first_line);
        let shifts = std::iter::once(start).chain(later).map(|shift| {
            let more = if shift.line == first_line { added_columns } else { 0 };
            Shift { added_lines, added_columns: shift.added_columns.wrapping_add(more), ..shift }
        });
        Compiled { shifts: shifts.collect(), ..self }
    }
}

/// Stands for a script's name. It is derived from the name, so it does not depend on what else was loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScriptId(pub u32);

/// Lines and columns count from 1. Columns count bytes, while those that a program sees count UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub script: ScriptId,
    pub line: u32,
    pub column: u32,
}

impl Location {
    pub(crate) fn of(sys::Location { script, line, column }: sys::Location) -> Option<Location> {
        let script = ScriptId(script);
        (script != BUILTIN_SCRIPT).then_some(Location { script, line: line as u32, column: column as u32 })
    }
}

/// What the functions of built-in files remember.
pub(crate) const BUILTIN: sys::Script = sys::Script {
    id: BUILTIN_SCRIPT.0,
    referrer: 0,
    is_package: false,
    package_bounds: std::ptr::null(),
    package_bound_count: 0,
    shifts: std::ptr::null(),
    shift_count: 0,
};

/// The id that the engine gives to code that is not the program's.
pub(crate) const BUILTIN_SCRIPT: ScriptId = ScriptId(0);

/// Every script that an engine has loaded, in any run.
#[derive(Default)]
pub(crate) struct ScriptNames(FxHashMap<ScriptId, Arc<str>>);

impl ScriptNames {
    pub(crate) fn intern(&mut self, name: &Arc<str>) -> ScriptId {
        let mut id = ScriptId(FxBuildHasher.hash_one(name) as u32);
        while id == BUILTIN_SCRIPT || self.0.entry(id).or_insert_with(|| name.clone()) != name {
            id.0 = id.0.wrapping_add(1);
        }
        id
    }
}

impl<'js> Context<'js> {
    /// `first_line` and `first_column` say where the source starts in its file, counting from 1. Throws a SyntaxError.
    pub fn compile(
        self,
        name: &str,
        source: &str,
        kind: SourceKind<'_>,
        first_line: u32,
        first_column: u32,
    ) -> Result<Compiled> {
        let (goal, opening) = match kind {
            SourceKind::Script => (Goal::Script, String::new()),
            SourceKind::Module => (Goal::Module, String::new()),
            // The comma makes the function an expression, and so the script's value.
            SourceKind::Function { parameters } => {
                (Goal::OpenFunction, format!("0, function ({}) {{", parameters.join(", ")))
            }
        };
        let unit = WrappedSource { name, goal, opening: &opening, source, first_line, first_column };
        let (bytecode, shifts) = (self.compile_wrapped(&unit)?.into(), unit.shifts().into());
        Ok(Compiled {
            name: name.into(),
            bytecode,
            shifts,
            referrer: 0,
            is_package: false,
            package_bounds: Arc::default(),
        })
    }

    /// A new function or module object, according to the kind of source. `web/modules.native` takes modules.
    pub fn load(self, compiled: &Compiled) -> Result<Value<'js>> {
        let Compiled { name, bytecode, shifts, referrer, is_package, package_bounds } = compiled;
        let script = sys::Script {
            id: self.session.engine.script_names.borrow_mut().intern(name).0,
            referrer: *referrer,
            is_package: *is_package,
            package_bounds: package_bounds.as_ptr(),
            package_bound_count: package_bounds.len(),
            shifts: shifts.as_ptr(),
            shift_count: shifts.len(),
        };
        // SAFETY: a `Compiled` holds the output of `compile_wrapped`, the shifts and the bounds.
        unsafe { self.load_bytecode(bytecode, &script) }
    }

    /// Runs a script, and gives the value of its last statement.
    pub fn run_script(self, compiled: &Compiled) -> Result<Value<'js>> {
        self.load(compiled)
    }

    /// Where the innermost of the program's own frames is. Code made by `eval` counts as its caller.
    pub fn user_location(self) -> Option<Location> {
        // SAFETY: the context is live.
        Location::of(unsafe { sys::et_user_location(self.raw()) })
    }

    /// The innermost frame outside packages, or else the last one that led to the running job. There is none until a
    /// package has been loaded.
    pub fn origin(self) -> Option<Location> {
        // SAFETY: the context is live.
        Location::of(unsafe { sys::et_origin(self.raw()) })
    }

    /// Whether any but built-in code has run since the last call.
    pub fn take_has_run_program(self) -> bool {
        // SAFETY: the context is live.
        unsafe { sys::et_take_has_run_program(self.raw()) }
    }

    /// For a job that the host starts. A microtask brings its own.
    pub fn set_origin(self, origin: Option<Location>) {
        let raw = |Location { script, line, column }| sys::Location {
            script: script.0,
            line: line as c_int,
            column: column as c_int,
        };
        // SAFETY: the context is live.
        unsafe { sys::et_set_origin(self.raw(), origin.map(raw).unwrap_or_default()) }
    }

    /// `filter` rewrites the text of each stack that the program does not format itself. Undefined removes it.
    pub fn set_stack_filter(self, filter: &Value<'js>) {
        // SAFETY: the filter is this context's.
        unsafe { sys::et_set_stack_filter(self.raw(), filter.raw()) }
    }

    /// Empty for a script that this engine has never loaded.
    pub fn script_name(self, script: ScriptId) -> String {
        self.session.engine.script_names.borrow().0.get(&script).map(ToString::to_string).unwrap_or_default()
    }

    pub(crate) fn compile_wrapped(self, unit: &WrappedSource<'_>) -> Result<Vec<u8>> {
        self.ensure_running()?;
        let (text, name, mut size) = (unit.text(), c_string(unit.name), 0);
        let line = unit.first_line.saturating_sub(1) as c_int;
        // SAFETY: the text ends in a zero byte. The result is `size` bytes long, and is copied before it is freed.
        let bytecode = unsafe {
            let (context, length) = (self.raw(), text.len() - 1);
            let bytes = sys::et_compile(context, &mut size, text.as_ptr(), length, name.as_ptr(), line, unit.goal);
            if bytes.is_null() {
                return Err(Thrown);
            }
            let bytecode = std::slice::from_raw_parts(bytes, size).to_vec();
            sys::js_free(context, bytes.cast());
            bytecode
        };
        // If memory ran out on the way, the bytecode may be incomplete.
        self.ensure_running()?;
        Ok(bytecode)
    }

    /// # Safety
    /// `bytecode` must be the output of `compile_wrapped`, and the script's shifts must be live.
    pub(crate) unsafe fn load_bytecode(self, bytecode: &[u8], script: &sys::Script) -> Result<Value<'js>> {
        // SAFETY: the bytes are trusted and only read, and the result is ours.
        unsafe { self.attempt(|context| sys::et_load(context, bytecode.as_ptr(), bytecode.len(), script)) }
    }
}

/// A source, with the text that opens its wrapper.
pub(crate) struct WrappedSource<'a> {
    pub name: &'a str,
    pub goal: Goal,
    pub opening: &'a str,
    pub source: &'a str,
    pub first_line: u32,
    pub first_column: u32,
}

impl WrappedSource<'_> {
    /// The wrapper gets the line before the first to itself, so that the source's own columns stay true.
    fn text(&self) -> String {
        let source = self.source.strip_prefix('\u{feff}').unwrap_or(self.source);
        // A shebang is only legal at the very start, so it becomes a comment.
        let (comment, source) = source.strip_prefix("#!").map_or(("", source), |rest| ("//", rest));
        let indent = " ".repeat(self.first_column.saturating_sub(1) as usize);
        [self.opening, "\n", &indent, comment, source, "\0"].concat()
    }

    /// The column corrections: one after each run of non-ASCII characters, which take more bytes than UTF-16 units.
    fn shifts(&self) -> Vec<Shift> {
        let mut shifts: Vec<Shift> = Vec::new();
        let text = if self.source.is_ascii() { String::new() } else { self.text() };
        for (text, line) in
            text.split('\n').zip(self.first_line.saturating_sub(1)..).filter(|(text, _)| !text.is_ascii())
        {
            let mut added_columns = 0;
            for (offset, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
                let column = offset as u32 + 1;
                added_columns -= (character.len_utf8() - character.len_utf16()) as i32;
                shifts.pop_if(|last| (last.line, last.column) == (line, column));
                shifts.push(Shift {
                    line,
                    column: column + character.len_utf8() as u32,
                    added_lines: 0,
                    added_columns,
                });
            }
        }
        shifts
    }
}
