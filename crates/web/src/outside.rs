//! `#web/outside.native`: HTTP exchanges with hosts outside the program, for real or from a recording.

use std::collections::VecDeque;
use std::sync::Arc;

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, Value, natives};
use everytick_loop::{ArrivalId, Job, Lane, Millis, Queue, SlotKind, Timeline};
use everytick_world::har::{Archive, ExchangeId, Recorder, ReplayedResponse};
use everytick_world::http::coding::{Decoder, UNDECODABLE};
use everytick_world::http::{Failure, Head, Headers, Part, Request};
use everytick_world::real::{self, AbortHandle};
use rustc_hash::FxHashMap;

use everytick_runtime::agent::messaging::{self, ActiveRequest, AgentHandle, Delay};
use everytick_runtime::agent::{self, errors, turns};
use everytick_runtime::{Config, Ending, Run, World, pending};

pub(crate) const NATIVES: NativeModule = natives!("web/outside.native", {
    "isReal" => is_real,
    "usesArchiveFor" => uses_archive_for,
    "exchange" => exchange,
    "cancel" => cancel,
});

/// Keeps the lanes of exchanges apart from all others.
const EXCHANGE_LANES: u64 = 1 << 61;

/// One agent's exchanges that have not ended.
#[derive(Clone, Default)]
pub(crate) struct Exchanges {
    open: FxHashMap<u32, Open>,
    last_id: u32,
}

#[derive(Clone)]
struct Open {
    callback: Callback,
    /// What has arrived, each part with a task that will deliver it.
    parts: VecDeque<Part>,
    /// For a page, which never sees a compressed body.
    decoder: Option<Decoder>,
    /// None if it is replayed.
    call: Option<Arc<Call>>,
    /// The last part of a replayed answer, if that is held back.
    held_back: Option<(ArrivalId, Job)>,
    _active_request: ActiveRequest,
}

/// A real exchange.
struct Call {
    config: Arc<Config>,
    agent: AgentHandle,
    request: Request,
    abort: AbortHandle,
    /// None if it is not recorded.
    exchange_id: Option<ExchangeId>,
}

fn is_real(cx: Context<'_>) -> Result<bool> {
    Ok(agent::is_real(cx))
}

/// Whether an exchange with the host of `url` is being recorded, or can be answered from a recording.
pub fn uses_archive_for(cx: Context<'_>, url: String) -> Result<bool> {
    Ok(match &*Run::of(cx).config.world {
        World::Simulated { archive } => archive.as_ref().is_some_and(|archive| archive.knows_origin_of(&url)),
        World::Real { recorder, .. } => recorder.is_some(),
    })
}

/// The whole answer with its body decoded, for a caller that cannot take it in parts.
pub fn exchange_now(cx: Context<'_>, request: Request) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    if agent::is_real(cx) {
        Call::new(cx, request).perform(|part| {
            parts.push(part);
            true
        });
    } else {
        parts = replay(cx, &request)?.parts;
    }
    let mut decoder = Decoder::default();
    Ok(parts.into_iter().flat_map(|part| decode(cx, &mut decoder, part)).collect())
}

fn exchange(
    cx: Context<'_>,
    method: String,
    url: String,
    headers: Headers,
    body: Bytes,
    decodes: bool,
    callback: Callback,
) -> Result<u32> {
    let request = Request { method, url, headers, body: body.0 };
    let replayed = if agent::is_real(cx) { None } else { Some(replay(cx, &request)?) };
    let call = replayed.is_none().then(|| Arc::new(Call::new(cx, request)));
    let id = {
        let Exchanges { open, last_id } = &mut *cx.state::<Exchanges>();
        *last_id += 1;
        let (parts, decoder, _active_request) =
            (VecDeque::new(), decodes.then(Decoder::default), AgentHandle::of(cx).active_request());
        open.insert(*last_id, Open { callback, parts, decoder, call: call.clone(), held_back: None, _active_request });
        *last_id
    };
    if let Some(answer) = replayed {
        schedule_answer(cx, id, answer);
    } else if let Some(call) = call {
        let perform = move || {
            call.perform(|part| {
                call.agent.post(move |cx| arrive(cx, id, new_job(cx, &part), part));
                !call.agent.is_stopped()
            });
        };
        let thread = std::thread::Builder::new().spawn(perform);
        thread.map_err(|error| cx.throw_error(format!("a request could not start: {error}")))?;
    }
    Ok(id)
}

fn cancel(cx: Context<'_>, id: u32) -> Result<()> {
    let Some(open) = cx.state::<Exchanges>().open.remove(&id) else { return Ok(()) };
    if let Some(call) = open.call {
        call.record(Recorder::hang_up);
        call.abort.hang_up();
    }
    if let Some((arrival, job)) = open.held_back {
        pending::cancel(cx, arrival);
        cx.state::<Timeline>().cancel_job(job);
    }
    cx.release_callback(open.callback);
    Ok(())
}

