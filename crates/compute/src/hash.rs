//! Hashes and HMACs, by the names that OpenSSL gives them.

use hmac::digest::block_api::BlockSizeUser;
use hmac::digest::{Digest, FixedOutput, FixedOutputReset, Update};
use hmac::{KeyInit, SimpleHmac};
use pkcs8::ObjectIdentifier;

use crate::key::rsa::Paddings;

/// A hash or an HMAC under way.
pub trait Hasher: Send {
    fn update(&mut self, bytes: &[u8]);
    fn duplicate(&self) -> Box<dyn Hasher>;
    fn finish(self: Box<Self>) -> Vec<u8>;
}

impl<T: Update + FixedOutput + Clone + Send + 'static> Hasher for T {
    fn update(&mut self, bytes: &[u8]) {
        Update::update(self, bytes);
    }

    fn duplicate(&self) -> Box<dyn Hasher> {
        Box::new(self.clone())
    }

    fn finish(self: Box<Self>) -> Vec<u8> {
        self.finalize_fixed().to_vec()
    }
}

impl Clone for Box<dyn Hasher> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

pub struct Algorithm {
    pub name: &'static str,
    /// Of a digest, in bytes.
    pub size: fn() -> usize,
    pub hash: fn() -> Box<dyn Hasher>,
    pub hmac: fn(key: &[u8]) -> Box<dyn Hasher>,
    pub(crate) pbkdf2: fn(password: &[u8], salt: &[u8], rounds: u32, key: &mut [u8]),
    pub(crate) oid: ObjectIdentifier,
    pub(crate) paddings: Paddings,
}

impl Algorithm {
    pub fn digest(&self, bytes: &[u8]) -> Vec<u8> {
        let mut hasher = (self.hash)();
        hasher.update(bytes);
        hasher.finish()
    }
}

const ANY_KEY: &str = "HMAC takes a key of any length";

const fn algorithm<D>(name: &'static str, oid: &str) -> Algorithm
where
    D: Digest + Update + FixedOutputReset + BlockSizeUser + Clone + Send + 'static,
{
    Algorithm {
        name,
        size: <D as Digest>::output_size,
        hash: || Box::new(<D as Digest>::new()),
        hmac: |key| Box::new(SimpleHmac::<D>::new_from_slice(key).expect(ANY_KEY)),
        pbkdf2: |password, salt, rounds, key| {
            pbkdf2::pbkdf2::<SimpleHmac<D>>(password, salt, rounds, key).expect(ANY_KEY);
        },
        oid: ObjectIdentifier::new_unwrap(oid),
        paddings: Paddings::of::<D>(),
    }
}

pub static ALGORITHMS: [Algorithm; 15] = [
    algorithm::<blake2::Blake2b512>("blake2b512", "1.3.6.1.4.1.1722.12.2.1.16"),
    algorithm::<blake2::Blake2s256>("blake2s256", "1.3.6.1.4.1.1722.12.2.2.8"),
    algorithm::<md5::Md5>("md5", "1.2.840.113549.2.5"),
    algorithm::<ripemd::Ripemd160>("ripemd160", "1.3.36.3.2.1"),
    algorithm::<sha1::Sha1>("sha1", "1.3.14.3.2.26"),
    algorithm::<sha2::Sha224>("sha224", "2.16.840.1.101.3.4.2.4"),
    algorithm::<sha2::Sha256>("sha256", "2.16.840.1.101.3.4.2.1"),
    algorithm::<sha3::Sha3_224>("sha3-224", "2.16.840.1.101.3.4.2.7"),
    algorithm::<sha3::Sha3_256>("sha3-256", "2.16.840.1.101.3.4.2.8"),
    algorithm::<sha3::Sha3_384>("sha3-384", "2.16.840.1.101.3.4.2.9"),
    algorithm::<sha3::Sha3_512>("sha3-512", "2.16.840.1.101.3.4.2.10"),
    algorithm::<sha2::Sha384>("sha384", "2.16.840.1.101.3.4.2.2"),
    algorithm::<sha2::Sha512>("sha512", "2.16.840.1.101.3.4.2.3"),
    algorithm::<sha2::Sha512_224>("sha512-224", "2.16.840.1.101.3.4.2.5"),
    algorithm::<sha2::Sha512_256>("sha512-256", "2.16.840.1.101.3.4.2.6"),
];

/// The place in [`ALGORITHMS`] of `sha256`, `SHA-256`, `RSA-SHA256` and the like.
pub fn find(label: &str) -> Option<usize> {
    let label = label.to_ascii_lowercase();
    let bare = label
        .trim_start_matches("rsa-")
        .trim_start_matches("id-rsassa-pkcs1-v1_5-with-")
        .trim_start_matches("ssl3-")
        .trim_end_matches("withrsaencryption");
    let name = bare.replace("sha2-", "sha").replace("sha-", "sha").replace('/', "-");
    let name = match name.as_str() {
        "ripemd" | "ripemd-160" | "ripemd160withrsa" | "rmd160" => "ripemd160",
        other => other,
    };
    ALGORITHMS.iter().position(|each| each.name == name)
}
