//! `node/zlib.native`: zlib streams, advanced on the thread pool or on the spot.

use everytick_compute::zlib::{self, Format, Settings, Tuning};
use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, Value, natives};
use everytick_runtime::agent::{self, costs};
use everytick_runtime::snapshot::{Replayable, Shared, TryClone, Uncopyable};
use everytick_web::compression::{Call, Progress, Stream};
use rustc_hash::FxHashMap;

use crate::computation::Computation;
use crate::pool;

pub(crate) const NATIVES: NativeModule = natives!("node/zlib.native", {
    "open" => open,
    "close" => close,
    "reset" => |cx, id| call(cx, id, Call::Reset),
    "tune" => |cx, id, level: i32, strategy| call(cx, id, Call::Tune { level: level.try_into().ok(), strategy }),
    "feed" => |cx, id, Bytes(input)| call(cx, id, Call::Feed(input)),
    "advance" => advance,
    "crc32" => crc32,
});

pub(crate) const NOUN: &str = "zlib step";

#[derive(Default)]
pub(crate) struct Codecs {
    open: FxHashMap<u64, Open>,
    opened: u64,
}

struct Open {
    /// A thread of the real pool shares it.
    stream: Shared<Replayable<Stream>>,
    /// How many requests the simulated pool has for it. Closing waits for those.
    requests: u32,
    is_closed: bool,
}

/// A request to the simulated pool. It names its stream by number, so that a snapshot can copy the two apart.
#[derive(Clone, Copy)]
pub(crate) struct Advance {
    id: u64,
    flush: u8,
    space: usize,
}

impl Advance {
    pub fn perform(self, cx: Context<'_>) -> Computation {
        let Advance { id, flush, space } = self;
        let progress = update(cx, id, |open| {
            open.requests -= 1;
            open.stream.lock().call(Call::Advance { flush, space })
        });
        Computation::done(NOUN, progress.flatten())
    }
}

fn find(cx: Context<'_>, id: u64) -> Result<Shared<Replayable<Stream>>> {
    let stream = cx.state::<Codecs>().open.get(&id).filter(|open| !open.is_closed).map(|open| open.stream.share());
    stream.ok_or_else(|| cx.throw_error("zlib binding closed"))
}

/// Changes an entry, and drops it if nothing needs it any more.
fn update<T>(cx: Context<'_>, id: u64, change: impl FnOnce(&mut Open) -> T) -> Option<T> {
    let all = &mut cx.state::<Codecs>().open;
    let open = all.get_mut(&id)?;
    let result = change(open);
    if open.is_closed && open.requests == 0 {
        all.remove(&id);
    }
    Some(result)
}

fn call(cx: Context<'_>, id: u64, call: Call) -> Result<()> {
    find(cx, id).map(|stream| drop(stream.lock().call(call)))
}

/// The stream's number, or the message for a parameter that is refused.
fn open<'js>(cx: Context<'js>, compresses: bool, format: String, options: Value<'js>) -> Result<Value<'js>> {
    let format = match format.as_str() {
        "raw" => Format::Raw,
        "zlib" => Format::Zlib,
        "gzip" => Format::Gzip,
        "brotli" => Format::Brotli,
        "zstd" => Format::Zstd,
        _ => Format::Either,
    };
    let mut settings = Settings {
        dictionary: options.get("dictionary")?.to::<Option<Bytes>>()?.map(|bytes| bytes.0),
        single_member: options.get("singleMember")?.to()?,
        parameters: options.get("parameters")?.to::<Option<_>>()?.unwrap_or_default(),
        pledged_size: options.get("pledgedSize")?.to()?,
        ..Settings::new(compresses, format)
    };
    if let Some((level, strategy, memory_level, window_bits)) = options.get("tuning")?.to::<Option<(i32, _, _, _)>>()? {
        settings.tuning = Tuning { level: level.try_into().ok(), strategy, memory_level };
        settings.window_bits = window_bits;
    }
    if let Err(fault) = settings.check() {
        return cx.value(fault.message);
    }
    let stream = Replayable::new(cx, settings);
    let Codecs { open, opened } = &mut *cx.state::<Codecs>();
    *opened += 1;
    open.insert(*opened, Open { stream: Shared::new(stream), requests: 0, is_closed: false });
    cx.value(*opened)
}

fn close(cx: Context<'_>, id: u64) -> Result<()> {
    update(cx, id, |open| open.is_closed = true);
    Ok(())
}

fn advance(cx: Context<'_>, id: u64, flush: u8, space: usize, done: Option<Callback>) -> Result<Option<Progress>> {
    costs::allow_memory(cx, space)?;
    let stream = find(cx, id)?;
    let work = move || stream.lock().call(Call::Advance { flush, space });
    let Some(done) = done else { return Ok(work()) };
    if agent::is_real(cx) {
        pool::compute(cx, Computation::new(NOUN, 0, work), done);
    } else {
        update(cx, id, |open| open.requests += 1);
        pool::advance_zlib(cx, Advance { id, flush, space }, done);
    }
    Ok(None)
}

fn crc32(_: Context<'_>, start: u32, bytes: Value<'_>) -> Result<u32> {
    bytes.with_bytes(|bytes| zlib::crc32(start, bytes))
}

impl TryClone for Codecs {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        let open = self.open.iter().map(|(&id, open)| Ok((id, Open { stream: open.stream.try_clone()?, ..*open })));
        Ok(Codecs { open: open.collect::<std::result::Result<_, _>>()?, ..*self })
    }
}
