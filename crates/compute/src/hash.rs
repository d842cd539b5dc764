//! Hashes and HMACs, by the names that OpenSSL gives them.

use hmac::digest::block_api::BlockSizeUser;
use hmac::digest::{Digest, FixedOutput, Update};
use hmac::{KeyInit, SimpleHmac};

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
}

const ANY_KEY: &str = "HMAC takes a key of any length";

const fn algorithm<D>(name: &'static str) -> Algorithm
where
    D: Digest + Update + FixedOutput + BlockSizeUser + Clone + Send + 'static,
{
    Algorithm {
        name,
        size: <D as Digest>::output_size,
        hash: || Box::new(<D as Digest>::new()),
        hmac: |key| Box::new(SimpleHmac::<D>::new_from_slice(key).expect(ANY_KEY)),
        pbkdf2: |password, salt, rounds, key| {
            pbkdf2::pbkdf2::<SimpleHmac<D>>(password, salt, rounds, key).expect(ANY_KEY);
        },
    }
}

pub static ALGORITHMS: [Algorithm; 12] = [
    algorithm::<md5::Md5>("md5"),
    algorithm::<sha1::Sha1>("sha1"),
    algorithm::<sha2::Sha224>("sha224"),
    algorithm::<sha2::Sha256>("sha256"),
    algorithm::<sha3::Sha3_224>("sha3-224"),
    algorithm::<sha3::Sha3_256>("sha3-256"),
    algorithm::<sha3::Sha3_384>("sha3-384"),
    algorithm::<sha3::Sha3_512>("sha3-512"),
    algorithm::<sha2::Sha384>("sha384"),
    algorithm::<sha2::Sha512>("sha512"),
    algorithm::<sha2::Sha512_224>("sha512-224"),
    algorithm::<sha2::Sha512_256>("sha512-256"),
];

/// The place in [`ALGORITHMS`] of `sha256`, `SHA-256`, `RSA-SHA256` and the like.
pub fn find(label: &str) -> Option<usize> {
    let label = label.to_ascii_lowercase();
    let bare = label.trim_start_matches("rsa-").trim_start_matches("ssl3-").trim_end_matches("withrsaencryption");
    let name = bare.replace("sha2-", "sha").replace("sha-", "sha").replace('/', "-");
    ALGORITHMS.iter().position(|each| each.name == name)
}
