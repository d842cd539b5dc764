//! RSA: key pairs, signatures and encryption.

use std::sync::Arc;

use crypto_bigint::{BoxedUint, Resize};
use hmac::digest::{Digest, FixedOutputReset};
use pkcs8::AlgorithmIdentifierRef;
use pkcs8::der::Encode;
use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use rsa::hazmat::{rsa_decrypt, rsa_encrypt};
use rsa::traits::{PrivateKeyParts, PublicKeyParts};
use rsa::{Oaep, Pkcs1v15Encrypt, Pkcs1v15Sign, PrivateKey, Pss, PublicKey};

use super::{Algorithm, Key, Scheme, WRONG_TYPE};
use crate::fault::UNREADABLE;
use crate::hash::ALGORITHMS;
use crate::memo::Memo;
use crate::prime::{bytes_of, number, widen};
use crate::{Fault, Result, Seed, generator};

const TOO_LARGE: Fault = Fault::Refused("data too large for key size");
/// OpenSSL's limit.
const MOST_BITS: u32 = 16384;

/// The length of the salt of PSS.
#[derive(Clone, Copy)]
pub enum Salt {
    Exactly(usize),
    /// The longest that fits when signing, and any when verifying.
    Any,
}

pub enum Padding<'a> {
    None,
    Pkcs1,
    Oaep { hash: usize, label: &'a [u8] },
}

/// The paddings that depend on a hash.
#[expect(clippy::type_complexity, reason = "a table of functions")]
pub(crate) struct Paddings {
    sign: fn(&PrivateKey, salt: usize, digest: &[u8], Seed) -> rsa::Result<Vec<u8>>,
    verify: fn(&PublicKey, salt: Option<usize>, digest: &[u8], signature: &[u8]) -> rsa::Result<()>,
    encrypt: fn(&PublicKey, label: &[u8], message: &[u8], Seed) -> rsa::Result<Vec<u8>>,
    decrypt: fn(&PrivateKey, label: &[u8], message: &[u8]) -> rsa::Result<Vec<u8>>,
}

impl Paddings {
    pub const fn of<D: Digest + FixedOutputReset>() -> Paddings {
        Paddings {
            sign: |key, salt, digest, seed| {
                key.sign_with_rng(&mut generator(seed), Pss::<D>::new_with_salt(salt), digest)
            },
            verify: |key, salt_len, digest, signature| {
                key.verify(Pss { salt_len, ..Pss::<D>::new() }, digest, signature)
            },
            encrypt: |key, label, text, seed| key.encrypt(&mut generator(seed), Oaep::<D>::new_with_label(label), text),
            decrypt: |key, label, text| key.decrypt(Oaep::<D>::new_with_label(label), text),
        }
    }
}

/// About how long Node takes over a key pair.
pub fn usual_ms(bits: u32) -> u64 {
    (u64::from(bits.min(1 << 20)) / 64).pow(4) / 12_000
}

/// The result is cached.
pub fn generate(bits: u32, exponent: u32, seed: Seed) -> Result<Key> {
    static KNOWN: Memo<(u32, u32, Seed), Result<Key>> = Memo::new();
    const BAD_EXPONENT: Fault = Fault::Refused("invalid modulus");
    if bits < 512 {
        return Err(Fault::Refused("key size too small"));
    }
    if exponent < 3 || exponent.is_multiple_of(2) {
        return Err(BAD_EXPONENT);
    }
    KNOWN.recall(&(bits, exponent, seed), || {
        let key = PrivateKey::new_with_exp_unchecked(&mut generator(seed), bits as usize, exponent.into());
        let key = key.map_err(|_| BAD_EXPONENT)?;
        let inverse = key.crt_coefficient();
        let (p, q) = (key.primes()[0].as_ref(), key.primes()[1].as_ref());
        let private = [Some(key.d()), Some(p), Some(q), key.dp(), key.dq(), inverse.as_ref()];
        Ok(Key {
            algorithm: Algorithm::Rsa,
            public: vec![key.n_bytes().into(), key.e_bytes().into()],
            private: private.into_iter().map(|part| part.map(bytes_of)).collect::<Option<_>>().ok_or(BAD_EXPONENT)?,
        })
    })
}