impl Call {
    /// On the program's thread, so that the recording has the order of the requests.
    fn new(cx: Context<'_>, mut request: Request) -> Call {
        let config = Run::of(cx).config.clone();
        let exchange_id = config.world.recorder().map(|recorder| {
            // So that the bodies in a recording can be read and edited.
            request.headers.retain(|(name, _)| !name.eq_ignore_ascii_case("accept-encoding"));
            recorder.begin(&request)
        });
        Call { config, agent: AgentHandle::of(cx), request, abort: AbortHandle::default(), exchange_id }
    }

    fn perform(&self, mut take: impl FnMut(Part) -> bool) {
        let mut take = |part| {
            self.record(|recorder, exchange_id| recorder.note(exchange_id, &part));
            take(part)
        };
        if self.config.denied.network {
            take(Part::Failure(Failure::new("EACCES", "the network is denied to this program")));
        } else {
            real::exchange(&self.request, &self.abort, take);
        }
    }

    fn record(&self, write: impl FnOnce(&Recorder, ExchangeId) -> std::io::Result<()>) {
        if let Some((recorder, exchange_id)) = self.config.world.recorder().zip(self.exchange_id)
            && let Err(error) = write(recorder, exchange_id)
        {
            self.agent.post(move |cx| Run::of(cx).end(Ending::of_failed_recording(error)));
        }
    }
}

fn replay(cx: Context<'_>, request: &Request) -> Result<ReplayedResponse> {
    turns::yield_to_agents(cx)?;
    let (run, subject) = (Run::of(cx), || format!("The request {}", Archive::describe(request)));
    let World::Simulated { archive: Some(archive) } = &*run.config.world else {
        let advice = "a simulated run reaches no outside host, and no recording has this request. \
                      Record it with --real --record-har FILE, and then run with --har FILE";
        return Err(errors::unsupported(cx, &subject(), advice));
    };
    let answer = archive.answer(request, &mut run.replayed.borrow_mut());
    answer.map_err(|advice| errors::lack(cx, format!("{} has no answer: {advice}", subject())))
}

fn schedule_answer(cx: Context<'_>, id: u32, ReplayedResponse { parts, pause }: ReplayedResponse) {
    let lane = Some(Lane(EXCHANGE_LANES | u64::from(AgentHandle::of(cx).number()) << 32 | u64::from(id)));
    let latency = cx.state::<Timeline>().bounds().network;
    for part in parts {
        let (job, pause) = (new_job(cx, &part), pause.filter(|_| part.is_last()));
        let shortest = pause.unwrap_or_default().as_millis() as Millis;
        let delay =
            Delay { job, kind: SlotKind::Network, lane, shortest, usual: shortest, longest: shortest + latency };
        let arrival = messaging::after(cx, delay, move |cx| arrive(cx, id, job, part));
        cx.state::<Exchanges>().open.entry(id).and_modify(|open| open.held_back = pause.map(|_| (arrival, job)));
    }
}

/// The page sees only a network error, so the run says why.
fn decode(cx: Context<'_>, decoder: &mut Decoder, part: Part) -> Vec<Part> {
    let parts = decoder.take(part);
    if let [Part::Failure(Failure { code, message })] = &parts[..]
        && code == UNDECODABLE
    {
        Run::of(cx).diagnostics.borrow_mut().note_unsupported(format!("An answer could not be decoded: {message}."));
    }
    parts
}

fn new_job(cx: Context<'_>, part: &Part) -> Job {
    let noun = match part {
        Part::Head(_) | Part::Failure(..) => "response",
        Part::Chunk(_) => "response body",
        Part::End => "response end",
    };
    agent::new_job(cx, Queue::Network, noun)
}

fn arrive(cx: Context<'_>, id: u32, job: Job, part: Part) {
    let mut count = 0;
    if let Some(open) = cx.state::<Exchanges>().open.get_mut(&id) {
        open.held_back.take_if(|_| part.is_last());
        let parts = if let Some(decoder) = &mut open.decoder { decode(cx, decoder, part) } else { vec![part] };
        count = parts.len();
        open.parts.extend(parts);
    }
    if count == 0 {
        return cx.state::<Timeline>().cancel_job(job);
    }
    agent::queue_task(cx, job, deliver, id);
    // A decoded body comes together with its end.
    (1..count).for_each(|_| agent::queue_task(cx, new_job(cx, &Part::End), deliver, id));
}

fn deliver(cx: Context<'_>, id: u32) -> Result<()> {
    let next =
        cx.state::<Exchanges>().open.get_mut(&id).and_then(|open| Some((open.callback, open.parts.pop_front()?)));
    let Some((callback, part)) = next else { return Ok(()) };
    let is_last = part.is_last();
    let result = cx.call_callback(callback, &cx.undefined(), &[value_of(cx, part)?]);
    if is_last {
        cancel(cx, id)?;
    }
    result.map(drop)
}

/// As `Part` of `outside.native.d.ts`.
pub fn value_of(cx: Context<'_>, part: Part) -> Result<Value<'_>> {
    match part {
        Part::Head(Head { status, status_text, headers }) => cx.value(("head", status, status_text, headers)),
        Part::Chunk(bytes) => cx.value(("chunk", Bytes(bytes))),
        Part::End => cx.value(vec!["end"]),
        Part::Failure(Failure { code, message }) => cx.value(("failure", code, message)),
    }
}
