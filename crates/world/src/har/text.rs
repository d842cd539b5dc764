//! Between the bytes of a body and its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The charset that a `Content-Type` names.
pub(super) fn charset_of(content_type: &str) -> Option<&'static Encoding> {
    let kind: data_url::mime::Mime = content_type.parse().ok()?;
    Encoding::for_label_no_replacement(kind.get_parameter("charset")?.as_bytes())
}

/// None if the charset lacks one of the characters.
pub(super) fn encode(text: &str, charset: &'static Encoding) -> Option<Vec<u8>> {
    if charset == UTF_16LE || charset == UTF_16BE {
        let bytes_of = if charset == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(bytes_of).collect());
    }
    let (bytes, _, has_lost) = charset.encode(text);
    (!has_lost).then(|| bytes.into_owned())
}

/// Lets `change` replace the text of `bytes`. What is not valid in its charset is shown with a character a byte.
pub(super) fn edit(bytes: &[u8], content_type: &str, change: impl FnOnce(&str) -> Option<String>) -> Option<Vec<u8>> {
    let charset = Encoding::for_bom(bytes).map(|found| found.0).or_else(|| charset_of(content_type)).unwrap_or(UTF_8);
    match charset.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => change(&text).map(|text| encode(&text, charset).unwrap_or_else(|| text.into_bytes())),
        None => Some(change(&encoding_rs::mem::decode_latin1(bytes))?.chars().map(|each| each as u8).collect()),
    }
}
