//! URL parsing and the query string format, for `js/url.js`.

use everytick_engine::{Context, NativeModule, Result, natives};
use url::{Url, form_urlencoded, quirks};

pub const NATIVES: NativeModule = natives!("web/url.native", {
    "parseUrl" => |_, input: String, base: Option<String>| Ok(parse(&input, base).as_ref().map(attributes)),
    "parseHref" => |_, input: String, base: Option<String>| Ok(parse(&input, base).map(String::from)),
    "setUrlAttribute" => set_url_attribute,
    "parseQuery" => parse_query,
    "encodeQueryPart" => |_, text: String| Ok(form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>()),
});

/// In the order of `ATTRIBUTES` in `js/url.js`.
fn attributes(url: &Url) -> Vec<String> {
    [
        quirks::href(url),
        &quirks::origin(url),
        quirks::protocol(url),
        quirks::username(url),
        quirks::password(url),
        quirks::host(url),
        quirks::hostname(url),
        quirks::port(url),
        quirks::pathname(url),
        quirks::search(url),
        quirks::hash(url),
    ]
    .map(str::to_owned)
    .into()
}

fn parse(input: &str, base: Option<String>) -> Option<Url> {
    match base {
        Some(base) => Url::parse(&base).ok()?.join(input).ok(),
        None => Url::parse(input).ok(),
    }
}

fn set_url_attribute(cx: Context<'_>, href: String, attribute: String, value: String) -> Result<Vec<String>> {
    let mut url = Url::parse(&href).map_err(|error| cx.throw_type_error(format!("Invalid URL: {error}")))?;
    // The standard ignores a value that it refuses.
    match attribute.as_str() {
        "protocol" => _ = quirks::set_protocol(&mut url, &value),
        "username" => _ = quirks::set_username(&mut url, &value),
        "password" => _ = quirks::set_password(&mut url, &value),
        "host" => _ = quirks::set_host(&mut url, &value),
        "hostname" => _ = quirks::set_hostname(&mut url, &value),
        "port" => _ = quirks::set_port(&mut url, &value),
        "pathname" => quirks::set_pathname(&mut url, &value),
        "search" => quirks::set_search(&mut url, &value),
        "hash" => quirks::set_hash(&mut url, &value),
        _ => return Err(cx.throw_type_error(format!("a URL's {attribute} cannot be set"))),
    }
    Ok(attributes(&url))
}

fn parse_query(_: Context<'_>, query: String) -> Result<Vec<String>> {
    Ok(form_urlencoded::parse(query.as_bytes()).into_owned().flat_map(|(name, value)| [name, value]).collect())
}
