//! One zlib stream, advanced a piece of output at a time. It is zlib itself, so its messages are Node's.

mod deflater;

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
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub compresses: bool,
    pub format: Format,
    pub tuning: Tuning,
    pub window_bits: u8,
    pub dictionary: Option<Vec<u8>>,
    /// Whether a gzip file ends with its first member.
    pub single_member: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The name of zlib's return code.
    pub code: &'static str,
    pub message: String,
}

fn fault(code: &'static str, message: &str) -> Fault {
    Fault { code, message: message.to_owned() }
}

enum State {
    Deflating(Box<Deflater>),
    Inflating(Decompress, Format),
}

pub struct Codec {
    settings: Settings,
    /// Made at the first use.
    state: Option<State>,
    has_ended: bool,
    input: Vec<u8>,
    consumed: usize,
}

impl Codec {
    pub fn new(settings: Settings) -> Codec {
        Codec { settings, state: None, has_ended: false, input: Vec::new(), consumed: 0 }
    }

    /// Replaces whatever is left of the last input.
    pub fn feed(&mut self, input: Vec<u8>) {
        (self.input, self.consumed) = (input, 0);
    }

    pub fn input_left(&self) -> usize {
        self.input.len() - self.consumed
    }

    pub fn reset(&mut self) {
        (self.state, self.has_ended) = (None, false);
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

    /// Gives up to `space` bytes. If it gives that many, there may be more. `flush` is one of zlib's constants.
    pub fn advance(&mut self, flush: u8, space: usize) -> Result<Vec<u8>, Fault> {
        let mut output = vec![0; space];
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
            return Err(fault("Z_BUF_ERROR", "unexpected end of file"));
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
