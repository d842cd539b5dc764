//! One end of a real TLS connection, on buffers. It proves that the peer holds the key of its certificate. As with
//! OpenSSL in Node, the caller decides afterwards whether to trust that certificate, before any data is sent.

use std::io::{ErrorKind, Read, Write};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, SubjectPublicKeyInfoDer, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::server::{Accepted, Acceptor};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{
    CertificateError, ClientConfig, ClientConnection, Connection, DigitallySignedStruct, DistinguishedName, Error,
    PeerIncompatible, ServerConfig, SignatureScheme, SupportedProtocolVersion,
};

use super::tls::PROVIDER;

#[derive(Default)]
pub struct TlsSettings {
    /// As on the wire, such as 0x0304.
    pub versions: Vec<u16>,
    /// The numbers of the cipher suites, best first.
    pub suites: Vec<u16>,
    /// A client's offer, or a server's choice.
    pub protocols: Vec<Vec<u8>>,
    /// Certificates in DER, and their key in PKCS #8.
    pub identity: Option<(Vec<Vec<u8>>, Vec<u8>)>,
    /// For a server that asks for a certificate: whether it insists.
    pub requires_certificate: Option<bool>,
}

pub enum TlsEvent {
    /// A server now waits for [`TlsConnection::accept`].
    Hello {
        server_name: Option<String>,
        protocols: Vec<Vec<u8>>,
    },
    Established {
        version: u16,
        suite: u16,
        protocol: Option<Vec<u8>>,
        peer_chain: Vec<Vec<u8>>,
    },
    Data(Vec<u8>),
    End,
    /// The peer's fatal alert.
    Alert(u8),
    /// OpenSSL's words for the reason, where it has some.
    Failed(String),
}

pub struct TlsConnection {
    stage: Stage,
    unread: Vec<u8>,
    unsent: Vec<u8>,
    is_established: bool,
}

enum Stage {
    AwaitingHello(Box<Acceptor>),
    AwaitingSettings(Box<Accepted>),
    Open(Box<Connection>),
    Failing(Error),
    Failed,
}

impl TlsConnection {
    fn new(stage: Stage) -> TlsConnection {
        TlsConnection { stage, unread: Vec::new(), unsent: Vec::new(), is_established: false }
    }

    pub fn server() -> TlsConnection {
        TlsConnection::new(Stage::AwaitingHello(Box::default()))
    }

    pub fn client(settings: &TlsSettings, server_name: Option<String>) -> TlsConnection {
        // rustls sends no name for an address.
        let name = server_name.and_then(|name| name.try_into().ok());
        let name = name.unwrap_or(ServerName::IpAddress(std::net::Ipv4Addr::UNSPECIFIED.into()));
        let made = settings.for_client().and_then(|config| ClientConnection::new(Arc::new(config), name));
        TlsConnection::new(made.map_or_else(Stage::Failing, |client| open(client.into())))
    }

    pub fn accept(&mut self, settings: &TlsSettings) {
        let Stage::AwaitingSettings(hello) = std::mem::replace(&mut self.stage, Stage::Failed) else { return };
        let made = settings.for_server().and_then(|config| {
            hello.into_connection(Arc::new(config)).map_err(|(error, mut alert)| {
                alert.write_all(&mut self.unsent).ok();
                error
            })
        });
        self.stage = made.map_or_else(Stage::Failing, |server| open(server.into()));
    }

    /// Takes bytes from the peer, and gives all that has happened since the last call.
    pub fn receive(&mut self, bytes: &[u8]) -> Vec<TlsEvent> {
        let (mut unread, mut events) = (std::mem::take(&mut self.unread), Vec::new());
        unread.extend(bytes);
        let mut rest = &unread[..];
        if let Err(error) = self.advance(&mut rest, &mut events) {
            self.unsent = self.take_output();
            self.stage = Stage::Failed;
            events.push(describe(&error));
        }
        self.unread = rest.to_vec();
        events
    }

