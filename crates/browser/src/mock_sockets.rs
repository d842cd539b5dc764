//! `browser/mock-sockets.native`: WebSockets whose other end is written in the scenario.

use everytick_engine::{Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Expected, Lane, SlotKind, Timeline};
use everytick_runtime::{Agent, agent, pending};
use url::Url;

use crate::driver::{PendingTask, Task};
use crate::scenario::SOCKETS;
use crate::{browser, server};

pub(crate) const NATIVES: NativeModule = natives!("browser/mock-sockets.native", {
    "connect" => connect,
    "repliesTo" => replies_to,
    "receive" => receive,
});

/// Keeps the lanes of sockets apart from all others.
const LANES: u64 = 1 << 59;

/// Which of the scenario's list it is, the latency, and then its messages, interval, close code and whether it fails.
type Script = (usize, u32, Vec<String>, u32, Option<u16>, bool);

fn connect(cx: Context<'_>, address: String) -> Result<Option<Script>> {
    let (browser, Ok(url)) = (browser(cx), Url::parse(&address)) else { return Ok(None) };
    let Some((key, sockets)) = browser.page_config.scenario.sockets.look_up("GET", &url) else { return Ok(None) };
    let nth = server::count_use(cx, (SOCKETS, key), sockets.varies())?;
    let socket = sockets.nth(nth);
    Ok(Some((nth, server::latency_of(cx, "GET", &url), socket.messages(), socket.interval, socket.close, socket.error)))
}

fn replies_to(cx: Context<'_>, address: String, nth: usize, message: String) -> Result<Vec<String>> {
    let browser = browser(cx);
    let found = Url::parse(&address).ok().and_then(|url| browser.page_config.scenario.sockets.look_up("GET", &url));
    Ok(found.map(|(_, sockets)| sockets.nth(nth).replies_to(&message)).unwrap_or_default())
}

/// Gives the number of the stream, which a later call passes in to arrive after this one.
fn receive(cx: Context<'_>, event: String, usual: u32, stream: Option<u64>, callback: Callback) -> Result<u64> {
    let noun = match &*event {
        "open" => "socket's opening",
        "close" => "socket's closing",
        _ => "socket message",
    };
    let job = agent::new_job(cx, Source::WebSocket, noun);
    let stream = stream.unwrap_or(job.serial);
    let expected = {
        let mut time = cx.state::<Timeline>();
        let (to, from, longest) = (cx.state::<Agent>().id, time.update_time(job.site), time.bounds().network);
        let lane = Some(Lane(LANES | stream));
        Expected { to, job, kind: SlotKind::Network, lane, from, usual: usual.into(), longest }
    };
    pending::expect(cx, expected, PendingTask(Source::WebSocket, Task::Call(callback)));
    Ok(stream)
}
