//! The hosts' own JavaScript: CommonJS files that are compiled at build time and loaded when first required.

use std::cell::RefMut;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::code::{BUILTIN, WrappedSource};
use crate::natives::Callable;
use crate::sys::Goal;
use crate::{Arguments, Context, Handle, NativeModule, Realm, Result, SourceKind, Value};

/// Copies the language's globals, less those that cannot change or cannot be a parameter's name.
const CAPTURE_GLOBALS: &str = "(() => {
  const originals = { __proto__: null };
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!['eval', 'undefined', 'NaN', 'Infinity'].includes(name)) originals[name] = globalThis[name];
  }
  return originals;
})()";

/// The [`Bundle`] that `everytick_bundle::write` made in this crate's build script.
#[macro_export]
macro_rules! include_bundle {
    () => {{
        const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));
        // SAFETY: the build script wrote these with `compile_builtin`.
        unsafe { $crate::Bundle::new(FILES) }
    }};
}

/// A file's id and its bytecode.
type BuiltinFile = (&'static str, &'static [u8]);

/// The compiled JavaScript of one crate.
#[derive(Clone, Copy)]
pub struct Bundle {
    files: &'static [BuiltinFile],
}

impl Bundle {
    /// # Safety
    /// Each file's bytes must be the output of [`Context::compile_builtin`], from this version of the engine.
    pub const unsafe fn new(files: &'static [BuiltinFile]) -> Self {
        Self { files }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Builtins {
    original_globals: FxHashMap<Realm, Handle>,
    bundles: Vec<Bundle>,
    natives: Vec<NativeModule>,
    /// The `module` object of each built-in that is loaded or loading.
    loaded: FxHashMap<Realm, FxHashMap<&'static str, Handle>>,
    /// The ids that the first realm has loaded. A booted heap has no other realm.
    load_order: Vec<&'static str>,
}

impl<'js> Context<'js> {
    /// Adds to what can be required. Nothing is loaded yet.
    pub fn install_builtins(self, bundles: &[Bundle], natives: &[NativeModule]) {
        let mut builtins = self.builtins_mut();
        builtins.bundles.extend(bundles);
        builtins.natives.extend(natives);
    }

    /// The exports of a built-in, by an id such as `node/fs.js`. Loading costs no fuel, so a run is the same whether or
    /// not its snapshot has the file already.
    pub fn require(self, id: &str) -> Result<Value<'js>> {
        let module = match self.loaded_module(id) {
            Some(module) => self.get(module),
            None => self.without_fuel(|| self.load_builtin(id))?,
        };
        module.get("exports")
    }

    /// Each realm loads the files that it needs for itself.
    pub fn has_loaded(self, id: &str) -> bool {
        self.loaded_module(id).is_some()
    }

    fn loaded_module(self, id: &str) -> Option<Handle> {
        self.builtins().loaded.get(&self.realm)?.get(id).copied()
    }

    /// The ids of the built-ins that the first realm has loaded, oldest first.
    pub fn loaded_builtins(self) -> Vec<&'static str> {
        self.builtins().load_order.clone()
    }

    /// Bytecode for a [`Bundle`], without the source.
    pub fn compile_builtin(self, id: &str, source: &str) -> Result<Vec<u8>> {
        let originals = self.original_globals();
        let is_in_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
        let mut mentioned = BTreeSet::new();
        for word in source.split(|character| !is_in_name(character)) {
            if !originals.get(word)?.is_undefined() {
                mentioned.insert(word);
            }
        }
        // The globals get a function of their own, so that the file can still declare the same names.
        let globals = Vec::from_iter(mentioned).join(", ");
        let opening = &format!("({{ {globals} }}) => function (exports, require, module) {{");
        let source = &format!("{source}\n}}");
        self.compile_wrapped(&WrappedSource {
            name: id,
            goal: Goal::Builtin,
            opening,
            source,
            first_line: 1,
            first_column: 1,
        })
    }

    pub(crate) fn capture_globals(self) -> Result<()> {
        let script = self.compile("globals", CAPTURE_GLOBALS, SourceKind::Script, 1, 1)?;
        let originals = self.keep(self.without_fuel(|| self.run_script(&script))?);
        self.builtins_mut().original_globals.insert(self.realm, originals);
        Ok(())
    }

    fn original_globals(self) -> Value<'js> {
        self.get(self.builtins().original_globals[&self.realm])
    }

    fn load_builtin(self, id: &str) -> Result<Value<'js>> {
        let native = self.builtins().natives.iter().find(|native| native.id == id).copied();
        if let Some(native) = native {
            return self.register(native.id, self.value(native)?);
        }
        let file = self.builtins().bundles.iter().flat_map(|bundle| bundle.files).find(|file| file.0 == id);
        let file = file.ok_or_else(|| self.throw_error(format!("there is no built-in module '{id}'")))?;
        let exports = self.object()?;
        let module = self.register(file.0, exports.clone())?;
        self.run_file(file, exports, module.clone()).inspect_err(|_| self.unregister(id))?;
        Ok(module)
    }

    fn run_file(self, file: &'static BuiltinFile, exports: Value<'js>, module: Value<'js>) -> Result<Value<'js>> {
        // SAFETY: whoever made the bundle vouched for its bytes.
        let bind_globals = unsafe { self.load_bytecode(file.1, &BUILTIN) }?;
        let body = bind_globals.call(&self.undefined(), &[self.original_globals()])?;
        body.call(&exports, &[exports.clone(), self.function("require", file)?, module])
    }

    fn register(self, id: &'static str, exports: Value<'js>) -> Result<Value<'js>> {
        let module = self.object()?;
        module.define("exports", exports)?;
        let mut builtins = self.builtins_mut();
        builtins.loaded.entry(self.realm).or_default().insert(id, self.keep(module.clone()));
        if self.realm == Realm::FIRST {
            builtins.load_order.push(id);
        }
        Ok(module)
    }

    /// Loading can fail for a temporary reason, such as a full stack, so the next `require` tries the file again.
    fn unregister(self, id: &str) {
        let mut builtins = self.builtins_mut();
        builtins.load_order.retain(|&loaded| loaded != id || self.realm != Realm::FIRST);
        if let Some(module) = builtins.loaded.entry(self.realm).or_default().remove(id) {
            self.release(module);
        }
    }

    fn builtins(self) -> Rc<Builtins> {
        self.session.engine.builtins.borrow().clone()
    }

    fn builtins_mut(self) -> RefMut<'js, Builtins> {
        RefMut::map(self.session.engine.builtins.borrow_mut(), Rc::make_mut)
    }
}

/// A file acts as its own `require` function.
impl Callable for BuiltinFile {
    fn call<'js>(&self, mut arguments: Arguments<'_, 'js>) -> Result<Value<'js>> {
        let (cx, (referrer, _), specifier) = (arguments.cx, self, arguments.read::<String>()?);
        match resolve(referrer, &specifier) {
            Some(id) => cx.require(&id),
            None => Err(cx.throw_error(format!("{referrer} cannot require '{specifier}': use ./, ../ or #crate/"))),
        }
    }
}

fn resolve(referrer: &str, specifier: &str) -> Option<String> {
    if let Some(id) = specifier.strip_prefix('#') {
        return Some(id.to_owned());
    }
    let mut rest = specifier.strip_prefix("./").or(specifier.starts_with("../").then_some(specifier))?;
    let mut folder = referrer.rsplit_once('/')?.0;
    while let Some(below) = rest.strip_prefix("../") {
        (folder, rest) = (folder.rsplit_once('/')?.0, below);
    }
    Some([folder, "/", rest].concat())
}