    fn advance(&mut self, rest: &mut &[u8], events: &mut Vec<TlsEvent>) -> Result<(), Error> {
        let of_io = |error: std::io::Error| Error::General(error.to_string());
        loop {
            match &mut self.stage {
                Stage::Failing(error) => return Err(error.clone()),
                Stage::AwaitingHello(acceptor) if !rest.is_empty() => {
                    acceptor.read_tls(rest).map_err(of_io)?;
                    let accepted = acceptor.accept().map_err(|(error, mut alert)| {
                        alert.write_all(&mut self.unsent).ok();
                        error
                    })?;
                    let Some(accepted) = accepted else { continue };
                    let hello = accepted.client_hello();
                    let protocols = hello.alpn().into_iter().flatten().map(<[u8]>::to_vec).collect();
                    events.push(TlsEvent::Hello { server_name: hello.server_name().map(str::to_owned), protocols });
                    self.stage = Stage::AwaitingSettings(Box::new(accepted));
                }
                Stage::Open(connection) if !rest.is_empty() => {
                    if connection.read_tls(rest).map_err(of_io)? == 0 {
                        *rest = &[];
                    }
                    let has_ended = connection.process_new_packets()?.peer_has_closed();
                    if !self.is_established && !connection.is_handshaking() {
                        self.is_established = true;
                        events.push(established(connection));
                    }
                    let mut data = Vec::new();
                    match connection.reader().read_to_end(&mut data) {
                        Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(of_io(error)),
                        _ => events.extend((!data.is_empty()).then_some(TlsEvent::Data(data))),
                    }
                    events.extend(has_ended.then_some(TlsEvent::End));
                }
                Stage::Failed => {
                    *rest = &[];
                    return Ok(());
                }
                _ => return Ok(()),
            }
        }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        if let Stage::Open(connection) = &mut self.stage {
            // The buffer has no limit, so this cannot fail.
            connection.writer().write_all(bytes).ok();
        }
    }

    pub fn end(&mut self) {
        if let Stage::Open(connection) = &mut self.stage {
            connection.send_close_notify();
        }
    }

    /// The bytes to send to the peer.
    pub fn take_output(&mut self) -> Vec<u8> {
        if let Stage::Open(connection) = &mut self.stage {
            while connection.wants_write() && connection.write_tls(&mut self.unsent).is_ok() {}
        }
        std::mem::take(&mut self.unsent)
    }

    pub fn export_keying_material(&self, length: usize, label: &[u8], context: Option<&[u8]>) -> Option<Vec<u8>> {
        let Stage::Open(connection) = &self.stage else { return None };
        connection.export_keying_material(vec![0; length], label, context).ok()
    }
}

fn open(mut connection: Connection) -> Stage {
    connection.set_buffer_limit(None);
    Stage::Open(Box::new(connection))
}

fn established(connection: &Connection) -> TlsEvent {
    TlsEvent::Established {
        version: connection.protocol_version().map_or(0, u16::from),
        suite: connection.negotiated_cipher_suite().map_or(0, |suite| suite.suite().into()),
        protocol: connection.alpn_protocol().map(<[u8]>::to_vec),
        peer_chain: connection.peer_certificates().into_iter().flatten().map(|each| each.to_vec()).collect(),
    }
}

fn describe(error: &Error) -> TlsEvent {
    TlsEvent::Failed(match error {
        Error::AlertReceived(alert) => return TlsEvent::Alert((*alert).into()),
        Error::InvalidMessage(_) => "wrong version number".to_owned(),
        Error::NoCertificatesPresented => "peer did not return a certificate".to_owned(),
        Error::NoApplicationProtocol => "no application protocol".to_owned(),
        Error::PeerIncompatible(PeerIncompatible::NoCipherSuitesInCommon) => "no shared cipher".to_owned(),
        Error::PeerIncompatible(
            PeerIncompatible::Tls12NotOffered
            | PeerIncompatible::Tls12NotOfferedOrEnabled
            | PeerIncompatible::SupportedVersionsExtensionRequired,
        ) => "unsupported protocol".to_owned(),
        other => other.to_string(),
    })
}

