//! Text to bytes and back, for `js/encoding.js`.

use base64::Engine;
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, mem};
use everytick_engine::{Bytes, Context, NativeModule, Result, natives};
use rustc_hash::FxHashMap;

pub const NATIVES: NativeModule = natives!("web/encoding.native", {
    "encodeUtf8" => encode_utf8,
    "decodeUtf8" => decode_utf8,
    "decodeWhole" => decode_whole,
    "encodingFor" => encoding_for,
    "openDecoder" => open_decoder,
    "decodeChunk" => decode_chunk,
    "latin1ToBase64" => latin1_to_base64,
    "base64ToLatin1" => base64_to_latin1,
});

/// The decoders that are in the middle of a stream.
#[derive(Default)]
pub struct Decoders {
    open: FxHashMap<u64, Decoder>,
    last_id: u64,
}

fn encode_utf8(_: Context<'_>, text: String) -> Result<Bytes> {
    Ok(Bytes(text.into_bytes()))
}

fn decode_utf8(_: Context<'_>, Bytes(bytes): Bytes) -> Result<String> {
    Ok(UTF_8.decode_with_bom_removal(&bytes).0.into_owned())
}

fn decode_whole(_: Context<'_>, Bytes(bytes): Bytes, labels: Vec<String>) -> Result<String> {
    let encoding = labels.iter().find_map(|label| Encoding::for_label(label.as_bytes())).unwrap_or(UTF_8);
    Ok(encoding.decode(&bytes).0.into_owned())
}

fn encoding_for(_: Context<'_>, label: String) -> Result<Option<String>> {
    Ok(Encoding::for_label_no_replacement(label.as_bytes()).map(|encoding| encoding.name().to_ascii_lowercase()))
}

fn open_decoder(cx: Context<'_>, label: String, keep_bom: bool) -> Result<u64> {
    let encoding = Encoding::for_label(label.as_bytes()).ok_or_else(|| cx.throw_range_error("unknown encoding"))?;
    let decoder =
        if keep_bom { encoding.new_decoder_without_bom_handling() } else { encoding.new_decoder_with_bom_removal() };
    let decoders = &mut *cx.state::<Decoders>();
    decoders.last_id += 1;
    decoders.open.insert(decoders.last_id, decoder);
    Ok(decoders.last_id)
}

fn decode_chunk(cx: Context<'_>, id: u64, Bytes(bytes): Bytes, fatal: bool, last: bool) -> Result<Option<String>> {
    let decoder = cx.state::<Decoders>().open.remove(&id);
    let mut decoder = decoder.ok_or_else(|| cx.throw_type_error("the decoder is closed"))?;
    let room = decoder.max_utf8_buffer_length(bytes.len()).ok_or_else(|| cx.throw_range_error("too much to decode"))?;
    let mut text = String::with_capacity(room);
    if !fatal {
        // With the most room that it can need, it reads everything.
        _ = decoder.decode_to_string(&bytes, &mut text, last);
    } else if decoder.decode_to_string_without_replacement(&bytes, &mut text, last).0 != DecoderResult::InputEmpty {
        return Ok(None);
    }
    if !last {
        cx.state::<Decoders>().open.insert(id, decoder);
    }
    Ok(Some(text))
}

fn latin1_to_base64(_: Context<'_>, text: String) -> Result<Option<String>> {
    Ok(mem::is_str_latin1(&text).then(|| base64::prelude::BASE64_STANDARD.encode(mem::encode_latin1_lossy(&text))))
}

fn base64_to_latin1(_: Context<'_>, text: String) -> Result<Option<String>> {
    let bytes = data_url::forgiving_base64::decode_to_vec(text.as_bytes()).ok();
    Ok(bytes.map(|bytes| mem::decode_latin1(&bytes).into_owned()))
}

impl everytick_runtime::TryClone for Decoders {
    fn try_clone(&self) -> Option<Self> {
        self.open.is_empty().then(|| Decoders { open: FxHashMap::default(), ..*self })
    }
}
