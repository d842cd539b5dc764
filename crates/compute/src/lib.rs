//! Cryptography and compression, as plain data that any thread can work on.
//!
//! Nothing here asks the system for randomness. What needs some takes a [`Seed`].

pub mod certificate;
pub mod cipher;
mod fault;
pub mod hash;
pub mod kdf;
pub mod key;
mod memo;
pub mod prime;
pub mod zlib;

use chacha20::ChaCha20Rng;
use chacha20::rand_core::SeedableRng;
pub use fault::{Fault, Result};

pub type Seed = [u8; 32];

fn generator(seed: Seed) -> ChaCha20Rng {
    ChaCha20Rng::from_seed(seed)
}
