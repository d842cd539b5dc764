//! `node/zlib.native`: zlib streams, advanced on the thread pool or on the spot.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use everytick_compute::zlib::{self, Codec, Fault, Format, Settings, Tuning};
use everytick_engine::{Bytes, Callback, Context, IntoJs, NativeModule, Result, Value, natives};
use rustc_hash::FxHashMap;

use crate::computation::Computation;
use crate::pool;

pub(crate) const NATIVES: NativeModule = natives!("node/zlib.native", {
    "open" => open,
    "close" => close,
    "reset" => reset,
    "tune" => tune,
    "feed" => feed,
    "advance" => advance,
    "crc32" => crc32,
});

/// A trip shares its codec, which may be closed meanwhile.
#[derive(Default)]
pub(crate) struct Codecs {
    open: FxHashMap<u64, Arc<Mutex<Codec>>>,
    opened: u64,
}

/// The output and how much input is left, or a fault.
struct Progress(std::result::Result<(Vec<u8>, usize), Fault>);

impl<'js> IntoJs<'js> for Progress {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        match self.0 {
            Ok((output, left)) => cx.value((Bytes(output), left)),
            Err(Fault { code, message }) => cx.value((code, message)),
        }
    }
}

fn find(cx: Context<'_>, id: u64) -> Result<Arc<Mutex<Codec>>> {
    let codec = cx.state::<Codecs>().open.get(&id).cloned();
    codec.ok_or_else(|| cx.throw_error("zlib binding closed"))
}

fn lock(codec: &Mutex<Codec>) -> MutexGuard<'_, Codec> {
    codec.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open(
    cx: Context<'_>,
    compresses: bool,
    format: String,
    (level, strategy, memory_level): (i32, u8, u8),
    window_bits: u8,
    dictionary: Option<Bytes>,
    single_member: bool,
) -> Result<u64> {
    let format = match format.as_str() {
        "raw" => Format::Raw,
        "zlib" => Format::Zlib,
        "gzip" => Format::Gzip,
        _ => Format::Either,
    };
    let (tuning, dictionary) =
        (Tuning { level: level.try_into().ok(), strategy, memory_level }, dictionary.map(|bytes| bytes.0));
    let codec = Codec::new(Settings { compresses, format, tuning, window_bits, dictionary, single_member });
    let Codecs { open, opened } = &mut *cx.state::<Codecs>();
    *opened += 1;
    open.insert(*opened, Arc::new(Mutex::new(codec)));
    Ok(*opened)
}

fn close(cx: Context<'_>, id: u64) -> Result<()> {
    cx.state::<Codecs>().open.remove(&id);
    Ok(())
}

fn reset(cx: Context<'_>, id: u64) -> Result<()> {
    find(cx, id).map(|codec| lock(&codec).reset())
}

fn tune(cx: Context<'_>, id: u64, level: i32, strategy: u8) -> Result<()> {
    find(cx, id).map(|codec| lock(&codec).tune(level.try_into().ok(), strategy))
}

fn feed(cx: Context<'_>, id: u64, input: Bytes) -> Result<()> {
    find(cx, id).map(|codec| lock(&codec).feed(input.0))
}

fn advance(cx: Context<'_>, id: u64, flush: u8, space: usize, done: Option<Callback>) -> Result<Option<Progress>> {
    everytick_runtime::agent::costs::allow_memory(cx, space)?;
    let codec = find(cx, id)?;
    let work = move || {
        let mut codec = lock(&codec);
        Progress(codec.advance(flush, space).map(|output| (output, codec.input_left())))
    };
    let Some(done) = done else { return Ok(Some(work())) };
    pool::compute(cx, Computation::new("zlib step", 0, work), done);
    Ok(None)
}

fn crc32(_: Context<'_>, start: u32, bytes: Value<'_>) -> Result<u32> {
    bytes.with_bytes(|bytes| zlib::crc32(start, bytes))
}

impl everytick_runtime::TryClone for Codecs {
    fn try_clone(&self) -> Option<Self> {
        self.open.is_empty().then(|| Codecs { open: FxHashMap::default(), ..*self })
    }
}
