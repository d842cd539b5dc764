//! `web/compression.native`: zlib streams that a snapshot can copy. Node's `zlib` is made of them too.

use std::collections::BTreeMap;

use everytick_compute::zlib::{Codec, Fault, Format, Settings};
use everytick_engine::{Bytes, Context, IntoJs, NativeModule, Result, Value, natives};
use everytick_runtime::snapshot::{Deterministic, Replayable, TryClone, Uncopyable};

pub(crate) const NATIVES: NativeModule = natives!("web/compression.native", {
    "open" => open,
    "feed" => |cx, id, Bytes(input)| call(cx, id, Call::Feed(input)),
    "advance" => |cx, id, finishes: bool, space| call(cx, id, Call::Advance { flush: if finishes { FINISH } else { 0 }, space }),
    "close" => |cx: Context<'_>, id: u64| Ok(cx.state::<Streams>().0.remove(&id).is_some()),
});

/// zlib's `Z_FINISH`.
const FINISH: u8 = 4;

pub struct Stream(Codec);

#[derive(PartialEq)]
pub enum Call {
    Reset,
    Tune { level: Option<u32>, strategy: u8 },
    Feed(Vec<u8>),
    Advance { flush: u8, space: usize },
}

impl Deterministic for Stream {
    type Settings = Settings;
    type Call = Call;
    type Output = Option<Progress>;

    fn new(settings: &Settings) -> Stream {
        Stream(Codec::new(settings.clone()))
    }

    fn call(&mut self, call: &Call) -> Option<Progress> {
        let codec = &mut self.0;
        match *call {
            Call::Reset => codec.reset(),
            Call::Tune { level, strategy } => codec.tune(level, strategy),
            Call::Feed(ref input) => codec.feed(input.clone()),
            Call::Advance { flush, space } => {
                return Some(Progress(codec.advance(flush, space).map(|output| (output, codec.input_left()))));
            }
        }
        None
    }

    fn bytes(call: &Call, progress: &Option<Progress>) -> usize {
        match (call, progress) {
            (Call::Feed(bytes), _) | (_, Some(Progress(Ok((bytes, _))))) => bytes.len(),
            _ => 0,
        }
    }
}

/// The output and how much input is left, or a fault.
#[derive(Clone)]
pub struct Progress(std::result::Result<(Vec<u8>, usize), Fault>);

impl<'js> IntoJs<'js> for Progress {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        match self.0 {
            Ok((output, left)) => cx.value((Bytes(output), left)),
            Err(Fault { code, errno, message }) => cx.value((code, message, errno)),
        }
    }
}

/// The open streams of an agent.
#[derive(Default)]
pub(crate) struct Streams(BTreeMap<u64, Replayable<Stream>>);

impl TryClone for Streams {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        self.0
            .iter()
            .map(|(&id, stream)| Ok((id, stream.try_clone()?)))
            .collect::<std::result::Result<_, _>>()
            .map(Streams)
    }
}

fn open(cx: Context<'_>, compresses: bool, format: String) -> Result<u64> {
    let format = match format.as_str() {
        "gzip" => Format::Gzip,
        "deflate" => Format::Zlib,
        _ => Format::Raw,
    };
    let stream = Replayable::new(cx, Settings { single_member: true, ..Settings::new(compresses, format) });
    let open = &mut cx.state::<Streams>().0;
    let id = open.last_key_value().map_or(0, |(last, _)| last + 1);
    open.insert(id, stream);
    Ok(id)
}

fn call(cx: Context<'_>, id: u64, call: Call) -> Result<Option<Progress>> {
    let progress = cx.state::<Streams>().0.get_mut(&id).map(|stream| stream.call(call));
    progress.ok_or_else(|| cx.throw_type_error("The stream has been closed."))
}
