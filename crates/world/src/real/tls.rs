//! Which certificates HTTPS trusts, and Node's error code for each reason to reject one.

use std::io;
use std::sync::{Arc, LazyLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, Error, OtherError};
use webpki::EndEntityCert;

use crate::http::Failure;

const EXTRA: &str = "NODE_EXTRA_CA_CERTS";

pub(super) static PROVIDER: LazyLock<Arc<CryptoProvider>> = LazyLock::new(|| {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but the other provider needs CMake")]
    Arc::new(rustls::crypto::ring::default_provider())
});

static VERIFIER: LazyLock<Result<Arc<Verifier>, Error>> = LazyLock::new(|| {
    let (extra, problem) = extra_certificates().map_or_else(|error| (Vec::new(), Some(error)), |found| (found, None));
    let system = rustls_platform_verifier::Verifier::new_with_extra_roots(extra.clone(), PROVIDER.clone())?;
    Ok(Arc::new(Verifier { system, extra, problem }))
});

static CONFIG: LazyLock<Result<Arc<ClientConfig>, Error>> = LazyLock::new(|| {
    let builder = ClientConfig::builder_with_provider(PROVIDER.clone()).with_safe_default_protocol_versions()?;
    Ok(Arc::new(builder.dangerous().with_custom_certificate_verifier(VERIFIER.clone()?).with_no_client_auth()))
});

/// Mozilla's root certificates, in DER.
pub fn bundled_roots() -> impl Iterator<Item = &'static [u8]> {
    webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().map(AsRef::as_ref)
}

/// Whether the system trusts a server's chain. The caller checks that its first certificate is for `host`.
pub fn check_chain(chain: Vec<Vec<u8>>, host: &str) -> Result<(), Failure> {
    let chain: Vec<_> = chain.into_iter().map(CertificateDer::from).collect();
    let name = ServerName::try_from(host).unwrap_or(ServerName::IpAddress(std::net::Ipv4Addr::UNSPECIFIED.into()));
    let outcome = VERIFIER.clone().and_then(|verifier| {
        let (own, others) = chain.split_first().ok_or(Error::NoCertificatesPresented)?;
        verifier.verify_server_cert(own, others, &name, &[], UnixTime::now())
    });
    match outcome.map_err(|error| describe(&error)) {
        // The name is checked last, so the rest has passed.
        Err(failure) if failure.code != "ERR_TLS_CERT_ALTNAME_INVALID" => Err(failure),
        _ => Ok(()),
    }
}

fn extra_certificates() -> Result<Vec<CertificateDer<'static>>, String> {
    let Some(path) = std::env::var_os(EXTRA).filter(|path| !path.is_empty()) else { return Ok(Vec::new()) };
    let found = CertificateDer::pem_file_iter(&path).and_then(Iterator::collect);
    found.map_err(|error| format!("{EXTRA} names {}, which cannot be read: {error}", path.display()))
}

pub(super) fn start(host: &str) -> Result<ClientConnection, Failure> {
    let name = ServerName::try_from(host.to_owned()).map_err(|error| Failure::new("EPROTO", error.to_string()))?;
    CONFIG.clone().and_then(|config| ClientConnection::new(config, name)).map_err(|error| describe(&error))
}

/// None if `error` is not about TLS.
pub(super) fn failure_of(error: &io::Error) -> Option<Failure> {
    error.get_ref()?.downcast_ref().map(describe)
}

fn describe(error: &Error) -> Failure {
    use CertificateError::*;
    let Error::InvalidCertificate(problem) = error else { return Failure::new("EPROTO", error.to_string()) };
    if let Some(UntrustedChain(failure)) = cause(error) {
        return failure.clone();
    }
    match problem {
        Expired | ExpiredContext { .. } => Failure::new("CERT_HAS_EXPIRED", "certificate has expired"),
        NotValidYet | NotValidYetContext { .. } => {
            Failure::new("CERT_NOT_YET_VALID", "certificate is not yet valid or the system clock is incorrect")
        }
        NotValidForName | NotValidForNameContext { .. } => Failure::new(
            "ERR_TLS_CERT_ALTNAME_INVALID",
            format!("Hostname/IP does not match certificate's altnames: {problem}"),
        ),
        Revoked => Failure::new("CERT_REVOKED", "certificate revoked"),
        BadSignature => Failure::new("CERT_SIGNATURE_FAILURE", "certificate signature failure"),
        _ => Failure::new("CERT_REJECTED", format!("certificate rejected: {problem}")),
    }
}

fn cause<T: std::error::Error + 'static>(error: &Error) -> Option<&T> {
    let Error::InvalidCertificate(CertificateError::Other(OtherError(cause))) = error else { return None };
    cause.downcast_ref()
}

#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message)]
struct UntrustedChain(Failure);

/// The system's verifier, with the two things that OpenSSL does otherwise.
#[derive(Debug)]
struct Verifier {
    system: rustls_platform_verifier::Verifier,
    extra: Vec<CertificateDer<'static>>,
    /// Why there are no extra certificates.
    problem: Option<String>,
}

impl Verifier {
    /// OpenSSL tells apart the ways in which a chain fails to reach a trusted root.
    fn untrusted_chain(&self, own: &CertificateDer<'_>, others: &[CertificateDer<'_>]) -> Error {
        let (code, reason) = match others.last() {
            _ if is_self_signed(own) => ("DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed certificate"),
            None => ("UNABLE_TO_VERIFY_LEAF_SIGNATURE", "unable to verify the first certificate"),
            Some(last) if is_self_signed(last) => {
                ("SELF_SIGNED_CERT_IN_CHAIN", "self-signed certificate in certificate chain")
            }
            Some(_) => ("UNABLE_TO_GET_ISSUER_CERT_LOCALLY", "unable to get local issuer certificate"),
        };
        let advice = self.problem.clone().unwrap_or_else(|| format!("to trust it, name its root in {EXTRA}"));
        let untrusted_chain = UntrustedChain(Failure::new(code, format!("{reason}; {advice}")));
        CertificateError::Other(OtherError(Arc::new(untrusted_chain))).into()
    }
}

fn is_self_signed(certificate: &CertificateDer<'_>) -> bool {
    EndEntityCert::try_from(certificate).is_ok_and(|parsed| parsed.subject() == parsed.issuer())
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        others: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.system.verify_server_cert(own, others, name, ocsp, now).or_else(|error| {
            // `openssl req -x509` makes a root, which OpenSSL also takes as a server's own certificate.
            // webpki has checked the dates by the time it objects to that.
            let is_root = cause(&error) == Some(&webpki::Error::CaUsedAsEndEntity);
            if is_root && self.extra.iter().any(|trusted| trusted == own) {
                rustls::client::verify_server_name(&ParsedCertificate::try_from(own)?, name)?;
                return Ok(ServerCertVerified::assertion());
            }
            // A trusted root may happen to have the name of a self-signed certificate, and another key.
            let has_namesake =
                is_self_signed(own) && matches!(&*describe(&error).code, "CERT_REJECTED" | "CERT_SIGNATURE_FAILURE");
            let is_unknown = is_root || has_namesake || error == CertificateError::UnknownIssuer.into();
            Err(if is_unknown { self.untrusted_chain(own, others) } else { error })
        })
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.system.verify_tls12_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.system.verify_tls13_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<rustls::SignatureScheme> {
        self.system.supported_verify_schemes()
    }
}
