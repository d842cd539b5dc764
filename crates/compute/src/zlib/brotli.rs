//! Brotli, with the flushes and parameters of its C library.

use brotli::enc::StandardAlloc;
use brotli::enc::encode::{
    BrotliEncoderOperation as Operation, BrotliEncoderParameter as Parameter, BrotliEncoderStateStruct,
};
use brotli::{BrotliDecompressStream, BrotliResult, BrotliState};

use super::{Fault, Library, Settings, Step, fault};

const FINISH: u8 = 2;
const DECODER_LARGE_WINDOW: u32 = 1;

pub(super) fn start(settings: &Settings) -> Result<Box<dyn Library>, Fault> {
    let failed = || fault("ERR_ZLIB_INITIALIZATION_FAILED", "Initialization failed");
    if !settings.compresses {
        let mut state =
            BrotliState::new_strict(StandardAlloc::default(), StandardAlloc::default(), StandardAlloc::default());
        for &(key, value) in &settings.parameters {
            match key {
                0 => {}
                DECODER_LARGE_WINDOW => state.large_window = value != 0,
                _ => return Err(failed()),
            }
        }
        if settings.dictionary.clone().is_some_and(|bytes| !bytes.is_empty() && !state.attach_dictionary(bytes.into()))
        {
            return Err(failed());
        }
        return Ok(Box::new(Decoder(state)));
    }
    let mut state = BrotliEncoderStateStruct::new(StandardAlloc::default());
    for &(key, value) in &settings.parameters {
        use Parameter::*;
        let known = [
            BROTLI_PARAM_MODE,
            BROTLI_PARAM_QUALITY,
            BROTLI_PARAM_LGWIN,
            BROTLI_PARAM_LGBLOCK,
            BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING,
            BROTLI_PARAM_SIZE_HINT,
            BROTLI_PARAM_LARGE_WINDOW,
        ];
        // The two that are left only tune how distances are coded, which this library decides itself.
        if known.get(key as usize).is_some_and(|&parameter| !state.set_parameter(parameter, value.cast_unsigned())) {
            return Err(failed());
        }
    }
    if let Some(dictionary) = settings.dictionary.as_ref().filter(|bytes| !bytes.is_empty()) {
        state.set_custom_dictionary(dictionary.len(), dictionary);
    }
    Ok(Box::new(Encoder(state)))
}

struct Encoder(BrotliEncoderStateStruct<StandardAlloc>);

impl Library for Encoder {
    fn step(&mut self, flush: u8, input: &[u8], output: &mut [u8]) -> Result<Step, Fault> {
        let operation = match flush {
            0 => Operation::BROTLI_OPERATION_PROCESS,
            1 => Operation::BROTLI_OPERATION_FLUSH,
            FINISH => Operation::BROTLI_OPERATION_FINISH,
            _ => Operation::BROTLI_OPERATION_EMIT_METADATA,
        };
        let (mut left, mut space, mut read, mut written) = (input.len(), output.len(), 0, 0);
        if self.0.compress_stream(
            operation,
            &mut left,
            input,
            &mut read,
            &mut space,
            output,
            &mut written,
            &mut None,
            &mut |_, _, _, _| {},
        ) {
            Ok(Step { read, written })
        } else {
            Err(Fault { errno: Some(-1), ..fault("ERR_BROTLI_COMPRESSION_FAILED", "Compression failed") })
        }
    }
}

struct Decoder(BrotliState<StandardAlloc, StandardAlloc, StandardAlloc>);

impl Library for Decoder {
    fn step(&mut self, flush: u8, input: &[u8], output: &mut [u8]) -> Result<Step, Fault> {
        let (mut left, mut space, mut read, mut written) = (input.len(), output.len(), 0, 0);
        match BrotliDecompressStream(&mut left, &mut read, input, &mut space, &mut written, output, &mut 0, &mut self.0)
        {
            BrotliResult::ResultFailure => Err(Fault {
                errno: Some(self.0.error_code as i32),
                ..fault("BROTLI_DECODER_ERROR", "Decompression failed")
            }),
            BrotliResult::NeedsMoreInput if flush == FINISH => Err(super::truncated()),
            _ => Ok(Step { read, written }),
        }
    }
}
