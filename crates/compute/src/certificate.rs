//! X.509 certificates: their fields, and the check of their signature.

use pkcs8::ObjectIdentifier;
use pkcs8::der::asn1::{Any, AnyRef};
use pkcs8::der::{Decode, Encode, Tag, Tagged};
use serde_json::{Value, json};
use x509_cert::certificate::{CertificateInner, Raw};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{
    AuthorityInfoAccessSyntax, AuthorityKeyIdentifier, BasicConstraints, ExtendedKeyUsage, KeyUsage, SubjectAltName,
    SubjectKeyIdentifier,
};
use x509_cert::name::Name;

use crate::key::rsa::Salt;
use crate::key::{Algorithm, Key, Scheme, der};
use crate::{Fault, Result, hash};

/// The identifier of a signature algorithm, OpenSSL's name for it, and its hash.
const SIGNATURES: [(&str, &str, &str); 14] = [
    ("1.2.840.113549.1.1.4", "md5WithRSAEncryption", "md5"),
    ("1.2.840.113549.1.1.5", "sha1WithRSAEncryption", "sha1"),
    ("1.2.840.113549.1.1.10", "rsassaPss", "sha1"),
    ("1.2.840.113549.1.1.11", "sha256WithRSAEncryption", "sha256"),
    ("1.2.840.113549.1.1.12", "sha384WithRSAEncryption", "sha384"),
    ("1.2.840.113549.1.1.13", "sha512WithRSAEncryption", "sha512"),
    ("1.2.840.113549.1.1.14", "sha224WithRSAEncryption", "sha224"),
    ("1.2.840.10045.4.1", "ecdsa-with-SHA1", "sha1"),
    ("1.2.840.10045.4.3.1", "ecdsa-with-SHA224", "sha224"),
    ("1.2.840.10045.4.3.2", "ecdsa-with-SHA256", "sha256"),
    ("1.2.840.10045.4.3.3", "ecdsa-with-SHA384", "sha384"),
    ("1.2.840.10045.4.3.4", "ecdsa-with-SHA512", "sha512"),
    ("1.3.101.112", "ED25519", "sha512"),
    ("1.3.14.3.2.29", "sha1WithRSA", "sha1"),
];

pub struct Certificate<'a> {
    /// Without whatever followed it.
    pub der: &'a [u8],
    parsed: CertificateInner<Raw>,
}

