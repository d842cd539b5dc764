//! One zlib stream, advanced a piece of output at a time. It is zlib itself, so bytes and messages are Node's.

use flate2::{Compress, Compression, Decompress, DecompressError, FlushCompress, FlushDecompress, Status};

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
    /// None for the default.
    pub level: Option<u32>,
    pub window_bits: u8,
    pub dictionary: Option<Vec<u8>>,
    /// Whether a gzip file ends with its first member.
    pub single_member: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    /// The name of zlib's return code.
    pub code: &'static str,
    pub message: String,
}

fn fault(code: &'static str, message: &str) -> Fault {
    Fault { code, message: message.to_owned() }
}

enum State {
    Deflating(Compress),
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

    /// Holds from the next reset, or the first use: flate2 panics if a stream under way is given another level.
    pub fn set_level(&mut self, level: Option<u32>) {
        self.settings.level = level;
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
        let (bits, level) = (self.window_bits(), compression(self.settings.level));
        let format = match self.settings.format {
            Format::Either if first_byte == Some(GZIP_MAGIC) => Format::Gzip,
            Format::Either => Format::Zlib,
            known => known,
        };
        let mut state = match (self.settings.compresses, format) {
            (true, Format::Gzip) => State::Deflating(Compress::new_gzip(level, bits)),
            (true, _) => State::Deflating(Compress::new_with_window_bits(level, format == Format::Zlib, bits)),
            (false, Format::Gzip) => State::Inflating(Decompress::new_gzip(bits), format),
            (false, _) => State::Inflating(Decompress::new_with_window_bits(format == Format::Zlib, bits), format),
        };
        // Gzip has no dictionaries, and a zlib stream asks for its own.
        match (&mut state, &self.settings.dictionary) {
            (State::Deflating(stream), Some(words)) if format != Format::Gzip => drop(stream.set_dictionary(words)),
            (State::Inflating(stream, Format::Raw), Some(words)) => drop(stream.set_dictionary(words)),
            _ => {}
        }
        state
    }

    /// One call of zlib. True if another could get further with the same input and space.
    fn step(&mut self, flush: u8, output: &mut [u8], filled: &mut usize) -> Result<bool, Fault> {
        let Some(state) = &mut self.state else { return Ok(false) };
        let (input, output) = (&self.input[self.consumed..], &mut output[*filled..]);
        let (read_before, written_before) = state.totals();
        let status = match state {
            State::Deflating(stream) => match stream.compress(input, output, flush_mode(flush)) {
                Ok(status) => Ok(Some(status)),
                Err(_) => Err(fault("Z_STREAM_ERROR", "stream error")),
            },
            State::Inflating(stream, _) => match stream.decompress(input, output, FlushDecompress::None) {
                Ok(status) => Ok(Some(status)),
                Err(error) => give_dictionary(stream, &error, self.settings.dictionary.as_deref()).map(|()| None),
            },
        }?;
        let (read, written) = state.totals();
        self.consumed += (read - read_before) as usize;
        *filled += (written - written_before) as usize;
        self.has_ended = status == Some(Status::StreamEnd);
        Ok(self.has_ended || status.is_none())
    }
}

impl State {
    fn totals(&self) -> (u64, u64) {
        match self {
            State::Deflating(stream) => (stream.total_in(), stream.total_out()),
            State::Inflating(stream, _) => (stream.total_in(), stream.total_out()),
        }
    }
}

/// Mends `error` if all that it wants is the dictionary.
fn give_dictionary(stream: &mut Decompress, error: &DecompressError, words: Option<&[u8]>) -> Result<(), Fault> {
    if error.needs_dictionary().is_none() {
        return Err(fault("Z_DATA_ERROR", error.message().unwrap_or("invalid data")));
    }
    let words = words.ok_or_else(|| fault("Z_NEED_DICT", "Missing dictionary"))?;
    stream.set_dictionary(words).map(drop).map_err(|_| fault("Z_NEED_DICT", "Bad dictionary"))
}

fn compression(level: Option<u32>) -> Compression {
    level.map_or_else(Compression::default, Compression::new)
}

fn flush_mode(flush: u8) -> FlushCompress {
    match flush {
        0 => FlushCompress::None,
        2 => FlushCompress::Sync,
        3 => FlushCompress::Full,
        FINISH => FlushCompress::Finish,
        _ => FlushCompress::Partial,
    }
}

pub fn crc32(start: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(start);
    hasher.update(bytes);
    hasher.finalize()
}
