//! Where a program's output goes.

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

    pub fn kept_bytes(&self) -> usize {
        self.stdout.len() + self.stderr.len()
    }
}
