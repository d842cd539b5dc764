//! `node/crypto/ciphers.native`: symmetric ciphers, whose state JavaScript holds.

use everytick_compute::cipher::{self, Cipher, Mode};
use everytick_engine::{Bytes, Context, FromJs, NativeModule, Result, Value, natives};

pub(crate) const NATIVES: NativeModule = natives!("node/crypto/ciphers.native", {
    "convert" => convert,
    "firstVector" => |_, Named(cipher), Bytes(key), Bytes(nonce)| Ok(cipher::first_vector(cipher, &key, &nonce).map(Bytes)),
    "tag" => tag,
    "wrapKey" => |_, Bytes(key), encrypts, Bytes(data)| Ok(cipher::wrap_key(&key, encrypts, &data).map(Bytes)),
});

struct Named(Cipher);

impl FromJs<'_> for Named {
    fn from_js(value: &Value<'_>) -> Result<Named> {
        let (family, mode): (String, String) = value.to()?;
        let mode = match mode.as_str() {
            "ecb" => Mode::Ecb,
            "cbc" => Mode::Cbc,
            "cfb" => Mode::Cfb,
            "ofb" => Mode::Ofb,
            "ctr" => Mode::Ctr,
            "gcm" => Mode::Gcm,
            _ => return Ok(Named(Cipher::ChaCha20)),
        };
        Ok(Named(if family == "aes" { Cipher::Aes(mode) } else { Cipher::TripleDes(mode) }))
    }
}

fn convert(
    _: Context<'_>,
    cipher: Named,
    key: Bytes,
    iv: Bytes,
    encrypts: bool,
    data: Value<'_>,
) -> Result<Option<Bytes>> {
    data.with_bytes_mut(|data| cipher::convert(cipher.0, &key.0, &iv.0, encrypts, data).map(Bytes))
}

fn tag(
    _: Context<'_>,
    cipher: Named,
    key: Bytes,
    nonce: Bytes,
    associated: Bytes,
    text: Value<'_>,
) -> Result<Option<Bytes>> {
    text.with_bytes(|text| cipher::tag(cipher.0, &key.0, &nonce.0, &associated.0, text).map(Bytes))
}