fn public_key(key: &Key) -> Result<PublicKey> {
    static KNOWN: Memo<Vec<Vec<u8>>, Option<PublicKey>> = Memo::new();
    let (Algorithm::Rsa | Algorithm::RsaPss(_), [n, e]) = (key.algorithm, &key.public[..]) else {
        return Err(WRONG_TYPE);
    };
    let load = || {
        let is_usable = n.last().is_some_and(|byte| byte % 2 == 1) && (64..=MOST_BITS).contains(&number(n).bit_width());
        is_usable.then(|| PublicKey::new_unchecked(number(n), number(e)))
    };
    KNOWN.recall(&key.public, load).ok_or(UNREADABLE)
}

/// The library checks a key as it loads it, which takes longer than a signature.
fn private_key(key: &Key) -> Result<Arc<PrivateKey>> {
    static KNOWN: Memo<Vec<Vec<u8>>, Option<Arc<PrivateKey>>> = Memo::new();
    let public = public_key(key)?;
    let [d, p, q, ..] = &key.private[..] else { return Err(UNREADABLE) };
    let load = || {
        let (n, e, primes) = (public.n().as_ref().clone(), public.e().clone(), vec![number(p), number(q)]);
        PrivateKey::from_components_with_large_exponent(n, e, number(d), primes).ok().map(Arc::new)
    };
    KNOWN.recall(&[&key.public[..], &key.private[..]].concat(), load).ok_or(UNREADABLE)
}

fn digest_info(hash: usize, digest: &[u8]) -> Result<Vec<u8>> {
    let algorithm = AlgorithmIdentifierRef { oid: ALGORITHMS[hash].oid, parameters: Some(AnyRef::NULL) };
    let fields = [algorithm.to_der()?, OctetStringRef::new(digest)?.to_der()?].concat();
    Ok(AnyRef::new(pkcs8::der::Tag::Sequence, &fields)?.to_der()?)
}

/// The salt that the key's own limits allow, if it has any.
fn salt_for(key: &Key, scheme: Scheme) -> Result<Option<Salt>> {
    let Algorithm::RsaPss(limits) = key.algorithm else { return Ok(scheme.salt) };
    let salt = scheme.salt.ok_or(Fault::Refused("illegal or unsupported padding mode"))?;
    match (limits, salt) {
        (Some(limits), _) if limits.hash != scheme.hash => Err(Fault::Refused("digest not allowed")),
        (Some(limits), _) if limits.hash != limits.mask_hash => {
            Err(Fault::Unsupported("An RSA-PSS key with another hash for MGF1".into()))
        }
        (Some(limits), Salt::Exactly(length)) if length < limits.salt_length.into() => {
            Err(Fault::Refused("pss saltlen too small"))
        }
        _ => Ok(Some(salt)),
    }
}

pub(super) fn sign(key: &Key, scheme: Scheme, digest: &[u8], seed: Seed) -> Result<Vec<u8>> {
    let Some(salt) = salt_for(key, scheme)? else {
        let signature = sign_bare(key, &digest_info(scheme.hash, digest)?);
        return signature
            .map_err(|fault| if fault == TOO_LARGE { Fault::Refused("digest too big for rsa key") } else { fault });
    };
    let key = private_key(key)?;
    let room = (key.n().bit_width() as usize - 1).div_ceil(8).checked_sub(digest.len() + 2).ok_or(TOO_LARGE)?;
    let length = if let Salt::Exactly(length) = salt { length } else { room };
    if length > room {
        return Err(TOO_LARGE);
    }
    (ALGORITHMS[scheme.hash].paddings.sign)(&key, length, digest, seed).map_err(|_| TOO_LARGE)
}

/// With the padding of PKCS #1 v1.5, and no name of a hash. Tests sign the same token in each run, so it is cached.
fn sign_bare(key: &Key, message: &[u8]) -> Result<Vec<u8>> {
    static KNOWN: Memo<Vec<Vec<u8>>, Result<Vec<u8>>> = Memo::new();
    let private = private_key(key)?;
    let sign = || private.sign(Pkcs1v15Sign::new_unprefixed(), message).map_err(|_| TOO_LARGE);
    KNOWN.recall(&[&[message.into()], &key.private[..]].concat(), sign)
}

