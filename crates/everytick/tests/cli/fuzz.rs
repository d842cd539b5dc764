//! Damaged tokens and files get an answer or an error, and never a panic. `PROPTEST_CASES` makes the search longer.

use everytick_explore::Token;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::formats::{READERS, samples};
use crate::rig::{Folder, Ran};

fn pointers(value: &Value, own: String) -> Vec<String> {
    let step = |key: &str| format!("{own}/{}", key.replace('~', "~0").replace('/', "~1"));
    let below: Vec<_> = match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, field)| pointers(field, step(key))).collect(),
        Value::Array(items) => {
            items.iter().zip(0..).flat_map(|(item, index)| pointers(item, step(&index.to_string()))).collect()
        }
        _ => Vec::new(),
    };
    [below, vec![own]].concat()
}

fn numbers() -> impl Strategy<Value = u64> {
    prop_oneof![0..4u64, (0..64).prop_map(|bits| u64::MAX >> bits)]
}

/// Another value of the same type, which gets further than one of another.
fn alike(old: &Value, number: u64, text: &str) -> Value {
    match old {
        Value::Number(_) => number.into(),
        Value::String(_) => text.into(),
        Value::Bool(old) => (!old).into(),
        Value::Array(items) => items.iter().cycle().take(number as usize % 4).cloned().collect(),
        Value::Object(fields) => fields.clone().into_iter().skip(1).collect(),
        Value::Null => json!([number, text, -0.5, {}])[number as usize % 4].clone(),
    }
}

fn assert_answered(ran: &Ran) {
    let is_fault = ["panicked", "internal error"].iter().any(|sign| ran.stderr.contains(sign));
    assert!(!is_fault && (ran.code != 2 || !ran.stderr.is_empty()), "{ran:#?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases / 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn files_with_other_values(
        (name, words) in select(&READERS[..]),
        changes in prop::collection::vec((any::<Index>(), numbers(), r"(?s).{0,4}|[#/:+a\-% \r\n]{0,5}|http://a/|Control\+"), 1..4),
    ) {
        let folder = samples();
        let mut json = folder.json(name);
        for (place, number, text) in changes {
            let field = json.pointer_mut(place.get(&pointers(&json, String::new())).clone().as_str()).unwrap();
            *field = alike(field, number, &text);
        }
        folder.write(name, json.to_string());
        assert_answered(&folder.run(words));
    }

    #[test]
    fn files_with_other_bytes((name, words) in select(&READERS[..]), place: Index, removed in 0..9usize, added: [u8; 1]) {
        let folder = samples();
        let mut bytes = folder.read(name).into_bytes();
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + removed), added);
        folder.write(name, bytes);
        assert_answered(&folder.run(words));
    }

    #[test]
    fn tokens_with_other_numbers(values in prop::collection::vec(prop::option::of(numbers()), 12), tail in "[A-Za-z0-9_é-]?") {
        let folder = samples();
        let mut token: Token = folder.read("token-1.txt").parse().unwrap();
        let times = [&mut token.bounds.lag, &mut token.bounds.disk, &mut token.bounds.network, &mut token.epoch];
        for (time, value) in times.into_iter().chain(token.schedule.delays.values_mut()).zip(&values) {
            *time = value.map_or(*time, |value| (value >> 21) as i64);
        }
        for (pick, value) in token.schedule.picks.values_mut().zip(values.iter().rev()) {
            *pick = value.map_or(*pick, |value| value as u32);
        }
        assert_answered(&folder.run(&["--schedule", &format!("{token}{tail}"), "race.js"]));
    }
}

#[test]
fn the_parsers_of_nodes_modules_survive_mutated_input() {
    let ran = Folder::with(&[("a.js", include_str!("mutated_input.js"))]).run(&["a.js", "60"]);
    assert_eq!((&*ran.stdout, ran.code), ("v8\nshell\ndns\nhttp2\nwebsocket\n", 0), "{ran:#?}");
}
