//! One stream of `node:zlib`, advanced a piece of output at a time. It uses zlib itself, so its messages are Node's.

mod brotli;
mod deflater;
mod zstd;

use deflater::Deflater;
pub use deflater::Tuning;
use flate2::{Decompress, DecompressError, FlushDecompress, Status};

const GZIP_MAGIC: u8 = 0x1f;
const FINISH: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Raw,
    Zlib,
    Gzip,
    /// Zlib or gzip, as the first byte tells.
    Either,
    Brotli,
    Zstd,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub compresses: bool,
    pub format: Format,
    pub tuning: Tuning,
    pub window_bits: u8,
    pub dictionary: Option<Vec<u8>>,
    /// Whether a gzip file ends with its first member, and one of Zstandard with its first frame.
    pub single_member: bool,
    /// For Brotli and Zstandard, by their libraries' numbers.
    pub parameters: Vec<(u32, i32)>,
    /// For Zstandard, how much input there will be.
    pub pledged_size: Option<u64>,
}

impl Settings {
    pub fn new(compresses: bool, format: Format) -> Settings {
        let (tuning, parameters) = (Tuning::default(), Vec::new());
        Settings {
            compresses,
            format,
            tuning,
            window_bits: 15,
            dictionary: None,
            single_member: false,
            parameters,
            pledged_size: None,
        }
    }

    /// Fails if the library refuses a parameter.
    pub fn check(&self) -> Result<(), Fault> {
        if self.parameters.is_empty() { Ok(()) } else { self.start_library().map(drop) }
    }

    fn start_library(&self) -> Result<Box<dyn Library>, Fault> {
        if self.format == Format::Brotli { brotli::start(self) } else { zstd::start(self) }
    }
}

/// An encoder or a decoder of Brotli or Zstandard.
trait Library: Send {
    /// Goes on until the input or the space is used up. `flush` is one of the library's own constants.
    fn step(&mut self, flush: u8, input: &[u8], output: &mut [u8]) -> Result<Step, Fault>;
}

struct Step {
    read: usize,
    written: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The name of zlib's return code, or how the name of `errno` begins.
    pub code: &'static str,
    pub errno: Option<i32>,
    pub message: String,
}

fn fault(code: &'static str, message: &str) -> Fault {
    Fault { code, errno: None, message: message.to_owned() }
}

fn truncated() -> Fault {
    fault("Z_BUF_ERROR", "unexpected end of file")
}

enum State {
    Deflating(Box<Deflater>),
    Inflating(Decompress, Format),
}

pub struct Codec {
    settings: Settings,
    /// Made at the first use.
    state: Option<State>,
    /// In place of `state`, for the formats that are not zlib's.
    library: Option<Box<dyn Library>>,
    has_ended: bool,
    input: Vec<u8>,
    consumed: usize,
}

impl Codec {
    pub fn new(settings: Settings) -> Codec {
        Codec { settings, state: None, library: None, has_ended: false, input: Vec::new(), consumed: 0 }
    }

    /// Replaces whatever is left of the last input.
    pub fn feed(&mut self, input: Vec<u8>) {
        (self.input, self.consumed) = (input, 0);
    }

    pub fn input_left(&self) -> usize {
        self.input.len() - self.consumed
    }

    pub fn reset(&mut self) {
        (self.state, self.library, self.has_ended) = (None, None, false);
    }

    /// A stream under way must just have been flushed. As in Node, this does nothing to gzip.
    pub fn tune(&mut self, level: Option<u32>, strategy: u8) {
        if self.settings.format == Format::Gzip {
            return;
        }
        self.settings.tuning = Tuning { level, strategy, ..self.settings.tuning };
        if let Some(State::Deflating(deflater)) = &mut self.state {
            deflater.tune(self.settings.tuning);
        }
    }

