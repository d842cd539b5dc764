//! The web APIs that both hosts have. Most of them are JavaScript, in `js/`.

pub mod compression;
mod encoding;
mod intl;
pub mod outside;
mod temporal;
mod url;
mod url_pattern;
mod values;
mod websocket;

use everytick_engine::{Context, Realm, Result, Value};
use everytick_runtime::{Builtins, State, call_builtin};

pub const BUILTINS: Builtins = Builtins {
    scripts: everytick_engine::include_bundle!(),
    natives: &[
        compression::NATIVES,
        encoding::NATIVES,
        intl::information::NATIVES,
        intl::dates::NATIVES,
        intl::locales::NATIVES,
        intl::numbers::NATIVES,
        intl::text::NATIVES,
        outside::NATIVES,
        temporal::NATIVES,
        url::NATIVES,
        url_pattern::NATIVES,
        values::NATIVES,
        everytick_wasm::NATIVES,
        websocket::NATIVES,
    ],
    states: || {
        vec![
            State::of_agent(encoding::Decoders::default()),
            State::of_agent(outside::Exchanges::default()),
            everytick_wasm::state(),
            State::of_agent(compression::Streams::default()),
        ]
    },
};

/// Calls a function of `js/host.js`. A realm that no host has booted in, such as a `vm` context, is served by the first.
pub fn call_hook<'js>(cx: Context<'js>, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    const HOST: &str = "web/host.js";
    call_builtin(if cx.has_loaded(HOST) { cx } else { cx.in_realm(Realm::FIRST) }, HOST, name, arguments)
}
