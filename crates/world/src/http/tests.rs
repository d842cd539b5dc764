//! However bytes are cut on their way, the same messages come out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::framing::{MessagePart, Phase, Rules, advance};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Message {
    target: Vec<u8>,
    /// Those of the head, and then the trailers. The fields that frame the body are left out.
    fields: Vec<(String, Vec<u8>)>,
    body: Vec<u8>,
}

/// Feeds `wire` in pieces of the given sizes. Gives the whole messages, and whether an error followed them.
fn receive(wire: &[u8], sizes: &[usize], lenient: bool) -> (Vec<Message>, bool) {
    let rules = Rules { reads_requests: true, head_limit: 200, lenient, allows_control_bytes: lenient };
    let (mut whole, mut message, mut phase) = (Vec::new(), Message::default(), Phase::RequestHead);
    let (mut start, mut end) = (0, 0);
    for size in sizes.iter().chain([&wire.len()]) {
        end = wire.len().min(end + size);
        while start < end {
            let step = match advance(phase, &wire[start..end], rules) {
                Ok(Some(step)) => step,
                Ok(None) => break,
                Err(_) => return (whole, true),
            };
            assert!(step.used > 0 || step.next != phase, "no progress in {phase:?}");
            let fields = match step.part {
                MessagePart::Head(head) => {
                    message.target = head.start.text.to_vec();
                    head.fields
                }
                MessagePart::Trailers(fields) => fields,
                MessagePart::Body => {
                    message.body.extend(&wire[start..start + step.used]);
                    Vec::new()
                }
                MessagePart::Nothing => Vec::new(),
            };
            let own = fields.iter().filter(|field| field.name.starts_with(b"x-"));
            message.fields.extend(own.map(|field| (field.to_pair().0, field.value.to_vec())));
            (start, phase) = (start + step.used, step.next);
            if phase == Phase::Complete {
                whole.push(std::mem::take(&mut message));
                phase = Phase::RequestHead;
            }
        }
    }
    (whole, false)
}

/// With a chunk size, the last field goes as a trailer.
fn send(message: &Message, chunk_size: Option<usize>) -> Vec<u8> {
    let lines = |fields: &[(String, Vec<u8>)]| -> Vec<u8> {
        fields.iter().flat_map(|(name, value)| [name.as_bytes(), b": ", value, b"\r\n"].concat()).collect()
    };
    let mut wire = [b"POST ", &message.target[..], b" HTTP/1.1\r\n"].concat();
    let Some(size) = chunk_size else {
        let length = format!("Content-Length: {}\r\n\r\n", message.body.len());
        return [wire, lines(&message.fields), length.into_bytes(), message.body.clone()].concat();
    };
    let (fields, trailers) = message.fields.split_at(message.fields.len().saturating_sub(1));
    wire.extend([&lines(fields)[..], b"Transfer-Encoding: chunked\r\n\r\n"].concat());
    for chunk in message.body.chunks(size) {
        wire.extend([format!("{:x};a=b\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat());
    }
    [&wire[..], b"0\r\n", &lines(trailers), b"\r\n"].concat()
}

fn messages() -> impl Strategy<Value = Vec<(Message, Option<usize>)>> {
    let text = |pattern| proptest::string::bytes_regex(pattern).unwrap();
    let fields = prop::collection::vec(("x-[a-z]{1,5}", text(r"(?-u)([!-~\x80-\xff]([ -~]{0,9}[!-~])?)?")), 0..4);
    let body = text(r"(?s-u)(.|\r\n|0\r\n\r\n){0,20}");
    let message = (text(r"(?-u)/[!-~]{0,9}"), fields, body);
    let message = message.prop_map(|(target, fields, body)| Message { target, fields, body });
    prop::collection::vec((message, prop::option::of(1..20usize)), 1..4)
}

fn wire_of(sent: &[(Message, Option<usize>)]) -> Vec<u8> {
    sent.iter().flat_map(|(message, chunk_size)| send(message, *chunk_size)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn messages_survive_any_cuts(sent in messages(), sizes in prop::collection::vec(1..12usize, 0..80)) {
        let expected = sent.iter().map(|(message, _)| message.clone()).collect();
        prop_assert_eq!(receive(&wire_of(&sent), &sizes, false), (expected, false));
    }

    #[test]
    fn damaged_messages_fare_alike_however_they_are_cut(
        sent in messages(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"\r\n :;0f\0\xff"[..])), 1..4),
        sizes in prop::collection::vec(1..12usize, 0..80),
        lenient: bool,
    ) {
        let mut wire = wire_of(&sent);
        damage.iter().for_each(|(place, byte)| *place.get_mut(&mut wire) = *byte);
        prop_assert_eq!(receive(&wire, &sizes, lenient), receive(&wire, &[], lenient));
    }
}

#[test]
fn an_endless_head_is_refused() {
    for start in ["GET /", "GET / HTTP/1.1\r\nx-a: "] {
        for filler in ["a", " "] {
            assert_eq!(
                receive((start.to_owned() + &filler.repeat(2000)).as_bytes(), &[7; 300], false),
                (Vec::new(), true)
            );
        }
    }
}
