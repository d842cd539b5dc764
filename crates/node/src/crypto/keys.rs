//! `node/crypto/keys.native`: asymmetric keys, primes and certificates. JavaScript holds a key's numbers.

use everytick_compute::certificate::Certificate;
use everytick_compute::key::der::{self, Structure};
use everytick_compute::key::rsa::{self, Padding, Salt};
use everytick_compute::key::{Algorithm, Key, PssLimits, Scheme};
use everytick_compute::{Fault, Seed, prime};
use everytick_engine::{Bytes, Callback, Context, FromJs, IntoJs, NativeModule, Result, Value, natives};
use everytick_loop::Millis;
use everytick_runtime::agent::{self, costs};
use everytick_runtime::{Run, call_builtin};
use rustc_hash::FxHashMap;

use crate::computation::Computation;
use crate::pool;

pub(crate) const NATIVES: NativeModule = natives!("node/crypto/keys.native", {
    "readKey" => |cx, Form(form), Bytes(bytes)| checked(cx, der::read(form, &bytes)).map(Material),
    "writeKey" => |cx, Form(form), Material(key)| checked(cx, der::write(form, &key)).map(Bytes),
    "isEncrypted" => |_, Bytes(bytes)| Ok(der::is_encrypted(&bytes)),
    "decryptKey" => |cx, Bytes(bytes), Bytes(phrase)| checked(cx, der::decrypt_pkcs8(&bytes, &phrase)).map(Bytes),
    "encryptKey" => encrypt_key,
    "keyOfSecret" => |_, Named(algorithm), Bytes(secret)| Ok(Key::from_secret(algorithm, &secret).ok().map(Material)),
    "keyOfPoint" => |_, Named(algorithm), Bytes(point)| Ok(Key::from_point(algorithm, &point).ok().map(Material)),
    "generateKey" => |cx, Named(algorithm), Random(seed)| checked(cx, Key::generate(algorithm, seed)).map(Material),
    "generateRsaKey" => generate_rsa_key,
    "sign" => sign,
    "verify" => verify,
    "agree" => |cx, Material(key), Material(peer)| checked(cx, key.agree(&peer)).map(Bytes),
    "applyRsa" => apply_rsa,
    "isPrime" => is_prime,
    "generatePrime" => generate_prime,
    "power" => power,
    "readCertificate" => read_certificate,
    "isSignedBy" => is_signed_by,
});

/// How many slow searches of each kind the run has begun.
#[derive(Clone, Default)]
pub(crate) struct Searches(FxHashMap<(u32, u32), u64>);

/// Throws the error for a fault.
fn checked<T>(cx: Context<'_>, result: everytick_compute::Result<T>) -> Result<T> {
    let (function, text) = match result {
        Ok(value) => return Ok(value),
        Err(Fault::Refused(reason)) => ("opensslError", reason.to_owned()),
        Err(Fault::Unsupported(what)) => ("lacks", what),
    };
    Err(cx.throw(call_builtin(cx, "node/crypto/errors.js", function, &[cx.value(text)?])?))
}

struct Named(Algorithm);

impl FromJs<'_> for Named {
    fn from_js(value: &Value<'_>) -> Result<Named> {
        Algorithm::named(&value.to::<String>()?).map(Named).ok_or_else(|| value.mismatch("a type of key"))
    }
}

struct Form(Structure);

impl FromJs<'_> for Form {
    fn from_js(value: &Value<'_>) -> Result<Form> {
        Ok(Form(match value.to::<String>()?.as_str() {
            "PUBLIC KEY" => Structure::Spki,
            "RSA PUBLIC KEY" => Structure::Pkcs1Public,
            "RSA PRIVATE KEY" => Structure::Pkcs1Private,
            "EC PRIVATE KEY" => Structure::Sec1,
            _ => Structure::Pkcs8,
        }))
    }
}

struct Random(Seed);

impl FromJs<'_> for Random {
    fn from_js(value: &Value<'_>) -> Result<Random> {
        value.to::<Bytes>()?.0.try_into().map(Random).map_err(|_| value.mismatch("32 bytes"))
    }
}

#[derive(Clone)]
struct Material(Key);

impl FromJs<'_> for Material {
    fn from_js(value: &Value<'_>) -> Result<Material> {
        let numbers = |name| Ok(value.get(name)?.to::<Vec<Bytes>>()?.into_iter().map(|bytes| bytes.0).collect());
        let algorithm = match (value.get("algorithm")?.to::<Named>()?.0, value.get("limits")?.to()?) {
            (Algorithm::RsaPss(_), Some((hash, mask_hash, salt_length))) => {
                Algorithm::RsaPss(Some(PssLimits { hash, mask_hash, salt_length }))
            }
            (algorithm, _) => algorithm,
        };
        Ok(Material(Key { algorithm, public: numbers("public")?, private: numbers("private")? }))
    }
}

impl<'js> IntoJs<'js> for Material {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let (Key { algorithm, public, private }, object) = (self.0, cx.object()?);
        let limits = if let Algorithm::RsaPss(limits) = algorithm { limits } else { None };
        object.define("algorithm", algorithm.name())?;
        object.define("public", public.into_iter().map(Bytes).collect::<Vec<_>>())?;
        object.define("private", private.into_iter().map(Bytes).collect::<Vec<_>>())?;
        object.define("limits", limits.map(|each| (each.hash, each.mask_hash, each.salt_length)))?;
        Ok(object)
    }
}

struct SchemeOf(Scheme);

