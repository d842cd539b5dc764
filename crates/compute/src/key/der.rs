//! Keys in DER: SubjectPublicKeyInfo, PKCS #1, PKCS #8 and SEC 1.

use pkcs1::{RsaPrivateKeyRef, RsaPssParamsOwned, RsaPublicKeyRef, TrailerField};
use pkcs8::der::asn1::{Any, AnyRef, BitStringRef, OctetStringRef, UintRef};
use pkcs8::der::{Decode, Encode, SliceReader};
use pkcs8::pkcs5::pbes2::{self, EncryptionScheme, Pbkdf2Params};
use pkcs8::spki::{AlgorithmIdentifier, AlgorithmIdentifierOwned};
use pkcs8::{
    AlgorithmIdentifierRef, EncryptedPrivateKeyInfoRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef,
};
use sec1::{EcParameters, EcPrivateKey};

use super::curves::CURVES;
use super::{Algorithm, Key, PssLimits, WRONG_TYPE, fixed};
use crate::fault::UNREADABLE;
use crate::hash::ALGORITHMS;
use crate::{Fault, Result, Seed};

const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const MGF1: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.8");
pub(crate) const RSA_PSS: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.10");
const EC: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
const X25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.110");
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
/// OpenSSL's.
const PBKDF2_ROUNDS: u32 = 2048;

#[derive(Clone, Copy)]
pub enum Structure {
    Spki,
    Pkcs1Public,
    Pkcs1Private,
    Pkcs8,
    Sec1,
}

/// The first value, since OpenSSL ignores what follows it.
pub(crate) fn first_value(bytes: &[u8]) -> Result<&[u8]> {
    let length = AnyRef::decode(&mut SliceReader::new(bytes)?)?.encoded_len()?;
    Ok(&bytes[..length.try_into()?])
}

pub fn read(structure: Structure, bytes: &[u8]) -> Result<Key> {
    let bytes = first_value(bytes)?;
    match structure {
        Structure::Pkcs1Public => read_public(Algorithm::Rsa, bytes),
        Structure::Pkcs1Private => read_private(Algorithm::Rsa, bytes),
        Structure::Spki => {
            let info = SubjectPublicKeyInfoRef::from_der(bytes)?;
            read_public(read_algorithm(info.algorithm)?, info.subject_public_key.raw_bytes())
        }
        Structure::Pkcs8 => {
            let info = PrivateKeyInfoRef::from_der(bytes)?;
            read_private(read_algorithm(info.algorithm)?, info.private_key.as_bytes())
        }
        Structure::Sec1 => {
            // The library reads only named curves, so the parameters are looked at first.
            let fields = Vec::<AnyRef<'_>>::from_der(bytes)?;
            let [_, secret, parameters, ..] = fields[..] else { return Err(UNREADABLE) };
            let secret: &OctetStringRef = secret.decode_as()?;
            Key::from_secret(read_curve(AnyRef::from_der(parameters.value())?)?, secret.as_bytes())
        }
    }
}

fn read_algorithm(identifier: AlgorithmIdentifierRef<'_>) -> Result<Algorithm> {
    Ok(match identifier.oid {
        RSA => Algorithm::Rsa,
        RSA_PSS => Algorithm::RsaPss(identifier.parameters.map(read_pss).transpose()?),
        EC => read_curve(identifier.parameters.ok_or(UNREADABLE)?)?,
        X25519 => Algorithm::X25519,
        ED25519 => Algorithm::Ed25519,
        other => {
            let name = match other.to_string().as_str() {
                "1.2.840.10040.4.1" => "dsa",
                "1.2.840.113549.1.3.1" | "1.2.840.10046.2.1" => "dh",
                "1.3.101.111" => "x448",
                "1.3.101.113" => "ed448",
                unknown => unknown,
            }
            .to_owned();
            return Err(Fault::Unsupported(format!("A key of type {name}")));
        }
    })
}

