//! Keys from passwords. Derivation is slow by design, so this estimates its time and caches the latest keys.

use crate::hash::ALGORITHMS;
use crate::memo::Memo;

const PBKDF2_ROUNDS_PER_MS: u64 = 3000;
const SCRYPT_BLOCKS_PER_MS: u64 = 3000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// `algorithm` indexes [`ALGORITHMS`].
    Pbkdf2 {
        algorithm: usize,
        rounds: u32,
    },
    Scrypt {
        log_cost: u8,
        block_size: u32,
        parallelism: u32,
    },
}

#[derive(Clone, PartialEq, Eq)]
pub struct Derivation {
    pub method: Method,
    pub password: Vec<u8>,
    pub salt: Vec<u8>,
    pub length: usize,
}

impl Derivation {
    /// About how long Node takes over it on one core.
    pub fn usual_ms(&self) -> u64 {
        match self.method {
            Method::Pbkdf2 { algorithm, rounds } => {
                self.length.div_ceil((ALGORITHMS[algorithm].size)()) as u64 * u64::from(rounds) / PBKDF2_ROUNDS_PER_MS
            }
            Method::Scrypt { log_cost, block_size, parallelism } => {
                (u64::from(block_size) * u64::from(parallelism)).saturating_mul(1 << log_cost) / SCRYPT_BLOCKS_PER_MS
            }
        }
    }

    /// About how many bytes it needs.
    pub fn memory(&self) -> usize {
        let Method::Scrypt { log_cost, block_size, parallelism } = self.method else { return self.length };
        let blocks = (parallelism as usize).saturating_add(1 << log_cost);
        blocks.saturating_mul(128 * block_size as usize).saturating_add(self.length)
    }

    /// None if scrypt refuses the parameters.
    pub fn derive_or_recall(&self) -> Option<Vec<u8>> {
        static KNOWN: Memo<Derivation, Option<Vec<u8>>> = Memo::new();
        KNOWN.recall(self, || self.derive())
    }

    /// None if scrypt refuses the parameters.
    pub fn derive(&self) -> Option<Vec<u8>> {
        let mut key = vec![0; self.length];
        match self.method {
            _ if key.is_empty() => {}
            Method::Pbkdf2 { algorithm, rounds } => {
                (ALGORITHMS[algorithm].pbkdf2)(&self.password, &self.salt, rounds, &mut key);
            }
            Method::Scrypt { log_cost, block_size, parallelism } => {
                let parameters = scrypt::Params::new(log_cost, block_size, parallelism).ok()?;
                scrypt::scrypt(&self.password, &self.salt, &parameters, &mut key).ok()?;
            }
        }
        Some(key)
    }
}
