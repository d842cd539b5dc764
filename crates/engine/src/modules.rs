//! The natives with which a loader written in JavaScript links and evaluates ES modules. They are described in
//! `crates/web/js/modules.native.d.ts`.

use crate::value::Atom;
use crate::{Context, FromJs, NativeModule, Result, Value, natives, sys};

pub const MODULE_NATIVES: NativeModule = natives!("web/modules.native", {
    "requests" => requests,
    "link" => link,
    "instantiate" => instantiate,
    "evaluate" => evaluate,
    "status" => status,
    "error" => error,
    "hasTopLevelAwait" => has_top_level_await,
    "namespace" => namespace,
    "importMeta" => import_meta,
    "setMetaInitializer" => set_meta_initializer,
    "createSynthetic" => create_synthetic,
    "setExport" => set_export,
    "setDynamicImport" => set_dynamic_import,
});

/// A module of the calling context, which never frees it.
struct Module(*mut sys::JSModuleDef);

impl<'js> FromJs<'js> for Module {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        // SAFETY: the value is live.
        let module = unsafe { sys::et_unwrap_module(value.context().raw(), value.raw()) };
        if module.is_null() { Err(value.mismatch("a module")) } else { Ok(Self(module)) }
    }
}

fn requests(cx: Context<'_>, module: Module) -> Result<Vec<Value<'_>>> {
    let describe = |index| {
        let request = cx.object()?;
        // SAFETY: the module is live, the index is in range, and the results are ours.
        unsafe {
            request.define("specifier", cx.attempt(|raw| sys::et_module_request_specifier(raw, module.0, index))?)?;
            request.define("attributes", cx.attempt(|raw| sys::et_module_request_attributes(raw, module.0, index))?)?;
            request.define("names", cx.attempt(|raw| sys::et_module_request_names(raw, module.0, index))?)?;
        }
        Ok(request)
    };
    // SAFETY: the module is live.
    (0..unsafe { sys::et_module_request_count(module.0) }).map(describe).collect()
}

fn link(cx: Context<'_>, module: Module, dependencies: Vec<Module>) -> Result<Value<'_>> {
    let dependencies: Vec<_> = dependencies.iter().map(|dependency| dependency.0).collect();
    // SAFETY: all the modules are live, and the result is ours.
    unsafe { cx.attempt(|context| sys::et_link_module(context, module.0, dependencies.as_ptr(), dependencies.len())) }
}

fn instantiate(cx: Context<'_>, module: Module) -> Result<Value<'_>> {
    // SAFETY: the module is live, and the result is ours.
    unsafe { cx.attempt(|context| sys::et_instantiate_module(context, module.0)) }
}

fn evaluate(cx: Context<'_>, module: Module) -> Result<Value<'_>> {
    // SAFETY: the module is live, and the result is ours.
    unsafe { cx.attempt(|context| sys::et_evaluate_module(context, module.0)) }
}

fn status(_: Context<'_>, module: Module) -> Result<&'static str> {
    const NAMES: [&str; 6] = ["unlinked", "linking", "linked", "evaluating", "evaluating-async", "evaluated"];
    // SAFETY: the module is live.
    let (failed, status) = unsafe { (sys::et_module_has_failed(module.0), sys::et_module_status(module.0)) };
    Ok(if failed { "errored" } else { NAMES[status as usize] })
}

fn error(cx: Context<'_>, module: Module) -> Result<Value<'_>> {
    // SAFETY: the module is live, and the result is ours.
    unsafe { cx.attempt(|_| sys::et_module_error(module.0)) }
}

fn has_top_level_await(_: Context<'_>, module: Module) -> Result<bool> {
    // SAFETY: the module is live.
    Ok(unsafe { sys::et_module_has_top_level_await(module.0) })
}

fn namespace(cx: Context<'_>, module: Module) -> Result<Value<'_>> {
    // SAFETY: the module is live, and the result is ours.
    unsafe { cx.attempt(|context| sys::et_module_namespace(context, module.0)) }
}

fn import_meta(cx: Context<'_>, module: Module) -> Result<Value<'_>> {
    // SAFETY: the module is live, and the result is ours.
    unsafe { cx.attempt(|context| sys::JS_GetImportMeta(context, module.0)) }
}

fn set_meta_initializer<'js>(cx: Context<'js>, module: Module, initializer: Value<'js>) -> Result<()> {
    // SAFETY: the module and the function are live.
    unsafe { sys::et_set_meta_initializer(cx.raw(), module.0, initializer.raw()) };
    Ok(())
}

fn create_synthetic<'js>(
    cx: Context<'js>,
    name: String,
    export_names: Vec<String>,
    evaluate: Value<'js>,
) -> Result<Value<'js>> {
    let name = Atom::new(cx, &name)?;
    let exports = export_names.iter().map(|name| Atom::new(cx, name)).collect::<Result<Vec<_>>>()?;
    let raw: Vec<_> = exports.iter().map(|export| export.raw).collect();
    // SAFETY: the atoms and the function are live, and the result is ours.
    unsafe {
        cx.attempt(|context| sys::et_new_synthetic_module(context, name.raw, raw.as_ptr(), raw.len(), evaluate.raw()))
    }
}

fn set_export<'js>(cx: Context<'js>, module: Module, name: String, value: Value<'js>) -> Result<Value<'js>> {
    let name = Atom::new(cx, &name)?;
    // SAFETY: the module, the atom and the value are live, and the result is ours.
    unsafe { cx.attempt(|context| sys::et_set_synthetic_export(context, module.0, name.raw, value.raw())) }
}

fn set_dynamic_import<'js>(cx: Context<'js>, handler: Value<'js>) -> Result<()> {
    // SAFETY: the handler is this context's.
    unsafe { sys::et_set_dynamic_import(cx.raw(), handler.raw()) };
    Ok(())
}
