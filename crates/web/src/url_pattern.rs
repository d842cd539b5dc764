//! `web/url-pattern.native`. The library makes the regular expressions, and the engine runs them. Inputs and results are JSON.

use everytick_engine::{Context, NativeModule, Result, natives};
use serde_json::json;
use urlpattern::UrlPatternOptions;
use urlpattern::quirks::{self, EcmaRegexp, StringOrInit};

pub const NATIVES: NativeModule = natives!("web/url-pattern.native", {
    "compile" => compile,
    "componentsOf" => components_of,
});

fn compile(_: Context<'_>, input: String, base: Option<String>) -> Result<Option<String>> {
    let compiled = serde_json::from_str(&input)
        .ok()
        .and_then(|input: StringOrInit<'_>| quirks::process_construct_pattern_input(input, base.as_deref()).ok())
        .and_then(|init| quirks::parse_pattern::<EcmaRegexp>(init, UrlPatternOptions::default()).ok());
    Ok(compiled.map(|pattern| json!(pattern).to_string()))
}

fn components_of(_: Context<'_>, input: String, base: Option<String>) -> Result<Option<String>> {
    let components = serde_json::from_str(&input)
        .ok()
        .and_then(|input: StringOrInit<'_>| quirks::process_match_input(input, base.as_deref()).ok()?)
        .and_then(|(input, _)| quirks::parse_match_input(input));
    Ok(components.map(|components| json!(components).to_string()))
}
