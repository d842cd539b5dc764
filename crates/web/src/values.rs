//! What JavaScript cannot learn about a value by itself, for the inspector and `util.types`.

use everytick_engine::{Context, NativeModule, PromiseState, Result, SharedBuffer, Value, natives};

pub const NATIVES: NativeModule = natives!("web/values.native", {
    "aliasOf" => alias_of,
    "kindOf" => kind_of,
    "promiseDetails" => promise_details,
    "proxyDetails" => proxy_details,
    "previewEntries" => preview_entries,
    "typedArrayKeys" => typed_array_keys,
    "markPromiseHandled" => mark_promise_handled,
});

fn kind_of<'js>(_: Context<'js>, value: Value<'js>) -> Result<String> {
    Ok(value.kind_of())
}

fn promise_details<'js>(cx: Context<'js>, promise: Value<'js>) -> Result<(&'static str, Value<'js>)> {
    Ok(match promise.promise_details().ok_or_else(|| promise.mismatch("a promise"))? {
        PromiseState::Pending => ("pending", cx.undefined()),
        PromiseState::Fulfilled(value) => ("fulfilled", value),
        PromiseState::Rejected(reason) => ("rejected", reason),
    })
}

fn proxy_details<'js>(_: Context<'js>, proxy: Value<'js>) -> Result<(Value<'js>, Value<'js>)> {
    proxy.proxy_details().ok_or_else(|| proxy.mismatch("a proxy"))
}

fn preview_entries<'js>(_: Context<'js>, collection: Value<'js>) -> Result<(Value<'js>, bool)> {
    collection.preview_entries()?.ok_or_else(|| collection.mismatch("a collection or an iterator over one"))
}

fn typed_array_keys<'js>(_: Context<'js>, array: Value<'js>) -> Result<Value<'js>> {
    array.typed_array_keys()
}

fn mark_promise_handled<'js>(_: Context<'js>, promise: Value<'js>) -> Result<()> {
    promise.mark_promise_handled();
    Ok(())
}

fn alias_of(_: Context<'_>, buffer: SharedBuffer) -> Result<SharedBuffer> {
    Ok(buffer)
}