impl<'a> Certificate<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Certificate<'a>> {
        let der = der::first_value(bytes)?;
        Ok(Certificate { der, parsed: CertificateInner::from_der(der)? })
    }

    /// As a SubjectPublicKeyInfo.
    pub fn public_key(&self) -> Result<Vec<u8>> {
        Ok(self.parsed.tbs_certificate().subject_public_key_info().to_der()?)
    }

    /// `Fields` in `node/js/crypto.native.d.ts` describes them. An extension that cannot be read counts as absent.
    pub fn fields(&self) -> Value {
        let body = self.parsed.tbs_certificate();
        macro_rules! extension {
            ($type:ty) => {
                body.get_extension::<$type>().ok().flatten().map(|(_, value)| value)
            };
        }
        let (constraints, authority) = (extension!(BasicConstraints), extension!(AuthorityKeyIdentifier));
        let access = extension!(AuthorityInfoAccessSyntax).map(|list| {
            let entries =
                list.0.iter().map(|each| (each.access_method.to_string(), general_name(&each.access_location)));
            entries.collect::<Vec<_>>()
        });
        json!({
            "version": body.version() as u8 + 1,
            "subject": name(body.subject()),
            "issuer": name(body.issuer()),
            "serialNumber": body.serial_number().as_bytes(),
            "validFrom": body.validity().not_before.to_unix_duration().as_millis() as u64,
            "validTo": body.validity().not_after.to_unix_duration().as_millis() as u64,
            "signatureOid": self.parsed.signature_algorithm().oid.to_string(),
            "signatureName": self.signature_algorithm().map(|(name, _)| name),
            "altNames": extension!(SubjectAltName).map(|names| names.0.iter().map(general_name).collect::<Vec<_>>()),
            "infoAccess": access,
            "keyUsage": extension!(KeyUsage).map(|usage| usage.0.bits()),
            "extendedKeyUsage":
                extension!(ExtendedKeyUsage).map(|list| list.0.iter().map(ObjectIdentifier::to_string).collect::<Vec<_>>()),
            "isAuthority": constraints.as_ref().map(|each| each.ca),
            "pathLength": constraints.and_then(|each| each.path_len_constraint),
            "keyId": extension!(SubjectKeyIdentifier).map(|id| id.0.as_bytes().to_vec()),
            "authorityKeyId": authority.as_ref().and_then(|each| Some(each.key_identifier.as_ref()?.as_bytes())),
            "authoritySerialNumber":
                authority.as_ref().and_then(|each| Some(each.authority_cert_serial_number.as_ref()?.as_bytes())),
        })
    }

    /// Its name and its hash.
    fn signature_algorithm(&self) -> Option<(&'static str, usize)> {
        let oid = self.parsed.signature_algorithm().oid.to_string();
        let &(_, name, hash) = SIGNATURES.iter().find(|(each, ..)| *each == oid)?;
        Some((name, hash::find(hash)?))
    }

    pub fn is_signed_by(&self, key: &Key) -> Result<bool> {
        let algorithm = self.parsed.signature_algorithm();
        let unknown = || Fault::Unsupported(format!("A certificate signed with {}", algorithm.oid));
        let mut scheme = Scheme { hash: self.signature_algorithm().ok_or_else(unknown)?.1, ..Scheme::default() };
        if let (der::RSA_PSS, Some(parameters)) = (algorithm.oid, &algorithm.parameters) {
            let limits = der::read_pss(parameters.into())?;
            (scheme.hash, scheme.salt) = (limits.hash, Some(Salt::Exactly(limits.salt_length.into())));
        }
        // The bytes as they were signed, which encoding the parsed body again might not give.
        let body = der::first_value(AnyRef::from_der(self.der)?.value())?;
        let digest = hash::ALGORITHMS[scheme.hash].digest(body);
        let input = if matches!(key.algorithm, Algorithm::Ed25519) { body } else { &digest };
        Ok(key.verify(scheme, input, self.parsed.signature().raw_bytes()).unwrap_or(false))
    }
}

fn name(name: &Name) -> Value {
    let sets = name
        .iter_rdn()
        .map(|set| set.iter().map(|each| json!([each.oid.to_string(), text(&each.value)])).collect::<Value>());
    sets.collect()
}

fn text(value: &Any) -> String {
    let bytes = value.value();
    match value.tag() {
        Tag::Utf8String => String::from_utf8_lossy(bytes).into(),
        Tag::BmpString => {
            String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect::<Vec<_>>())
        }
        _ => bytes.iter().copied().map(char::from).collect(),
    }
}

/// OpenSSL's label for its kind, and its value.
fn general_name(general: &GeneralName) -> Value {
    match general {
        GeneralName::DnsName(text) => json!(["DNS", text.as_str()]),
        GeneralName::Rfc822Name(text) => json!(["email", text.as_str()]),
        GeneralName::UniformResourceIdentifier(text) => json!(["URI", text.as_str()]),
        GeneralName::IpAddress(bytes) => json!(["IP Address", bytes.as_bytes()]),
        GeneralName::DirectoryName(directory) => json!(["DirName", name(directory)]),
        GeneralName::RegisteredId(oid) => json!(["Registered ID", oid.to_string()]),
        GeneralName::OtherName(other) => json!(["othername", [other.type_id.to_string(), text(&other.value)]]),
        GeneralName::EdiPartyName(_) => json!(["EdiPartyName", "<unsupported>"]),
    }
}
