//! Conversions and searches behind `Buffer`.

use everytick_engine::{Bytes, Context, NativeModule, Result, Utf16, Value, natives};
use memchr::memmem;

pub const NATIVES: NativeModule = natives!("node/buffer.native", {
    "encodeUtf8" => |_, text: String| Ok(Bytes(text.into_bytes())),
    "encodeUtf16" => |_, Utf16(units): Utf16| Ok(Bytes(units.into_iter().flat_map(u16::to_le_bytes).collect())),
    "encodeLatin1" => |_, Utf16(units): Utf16| Ok(Bytes(units.into_iter().map(|unit| unit as u8).collect())),
    "decodeUtf8" => decode_utf8,
    "decodeUtf16" => decode_utf16,
    "decodeLatin1" => decode_latin1,
    "isUtf8" => is_utf8,
    "isAscii" => is_ascii,
    "compare" => compare,
    "find" => find,
});

fn decode_utf8(_: Context<'_>, bytes: Value<'_>) -> Result<String> {
    bytes.with_bytes(|bytes| String::from_utf8_lossy(bytes).into_owned())
}

fn decode_utf16(_: Context<'_>, bytes: Value<'_>) -> Result<Utf16> {
    bytes.with_bytes(|bytes| Utf16(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()))
}

fn decode_latin1(_: Context<'_>, bytes: Value<'_>) -> Result<String> {
    bytes.with_bytes(|bytes| bytes.iter().copied().map(char::from).collect())
}

fn is_utf8(_: Context<'_>, bytes: Value<'_>) -> Result<bool> {
    bytes.with_bytes(|bytes| str::from_utf8(bytes).is_ok())
}

fn is_ascii(_: Context<'_>, bytes: Value<'_>) -> Result<bool> {
    bytes.with_bytes(<[u8]>::is_ascii)
}

fn compare(_: Context<'_>, left: Value<'_>, Bytes(right): Bytes) -> Result<i32> {
    left.with_bytes(|left| left.cmp(&right) as i32)
}

fn find(_: Context<'_>, haystack: Value<'_>, Bytes(needle): Bytes, last: bool) -> Result<Option<usize>> {
    let search = if last { memmem::rfind } else { memmem::find };
    haystack.with_bytes(|haystack| search(haystack, &needle))
}
