//! Answering from a HAR file.

use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use url::Origin;

use super::container::{Container, ReadBeside};
use super::entries::{self, Exchange, Reply};
use super::fields::{Field, Fields, Source, WHOLE_BODY};
use super::{HUNG_UP, as_sent, credentials};
use crate::http::{Failure, Head, Headers, Part, Request, header};

/// How much longer than in the recording a program may wait before it hangs up.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Archive {
    /// The reply of each entry, in the order of asking, and its 304 if it had one.
    replies: Vec<(Result<Reply, String>, Option<Head>)>,
    series: Vec<Series>,
    by_fields: FxHashMap<(String, Origin, Vec<Field>), Vec<usize>>,
    origins: FxHashSet<Origin>,
    ignored: Vec<String>,
}

/// The entries of one request. They answer in order, and the last stands from then on.
struct Series {
    request: Asked,
    entries: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Asked {
    method: String,
    origin: Origin,
    fields: Vec<Field>,
    placeholders: Vec<String>,
    unsaved: Option<Option<usize>>,
    credentials: Headers,
}

/// How many entries of each series one run has used.
#[derive(Clone, Default)]
pub struct UsedEntries(FxHashMap<usize, usize>);

pub struct Answer {
    pub parts: Vec<Part>,
    /// Before the last part. The recorded program hung up there, and this one gets the time to do so too.
    pub pause: Option<Duration>,
}

impl Archive {
    /// Requests are matched without the fields named in `ignored`.
    pub fn parse<'a>(bytes: &'a [u8], read_beside: ReadBeside<'a>, ignored: &[String]) -> Result<Archive, String> {
        let (container, log) = Container::open(bytes, read_beside)?;
        let mut archive = Archive { ignored: ignored.to_vec(), ..Archive::default() };
        let mut known = FxHashMap::default();
        for exchange in entries::read(log, container)? {
            let Exchange { method, url, headers, fields, placeholders, unsaved, reply, not_modified } = exchange;
            let unsaved = unsaved.filter(|_| !ignored.iter().any(|name| name == WHOLE_BODY));
            let (origin, fields, credentials) = (url.origin(), fields.without(ignored), credentials::among(&headers));
            let request = Asked { method, origin, fields, placeholders, unsaved, credentials };
            let index = *known.entry(request).or_insert_with_key(|request| archive.start_series(request));
            archive.series[index].entries.push(archive.replies.len());
            archive.replies.push((reply, not_modified));
        }
        Ok(archive)
    }

    fn start_series(&mut self, request: &Asked) -> usize {
        if request.unsaved.is_none() {
            let key = (request.method.clone(), request.origin.clone(), request.fields.clone());
            self.by_fields.entry(key).or_default().push(self.series.len());
        }
        self.origins.insert(request.origin.clone());
        self.series.push(Series { request: request.clone(), entries: Vec::new() });
        self.series.len() - 1
    }

    /// Whether anything was asked of the host and port of `url`.
    pub fn knows_origin_of(&self, url: &str) -> bool {
        as_sent(url).is_some_and(|url| self.origins.contains(&url.origin()))
    }

    /// An error says why there is none, and what to do.
    pub fn answer(&self, request: &Request, used: &mut UsedEntries) -> Result<Answer, String> {
        let url = as_sent(&request.url).ok_or("its URL is not valid")?;
        let mut fields = Fields::of_url(&url);
        fields.add_body(&request.body, &request.headers, false);
        let key = (request.method.clone(), url.origin(), fields.without(&self.ignored));
        let alike = || {
            let all = self.series.iter().map(|series| &series.request).enumerate();
            all.filter(|(_, asked)| asked.method == key.0 && asked.origin == key.1)
        };
        let admitting = || alike().filter(|(_, asked)| asked.admits(&key.2, request)).map(|found| found.0).collect();
        let mut matches: Vec<usize> = self.by_fields.get(&key).cloned().unwrap_or_else(admitting);

        // Two users may ask the same, and differ only in the credentials that they send.
        let credentials = credentials::among(&request.headers);
        let likeness = |&index: &usize| self.series[index].request.likeness(&key.2, &credentials);
        let best = (matches.len() > 1).then(|| matches.iter().map(likeness).max()).flatten();
        matches.retain(|index| best.is_none_or(|best| likeness(index) == best));

        let entry = self.next_entry(&matches, used).ok_or_else(|| explain(alike().map(|each| each.1), &key.2))?;
        let is_conditional =
            ["if-none-match", "if-modified-since"].iter().any(|name| header(&request.headers, name).is_some());
        match &self.replies[entry] {
            (_, Some(head)) if is_conditional => {
                Ok(Answer { parts: vec![Part::Head(head.clone()), Part::End], pause: None })
            }
            (Ok(reply), _) => Ok(answer_of(reply.clone())),
            (Err(problem), _) => {
                Err(format!("the recording has this request, but {problem}. Save it again, with its content"))
            }
        }
    }

