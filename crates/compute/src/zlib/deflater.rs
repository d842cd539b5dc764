//! Compressing. zlib's safe binding offers only a level, and only at the start, so zlib-rs does what else is asked.
//! It is not used for everything because its bytes are further from Node's.

use flate2::{Compress, Compression, FlushCompress};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use super::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// None for the default.
    pub level: Option<u32>,
    /// One of zlib's constants.
    pub strategy: u8,
    pub memory_level: u8,
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { level: None, strategy: 0, memory_level: 8 }
    }
}

enum Stream {
    Usual(Compress),
    Tuned(Deflate),
}

pub(super) struct Deflater {
    stream: Stream,
    window_bits: u8,
    /// Of all the input, if the format is zlib's.
    checksum: Option<u32>,
    /// Set once a raw stream has taken over, which leaves the trailer to us: how much of that has been written.
    trailer_written: Option<usize>,
}

pub(super) struct Deflated {
    pub read: usize,
    pub written: usize,
    pub has_ended: bool,
}

impl Deflater {
    pub fn new(format: Format, window_bits: u8, tuning: Tuning, dictionary: Option<&[u8]>) -> Deflater {
        let level = tuning.level.map_or_else(Compression::default, Compression::new);
        let mut stream = match format {
            _ if tuning != (Tuning { level: tuning.level, ..Tuning::default() }) => tuned(format, window_bits, tuning),
            Format::Gzip => Stream::Usual(Compress::new_gzip(level, window_bits)),
            _ => Stream::Usual(Compress::new_with_window_bits(level, format == Format::Zlib, window_bits)),
        };
        match (&mut stream, dictionary.filter(|_| format != Format::Gzip)) {
            (Stream::Usual(stream), Some(dictionary)) => drop(stream.set_dictionary(dictionary)),
            (Stream::Tuned(stream), Some(dictionary)) => drop(stream.set_dictionary(dictionary)),
            (_, None) => {}
        }
        Deflater { stream, window_bits, checksum: (format == Format::Zlib).then_some(1), trailer_written: None }
    }

    /// A flush ends on a whole byte, where the blocks of another stream can follow.
    pub fn tune(&mut self, tuning: Tuning) {
        (self.stream, self.trailer_written) = (tuned(Format::Raw, self.window_bits, tuning), Some(0));
    }

    /// `flush` is one of zlib's constants. None if the stream is in no state for it.
    pub fn compress(&mut self, input: &[u8], output: &mut [u8], flush: u8) -> Option<Deflated> {
        let before = self.totals();
        let has_ended = match &mut self.stream {
            _ if self.trailer_written > Some(0) => true,
            Stream::Usual(stream) => {
                use FlushCompress as Flush;
                let flushes = [Flush::None, Flush::Partial, Flush::Sync, Flush::Full, Flush::Finish, Flush::Partial];
                stream.compress(input, output, *flushes.get(usize::from(flush))?).ok()? == flate2::Status::StreamEnd
            }
            Stream::Tuned(stream) => {
                use DeflateFlush::*;
                let flushes = [NoFlush, PartialFlush, SyncFlush, FullFlush, Finish, Block];
                stream.compress(input, output, *flushes.get(usize::from(flush))?).ok()? == zlib_rs::Status::StreamEnd
            }
        };
        let (read, written) = ((self.totals().0 - before.0) as usize, (self.totals().1 - before.1) as usize);
        self.checksum = self.checksum.map(|sum| zlib_rs::adler32::adler32(sum, &input[..read]));
        let Some(done) = self.trailer_written.filter(|_| has_ended) else {
            return Some(Deflated { read, written, has_ended });
        };
        let trailer: Vec<u8> = self.checksum.into_iter().flat_map(u32::to_be_bytes).collect();
        let count = (trailer.len() - done).min(output.len() - written);
        output[written..written + count].copy_from_slice(&trailer[done..done + count]);
        self.trailer_written = Some(done + count);
        Some(Deflated { read, written: written + count, has_ended: done + count == trailer.len() })
    }

    fn totals(&self) -> (u64, u64) {
        match &self.stream {
            Stream::Usual(stream) => (stream.total_in(), stream.total_out()),
            Stream::Tuned(stream) => (stream.total_in(), stream.total_out()),
        }
    }
}

fn tuned(format: Format, window_bits: u8, Tuning { level, strategy, memory_level }: Tuning) -> Stream {
    use Strategy::*;
    let bits = i32::from(window_bits);
    Stream::Tuned(Deflate::new_with_config(DeflateConfig {
        level: level.map_or(-1, |level| level.min(9) as i32),
        window_bits: match format {
            Format::Raw => -bits,
            Format::Gzip => bits + 16,
            _ => bits,
        },
        mem_level: memory_level.clamp(1, 9).into(),
        strategy: [Default, Filtered, HuffmanOnly, Rle, Fixed].get(usize::from(strategy)).copied().unwrap_or(Default),
        ..DeflateConfig::default()
    }))
}
