//! One HTTP or HTTPS exchange, on the calling thread.

use std::io::Read;
use std::sync::LazyLock;

use ureq::Agent;
use ureq::config::AutoHeaderValue;
use ureq::tls::{RootCerts, TlsConfig};

use crate::Errno;
use crate::http::{Head, Part, Request, is_hop_by_hop};

/// It adds nothing and follows nothing: redirects and encodings are the caller's business.
static CLIENT: LazyLock<Agent> = LazyLock::new(|| {
    let config = Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .http_status_as_error(false)
        .max_redirects(0)
        .allow_non_standard_methods(true)
        .user_agent(AutoHeaderValue::None)
        .accept(AutoHeaderValue::None)
        .proxy(None);
    config.build().into()
});

/// Gives each part to `take`, for as long as that wants more.
pub fn exchange(request: &Request, mut take: impl FnMut(Part) -> bool) {
    if let Err(error) = try_exchange(request, &mut take) {
        take(failure(error));
    }
}

fn try_exchange(request: &Request, take: &mut impl FnMut(Part) -> bool) -> Result<(), ureq::Error> {
    let mut builder = ureq::http::Request::builder().method(request.method.as_str()).uri(&request.url);
    for (name, value) in request.headers.iter().filter(|(name, _)| !is_hop_by_hop(name)) {
        builder = builder.header(name, value.chars().map(|each| each as u8).collect::<Vec<_>>());
    }
    let has_body = !request.body.is_empty() || ["POST", "PUT", "PATCH"].contains(&request.method.as_str());
    let response = if has_body { CLIENT.run(builder.body(&request.body[..])?) } else { CLIENT.run(builder.body(())?) };
    let (head, body) = response?.into_parts();
    let headers = head.headers.iter().filter(|(name, _)| !is_hop_by_hop(name.as_str()));
    let headers = headers
        .map(|(name, value)| (name.to_string(), value.as_bytes().iter().map(|&byte| char::from(byte)).collect()));
    let status_text = head.status.canonical_reason().unwrap_or_default().to_owned();
    let mut wants_more =
        take(Part::Head(Head { status: head.status.as_u16(), status_text, headers: headers.collect() }));
    let (mut body, mut buffer) = (body.into_reader(), vec![0; 64 << 10]);
    while wants_more {
        let count = body.read(&mut buffer)?;
        wants_more = take(if count == 0 { Part::End } else { Part::Chunk(buffer[..count].to_vec()) }) && count > 0;
    }
    Ok(())
}

fn failure(error: ureq::Error) -> Part {
    let message = error.to_string();
    let code = match error {
        ureq::Error::HostNotFound => "ENOTFOUND",
        ureq::Error::ConnectionFailed => "ECONNREFUSED",
        ureq::Error::Io(error) if error.raw_os_error().is_some() => Errno::from(error).code(),
        ureq::Error::Io(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => "ECONNRESET",
        _ => "EPROTO",
    };
    Part::Failure(code, message)
}