impl FromJs<'_> for SchemeOf {
    fn from_js(value: &Value<'_>) -> Result<SchemeOf> {
        let (hash, salt, is_bare): (_, Option<i32>, _) = value.to()?;
        let salt = salt.map(|length| length.try_into().map_or(Salt::Any, Salt::Exactly));
        Ok(SchemeOf(Scheme { hash, salt, is_bare }))
    }
}

fn encrypt_key(cx: Context<'_>, bytes: Bytes, cipher: String, passphrase: Bytes, seed: Random) -> Result<Bytes> {
    checked(cx, der::encrypt_pkcs8(&bytes.0, &cipher, &passphrase.0, seed.0)).map(Bytes)
}

fn sign(cx: Context<'_>, key: Material, scheme: SchemeOf, input: Bytes, seed: Random) -> Result<Bytes> {
    checked(cx, key.0.sign(scheme.0, &input.0, seed.0)).map(Bytes)
}

fn verify(cx: Context<'_>, key: Material, scheme: SchemeOf, input: Bytes, signature: Bytes) -> Result<bool> {
    checked(cx, key.0.verify(scheme.0, &input.0, &signature.0))
}

fn apply_rsa(
    cx: Context<'_>,
    operation: String,
    Material(key): Material,
    (padding, hash, label): (u8, usize, Bytes),
    Bytes(input): Bytes,
    seed: Random,
) -> Result<Bytes> {
    let padding = match padding {
        1 => Padding::Pkcs1,
        3 => Padding::None,
        _ => Padding::Oaep { hash, label: &label.0 },
    };
    let output = match operation.as_str() {
        "publicEncrypt" => rsa::public_encrypt(&key, padding, &input, seed.0),
        "privateDecrypt" => rsa::private_decrypt(&key, padding, &input),
        "privateEncrypt" => rsa::private_encrypt(&key, padding, &input),
        _ => rsa::public_decrypt(&key, padding, &input),
    };
    checked(cx, output).map(Bytes)
}

/// What a slow search starts from. In a simulated run that depends only on how many searches of its `kind` came before,
/// and not on other uses of randomness, so that every order finds its keys in the cache.
fn seed_of_search(cx: Context<'_>, kind: (u32, u32), random: Random) -> Seed {
    if agent::is_real(cx) {
        return random.0;
    }
    let count = *cx.state::<Searches>().0.entry(kind).and_modify(|count| *count += 1).or_default();
    let words = [Run::of(cx).config.seed, kind.0.into(), kind.1.into(), count].map(u64::to_le_bytes);
    words.as_flattened().try_into().expect("four words are 32 bytes")
}

/// Does `work` on the spot, or on the thread pool if there is a `done`.
fn search<T>(
    cx: Context<'_>,
    (noun, usual_ms): (&'static str, u64),
    work: impl Fn() -> T + Send + Sync + 'static,
    done: Option<Callback>,
) -> Result<Option<T>>
where
    T: for<'js> IntoJs<'js> + Clone + Send + Sync + 'static,
{
    let takes = usual_ms.try_into().unwrap_or(Millis::MAX);
    costs::allow_time(cx, takes)?;
    let Some(done) = done else { return Ok(Some(work())) };
    pool::compute(cx, Computation::new(noun, takes, work), done);
    Ok(None)
}

fn generate_rsa_key(
    cx: Context<'_>,
    bits: u32,
    exponent: u32,
    random: Random,
    done: Option<Callback>,
) -> Result<Option<Option<Material>>> {
    let seed = seed_of_search(cx, (bits, exponent), random);
    search(cx, ("key pair", rsa::usual_ms(bits)), move || rsa::generate(bits, exponent, seed).ok().map(Material), done)
}

fn generate_prime(
    cx: Context<'_>,
    bits: u32,
    is_safe: bool,
    random: Random,
    done: Option<Callback>,
) -> Result<Option<Option<Bytes>>> {
    let seed = seed_of_search(cx, (bits, is_safe.into()), random);
    search(cx, ("prime", prime::usual_ms(bits, is_safe)), move || prime::generate(bits, is_safe, seed).map(Bytes), done)
}

/// A power of numbers this long takes about a hundredth of the time of finding a prime.
fn allow_power(cx: Context<'_>, number: &Bytes) -> Result<()> {
    let bits = number.0.len().saturating_mul(8).try_into().unwrap_or(u32::MAX);
    costs::allow_time(cx, (prime::usual_ms(bits, false) / 100) as Millis)
}

fn is_prime(cx: Context<'_>, candidate: Bytes, is_safe: bool) -> Result<bool> {
    allow_power(cx, &candidate).map(|()| prime::is_prime(&candidate.0, is_safe))
}

fn power(cx: Context<'_>, base: Bytes, exponent: Bytes, modulus: Bytes) -> Result<Option<Bytes>> {
    allow_power(cx, &modulus).map(|()| prime::power(&base.0, &exponent.0, &modulus.0).map(Bytes))
}

fn read_certificate(_: Context<'_>, Bytes(bytes): Bytes) -> Result<Option<(usize, Bytes, String)>> {
    let describe =
        |found: Certificate<'_>| Some((found.der.len(), Bytes(found.public_key().ok()?), found.fields().to_string()));
    Ok(Certificate::read(&bytes).ok().and_then(describe))
}

fn is_signed_by(cx: Context<'_>, Bytes(bytes): Bytes, key: Material) -> Result<bool> {
    checked(cx, Certificate::read(&bytes).and_then(|certificate| certificate.is_signed_by(&key.0)))
}
