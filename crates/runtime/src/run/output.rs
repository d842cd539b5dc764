//! Where a program's output goes.

use everytick_loop::Timeline;
use everytick_loop::trace::What;

/// Where a program has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Standard output, as with `console.log`.
    Stdout,
    /// Standard error, as with `console.error`.
    Stderr,
}

/// Takes output as it is made. An error ends the run, as a closed pipe would.
pub type Sink = std::sync::Arc<dyn Fn(Stream, &[u8]) -> std::io::Result<()> + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Output {
    /// Without one, output is kept.
    pub sink: Option<Sink>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// For each stream, the first bytes of a character that the trace is still waiting for.
    pub unfinished: [Vec<u8>; 2],
}

impl Output {
    pub fn write(&mut self, stream: Stream, bytes: &[u8]) -> std::io::Result<()> {
        match (&self.sink, stream) {
            (Some(sink), _) => return sink(stream, bytes),
            (None, Stream::Stdout) => self.stdout.extend_from_slice(bytes),
            (None, Stream::Stderr) => self.stderr.extend_from_slice(bytes),
        }
        Ok(())
    }

    /// A character that falls across two writes goes into the trace with the later one.
    pub fn trace(&mut self, timeline: &mut Timeline, stream: Stream, bytes: &[u8]) {
        if !timeline.is_tracing() {
            return;
        }
        let mut whole = [&self.unfinished[stream as usize], bytes].concat();
        let last = whole.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        let is_unfinished = str::from_utf8(last).is_err_and(|error| error.error_len().is_none());
        self.unfinished[stream as usize] = whole.split_off(whole.len() - if is_unfinished { last.len() } else { 0 });
        trace_text(timeline, stream, &whole);
    }

    /// Traces the characters that never were finished.
    pub fn end_trace(&self, timeline: &mut Timeline) {
        for stream in [Stream::Stdout, Stream::Stderr] {
            trace_text(timeline, stream, &self.unfinished[stream as usize]);
        }
    }

    pub fn kept_bytes(&self) -> usize {
        self.stdout.len() + self.stderr.len()
    }
}

fn trace_text(timeline: &mut Timeline, stream: Stream, bytes: &[u8]) {
    let event = if stream == Stream::Stdout { What::Stdout } else { What::Stderr };
    if !bytes.is_empty() {
        timeline.trace(|| event(String::from_utf8_lossy(bytes).into_owned()));
    }
}