pub(super) fn verify(key: &Key, scheme: Scheme, digest: &[u8], signature: &[u8]) -> Result<bool> {
    let (salt, key) = (salt_for(key, scheme)?, public_key(key)?);
    let verify_pss = |length| (ALGORITHMS[scheme.hash].paddings.verify)(&key, length, digest, signature);
    Ok(match salt {
        _ if signature.len() != key.size() => false,
        None => key.verify(Pkcs1v15Sign::new_unprefixed(), &digest_info(scheme.hash, digest)?, signature).is_ok(),
        Some(Salt::Exactly(length)) => length < key.size() && verify_pss(Some(length)).is_ok(),
        Some(Salt::Any) => verify_pss(None).is_ok(),
    })
}

/// RSA without padding.
fn apply(key: &PublicKey, input: &[u8], power: impl FnOnce(&BoxedUint) -> rsa::Result<BoxedUint>) -> Result<Vec<u8>> {
    const BEYOND_MODULUS: Fault = Fault::Refused("data too large for modulus");
    if input.len() > key.size() {
        return Err(TOO_LARGE);
    }
    let input = number(input).resize_unchecked(key.n_bits_precision());
    if input >= *key.n().as_ref() {
        return Err(BEYOND_MODULUS);
    }
    power(&input).ok().and_then(|output| widen(&bytes_of(&output), key.size())).ok_or(BEYOND_MODULUS)
}

fn apply_public(key: &Key, input: &[u8]) -> Result<Vec<u8>> {
    let key = public_key(key)?;
    apply(&key, input, |input| rsa_encrypt(&key, input))
}

fn apply_private(key: &Key, input: &[u8]) -> Result<Vec<u8>> {
    let key = private_key(key)?;
    apply(key.as_public_key(), input, |input| rsa_decrypt(None::<&mut chacha20::ChaCha20Rng>, &*key, input))
}

fn require_whole_block(key: &Key, input: &[u8]) -> Result<()> {
    if input.len() < public_key(key)?.size() { Err(Fault::Refused("data too small for key size")) } else { Ok(()) }
}

const ILLEGAL_PADDING: Fault = Fault::Refused("illegal or unsupported padding mode");

pub fn public_encrypt(key: &Key, padding: Padding<'_>, input: &[u8], seed: Seed) -> Result<Vec<u8>> {
    let public = public_key(key)?;
    match padding {
        Padding::None => return require_whole_block(key, input).and_then(|()| apply_public(key, input)),
        Padding::Pkcs1 => public.encrypt(&mut generator(seed), Pkcs1v15Encrypt, input),
        Padding::Oaep { hash, label } => (ALGORITHMS[hash].paddings.encrypt)(&public, label, input, seed),
    }
    .map_err(|_| TOO_LARGE)
}

pub fn private_decrypt(key: &Key, padding: Padding<'_>, input: &[u8]) -> Result<Vec<u8>> {
    let private = private_key(key)?;
    let input = widen(input, private.size()).ok_or(Fault::Refused("data greater than mod len"))?;
    match padding {
        Padding::None => apply_private(key, &input),
        Padding::Pkcs1 => private.decrypt(Pkcs1v15Encrypt, &input).map_err(|_| Fault::Refused("padding check failed")),
        Padding::Oaep { hash, label } => (ALGORITHMS[hash].paddings.decrypt)(&private, label, &input)
            .map_err(|_| Fault::Refused("oaep decoding error")),
    }
}

pub fn private_encrypt(key: &Key, padding: Padding<'_>, input: &[u8]) -> Result<Vec<u8>> {
    match padding {
        Padding::None => require_whole_block(key, input).and_then(|()| apply_private(key, input)),
        Padding::Pkcs1 => sign_bare(key, input),
        Padding::Oaep { .. } => Err(ILLEGAL_PADDING),
    }
}

pub fn public_decrypt(key: &Key, padding: Padding<'_>, input: &[u8]) -> Result<Vec<u8>> {
    const INVALID: Fault = Fault::Refused("invalid padding");
    let block = apply_public(key, input)?;
    match padding {
        Padding::None => Ok(block),
        Padding::Pkcs1 => {
            let rest = block.strip_prefix(&[0, 1]).ok_or(INVALID)?;
            let filled = rest.iter().take_while(|&&byte| byte == 0xff).count();
            rest[filled..].strip_prefix(&[0]).filter(|_| filled >= 8).map(Vec::from).ok_or(INVALID)
        }
        Padding::Oaep { .. } => Err(ILLEGAL_PADDING),
    }
}
