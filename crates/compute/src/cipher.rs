//! Symmetric ciphers. They hold no state: each call gives the vector from which the next one goes on.

use aes::cipher::consts::U16;
use aes::cipher::{
    Block, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit, KeyInit, KeyIvInit,
    StreamCipher, StreamCipherSeek,
};
use aes::{Aes128, Aes192, Aes256};
use aes_kw::{AesKw, InnerInit};
use chacha20::ChaCha20;
use des::{TdesEde2, TdesEde3};
use ghash::GHash;
use ghash::universal_hash::UniversalHash;
use hmac::digest::block_buffer::BlockSizes;
use poly1305::Poly1305;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Ecb,
    Cbc,
    Cfb,
    Ofb,
    Ctr,
    /// Only its counter. See [`tag`].
    Gcm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cipher {
    Aes(Mode),
    TripleDes(Mode),
    /// Its vector is a counter of four bytes and the nonce, as in OpenSSL.
    ChaCha20,
}

/// Evaluates `$body` with `$aes` as the AES of the key's length.
macro_rules! with_aes {
    ($key:expr, |$aes:ident| $body:expr) => {
        match $key.len() {
            16 => Aes128::new_from_slice($key).ok().and_then(|$aes| $body),
            24 => Aes192::new_from_slice($key).ok().and_then(|$aes| $body),
            _ => Aes256::new_from_slice($key).ok().and_then(|$aes| $body),
        }
    };
}

/// Converts `data` in place, and gives the vector that follows its last whole block. ECB and CBC leave the rest alone.
/// None if the key or the vector has a wrong length.
pub fn convert(cipher: Cipher, key: &[u8], iv: &[u8], encrypts: bool, data: &mut [u8]) -> Option<Vec<u8>> {
    match cipher {
        Cipher::Aes(mode @ (Mode::Ctr | Mode::Gcm)) => with_aes!(key, |aes| count(aes, mode, iv, data)),
        Cipher::Aes(mode) => with_aes!(key, |aes| chain(aes, mode, iv, encrypts, data)),
        Cipher::TripleDes(mode) if key.len() == 16 => {
            chain(TdesEde2::new_from_slice(key).ok()?, mode, iv, encrypts, data)
        }
        Cipher::TripleDes(mode) => chain(TdesEde3::new_from_slice(key).ok()?, mode, iv, encrypts, data),
        Cipher::ChaCha20 => {
            let (counter, nonce) = iv.split_first_chunk()?;
            let (counter, mut stream) = (u32::from_le_bytes(*counter), ChaCha20::new_from_slices(key, nonce).ok()?);
            stream.try_seek(u64::from(counter) * 64).ok()?;
            stream.try_apply_keystream(data).ok()?;
            Some([&counter.wrapping_add((data.len() / 64) as u32).to_le_bytes(), nonce].concat())
        }
    }
}

fn count<C: BlockCipherEncrypt<BlockSize = U16>>(aes: C, mode: Mode, iv: &[u8], data: &mut [u8]) -> Option<Vec<u8>> {
    let start = u128::from_be_bytes(iv.try_into().ok()?);
    let counted = if mode == Mode::Gcm {
        ctr::Ctr32BE::from_core(ctr::CtrCore::inner_iv_slice_init(aes, iv).ok()?).try_apply_keystream(data).ok()?;
        u32::MAX.into()
    } else {
        ctr::Ctr128BE::from_core(ctr::CtrCore::inner_iv_slice_init(aes, iv).ok()?).try_apply_keystream(data).ok()?;
        u128::MAX
    };
    Some((start & !counted | start.wrapping_add(data.len() as u128 / 16) & counted).to_be_bytes().into())
}

