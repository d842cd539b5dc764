//! Answering from a HAR file.

use std::time::Duration;

use rustc_hash::FxHashSet;
use url::Origin;

use super::container::{Container, ReadBeside};
use super::entries::{self, Exchange, SavedReply};
use super::fields::{Fields, Source, WHOLE_BODY};
use super::matching::{BodyMatch, Matcher, RequestKey, RequestPattern, UsedEntries};
use super::{HUNG_UP, credentials, url_as_sent};
use crate::http::{Failure, Head, Part, Request, header};

/// How much longer than in the recording a program may wait before it hangs up.
const HANG_UP_GRACE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Archive {
    /// The reply of each entry, in the order of the requests, and its 304 if it had one.
    replies: Vec<(Result<SavedReply, String>, Option<Head>)>,
    matcher: Matcher,
    origins: FxHashSet<Origin>,
    ignored: Vec<String>,
}

pub struct ReplayedResponse {
    pub parts: Vec<Part>,
    /// A delay before the last part. The recorded program aborted there, and this one gets time to do the same.
    pub pause: Option<Duration>,
}

impl Archive {
    /// Requests are matched without the fields named in `ignored`.
    pub fn parse<'a>(bytes: &'a [u8], read_beside: ReadBeside<'a>, ignored: &[String]) -> Result<Archive, String> {
        let (container, log) = Container::open(bytes, read_beside)?;
        let mut archive = Archive { ignored: ignored.to_vec(), ..Archive::default() };
        for exchange in entries::read(log, container)? {
            let Exchange { method, url, headers, fields, placeholders, body, reply, not_modified } = exchange;
            let body = if ignored.iter().any(|name| name == WHOLE_BODY) { BodyMatch::Saved } else { body };
            let (origin, fields, credentials) =
                (url.origin(), fields.without(ignored), credentials::headers_with_credentials(&headers));
            archive.origins.insert(origin.clone());
            let asked = RequestKey { method, origin, fields, credentials };
            archive.matcher.add(archive.replies.len(), asked, &placeholders, body);
            archive.replies.push((reply, not_modified));
        }
        Ok(archive)
    }

    /// Whether anything was asked of the host and port of `url`.
    pub fn knows_origin_of(&self, url: &str) -> bool {
        url_as_sent(url).is_some_and(|url| self.origins.contains(&url.origin()))
    }

    /// The recorded response. An error says why there is none, and what to do.
    pub fn answer(&self, request: &Request, used: &mut UsedEntries) -> Result<ReplayedResponse, String> {
        let url = url_as_sent(&request.url).ok_or("its URL is not valid")?;
        let mut fields = Fields::of_url(&url);
        fields.add_body(&request.body, &request.headers, false);
        let (fields, credentials) =
            (fields.without(&self.ignored), credentials::headers_with_credentials(&request.headers));
        let asked = RequestKey { method: request.method.clone(), origin: url.origin(), fields, credentials };
        let entry = self.matcher.next_entry(&asked, request.body.len(), used);
        let entry = entry.ok_or_else(|| explain(&self.matcher.patterns, &asked))?;
        let is_conditional =
            ["if-none-match", "if-modified-since"].iter().any(|name| header(&request.headers, name).is_some());
        match &self.replies[entry] {
            (_, Some(head)) if is_conditional => {
                Ok(ReplayedResponse { parts: vec![Part::Head(head.clone()), Part::End], pause: None })
            }
            (Ok(reply), _) => Ok(answer_of(reply.clone())),
            (Err(problem), _) => {
                Err(format!("the recording has this request, but {problem}. Save it again, with its content"))
            }
        }
    }

    /// A request as it may be shown, without its credentials.
    pub fn describe(request: &Request) -> String {
        let url = url_as_sent(&request.url).map(|url| credentials::Secrets::default().redact_url(&url));
        format!("{} {}", request.method, url.as_deref().unwrap_or(&request.url))
    }
}

/// Says why no entry matches. It names fields but never their values, which may be credentials.
fn explain(patterns: &[RequestPattern], asked: &RequestKey) -> String {
    let alike = patterns.iter().filter(|pattern| pattern.method == asked.method && pattern.origin == asked.origin);
    let compared = alike.map(|pattern| (pattern, pattern.differences(&asked.fields)));
    let on_this_path = compared.filter(|(_, differences)| differences.iter().all(|field| field.source != Source::Path));
    let Some((nearest, differences)) = on_this_path.min_by_key(|(_, differences)| differences.len()) else {
        return "no entry of the recording has this method and URL. Record it with --real --record-har FILE".to_owned();
    };
    let has_other_query = differences.iter().any(|field| field.source == Source::Query);
    if nearest.body != BodyMatch::Saved && !has_other_query {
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

fn answer_of(SavedReply { head, body, mut failure, took }: SavedReply) -> ReplayedResponse {
    let pause = failure.as_mut().filter(|failure| failure.code == HUNG_UP).map(|failure| {
        *failure = Failure::new("ECONNRESET", "the recording ends here, where its program hung up");
        took + HANG_UP_GRACE
    });
    let chunk = (!body.is_empty()).then_some(Part::Chunk(body));
    let parts = head.map(Part::Head).into_iter().chain(chunk).chain([failure.map_or(Part::End, Part::Failure)]);
    ReplayedResponse { parts: parts.collect(), pause }
}