impl TlsSettings {
    fn provider(&self) -> Arc<rustls::crypto::CryptoProvider> {
        let find =
            |&number: &u16| PROVIDER.cipher_suites.iter().find(|each| u16::from(each.suite()) == number).copied();
        let cipher_suites = self.suites.iter().filter_map(find).collect();
        Arc::new(rustls::crypto::CryptoProvider { cipher_suites, ..(**PROVIDER).clone() })
    }

    fn versions(&self) -> Vec<&'static SupportedProtocolVersion> {
        rustls::ALL_VERSIONS.iter().copied().filter(|each| self.versions.contains(&each.version.into())).collect()
    }

    fn resolver(&self) -> Result<Option<Arc<SingleCertAndKey>>, Error> {
        let Some((chain, key)) = self.identity.clone() else { return Ok(None) };
        let key = PROVIDER.key_provider.load_private_key(PrivateKeyDer::Pkcs8(key.into()))?;
        Ok(Some(Arc::new(CertifiedKey::new(chain.into_iter().map(Into::into).collect(), key).into())))
    }

    fn for_client(&self) -> Result<ClientConfig, Error> {
        let builder = ClientConfig::builder_with_provider(self.provider()).with_protocol_versions(&self.versions())?;
        let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(KeyHolder { is_required: true }));
        let mut config = match self.resolver()? {
            Some(resolver) => builder.with_client_cert_resolver(resolver),
            None => builder.with_no_client_auth(),
        };
        config.alpn_protocols.clone_from(&self.protocols);
        Ok(config)
    }

    fn for_server(&self) -> Result<ServerConfig, Error> {
        let builder = ServerConfig::builder_with_provider(self.provider()).with_protocol_versions(&self.versions())?;
        let builder = match self.requires_certificate {
            Some(is_required) => builder.with_client_cert_verifier(Arc::new(KeyHolder { is_required })),
            None => builder.with_no_client_auth(),
        };
        let mut config = builder.with_cert_resolver(self.resolver()?.ok_or(PeerIncompatible::NoCipherSuitesInCommon)?);
        config.alpn_protocols.clone_from(&self.protocols);
        config.ignore_client_order = true;
        // Each connection has its own configuration, so no ticket could be redeemed.
        config.send_tls13_tickets = 0;
        Ok(config)
    }
}

/// Accepts any certificate whose key signs the handshake.
#[derive(Debug)]
struct KeyHolder {
    is_required: bool,
}

/// Only as an anchor does webpki read a certificate of version 1, which `openssl x509 -req` has long made.
fn public_key(certificate: &CertificateDer<'_>) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
    let anchor = webpki::anchor_from_trusted_cert(certificate).map_err(|_| CertificateError::BadEncoding)?;
    let contents = &anchor.subject_public_key_info[..];
    let header = match contents.len().to_be_bytes() {
        [.., 0, low @ ..0x80] => vec![0x30, low],
        [.., 0, low] => vec![0x30, 0x81, low],
        [.., high, low] => vec![0x30, 0x82, high, low],
    };
    Ok([&header, contents].concat().into())
}

macro_rules! verify_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let key = public_key(certificate)?;
            let key = webpki::RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
            let schemes = PROVIDER.signature_verification_algorithms.mapping.iter();
            let mut algorithms = schemes.filter(|(scheme, _)| *scheme == signed.scheme).flat_map(|(_, each)| *each);
            let is_valid = algorithms.any(|each| key.verify_signature(*each, message, signed.signature()).is_ok());
            is_valid.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = &PROVIDER.signature_verification_algorithms;
            rustls::crypto::verify_tls13_signature_with_raw_key(message, &public_key(certificate)?, signed, algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            PROVIDER.signature_verification_algorithms.supported_schemes()
        }
    };
}

impl ServerCertVerifier for KeyHolder {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    verify_signatures!();
}

impl ClientCertVerifier for KeyHolder {
    fn client_auth_mandatory(&self) -> bool {
        self.is_required
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    verify_signatures!();
}
