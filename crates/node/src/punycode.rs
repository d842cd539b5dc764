//! `node/punycode.native`: RFC 3492.

use everytick_engine::{Context, NativeModule, Result, natives};

pub(crate) const NATIVES: NativeModule = natives!("node/punycode.native", {
    "encode" => encode,
    "decode" => decode,
});

fn encode(_: Context<'_>, text: String) -> Result<Option<String>> {
    Ok(idna::punycode::encode_str(&text))
}

fn decode(_: Context<'_>, text: String) -> Result<Option<String>> {
    Ok(idna::punycode::decode_to_string(&text))
}