    /// Gives up to `space` bytes. If it gives that many, there may be more. `flush` is a constant of the format's library.
    pub fn advance(&mut self, flush: u8, space: usize) -> Result<Vec<u8>, Fault> {
        let mut output = vec![0; space];
        if matches!(self.settings.format, Format::Brotli | Format::Zstd) {
            let library = self.library.take().map_or_else(|| self.settings.start_library(), Ok)?;
            let step = self.library.insert(library).step(flush, &self.input[self.consumed..], &mut output)?;
            self.consumed += step.read;
            output.truncate(step.written);
            return Ok(output);
        }
        let mut filled = 0;
        loop {
            let next_byte = self.input.get(self.consumed).copied();
            // Zeros may pad a gzip file; anything else begins another member.
            let has_members = matches!(self.state, Some(State::Inflating(_, Format::Gzip)));
            if self.has_ended && has_members && !self.settings.single_member && next_byte.is_some_and(|byte| byte != 0)
            {
                self.state = Some(State::Inflating(Decompress::new_gzip(self.window_bits()), Format::Gzip));
                self.has_ended = false;
            }
            if self.has_ended || filled == space {
                break;
            }
            if self.state.is_none() && (self.settings.compresses || next_byte.is_some()) {
                self.state = Some(self.start(next_byte));
            }
            if !self.step(flush, &mut output, &mut filled)? {
                break;
            }
        }
        if flush == FINISH && !self.has_ended && filled < space {
            return Err(truncated());
        }
        output.truncate(filled);
        Ok(output)
    }

    fn window_bits(&self) -> u8 {
        self.settings.window_bits.clamp(9, 15)
    }

    fn start(&self, first_byte: Option<u8>) -> State {
        let (bits, dictionary) = (self.window_bits(), self.settings.dictionary.as_deref());
        let format = match self.settings.format {
            Format::Either if first_byte == Some(GZIP_MAGIC) => Format::Gzip,
            Format::Either => Format::Zlib,
            known => known,
        };
        let mut stream = match (self.settings.compresses, format) {
            (true, _) => {
                return State::Deflating(Box::new(Deflater::new(format, bits, self.settings.tuning, dictionary)));
            }
            (false, Format::Gzip) => Decompress::new_gzip(bits),
            (false, _) => Decompress::new_with_window_bits(format == Format::Zlib, bits),
        };
        // Gzip has no dictionaries, and a zlib stream asks for its own.
        if let (Format::Raw, Some(dictionary)) = (format, dictionary) {
            let _ = stream.set_dictionary(dictionary);
        }
        State::Inflating(stream, format)
    }

    /// One call of zlib. True if another could get further with the same input and space.
    fn step(&mut self, flush: u8, output: &mut [u8], filled: &mut usize) -> Result<bool, Fault> {
        let Some(state) = &mut self.state else { return Ok(false) };
        let (input, output) = (&self.input[self.consumed..], &mut output[*filled..]);
        let (read, written, status) = match state {
            State::Deflating(deflater) => {
                let step =
                    deflater.compress(input, output, flush).ok_or_else(|| fault("Z_STREAM_ERROR", "stream error"))?;
                (step.read, step.written, Some(if step.has_ended { Status::StreamEnd } else { Status::Ok }))
            }
            State::Inflating(stream, _) => {
                let (read, written) = (stream.total_in(), stream.total_out());
                let status = match stream.decompress(input, output, FlushDecompress::None) {
                    Ok(status) => Some(status),
                    Err(error) => {
                        give_dictionary(stream, &error, self.settings.dictionary.as_deref()).map(|()| None)?
                    }
                };
                ((stream.total_in() - read) as usize, (stream.total_out() - written) as usize, status)
            }
        };
        self.consumed += read;
        *filled += written;
        self.has_ended = status == Some(Status::StreamEnd);
        Ok(self.has_ended || status.is_none())
    }
}

/// Recovers from `error` if it only asks for the dictionary.
fn give_dictionary(stream: &mut Decompress, error: &DecompressError, dictionary: Option<&[u8]>) -> Result<(), Fault> {
    if error.needs_dictionary().is_none() {
        return Err(fault("Z_DATA_ERROR", error.message().unwrap_or("invalid data")));
    }
    let dictionary = dictionary.ok_or_else(|| fault("Z_NEED_DICT", "Missing dictionary"))?;
    stream.set_dictionary(dictionary).map(drop).map_err(|_| fault("Z_NEED_DICT", "Bad dictionary"))
}

pub fn crc32(start: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(start);
    hasher.update(bytes);
    hasher.finalize()
}
