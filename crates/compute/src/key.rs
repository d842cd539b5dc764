//! Asymmetric keys as their bare numbers, and what is done with them.

pub mod curves;
pub mod der;
pub mod rsa;

use curve25519_dalek::MontgomeryPoint;
use ed25519_dalek::{Signer, SigningKey, Verifier, VerifyingKey};

use self::curves::Curve;
use crate::fault::UNREADABLE;
use crate::{Fault, Result, Seed};

pub(crate) const WRONG_TYPE: Fault = Fault::Refused("operation not supported for this keytype");

#[derive(Clone, Copy)]
pub enum Algorithm {
    Rsa,
    RsaPss(Option<PssLimits>),
    Ec(&'static Curve),
    Ed25519,
    X25519,
}

/// What an RSA-PSS key may be used with. Hashes are places in [`crate::hash::ALGORITHMS`].
#[derive(Clone, Copy)]
pub struct PssLimits {
    pub hash: usize,
    pub mask_hash: usize,
    pub salt_length: u8,
}

#[derive(Clone)]
pub struct Key {
    pub algorithm: Algorithm,
    /// For RSA the modulus and the exponent, and otherwise the point.
    pub public: Vec<Vec<u8>>,
    /// Empty for a public key. For RSA the other six numbers of PKCS #1, and otherwise the secret.
    pub private: Vec<Vec<u8>>,
}

/// How to sign. Each kind of key reads only its own fields.
#[derive(Clone, Copy, Default)]
pub struct Scheme {
    pub hash: usize,
    /// With it RSA uses PSS, and without it PKCS #1 v1.5.
    pub salt: Option<rsa::Salt>,
    /// Whether an ECDSA signature is its two numbers side by side, and not DER.
    pub is_bare: bool,
}

impl Algorithm {
    /// By Node's name for the type of key, or OpenSSL's for a curve.
    pub fn named(name: &str) -> Option<Algorithm> {
        Some(match name {
            "rsa" => Algorithm::Rsa,
            "rsa-pss" => Algorithm::RsaPss(None),
            "ed25519" => Algorithm::Ed25519,
            "x25519" => Algorithm::X25519,
            _ => Algorithm::Ec(curves::CURVES.iter().find(|curve| curve.name == name)?),
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Algorithm::Rsa => "rsa",
            Algorithm::RsaPss(_) => "rsa-pss",
            Algorithm::Ec(curve) => curve.name,
            Algorithm::Ed25519 => "ed25519",
            Algorithm::X25519 => "x25519",
        }
    }
}

fn fixed<const N: usize>(bytes: &[u8]) -> Result<[u8; N]> {
    bytes.try_into().map_err(|_| UNREADABLE)
}

impl Key {
    /// Not for RSA: see [`rsa::generate`].
    pub fn generate(algorithm: Algorithm, seed: Seed) -> Result<Key> {
        match algorithm {
            Algorithm::Ec(curve) => Key::from_secret(algorithm, &(curve.generate)(seed)),
            _ => Key::from_secret(algorithm, &seed),
        }
    }

    pub fn from_secret(algorithm: Algorithm, secret: &[u8]) -> Result<Key> {
        let (point, secret) = match algorithm {
            Algorithm::Rsa | Algorithm::RsaPss(_) => return Err(WRONG_TYPE),
            Algorithm::Ec(curve) => {
                let secret = crate::prime::widen(secret, curve.size).ok_or(UNREADABLE)?;
                ((curve.point_of)(&secret).ok_or(UNREADABLE)?, secret)
            }
            Algorithm::Ed25519 => {
                (SigningKey::from_bytes(&fixed(secret)?).verifying_key().to_bytes().into(), secret.into())
            }
            Algorithm::X25519 => (MontgomeryPoint::mul_base_clamped(fixed(secret)?).0.into(), secret.into()),
        };
        Ok(Key { algorithm, public: vec![point], private: vec![secret] })
    }

    /// A point on an elliptic curve may be compressed.
    pub fn from_point(algorithm: Algorithm, point: &[u8]) -> Result<Key> {
        let point = match algorithm {
            Algorithm::Rsa | Algorithm::RsaPss(_) => return Err(WRONG_TYPE),
            Algorithm::Ec(curve) => (curve.decompress)(point).ok_or(UNREADABLE)?,
            Algorithm::Ed25519 | Algorithm::X25519 => fixed::<32>(point)?.into(),
        };
        Ok(Key { algorithm, public: vec![point], private: Vec::new() })
    }

    fn point(&self) -> Result<&[u8]> {
        self.public.first().map(Vec::as_slice).ok_or(UNREADABLE)
    }

    fn secret(&self) -> Result<&[u8]> {
        self.private.first().map(Vec::as_slice).ok_or(UNREADABLE)
    }

    /// Ed25519 signs the message itself, and the others its digest.
    pub fn sign(&self, scheme: Scheme, input: &[u8], seed: Seed) -> Result<Vec<u8>> {
        match self.algorithm {
            Algorithm::Rsa | Algorithm::RsaPss(_) => rsa::sign(self, scheme, input, seed),
            Algorithm::Ec(curve) => (curve.sign)(self.secret()?, input, scheme.is_bare, seed).ok_or(UNREADABLE),
            Algorithm::Ed25519 => Ok(SigningKey::from_bytes(&fixed(self.secret()?)?).sign(input).to_bytes().into()),
            Algorithm::X25519 => Err(WRONG_TYPE),
        }
    }

    /// `input` is as for [`Key::sign`].
    pub fn verify(&self, scheme: Scheme, input: &[u8], signature: &[u8]) -> Result<bool> {
        match self.algorithm {
            Algorithm::Rsa | Algorithm::RsaPss(_) => rsa::verify(self, scheme, input, signature),
            Algorithm::Ec(curve) => Ok((curve.verify)(self.point()?, input, scheme.is_bare, signature).is_some()),
            Algorithm::Ed25519 => {
                let (key, signature) = (VerifyingKey::from_bytes(&fixed(self.point()?)?), signature.try_into());
                Ok(key.and_then(|key| key.verify(input, &signature?)).is_ok())
            }
            Algorithm::X25519 => Err(WRONG_TYPE),
        }
    }

    /// The secret that this private key shares with the owner of `peer`.
    pub fn agree(&self, peer: &Key) -> Result<Vec<u8>> {
        const FAILED: Fault = Fault::Refused("failed during derivation");
        match self.algorithm {
            _ if self.algorithm.name() != peer.algorithm.name() => Err(Fault::Refused("mismatching domain parameters")),
            Algorithm::Ec(curve) => (curve.agree)(self.secret()?, peer.point()?).ok_or(FAILED),
            Algorithm::X25519 => {
                let shared = MontgomeryPoint(fixed(peer.point()?)?).mul_clamped(fixed(self.secret()?)?).0;
                if shared == [0; 32] { Err(FAILED) } else { Ok(shared.into()) }
            }
            _ => Err(WRONG_TYPE),
        }
    }
}
