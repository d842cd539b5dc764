//! Zstandard. It is the C library itself, so its messages are Node's.

use zstd_safe::zstd_sys::ZSTD_EndDirective as Directive;
use zstd_safe::{CCtx, CParameter, DCtx, DParameter, InBuffer, OutBuffer};

use super::{Fault, Library, Settings, Step, fault};

const END: u8 = 2;
const WINDOW_LOG_MAX: u32 = 100;
const FRAME_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
/// It follows a first byte from 0x50 to 0x5f.
const SKIPPABLE_MAGIC: [u8; 3] = [0x2a, 0x4d, 0x18];

fn failure(code: usize) -> Fault {
    Fault { errno: Some(code.wrapping_neg() as i32), ..fault("ZSTD_error", zstd_safe::get_error_name(code)) }
}

/// By the library's number for it.
fn parameter(key: u32, value: i32) -> Option<CParameter> {
    use CParameter::*;
    use zstd_safe::Strategy::*;
    let strategies = [
        ZSTD_fast,
        ZSTD_dfast,
        ZSTD_greedy,
        ZSTD_lazy,
        ZSTD_lazy2,
        ZSTD_btlazy2,
        ZSTD_btopt,
        ZSTD_btultra,
        ZSTD_btultra2,
    ];
    let count = value.cast_unsigned();
    Some(match key {
        100 => CompressionLevel(value),
        101 => WindowLog(count),
        102 => HashLog(count),
        103 => ChainLog(count),
        104 => SearchLog(count),
        105 => MinMatch(count),
        106 => TargetLength(count),
        107 => CParameter::Strategy(strategies.into_iter().find(|&each| each as i32 == value)?),
        130 => TargetCBlockSize(count),
        160 => EnableLongDistanceMatching(value == 1),
        161 => LdmHashLog(count),
        162 => LdmMinMatch(count),
        163 => LdmBucketSizeLog(count),
        164 => LdmHashRateLog(count),
        200 => ContentSizeFlag(value != 0),
        201 => ChecksumFlag(value != 0),
        202 => DictIdFlag(value != 0),
        // The library is built without threads, whose output would depend on timing.
        400..=402 => NbWorkers(0),
        _ => return None,
    })
}

pub(super) fn start(settings: &Settings) -> Result<Box<dyn Library>, Fault> {
    let failed = || fault("ERR_ZLIB_INITIALIZATION_FAILED", "Setting parameter failed");
    let dictionary = settings.dictionary.as_deref().unwrap_or_default();
    // Zero asks for the default.
    let parameters = settings.parameters.iter().filter(|&&each| each != (107, 0));
    if settings.compresses {
        let mut context = CCtx::create();
        for &(key, value) in parameters {
            context.set_parameter(parameter(key, value).ok_or_else(failed)?).map_err(|_| failed())?;
        }
        context
            .load_dictionary(dictionary)
            .and_then(|_| context.set_pledged_src_size(settings.pledged_size))
            .map_err(failure)?;
        return Ok(Box::new(Encoder { context, has_ended: false }));
    }
    let mut context = DCtx::create();
    for &(key, value) in parameters {
        let parameter = (key == WINDOW_LOG_MAX).then_some(DParameter::WindowLogMax(value.cast_unsigned()));
        context.set_parameter(parameter.ok_or_else(failed)?).map_err(|_| failed())?;
    }
    context.load_dictionary(dictionary).map_err(failure)?;
    Ok(Box::new(Decoder { context, has_ended: false, single_frame: settings.single_member }))
}

struct Encoder {
    context: CCtx<'static>,
    /// Whether the last frame is whole. Ending it again would begin an empty one.
    has_ended: bool,
}

impl Library for Encoder {
    fn step(&mut self, flush: u8, input: &[u8], output: &mut [u8]) -> Result<Step, Fault> {
        if self.has_ended && input.is_empty() {
            return Ok(Step { read: 0, written: 0 });
        }
        let directive =
            [Directive::ZSTD_e_continue, Directive::ZSTD_e_flush, Directive::ZSTD_e_end][usize::from(flush.min(END))];
        let (mut input, mut output) = (InBuffer::around(input), OutBuffer::around(output));
        self.has_ended =
            self.context.compress_stream2(&mut output, &mut input, directive).map_err(failure)? == 0 && flush >= END;
        Ok(Step { read: input.pos(), written: output.pos() })
    }
}

struct Decoder {
    context: DCtx<'static>,
    /// Whether it stands between two frames.
    has_ended: bool,
    single_frame: bool,
}

fn may_begin_frame(bytes: &[u8]) -> bool {
    let agrees = |bytes: &[u8], magic: &[u8]| bytes.iter().zip(magic).all(|(byte, wanted)| byte == wanted);
    bytes
        .split_first()
        .is_some_and(|(first, rest)| agrees(bytes, &FRAME_MAGIC) || first >> 4 == 5 && agrees(rest, &SKIPPABLE_MAGIC))
}

impl Library for Decoder {
    fn step(&mut self, flush: u8, bytes: &[u8], output: &mut [u8]) -> Result<Step, Fault> {
        let (mut input, mut output) = (InBuffer::around(bytes), OutBuffer::around(output));
        while output.pos() < output.capacity()
            && (!self.has_ended || !self.single_frame && may_begin_frame(&bytes[input.pos()..]))
        {
            self.has_ended = self.context.decompress_stream(&mut output, &mut input).map_err(failure)? == 0;
            if !self.has_ended && input.pos() == bytes.len() {
                break;
            }
        }
        if flush == END && !self.has_ended && output.pos() < output.capacity() {
            return Err(super::truncated());
        }
        Ok(Step { read: input.pos(), written: output.pos() })
    }
}
