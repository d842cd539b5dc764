//! Text to bytes and back, for `js/encoding.js`.

use base64::Engine;
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, mem};
use everytick_engine::{Bytes, Context, NativeModule, Result, natives};
use everytick_runtime::snapshot::{Deterministic, Replayable, TryClone, Uncopyable};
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
    open: FxHashMap<u64, Replayable<TextDecoder>>,
    last_id: u64,
}

struct TextDecoder(Decoder);

#[derive(PartialEq)]
struct Chunk {
    bytes: Vec<u8>,
    is_fatal: bool,
    is_last: bool,
}

impl Deterministic for TextDecoder {
    /// With whether to keep a byte order mark.
    type Settings = (&'static Encoding, bool);
    type Call = Chunk;
    /// None for bytes that a fatal decoder refuses.
    type Output = Option<String>;

    fn new(&(encoding, keep_bom): &Self::Settings) -> TextDecoder {
        TextDecoder(if keep_bom {
            encoding.new_decoder_without_bom_handling()
        } else {
            encoding.new_decoder_with_bom_removal()
        })
    }

    fn call(&mut self, &Chunk { ref bytes, is_fatal, is_last }: &Chunk) -> Option<String> {
        // With the most room that it can need, it reads everything.
        let mut text = String::with_capacity(self.0.max_utf8_buffer_length(bytes.len())?);
        if !is_fatal {
            _ = self.0.decode_to_string(bytes, &mut text, is_last);
        } else if self.0.decode_to_string_without_replacement(bytes, &mut text, is_last).0 != DecoderResult::InputEmpty
        {
            return None;
        }
        Some(text)
    }

    fn bytes(chunk: &Chunk, text: &Option<String>) -> usize {
        chunk.bytes.len() + text.as_ref().map_or(0, String::len)
    }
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
    let decoder = Replayable::new(cx, (encoding, keep_bom));
    let decoders = &mut *cx.state::<Decoders>();
    decoders.last_id += 1;
    decoders.open.insert(decoders.last_id, decoder);
    Ok(decoders.last_id)
}

fn decode_chunk(cx: Context<'_>, id: u64, Bytes(bytes): Bytes, fatal: bool, last: bool) -> Result<Option<String>> {
    let decoder = cx.state::<Decoders>().open.remove(&id);
    let mut decoder = decoder.ok_or_else(|| cx.throw_type_error("the decoder is closed"))?;
    let text = decoder.call(Chunk { bytes, is_fatal: fatal, is_last: last });
    if !last && text.is_some() {
        cx.state::<Decoders>().open.insert(id, decoder);
    }
    Ok(text)
}

fn latin1_to_base64(_: Context<'_>, text: String) -> Result<Option<String>> {
    Ok(mem::is_str_latin1(&text).then(|| base64::prelude::BASE64_STANDARD.encode(mem::encode_latin1_lossy(&text))))
}

fn base64_to_latin1(_: Context<'_>, text: String) -> Result<Option<String>> {
    let bytes = data_url::forgiving_base64::decode_to_vec(text.as_bytes()).ok();
    Ok(bytes.map(|bytes| mem::decode_latin1(&bytes).into_owned()))
}

impl TryClone for Decoders {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        let open = self.open.iter().map(|(&id, decoder)| Ok((id, decoder.try_clone()?)));
        Ok(Decoders { open: open.collect::<std::result::Result<_, _>>()?, ..*self })
    }
}
