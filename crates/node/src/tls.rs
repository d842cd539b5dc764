//! `node/tls.native`: the root certificates, and real TLS for runs that are not simulated.

use std::collections::BTreeMap;

use everytick_engine::{Bytes, Context, FromJs, NativeModule, Result, Value, natives};
use everytick_runtime::{TryClone, Uncopyable};
use everytick_world::real::{self, TlsConnection, TlsEvent, TlsSettings};

pub(crate) const NATIVES: NativeModule = natives!("node/tls.native", {
    "bundledRoots" => bundled_roots,
    "checkChain" => check_chain,
    "openClient" => open_client,
    "openServer" => open_server,
    "accept" => accept,
    "receive" => receive,
    "send" => send,
    "end" => end,
    "takeOutput" => take_output,
    "exportKeyingMaterial" => export_keying_material,
    "release" => release,
});

/// By a number that JavaScript chooses.
#[derive(Default)]
pub(crate) struct Connections(BTreeMap<u32, TlsConnection>);

impl TryClone for Connections {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        self.0.is_empty().then(Connections::default).ok_or(Uncopyable::Outside)
    }
}

struct Settings(TlsSettings);

impl<'js> FromJs<'js> for Settings {
    fn from_js(value: &Value<'js>) -> Result<Settings> {
        let identity: Option<(Vec<Bytes>, Bytes)> = value.get("identity")?.to()?;
        Ok(Settings(TlsSettings {
            versions: value.get("versions")?.to()?,
            suites: value.get("suites")?.to()?,
            protocols: unwrap_all(value.get("protocols")?.to()?),
            identity: identity.map(|(chain, key)| (unwrap_all(chain), key.0)),
            requires_certificate: value.get("requiresCertificate")?.to()?,
        }))
    }
}

fn unwrap_all(list: Vec<Bytes>) -> Vec<Vec<u8>> {
    list.into_iter().map(|bytes| bytes.0).collect()
}

fn wrap_all(list: Vec<Vec<u8>>) -> Vec<Bytes> {
    list.into_iter().map(Bytes).collect()
}

fn with_connection<T: Default>(cx: Context<'_>, id: u32, call: impl FnOnce(&mut TlsConnection) -> T) -> Result<T> {
    Ok(cx.state::<Connections>().0.get_mut(&id).map(call).unwrap_or_default())
}

fn bundled_roots(_: Context<'_>, parts: Option<Vec<Bytes>>) -> Result<Vec<Bytes>> {
    let has_parts = |der: &&[u8]| parts.iter().flatten().all(|part| memchr::memmem::find(der, &part.0).is_some());
    Ok(real::bundled_roots().filter(has_parts).map(|der| Bytes(der.into())).collect())
}

fn check_chain(_: Context<'_>, chain: Vec<Bytes>, host: String) -> Result<Option<(String, String)>> {
    Ok(real::check_chain(unwrap_all(chain), &host).err().map(|failure| (failure.code, failure.message)))
}

fn open_client(cx: Context<'_>, id: u32, Settings(settings): Settings, server_name: Option<String>) -> Result<()> {
    cx.state::<Connections>().0.insert(id, TlsConnection::client(&settings, server_name));
    Ok(())
}

fn open_server(cx: Context<'_>, id: u32) -> Result<()> {
    cx.state::<Connections>().0.insert(id, TlsConnection::server());
    Ok(())
}

fn accept(cx: Context<'_>, id: u32, Settings(settings): Settings) -> Result<()> {
    with_connection(cx, id, |connection| connection.accept(&settings))
}

fn receive(cx: Context<'_>, id: u32, Bytes(bytes): Bytes) -> Result<Vec<Value<'_>>> {
    let to_value = |event| match event {
        TlsEvent::Hello { server_name, protocols } => cx.value(("hello", server_name, wrap_all(protocols))),
        TlsEvent::Established { version, suite, protocol, peer_chain } => {
            cx.value(("established", version, suite, protocol.map(Bytes), wrap_all(peer_chain)))
        }
        TlsEvent::Data(bytes) => cx.value(("data", Bytes(bytes))),
        TlsEvent::End => cx.value(vec!["end"]),
        TlsEvent::Alert(number) => cx.value(("alert", number)),
        TlsEvent::Failed(reason) => cx.value(("failed", reason)),
    };
    with_connection(cx, id, |connection| connection.receive(&bytes))?.into_iter().map(to_value).collect()
}

fn send(cx: Context<'_>, id: u32, Bytes(bytes): Bytes) -> Result<()> {
    with_connection(cx, id, |connection| connection.send(&bytes))
}

fn end(cx: Context<'_>, id: u32) -> Result<()> {
    with_connection(cx, id, TlsConnection::end)
}

fn take_output(cx: Context<'_>, id: u32) -> Result<Bytes> {
    with_connection(cx, id, TlsConnection::take_output).map(Bytes)
}

fn export_keying_material(
    cx: Context<'_>,
    id: u32,
    length: usize,
    label: String,
    context: Option<Bytes>,
) -> Result<Option<Bytes>> {
    let context = context.as_ref().map(|bytes| &bytes.0[..]);
    with_connection(cx, id, |connection| {
        connection.export_keying_material(length, label.as_bytes(), context).map(Bytes)
    })
}

fn release(cx: Context<'_>, id: u32) -> Result<()> {
    cx.state::<Connections>().0.remove(&id);
    Ok(())
}