fn chain<C>(cipher: C, mode: Mode, iv: &[u8], encrypts: bool, data: &mut [u8]) -> Option<Vec<u8>>
where
    C: BlockCipherEncrypt<BlockSize: BlockSizes> + BlockCipherDecrypt,
{
    let last_block = |data: &[u8]| data.chunks_exact(C::block_size()).next_back().unwrap_or(iv).to_vec();
    let last_input = last_block(data);
    let blocks = Block::<C>::slice_as_chunks_mut(data).0;
    match (mode, encrypts) {
        (Mode::Ecb, true) => cipher.encrypt_blocks(blocks),
        (Mode::Ecb, false) => cipher.decrypt_blocks(blocks),
        (Mode::Cbc, true) => cbc::Encryptor::inner_iv_slice_init(cipher, iv).ok()?.encrypt_blocks(blocks),
        (Mode::Cbc, false) => cbc::Decryptor::inner_iv_slice_init(cipher, iv).ok()?.decrypt_blocks(blocks),
        (Mode::Cfb, true) => cfb_mode::BufEncryptor::inner_iv_slice_init(cipher, iv).ok()?.encrypt(data),
        (Mode::Cfb, false) => cfb_mode::BufDecryptor::inner_iv_slice_init(cipher, iv).ok()?.decrypt(data),
        (Mode::Ofb, _) => {
            let whole = blocks.len() * C::block_size();
            let mut stream = ofb::Ofb::from_core(ofb::OfbCore::inner_iv_slice_init(cipher, iv).ok()?);
            stream.apply_keystream(data);
            let feedback = last_input.iter().zip(last_block(data)).map(|(input, output)| input ^ output);
            return Some(if whole == 0 { iv.into() } else { feedback.collect() });
        }
        (Mode::Ctr | Mode::Gcm, _) => return None,
    }
    Some(if encrypts { last_block(data) } else { last_input })
}

/// The hash of both AEADs: two padded strings, and then their lengths.
fn authenticate(mut hash: impl UniversalHash, parts: [&[u8]; 2], lengths: [[u8; 8]; 2]) -> Vec<u8> {
    for part in [parts[0], parts[1], lengths.as_flattened()] {
        hash.update_padded(part);
    }
    hash.finalize().to_vec()
}

fn ghash(key: &[u8], parts: [&[u8]; 2]) -> Option<Vec<u8>> {
    let mut subkey = [0; 16];
    convert(Cipher::Aes(Mode::Ecb), key, &[], true, &mut subkey)?;
    Some(authenticate(GHash::new(&subkey.into()), parts, parts.map(|part| (part.len() as u64 * 8).to_be_bytes())))
}

/// Encrypts the block that GCM keeps for its tag, and gives the counter of the text's first block.
fn gcm_mask(key: &[u8], nonce: &[u8], block: &mut [u8]) -> Option<Vec<u8>> {
    let counter = if nonce.len() == 12 { [nonce, &[0, 0, 0, 1]].concat() } else { ghash(key, [&[], nonce])? };
    convert(Cipher::Aes(Mode::Gcm), key, &counter, true, block)
}

/// The vector with which AES-GCM or ChaCha20-Poly1305 begins its text.
pub fn first_vector(cipher: Cipher, key: &[u8], nonce: &[u8]) -> Option<Vec<u8>> {
    if cipher == Cipher::ChaCha20 { Some([&[1, 0, 0, 0], nonce].concat()) } else { gcm_mask(key, nonce, &mut [0; 16]) }
}

/// The whole tag of AES-GCM or ChaCha20-Poly1305. Their libraries take a message in one piece, and Node in many.
pub fn tag(cipher: Cipher, key: &[u8], nonce: &[u8], associated: &[u8], ciphertext: &[u8]) -> Option<Vec<u8>> {
    let parts = [associated, ciphertext];
    if cipher == Cipher::ChaCha20 {
        let mut subkey = [0; 32];
        convert(cipher, key, &[&[0; 4], nonce].concat(), true, &mut subkey)?;
        return Some(authenticate(
            Poly1305::new(&subkey.into()),
            parts,
            parts.map(|part| (part.len() as u64).to_le_bytes()),
        ));
    }
    let mut tag = ghash(key, parts)?;
    gcm_mask(key, nonce, &mut tag).map(|_| tag)
}

/// RFC 3394, with its default vector. None if the length is wrong, or the check fails.
pub fn wrap_key(key: &[u8], encrypts: bool, data: &[u8]) -> Option<Vec<u8>> {
    let mut output = vec![0; data.len() + 8];
    with_aes!(key, |aes| {
        let wrapper = AesKw::inner_init(aes);
        let result = if encrypts { wrapper.wrap_key(data, &mut output) } else { wrapper.unwrap_key(data, &mut output) };
        result.ok().filter(|result| result.len().min(data.len()) >= 16).map(Vec::from)
    })
}
