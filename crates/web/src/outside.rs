//! `#web/outside.native`: HTTP exchanges with hosts outside the program, for real or from a recording.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, natives};
use everytick_loop::{Job, Lane, SlotKind, Timeline};
use everytick_world::http::{Head, Headers, Part, Request};
use everytick_world::real;
use rustc_hash::FxHashMap;

use crate::agent::mail::{self, Activity, Address, Journey};
use crate::agent::{self, errors, execution, turns};
use crate::{Ending, Program, World};

pub(crate) const NATIVES: NativeModule = natives!("web/outside.native", {
    "isReal" => is_real,
    "usesArchiveFor" => uses_archive_for,
    "exchange" => exchange,
    "cancel" => cancel,
});

/// Keeps the lanes of exchanges apart from all others.
const EXCHANGE_LANES: u64 = 1 << 61;

/// One agent's exchanges that have not ended.
#[derive(Default)]
pub(crate) struct Exchanges {
    open: FxHashMap<u32, Open>,
    last_id: u32,
}

struct Open {
    callback: Callback,
    /// What has arrived, each part with a task that will deliver it.
    parts: VecDeque<Part>,
    is_cancelled: Arc<AtomicBool>,
    _activity: Activity,
}

fn is_real(cx: Context<'_>) -> Result<bool> {
    Ok(agent::is_real(cx))
}

/// Whether an exchange with the host of `url` is being recorded, or can be answered from a recording.
pub fn uses_archive_for(cx: Context<'_>, url: String) -> Result<bool> {
    Ok(match &execution(cx).program.world {
        World::Simulated { archive } => archive.as_ref().is_some_and(|archive| archive.knows_origin_of(&url)),
        World::Real { recorder, .. } => recorder.is_some(),
    })
}

/// The whole answer, for a caller that cannot take it in parts.
pub fn exchange_now(cx: Context<'_>, request: &Request) -> Result<Vec<Part>> {
    if !agent::is_real(cx) {
        return replay(cx, request);
    }
    let mut parts = Vec::new();
    perform(&execution(cx).program, request, &Address::of(cx), |part| {
        parts.push(part);
        true
    });
    Ok(parts)
}

fn exchange(
    cx: Context<'_>,
    method: String,
    url: String,
    headers: Headers,
    body: Bytes,
    callback: Callback,
) -> Result<u32> {
    let (request, address) = (Request { method, url, headers, body: body.0 }, Address::of(cx));
    let replayed = if agent::is_real(cx) { None } else { Some(replay(cx, &request)?) };
    let is_cancelled = Arc::<AtomicBool>::default();
    let id = {
        let Exchanges { open, last_id } = &mut *cx.state::<Exchanges>();
        *last_id += 1;
        let (parts, is_cancelled, _activity) = (VecDeque::new(), is_cancelled.clone(), address.activity());
        open.insert(*last_id, Open { callback, parts, is_cancelled, _activity });
        *last_id
    };
    if let Some(parts) = replayed {
        send_over_the_network(cx, id, parts);
        return Ok(id);
    }
    let program = execution(cx).program.clone();
    let take = {
        let address = address.clone();
        move |part: Part| {
            address.post(move |cx| arrive(cx, id, new_job(cx, &part), part));
            !is_cancelled.load(Ordering::SeqCst) && !address.is_stopped()
        }
    };
    let thread = std::thread::Builder::new().spawn(move || perform(&program, &request, &address, take));
    thread.map_err(|error| cx.throw_error(format!("a request could not start: {error}")))?;
    Ok(id)
}

fn cancel(cx: Context<'_>, id: u32) -> Result<()> {
    if let Some(open) = cx.state::<Exchanges>().open.remove(&id) {
        open.is_cancelled.store(true, Ordering::SeqCst);
        cx.release_callback(open.callback);
    }
    Ok(())
}