fn read_curve(parameters: AnyRef<'_>) -> Result<Algorithm> {
    let Ok(oid) = parameters.decode_as::<ObjectIdentifier>() else {
        // Explicit parameters are those of a named curve if they have its base point, which is the public key of 1.
        let base = Vec::<AnyRef<'_>>::from_der(&parameters.to_der()?)
            .map(|fields| fields.get(3).map(|base| base.value().to_vec()))?;
        let one = |size| [vec![0; size - 1], vec![1]].concat();
        let curve = CURVES.iter().find(|curve| {
            base.as_ref().is_some_and(|base| (curve.decompress)(base) == (curve.point_of)(&one(curve.size)))
        });
        return curve.map(Algorithm::Ec).ok_or_else(|| Fault::Unsupported("An elliptic curve that has no name".into()));
    };
    let curve = CURVES.iter().find(|curve| curve.oid == oid);
    curve.map(Algorithm::Ec).ok_or_else(|| Fault::Unsupported(format!("The elliptic curve {oid}")))
}

pub(crate) fn read_pss(parameters: AnyRef<'_>) -> Result<PssLimits> {
    let parameters: RsaPssParamsOwned = parameters
        .decode_as()
        .map_err(|_| Fault::Unsupported("A key for RSA-PSS with a salt of over 255 bytes".into()))?;
    let find = |oid| {
        ALGORITHMS.iter().position(|hash| hash.oid == oid).ok_or_else(|| Fault::Unsupported(format!("The hash {oid}")))
    };
    Ok(PssLimits {
        hash: find(parameters.hash.oid)?,
        mask_hash: find(parameters.mask_gen.parameters.ok_or(UNREADABLE)?.oid)?,
        salt_length: parameters.salt_len,
    })
}

fn copies(numbers: &[UintRef<'_>]) -> Vec<Vec<u8>> {
    numbers.iter().map(|number| number.as_bytes().into()).collect()
}

fn read_public(algorithm: Algorithm, bytes: &[u8]) -> Result<Key> {
    let (Algorithm::Rsa | Algorithm::RsaPss(_)) = algorithm else { return Key::from_point(algorithm, bytes) };
    let key = RsaPublicKeyRef::from_der(bytes)?;
    Ok(Key { algorithm, public: copies(&[key.modulus, key.public_exponent]), private: Vec::new() })
}

fn read_private(algorithm: Algorithm, bytes: &[u8]) -> Result<Key> {
    match algorithm {
        Algorithm::Rsa | Algorithm::RsaPss(_) => {
            let key = RsaPrivateKeyRef::from_der(bytes)?;
            if key.other_prime_infos.is_some() {
                return Err(Fault::Unsupported("An RSA key of more than two primes".into()));
            }
            let private = [key.private_exponent, key.prime1, key.prime2, key.exponent1, key.exponent2, key.coefficient];
            Ok(Key { algorithm, public: copies(&[key.modulus, key.public_exponent]), private: copies(&private) })
        }
        Algorithm::Ec(_) => Key::from_secret(algorithm, EcPrivateKey::from_der(bytes)?.private_key),
        Algorithm::Ed25519 | Algorithm::X25519 => {
            Key::from_secret(algorithm, <&OctetStringRef>::from_der(bytes)?.as_bytes())
        }
    }
}

pub fn write(structure: Structure, key: &Key) -> Result<Vec<u8>> {
    let AlgorithmIdentifierOwned { oid, parameters } = identify(key.algorithm)?;
    let algorithm = AlgorithmIdentifierRef { oid, parameters: parameters.as_ref().map(AnyRef::from) };
    match (structure, key.algorithm) {
        (Structure::Pkcs1Public, Algorithm::Rsa) => write_public(key),
        (Structure::Pkcs1Private, Algorithm::Rsa) => write_private(key, None),
        (Structure::Sec1, Algorithm::Ec(curve)) => write_private(key, Some(curve.oid.into())),
        (Structure::Spki, _) => {
            let bytes = write_public(key)?;
            Ok(SubjectPublicKeyInfoRef { algorithm, subject_public_key: BitStringRef::from_bytes(&bytes)? }.to_der()?)
        }
        (Structure::Pkcs8, _) => {
            Ok(PrivateKeyInfoRef::new(algorithm, OctetStringRef::new(&write_private(key, None)?)?).to_der()?)
        }
        _ => Err(WRONG_TYPE),
    }
}

fn identify(algorithm: Algorithm) -> Result<AlgorithmIdentifierOwned> {
    let hash = |index: usize| AlgorithmIdentifierOwned { oid: ALGORITHMS[index].oid, parameters: Some(Any::null()) };
    let (oid, parameters) = match algorithm {
        Algorithm::Rsa => (RSA, Some(Any::null())),
        Algorithm::RsaPss(None) => (RSA_PSS, None),
        Algorithm::RsaPss(Some(limits)) => {
            let parameters = RsaPssParamsOwned {
                hash: hash(limits.hash),
                mask_gen: AlgorithmIdentifier { oid: MGF1, parameters: Some(hash(limits.mask_hash)) },
                salt_len: limits.salt_length,
                trailer_field: TrailerField::BC,
            };
            (RSA_PSS, Some(Any::encode_from(&parameters)?))
        }
        Algorithm::Ec(curve) => (EC, Some(Any::encode_from(&curve.oid)?)),
        Algorithm::Ed25519 => (ED25519, None),
        Algorithm::X25519 => (X25519, None),
    };
    Ok(AlgorithmIdentifierOwned { oid, parameters })
}

/// A sequence of integers, as both keys of PKCS #1 are.
fn integers<'a>(numbers: impl Iterator<Item = &'a Vec<u8>>) -> Result<Vec<u8>> {
    Ok(numbers.map(|number| UintRef::new(number)).collect::<std::result::Result<Vec<_>, _>>()?.to_der()?)
}

