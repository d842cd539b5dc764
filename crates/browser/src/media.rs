//! The natives that `js/media/media.native.d.ts` declares.

use std::io::Cursor;

use everytick_engine::{Bytes, Context, NativeModule, Result, natives};
use everytick_runtime::pending::PendingTable;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use crate::driver::{Loop, PendingTask};

pub(crate) const NATIVES: NativeModule = natives!("browser/media/media.native", {
    "readHeader" => |_, Bytes(bytes)| Ok(read_header(&bytes)),
    "isMoreToCome" => is_more_to_come,
});

/// The duration in seconds, and the size of the picture if there is one.
fn read_header(bytes: &[u8]) -> Option<(f64, Option<(u32, u32)>)> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let file =
        symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()).ok()?;
    let info = file.media_info();
    let duration = info.time_base.zip(info.duration).and_then(|(base, length)| base.calc_duration(length));
    let mut pictures = file.tracks().iter().filter_map(|track| track.codec_params.as_ref()?.video());
    let size = pictures.find_map(|video| Some((video.width?.into(), video.height?.into())));
    Some((duration.map_or(f64::INFINITY, |time| time.as_micros() as f64 / 1e6), size))
}

fn is_more_to_come(cx: Context<'_>, own_timers: usize) -> Result<bool> {
    let is_expecting = cx.state::<PendingTable>().all::<PendingTask>().next().is_some();
    Ok(is_expecting || cx.state::<Loop>().timer_count() > own_timers)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    macro_rules! samples {
        ($($name:literal),*) => {
            vec![$(&include_bytes!(concat!("../../../conformance/browser/media/res/", $name))[..]),*]
        };
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_file_is_refused_or_has_a_duration(
            sample in select(samples!("a.wav", "a.mp3", "a.ogg", "a.flac", "a.m4a", "v.mp4", "v.webm")),
            changes in prop::collection::vec(any::<(Index, u8)>(), 0..12),
        ) {
            let mut bytes = sample.to_vec();
            for (place, byte) in changes {
                *place.get_mut(&mut bytes) = byte;
            }
            prop_assert!(super::read_header(&bytes).is_none_or(|(duration, _)| duration >= 0.0));
        }
    }
}
