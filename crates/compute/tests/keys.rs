//! A damaged key is refused, or works somehow. It never panics.

use everytick_compute::key::der::{self, Structure};
use everytick_compute::key::rsa::{self, Padding, Salt};
use everytick_compute::key::{Algorithm, Key, Scheme};
use everytick_compute::{hash, prime};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

const SEED: [u8; 32] = [7; 32];

fn key_named(name: &str) -> Key {
    match Algorithm::named(name).unwrap() {
        Algorithm::Rsa => rsa::generate(512, 65537, SEED).unwrap(),
        algorithm => Key::generate(algorithm, SEED).unwrap(),
    }
}

fn use_in_every_way(key: &Key) {
    let (hash, digest) = (hash::find("sha256").unwrap(), [1; 32]);
    for salt in [None, Some(Salt::Any), Some(Salt::Exactly(40))] {
        let scheme = Scheme { hash, salt, is_bare: false };
        let signature = key.sign(scheme, &digest, SEED).unwrap_or_else(|_| vec![1; key.public[0].len()]);
        let _ = key.verify(scheme, &digest, &signature);
    }
    for padding in [|| Padding::None, || Padding::Pkcs1, || Padding::Oaep { hash: 0, label: b"" }] {
        let input = vec![1; key.public[0].len()];
        let _ = (rsa::public_encrypt(key, padding(), &digest, SEED), rsa::private_decrypt(key, padding(), &input));
        let _ = (rsa::private_encrypt(key, padding(), &input), rsa::public_decrypt(key, padding(), &input));
    }
    let _ = (key.agree(key), der::write(Structure::Pkcs8, key), der::write(Structure::Spki, key));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_encoding(
        name in prop::sample::select(vec!["rsa", "prime256v1", "ed25519", "x25519"]),
        is_private in any::<bool>(),
        (place, damage) in (any::<Index>(), 1..=255u8),
    ) {
        let structure = if is_private { Structure::Pkcs8 } else { Structure::Spki };
        let mut bytes = der::write(structure, &key_named(name)).unwrap();
        prop_assert_eq!(&der::write(structure, &der::read(structure, &bytes).unwrap()).unwrap(), &bytes);
        *place.get_mut(&mut bytes) ^= damage;
        if let Ok(key) = der::read(structure, &bytes) {
            use_in_every_way(&key);
        }
    }

    /// A JSON Web Key can hold any.
    #[test]
    fn any_numbers_as_rsa(changes in prop::collection::vec((0..5usize, prop::collection::vec(prop_oneof![0..3u8, any::<u8>()], 0..70)), 1..3), is_tiny in any::<bool>()) {
        let mut key = key_named("rsa");
        for (place, mut number) in changes {
            number.truncate(if is_tiny { 1 } else { usize::MAX });
            *key.public.iter_mut().chain(&mut key.private).nth(place).unwrap() = number;
        }
        use_in_every_way(&key);
    }

    #[test]
    fn a_power_is_repeated_multiplication(base in any::<u64>(), exponent in 0..20u8, modulus in 0..1000u16) {
        let expected = (modulus % 2 == 1).then(|| (0..exponent).fold(1 % u128::from(modulus), |product, _| product * u128::from(base) % u128::from(modulus)));
        let found = prime::power(&base.to_be_bytes(), &[exponent], &modulus.to_be_bytes());
        prop_assert_eq!(found.map(|bytes| bytes.iter().fold(0, |sum, &byte| sum * 256 + u128::from(byte))), expected);
    }
}
