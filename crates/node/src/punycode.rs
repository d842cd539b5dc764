//! `node/punycode.native`: RFC 3492.

use everytick_engine::{NativeModule, natives};

pub(crate) const NATIVES: NativeModule = natives!("node/punycode.native", {
    "encode" => |_, text: String| Ok(idna::punycode::encode_str(&text)),
    "decode" => |_, text: String| Ok(idna::punycode::decode_to_string(&text)),
});
