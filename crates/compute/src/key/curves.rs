//! The elliptic curves of ECDSA and ECDH. Points are in the uncompressed form of SEC 1.

use ecdsa::Signature;
use ecdsa::hazmat::{sign_prehashed_rfc6979, verify_prehashed};
use elliptic_curve::point::AffineCoordinates;
use elliptic_curve::sec1::ToSec1Point;
use elliptic_curve::{Generate, PublicKey, SecretKey};
use pkcs8::ObjectIdentifier;

use crate::{Seed, generator};

type Bytes = Option<Vec<u8>>;

#[expect(clippy::type_complexity, reason = "a table of functions")]
pub struct Curve {
    /// OpenSSL's.
    pub name: &'static str,
    /// Of a secret or a coordinate, in bytes.
    pub size: usize,
    pub(super) oid: ObjectIdentifier,
    pub(super) generate: fn(Seed) -> Vec<u8>,
    pub(super) point_of: fn(secret: &[u8]) -> Bytes,
    pub(super) decompress: fn(point: &[u8]) -> Bytes,
    pub(super) sign: fn(secret: &[u8], digest: &[u8], is_bare: bool, Seed) -> Bytes,
    pub(super) verify: fn(point: &[u8], digest: &[u8], is_bare: bool, signature: &[u8]) -> Option<()>,
    pub(super) agree: fn(secret: &[u8], point: &[u8]) -> Bytes,
}

/// A macro, since a generic function would need a dozen bounds.
macro_rules! curve {
    ($curve:ty, $name:literal, $size:literal, $oid:literal) => {{
        fn secret(bytes: &[u8]) -> Option<SecretKey<$curve>> {
            SecretKey::from_slice(bytes).ok()
        }
        fn point(bytes: &[u8]) -> Option<PublicKey<$curve>> {
            PublicKey::from_sec1_bytes(bytes).ok()
        }
        Curve {
            name: $name,
            size: $size,
            oid: ObjectIdentifier::new_unwrap($oid),
            generate: |seed| SecretKey::<$curve>::generate_from_rng(&mut generator(seed)).to_bytes().to_vec(),
            point_of: |bytes| Some(secret(bytes)?.public_key().to_sec1_point(false).as_bytes().into()),
            decompress: |bytes| Some(point(bytes)?.to_sec1_point(false).as_bytes().into()),
            // Seeds repeat, and a nonce that signs two messages gives the key away. So it depends on the message too.
            sign: |key, digest, is_bare, seed| {
                let key = secret(key)?.to_nonzero_scalar();
                let (signature, _) = sign_prehashed_rfc6979::<$curve, sha2::Sha512>(&key, digest, &seed);
                Some(if is_bare { signature.to_vec() } else { signature.to_der().as_bytes().into() })
            },
            // OpenSSL accepts both forms of `s`, and the library only the low one for secp256k1.
            verify: |key, digest, is_bare, bytes| {
                let signature =
                    if is_bare { Signature::<$curve>::from_slice(bytes) } else { Signature::from_der(bytes) };
                verify_prehashed::<$curve>(&point(key)?.to_projective(), digest, &signature.ok()?.normalize_s()).ok()
            },
            agree: |own, peer| {
                Some((point(peer)?.to_projective() * *secret(own)?.to_nonzero_scalar()).to_affine().x().to_vec())
            },
        }
    }};
}

pub static CURVES: [Curve; 4] = [
    curve!(p256::NistP256, "prime256v1", 32, "1.2.840.10045.3.1.7"),
    curve!(k256::Secp256k1, "secp256k1", 32, "1.3.132.0.10"),
    curve!(p384::NistP384, "secp384r1", 48, "1.3.132.0.34"),
    curve!(p521::NistP521, "secp521r1", 66, "1.3.132.0.35"),
];
