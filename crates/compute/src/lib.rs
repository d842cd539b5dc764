//! Hashes, key derivation and compression, as plain data that any thread can work on.

pub mod hash;
pub mod kdf;
pub mod zlib;
