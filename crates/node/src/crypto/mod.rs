//! `node/crypto.native`: hashes, and the work that `node:crypto` sends to the thread pool.

pub(crate) mod ciphers;
pub(crate) mod keys;

use everytick_compute::hash::{self, ALGORITHMS, Hasher};
use everytick_compute::kdf::{Derivation, Method};
use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, Value, natives};
use everytick_loop::Millis;
use everytick_runtime::agent::costs;
use rustc_hash::FxHashMap;

use crate::computation::Computation;
use crate::pool;

pub(crate) const NATIVES: NativeModule = natives!("node/crypto.native", {
    "hashNames" => hash_names,
    "findHash" => find_hash,
    "startHash" => start_hash,
    "copyHash" => copy_hash,
    "updateHash" => update_hash,
    "finishHash" => finish_hash,
    "pbkdf2" => pbkdf2,
    "scrypt" => scrypt,
    "queueEmptyWork" => queue_empty_work,
});

/// The hashes that have been started and not finished.
#[derive(Clone, Default)]
pub(crate) struct Hashes {
    open: FxHashMap<u64, Box<dyn Hasher>>,
    started: u64,
}

impl Hashes {
    fn add(&mut self, hasher: Box<dyn Hasher>) -> u64 {
        self.started += 1;
        self.open.insert(self.started, hasher);
        self.started
    }
}

fn hash_names(_: Context<'_>) -> Result<Vec<&'static str>> {
    Ok(ALGORITHMS.iter().map(|each| each.name).collect())
}

fn find_hash(_: Context<'_>, label: String) -> Result<Option<(usize, usize)>> {
    Ok(hash::find(&label).map(|index| (index, (ALGORITHMS[index].size)())))
}

fn start_hash(cx: Context<'_>, algorithm: usize, key: Option<Bytes>) -> Result<u64> {
    let algorithm = &ALGORITHMS[algorithm];
    Ok(cx.state::<Hashes>().add(key.map_or_else(algorithm.hash, |key| (algorithm.hmac)(&key.0))))
}

fn copy_hash(cx: Context<'_>, id: u64) -> Result<Option<u64>> {
    let mut hashes = cx.state::<Hashes>();
    let copy = hashes.open.get(&id).cloned();
    Ok(copy.map(|copy| hashes.add(copy)))
}

fn update_hash<'js>(cx: Context<'js>, id: u64, bytes: Value<'js>) -> Result<()> {
    bytes.with_bytes(|bytes| {
        if let Some(hasher) = cx.state::<Hashes>().open.get_mut(&id) {
            hasher.update(bytes);
        }
    })
}

fn finish_hash(cx: Context<'_>, id: u64) -> Result<Option<Bytes>> {
    Ok(cx.state::<Hashes>().open.remove(&id).map(|hasher| Bytes(hasher.finish())))
}

fn pbkdf2(
    cx: Context<'_>,
    password: Bytes,
    salt: Bytes,
    length: usize,
    algorithm: usize,
    rounds: u32,
    done: Option<Callback>,
) -> Result<Option<Bytes>> {
    let method = Method::Pbkdf2 { algorithm, rounds };
    derive(cx, "pbkdf2", Derivation { method, password: password.0, salt: salt.0, length }, done)
}

fn scrypt(
    cx: Context<'_>,
    password: Bytes,
    salt: Bytes,
    length: usize,
    (log_cost, block_size, parallelism): (u8, u32, u32),
    done: Option<Callback>,
) -> Result<Option<Bytes>> {
    let method = Method::Scrypt { log_cost, block_size, parallelism };
    derive(cx, "scrypt", Derivation { method, password: password.0, salt: salt.0, length }, done)
}

fn derive(
    cx: Context<'_>,
    noun: &'static str,
    derivation: Derivation,
    done: Option<Callback>,
) -> Result<Option<Bytes>> {
    let takes = derivation.usual_ms() as Millis;
    costs::allow_memory(cx, derivation.memory())?;
    costs::allow_time(cx, takes)?;
    let work = move || derivation.derive_or_recall().map(Bytes);
    let Some(done) = done else { return Ok(work()) };
    pool::compute(cx, Computation::new(noun, takes, work), done);
    Ok(None)
}

/// For work so small that the loop's thread does it, and only its way through the pool matters.
fn queue_empty_work(cx: Context<'_>, purpose: String, done: Callback) -> Result<()> {
    let nouns = ["random bytes", "digest", "hkdf", "signature", "key", "key pair", "shared secret", "prime", "cipher"];
    let noun = nouns.into_iter().find(|noun| *noun == purpose).unwrap_or("crypto job");
    pool::compute(cx, Computation::new(noun, 0, || ()), done);
    Ok(())
}
