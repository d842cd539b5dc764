//! Writing a HAR file. It is whole after every entry, so a run that is killed loses nothing.
//!
//! Entries are written as they end. Their start dates are all different, and give the order of the requests.

#![expect(clippy::disallowed_types, reason = "a recording goes to the real disk")]

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use serde_json::json;

use super::credentials::Redactor;
use super::saved::Log;
use super::writing::RecordedExchange;
use super::{CREATOR, HUNG_UP};
use crate::http::{Failure, Part, Request, content_length, is_bodiless};
use crate::{check_replaceable, lock, reads, real, replace_file};

const ENDING: &str = "\n]}}\n";
/// How many names of redacted credentials the closing note lists.
const MOST_NAMES: usize = 12;

pub struct Recorder(Mutex<RecorderState>);

/// Identifies an exchange that has begun, by its start date, which is unique.
#[derive(Clone, Copy)]
pub struct ExchangeId(Duration);

struct RecorderState {
    path: PathBuf,
    /// None until this run has written: till then an earlier recording stays as it is.
    file: Option<File>,
    /// None if credentials are kept.
    redactor: Option<Redactor>,
    last_date: Duration,
    open: BTreeMap<Duration, RecordedExchange>,
    /// Why an entry is missing. The program may end before it hears of that.
    failure: Option<String>,
}

impl Recorder {
    /// Changes no file. The credentials in `environment` are left out wherever they turn up.
    pub fn prepare(path: &Path, keeps_credentials: bool, environment: &[(String, String)]) -> io::Result<Recorder> {
        // The program may change its folder.
        let path = std::path::absolute(path)?;
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        } else if path.exists() {
            File::options().append(true).open(&path)?;
        }
        check_replaceable(&path)?;
        let redactor = (!keeps_credentials).then(|| Redactor::new(environment));
        Ok(Recorder(Mutex::new(RecorderState {
            path,
            file: None,
            redactor,
            last_date: Duration::ZERO,
            open: BTreeMap::new(),
            failure: None,
        })))
    }

    /// Whether a file with these bytes may be replaced.
    pub fn may_replace(bytes: &[u8]) -> bool {
        Log::parse(bytes).is_ok()
    }

    pub fn begin(&self, request: &Request) -> ExchangeId {
        let mut state = lock(&self.0);
        let started = now().max(state.last_date + Duration::from_micros(1));
        state.last_date = started;
        state
            .open
            .insert(started, RecordedExchange { started, request: request.clone(), ..RecordedExchange::default() });
        ExchangeId(started)
    }

    /// To be called before the program gets `part`, since it may end once it has the whole answer.
    pub fn note(&self, id: ExchangeId, part: &Part) -> io::Result<()> {
        let mut state = lock(&self.0);
        let Some(exchange) = state.open.get_mut(&id.0) else { return Ok(()) };
        match part {
            Part::Head(head) => exchange.head = head.clone(),
            Part::Chunk(bytes) => exchange.body.extend(bytes),
            Part::Failure(failure) => exchange.failure = Some(failure.clone()),
            Part::End => {}
        }
        let is_over = matches!(part, Part::End | Part::Failure(_))
            || is_bodiless(&exchange.request.method, exchange.head.status)
            || content_length(&exchange.head.headers) == Some(exchange.body.len());
        if is_over { state.close(id) } else { Ok(()) }
    }

    /// Records that the program has aborted the exchange.
    pub fn hang_up(&self, id: ExchangeId) -> io::Result<()> {
        lock(&self.0).hang_up(id)
    }

    /// Ends the recording, and gives a note for the user if there is one.
    pub fn finish(&self) -> io::Result<Option<String>> {
        let mut state = lock(&self.0);
        while let Some(&started) = state.open.keys().next() {
            state.hang_up(ExchangeId(started))?;
        }
        state.failure.clone().map(io::Error::other).map_or(Ok(()), Err)?;
        if state.file.is_none()
            && File::open(&state.path).and_then(|file| file.metadata()).is_ok_and(|file| file.len() > 0)
        {
            return Ok(Some("the program asked no outside host, so the earlier recording stays as it was.".to_owned()));
        } else if state.file.is_none() {
            state.rewrite(&[])?;
        }
        let mut names = state.redactor.as_ref().map(Redactor::names).unwrap_or_default();
        let more = if names.len() > MOST_NAMES { ", and more" } else { "" };
        names.truncate(MOST_NAMES);
        let names = Some(names.join(", ")).filter(|names| !names.is_empty());
        Ok(names.map(|names| {
            format!("the recording has placeholders for: {names}{more}. --record-credentials keeps their values.")
        }))
    }
}

impl RecorderState {
    fn hang_up(&mut self, id: ExchangeId) -> io::Result<()> {
        let hung_up = Some(Failure::new(HUNG_UP, "the program hung up"));
        self.open.entry(id.0).and_modify(|exchange| exchange.failure = hung_up);
        self.close(id)
    }

    fn close(&mut self, id: ExchangeId) -> io::Result<()> {
        let Some(mut exchange) = self.open.remove(&id.0) else { return Ok(()) };
        exchange.took = now().saturating_sub(exchange.started);
        self.write(exchange).inspect_err(|error| self.failure = Some(error.to_string()))
    }

    fn write(&mut self, exchange: RecordedExchange) -> io::Result<()> {
        let Some(redactor) = &mut self.redactor else { return self.append(exchange.to_entry()) };
        let (changed, has_changed_earlier) = redactor.add(exchange);
        let entries: Vec<_> = changed.iter().map(RecordedExchange::to_entry).collect();
        if has_changed_earlier {
            self.rewrite(&entries)
        } else {
            entries.into_iter().try_for_each(|each| self.append(each))
        }
    }

    fn append(&mut self, entry: String) -> io::Result<()> {
        let Some(file) = &mut self.file else { return self.rewrite(&[entry]) };
        file.seek(SeekFrom::End(-(ENDING.len() as i64)))?;
        file.write_all(format!(",\n{entry}{ENDING}").as_bytes())
    }

    fn rewrite(&mut self, entries: &[String]) -> io::Result<()> {
        if self.file.is_none() && reads::was_read(&self.path) {
            return Err(io::Error::other("it is an input of the program"));
        }
        let (creator, entries) =
            (json!({ "name": CREATOR, "version": env!("CARGO_PKG_VERSION") }), entries.join(",\n"));
        let text =
            format!("{{\"log\": {{\"version\": \"1.2\", \"creator\": {creator}, \"entries\": [\n{entries}{ENDING}");
        replace_file(&self.path, text.as_bytes())?;
        self.file = Some(File::options().write(true).open(&self.path)?);
        Ok(())
    }
}

fn now() -> Duration {
    Duration::from_millis(real::date().unsigned_abs())
}
