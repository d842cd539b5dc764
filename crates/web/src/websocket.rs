//! `web/websocket.native`: the part of a WebSocket's framing that touches every byte.

use everytick_engine::{Bytes, Context, NativeModule, Result, natives};

pub(crate) const NATIVES: NativeModule = natives!("web/websocket.native", { "masked" => masked });

fn masked(_: Context<'_>, Bytes(mut payload): Bytes, Bytes(key): Bytes) -> Result<Bytes> {
    payload.iter_mut().zip(key.iter().cycle()).for_each(|(byte, mask)| *byte ^= mask);
    Ok(Bytes(payload))
}
