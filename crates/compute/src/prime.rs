//! Primes and modular powers, for Diffie-Hellman. Numbers are big-endian bytes.

use crypto_bigint::modular::{BoxedMontyForm, BoxedMontyParams};
use crypto_bigint::{BoxedUint, Resize};
use crypto_primes::Flavor;

use crate::memo::Memo;
use crate::{Seed, generator};

fn trimmed(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|&&byte| byte == 0).count()..]
}

pub(crate) fn number(bytes: &[u8]) -> BoxedUint {
    match trimmed(bytes) {
        [] => BoxedUint::zero(),
        bytes => BoxedUint::from_be_slice_vartime(bytes),
    }
}

pub(crate) fn bytes_of(number: &BoxedUint) -> Vec<u8> {
    number.to_be_bytes_trimmed_vartime().into()
}

/// The same number in `size` bytes, if it fits.
pub(crate) fn widen(bytes: &[u8], size: usize) -> Option<Vec<u8>> {
    let bytes = trimmed(bytes);
    Some([&vec![0; size.checked_sub(bytes.len())?], bytes].concat())
}

fn flavor(is_safe: bool) -> Flavor {
    if is_safe { Flavor::Safe } else { Flavor::Any }
}

/// A prime `p` is safe if `(p - 1) / 2` is one too. The result is cached.
pub fn is_prime(candidate: &[u8], is_safe: bool) -> bool {
    static KNOWN: Memo<(Vec<u8>, bool), bool> = Memo::new();
    KNOWN.recall(&(candidate.into(), is_safe), || crypto_primes::is_prime(flavor(is_safe), &number(candidate)))
}

/// About how long Node takes to find one.
pub fn usual_ms(bits: u32, is_safe: bool) -> u64 {
    let any = crate::key::rsa::usual_ms(bits.saturating_mul(2)) / 3;
    if is_safe { any.saturating_mul(u64::from(bits) / 32) } else { any }
}

/// None if no prime is that short. The result is cached.
pub fn generate(bits: u32, is_safe: bool, seed: Seed) -> Option<Vec<u8>> {
    static KNOWN: Memo<(u32, bool, Seed), Vec<u8>> = Memo::new();
    let search = || bytes_of(&crypto_primes::random_prime(&mut generator(seed), flavor(is_safe), bits));
    (bits >= 2 + u32::from(is_safe)).then(|| KNOWN.recall(&(bits, is_safe, seed), search))
}

/// As long as the modulus. None if that is even.
pub fn power(base: &[u8], exponent: &[u8], modulus: &[u8]) -> Option<Vec<u8>> {
    let odd = number(modulus).to_odd().into_option()?;
    let base = number(base).rem_vartime(odd.as_nz_ref()).resize_unchecked(odd.bits_precision());
    let result = BoxedMontyForm::new(base, &BoxedMontyParams::new_vartime(odd)).pow(&number(exponent));
    widen(&bytes_of(&result.retrieve()), trimmed(modulus).len())
}