fn write_public(key: &Key) -> Result<Vec<u8>> {
    match key.algorithm {
        Algorithm::Rsa | Algorithm::RsaPss(_) => integers(key.public.iter()),
        _ => Ok(key.point()?.into()),
    }
}

fn write_private(key: &Key, parameters: Option<EcParameters>) -> Result<Vec<u8>> {
    let (private_key, version) = (key.secret()?, vec![0]);
    match key.algorithm {
        Algorithm::Rsa | Algorithm::RsaPss(_) => {
            integers([&version].into_iter().chain(&key.public).chain(&key.private))
        }
        Algorithm::Ec(_) => Ok(EcPrivateKey { private_key, parameters, public_key: Some(key.point()?) }.to_der()?),
        Algorithm::Ed25519 | Algorithm::X25519 => Ok(OctetStringRef::new(private_key)?.to_der()?),
    }
}

/// Whether `bytes` is an EncryptedPrivateKeyInfo: an algorithm and its output.
pub fn is_encrypted(bytes: &[u8]) -> bool {
    let Ok(fields) = Vec::<AnyRef<'_>>::from_der(bytes) else { return false };
    matches!(fields[..], [algorithm, output]
        if algorithm.decode_as::<AlgorithmIdentifierRef<'_>>().is_ok() && output.decode_as::<&OctetStringRef>().is_ok())
}

pub fn decrypt_pkcs8(bytes: &[u8], passphrase: &[u8]) -> Result<Vec<u8>> {
    let info =
        EncryptedPrivateKeyInfoRef::from_der(bytes).ok().filter(|info| info.encryption_algorithm.pbes2().is_some());
    let info =
        info.ok_or_else(|| Fault::Unsupported("A key that is not encrypted with PBES2 and AES or 3DES".into()))?;
    Ok(info.decrypt(passphrase).map_err(|_| Fault::Refused("bad decrypt"))?.as_bytes().into())
}

pub fn encrypt_pkcs8(bytes: &[u8], cipher: &str, passphrase: &[u8], seed: Seed) -> Result<Vec<u8>> {
    let (salt, iv) = seed.split_at(16);
    let encryption = match cipher {
        "aes-128-cbc" => EncryptionScheme::Aes128Cbc { iv: fixed(iv)? },
        "aes-192-cbc" => EncryptionScheme::Aes192Cbc { iv: fixed(iv)? },
        "aes-256-cbc" => EncryptionScheme::Aes256Cbc { iv: fixed(iv)? },
        "des-ede3-cbc" => EncryptionScheme::DesEde3Cbc { iv: fixed(&iv[..8])? },
        _ => return Err(Fault::Unsupported(format!("Encrypting a key with {cipher}"))),
    };
    let kdf = Pbkdf2Params::hmac_sha256(PBKDF2_ROUNDS, salt).map_err(|_| UNREADABLE)?.into();
    let encrypted =
        PrivateKeyInfoRef::from_der(bytes)?.encrypt_with_params(pbes2::Parameters { kdf, encryption }, passphrase);
    Ok(encrypted.map_err(|_| UNREADABLE)?.as_bytes().into())
}
