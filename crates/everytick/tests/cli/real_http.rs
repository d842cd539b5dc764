//! What `--real` makes of HTTPS servers. The answers and the codes are those of Node.

use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::rig::{Folder, Ran, command_in};
use crate::server::{reply, serve_through};

type Certified = CertifiedIssuer<'static, KeyPair>;

fn certify(name: &str, is_root: bool, issuer: Option<&Certified>, last_year: i32) -> Certified {
    let mut params = CertificateParams::new([name.to_owned()]).unwrap();
    params.distinguished_name.push(DnType::CommonName, name);
    params.is_ca = if is_root { IsCa::Ca(BasicConstraints::Unconstrained) } else { IsCa::NoCa };
    params.not_after = rcgen::date_time_ymd(last_year, 1, 1);
    let key = KeyPair::generate().unwrap();
    match issuer {
        Some(issuer) => CertifiedIssuer::signed_by(params, key, issuer).unwrap(),
        None => CertifiedIssuer::self_signed(params, key).unwrap(),
    }
}

fn answer(request: &str) -> Vec<u8> {
    match request.split(' ').nth(1).unwrap() {
        "/declined" => reply("400 Card Declined\nX-Mixed-Case: a", "no"),
        "/many" => reply(&(0..140).fold("200 OK".to_owned(), |head, index| format!("{head}\nx-{index}: a")), "many"),
        "/chunks" => b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n".into(),
        "/until-close" => b"HTTP/1.0 200 OK\r\n\r\nall".into(),
        "/cut" => b"HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\npart".into(),
        "/silent" => Vec::new(),
        "/garbage" => b"garbage".into(),
        "/first" => reply("200 OK\nConnection: close", "/first"),
        path => reply("200 OK", path),
    }
}

/// Runs `code` with `origin` set to a server that shows `chain`.
fn run_against(chain: &[&Certified], trusted: Option<&Certified>, code: &str) -> Ran {
    let key = PrivateKeyDer::Pkcs8(chain[0].key().serialize_der().into());
    let certificates: Vec<CertificateDer<'_>> = chain.iter().map(|each| each.der().clone()).collect();
    #[expect(deprecated, reason = "it is the provider that the command has")]
    let builder = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Arc::new(
        builder
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(certificates, key)
            .unwrap(),
    );
    let port =
        serve_through(move |socket| StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket), answer);
    let folder = Folder::with(&[("system.pem", &certify("elsewhere", true, None, 4000).pem())]);
    folder.write("extra.pem", trusted.map(|root| root.pem()).unwrap_or_default());
    folder.write("client.mjs", format!("const origin = 'https://127.0.0.1:{port}';\n{code}"));
    let mut command = command_in(folder.path(), &["--real", "client.mjs"]);
    Ran::of(
        command.env("SSL_CERT_FILE", "system.pem").env_remove("SSL_CERT_DIR").env("NODE_EXTRA_CA_CERTS", "extra.pem"),
    )
}

#[test]
fn an_answer_comes_as_the_server_sent_it() {
    let root = certify("root", true, None, 4000);
    let code = "
        import { get } from 'https';
        for (const path of ['/declined', '/many', '/chunks', '/until-close', '/cut', '/silent', '/garbage', '/a/../b']) {
          const outcome = new Promise((resolve) => get(origin, { path, agent: false }, (r) => {
            let body = '';
            r.on('data', (chunk) => (body += chunk)).on('error', (error) => resolve(error.message));
            r.on('end', () => resolve([r.statusMessage, r.rawHeaders[0], r.headers['x-139'], body].join()));
          }).on('error', (error) => resolve(error.code)));
          console.log(await outcome);
        }
        for (const path of ['/first', '/second']) console.log(await (await fetch(origin + path)).text());";
    run_against(&[&certify("127.0.0.1", false, Some(&root), 4000)], Some(&root), code).prints(
        "Card Declined,X-Mixed-Case,,no\nOK,x-0,a,many\nOK,Transfer-Encoding,,ab\nOK,,,all\naborted\n\
         ECONNRESET\nHPE_INVALID_CONSTANT\nOK,Content-Length,,/a/../b\n/first\n/second\n",
    );
}

#[test]
fn each_kind_of_bad_certificate_has_its_code() {
    let root = certify("root", true, None, 4000);
    let middle = certify("middle", true, Some(&root), 4000);
    let own = |issuer| certify("127.0.0.1", false, issuer, 4000);
    let own_root = certify("127.0.0.1", true, None, 4000);
    let (old_root, other_root) = (certify("127.0.0.1", true, None, 2001), certify("other.test", true, None, 4000));
    let cases: [(&[&Certified], _, _); 10] = [
        (&[&own(Some(&root))], None, "UNABLE_TO_VERIFY_LEAF_SIGNATURE"),
        (&[&own(Some(&root)), &root], None, "SELF_SIGNED_CERT_IN_CHAIN"),
        (&[&own(Some(&middle)), &middle], None, "UNABLE_TO_GET_ISSUER_CERT_LOCALLY"),
        (&[&own(None)], None, "DEPTH_ZERO_SELF_SIGNED_CERT"),
        (&[&own_root], Some(&root), "DEPTH_ZERO_SELF_SIGNED_CERT"),
        (&[&certify("127.0.0.1", false, Some(&root), 2001)], Some(&root), "CERT_HAS_EXPIRED"),
        (&[&old_root], Some(&old_root), "CERT_HAS_EXPIRED"),
        (&[&other_root], Some(&other_root), "ERR_TLS_CERT_ALTNAME_INVALID"),
        (&[&own(Some(&middle)), &middle], Some(&root), "200"),
        (&[&own_root], Some(&own_root), "200"),
    ];
    for (chain, trusted, expected) in cases {
        let code = "console.log(await fetch(origin).then((r) => `${r.status}`, (error) => error.cause.code))";
        run_against(chain, trusted, code).prints(&format!("{expected}\n"));
    }
}