    fn next_entry(&self, matches: &[usize], used: &mut UsedEntries) -> Option<usize> {
        let unused = |index: &usize| {
            Some((*self.series[*index].entries.get(used.0.get(index).copied().unwrap_or_default())?, *index))
        };
        let Some((entry, index)) = matches.iter().filter_map(unused).min() else {
            return matches.iter().filter_map(|&index| self.series[index].entries.last().copied()).max();
        };
        *used.0.entry(index).or_default() += 1;
        Some(entry)
    }

    /// A request as it may be shown, without its credentials.
    pub fn describe(request: &Request) -> String {
        let url = as_sent(&request.url).map(|url| credentials::Secrets::default().redact_url(&url));
        format!("{} {}", request.method, url.as_deref().unwrap_or(&request.url))
    }
}

impl Asked {
    /// Whether a request differs only in what the file does not hold.
    fn admits(&self, fields: &[Field], request: &Request) -> bool {
        let mut compared = fields;
        if let Some(length) = self.unsaved {
            if request.body.is_empty() || length.is_some_and(|length| length != request.body.len()) {
                return false;
            }
            compared = &fields[..fields.partition_point(|field| field.source != Source::Body)];
        } else if self.placeholders.is_empty() {
            return false;
        }
        self.fields.len() == compared.len()
            && self.fields.iter().zip(compared).all(|(own, other)| own.admits(other, &self.placeholders))
    }

    fn likeness(&self, fields: &[Field], credentials: &Headers) -> (usize, bool) {
        let same_fields = self.fields.iter().zip(fields).filter(|(own, other)| own == other).count();
        let same_headers = credentials.iter().filter(|header| self.credentials.contains(header)).count();
        // A browser adds cookies by itself, so their absence says nothing.
        let has_some = |headers: &Headers| headers.iter().any(|(name, _)| name != "cookie");
        (same_fields + same_headers, has_some(&self.credentials) == has_some(credentials))
    }

    /// The fields that one of the two lacks, or has with another value.
    fn differences<'a>(&'a self, fields: &'a [Field]) -> Vec<&'a Field> {
        let (mut own, mut other, mut differences) =
            (self.fields.iter().peekable(), fields.iter().peekable(), Vec::new());
        loop {
            differences.extend(match (own.peek(), other.peek()) {
                (None, None) => return differences,
                (Some(first), Some(second)) if first.place() == second.place() => {
                    let (first, second) = (*first, *second);
                    let _ = (own.next(), other.next());
                    Some(second).filter(|second| !first.admits(second, &self.placeholders))
                }
                (Some(first), second) if second.is_none_or(|second| first.place() < second.place()) => own.next(),
                _ => other.next(),
            });
        }
    }
}

/// Names fields and never their values, which may be credentials.
fn explain<'a>(alike: impl Iterator<Item = &'a Asked>, fields: &'a [Field]) -> String {
    let compared = alike.map(|asked| (asked, asked.differences(fields)));
    let on_this_path = compared.filter(|(_, differences)| differences.iter().all(|field| field.source != Source::Path));
    let Some((nearest, differences)) = on_this_path.min_by_key(|(_, differences)| differences.len()) else {
        return "no entry of the recording has this method and URL. Record it with --real --record-har FILE".to_owned();
    };
    let has_other_query = differences.iter().any(|field| field.source == Source::Query);
    if nearest.unsaved.is_some() && !has_other_query {
        return format!(
            "the recording has this request without its body, which was not saved and had another length. \
             To match it all the same, add --har-ignore '{WHOLE_BODY}'"
        );
    }
    let mut names: Vec<String> = differences.iter().map(|field| field.shown_name()).collect();
    names.dedup();
    // A field that is missing is also missing with all that lies within it.
    names.dedup_by(|inner, outer| inner.starts_with(&format!("{outer}.")));
    let more = if names.len() > 5 { ", and so on" } else { "" };
    names.truncate(5);
    let flags = names.iter().map(|name| format!("--har-ignore {}", shlex::try_quote(name).unwrap_or_default()));
    format!(
        "no entry of the recording has this {}. The nearest differs in {}{more}. If that changes from run to run, as a \
         nonce does, add {}. Otherwise record it again with --real --record-har FILE",
        if has_other_query { "query" } else { "body" },
        names
            .iter()
            .map(|name| if name == WHOLE_BODY { "the whole body" } else { name })
            .collect::<Vec<_>>()
            .join(", "),
        flags.collect::<Vec<_>>().join(" "),
    )
}

fn answer_of(Reply { head, body, mut failure, took }: Reply) -> Answer {
    let pause = failure.as_mut().filter(|failure| failure.code == HUNG_UP).map(|failure| {
        *failure = Failure::new("ECONNRESET", "the recording ends here, where its program hung up");
        took + PATIENCE
    });
    let chunk = (!body.is_empty()).then_some(Part::Chunk(body));
    let parts = head.map(Part::Head).into_iter().chain(chunk).chain([failure.map_or(Part::End, Part::Failure)]);
    Answer { parts: parts.collect(), pause }
}
