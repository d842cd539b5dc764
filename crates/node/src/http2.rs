//! `node/http2.native`: header blocks. Names and values cross as strings of Latin-1.

use std::collections::BTreeMap;

use encoding_rs::mem::decode_latin1;
use everytick_engine::{Bytes, Context, NativeModule, Result, natives};
use everytick_runtime::snapshot::{Deterministic, Replayable};
use everytick_runtime::{TryClone, Uncopyable};
use everytick_world::http::hpack::{self, BlockDecoder, Field};

pub(crate) const NATIVES: NativeModule = natives!("node/http2.native", {
    "encode" => encode,
    "decode" => decode,
    "release" => release,
});

/// The decoder of each session, by a number that the session chooses.
#[derive(Default)]
pub(crate) struct Decoders(BTreeMap<u32, Replayable<Decoder>>);

struct Decoder(BlockDecoder);

impl Deterministic for Decoder {
    type Settings = ();
    type Call = Vec<u8>;
    type Output = Option<Vec<Field>>;

    fn new((): &()) -> Decoder {
        Decoder(BlockDecoder::default())
    }

    fn call(&mut self, block: &Vec<u8>) -> Self::Output {
        self.0.decode(block)
    }

    fn bytes(block: &Vec<u8>, fields: &Self::Output) -> usize {
        let size = |(name, value, _): &Field| size_of::<Field>() + name.len() + value.len();
        block.len() + fields.iter().flatten().map(size).sum::<usize>()
    }
}

impl TryClone for Decoders {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        let copies = self.0.iter().map(|(&session, decoder)| decoder.try_clone().map(|copy| (session, copy)));
        copies.collect::<std::result::Result<_, _>>().map(Decoders)
    }
}

fn encode(_: Context<'_>, list: Vec<String>, sensitive: Vec<String>) -> Result<Bytes> {
    let latin1 = |text: &String| text.chars().map(|each| each as u8).collect();
    let fields = list.as_chunks().0.iter().map(|[name, value]| (latin1(name), latin1(value), sensitive.contains(name)));
    Ok(Bytes(hpack::encode(fields.collect())))
}

fn decode(cx: Context<'_>, session: u32, Bytes(block): Bytes) -> Result<Option<(Vec<String>, Vec<String>)>> {
    let fields = cx.state::<Decoders>().0.entry(session).or_insert_with(|| Replayable::new(cx, ())).call(block);
    let text = |bytes: &[u8]| decode_latin1(bytes).into_owned();
    Ok(fields.map(|fields| {
        let list = fields.iter().flat_map(|(name, value, _)| [text(name), text(value)]);
        (list.collect(), fields.iter().filter(|field| field.2).map(|field| text(&field.0)).collect())
    }))
}

fn release(cx: Context<'_>, session: u32) -> Result<()> {
    cx.state::<Decoders>().0.remove(&session);
    Ok(())
}