/// Makes a real exchange. It is recorded before its last part is passed on, since the program may then end.
fn perform(program: &Program, request: &Request, asker: &Address, mut take: impl FnMut(Part) -> bool) {
    if program.denied.network {
        take(Part::Failure("EACCES", format!("the network is denied to this program: {}", request.url)));
        return;
    }
    let World::Real { recorder: Some(recorder), .. } = &program.world else { return real::exchange(request, take) };
    // So that the bodies in a recording can be read and edited.
    let mut request = request.clone();
    request.headers.retain(|(name, _)| !name.eq_ignore_ascii_case("accept-encoding"));
    let (started, mut answer) = (real::date(), Vec::new());
    let record = |answer: &[Part]| {
        if let Err(error) = recorder.add(&request, answer, started, real::date() - started) {
            let problem = format!("the recording could not be written: {error}. Give --record-har another file.");
            asker.post(|cx| execution(cx).end(Ending::Failed(problem)));
        }
    };
    real::exchange(&request, |part| {
        answer.push(part.clone());
        if is_last(&part) {
            record(&std::mem::take(&mut answer));
        }
        take(part)
    });
    if !answer.is_empty() {
        record(&answer);
    }
}

/// Entries that match alike are used in their order, and the last one stands from then on.
fn replay(cx: Context<'_>, request: &Request) -> Result<Vec<Part>> {
    turns::give_way_to_agents(cx)?;
    let execution = execution(cx);
    if let World::Simulated { archive: Some(archive) } = &execution.program.world
        && let matches @ [.., last] = &archive.matches(request)[..]
    {
        let mut used = execution.replayed.borrow_mut();
        let entry = *matches.iter().find(|entry| !used.contains(entry)).unwrap_or(last);
        used.insert(entry);
        return Ok(archive.answer(entry));
    }
    let advice = "a simulated run reaches no outside host, and no recording has this request. \
                  Record it with --real --record-har FILE, and then run with --har FILE";
    Err(errors::unsupported(cx, &format!("The request {} {}", request.method, request.url), advice))
}

fn send_over_the_network(cx: Context<'_>, id: u32, parts: Vec<Part>) {
    let lane = Some(Lane(EXCHANGE_LANES | u64::from(Address::of(cx).number()) << 32 | u64::from(id)));
    let longest = cx.state::<Timeline>().bounds().network;
    for part in parts {
        let job = new_job(cx, &part);
        let journey = Journey { job, kind: SlotKind::Network, lane, shortest: 0, usual: 0, longest };
        mail::after(cx, journey, move |cx| arrive(cx, id, job, part));
    }
}

fn new_job(cx: Context<'_>, part: &Part) -> Job {
    let noun = match part {
        Part::Head(_) | Part::Failure(..) => "response",
        Part::Chunk(_) => "response body",
        Part::End => "response end",
    };
    agent::new_job(cx, "network", noun)
}

fn is_last(part: &Part) -> bool {
    matches!(part, Part::End | Part::Failure(..))
}

fn arrive(cx: Context<'_>, id: u32, job: Job, part: Part) {
    match cx.state::<Exchanges>().open.get_mut(&id) {
        Some(open) => open.parts.push_back(part),
        None => return cx.state::<Timeline>().cancel_job(job),
    }
    agent::queue_task(cx, job, deliver, id);
}

fn deliver(cx: Context<'_>, id: u32) -> Result<()> {
    let next =
        cx.state::<Exchanges>().open.get_mut(&id).and_then(|open| Some((open.callback, open.parts.pop_front()?)));
    let Some((callback, part)) = next else { return Ok(()) };
    let is_last = is_last(&part);
    let part = match part {
        Part::Head(Head { status, status_text, headers }) => cx.value(("head", status, status_text, headers)),
        Part::Chunk(bytes) => cx.value(("chunk", Bytes(bytes))),
        Part::End => cx.value(vec!["end"]),
        Part::Failure(code, message) => cx.value(("failure", code, message)),
    }?;
    let result = cx.call_callback(callback, &cx.undefined(), &[part]);
    if is_last {
        cancel(cx, id)?;
    }
    result.map(drop)
}

impl crate::Keep for Exchanges {
    fn keep(&self) -> Option<Self> {
        self.open.is_empty().then(|| Exchanges { open: FxHashMap::default(), ..*self })
    }
}
