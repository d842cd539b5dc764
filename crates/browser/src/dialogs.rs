//! How a scenario's user answers `confirm` and `prompt`.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_runtime::Stream;
use serde::Deserialize;
use serde_json::Value;

use crate::{EntryKind, browser, input};

pub(crate) const NATIVES: NativeModule = natives!("browser/dialogs.native", {
    "show" => show,
    "nextAnswer" => next_answer,
});

#[derive(Clone, Debug)]
enum Answer {
    Dismiss,
    Accept,
    Text(String),
}

/// They are used in order, and the last one repeats. With none, each dialog is accepted.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Answers(Vec<Answer>);

impl TryFrom<Value> for Answers {
    type Error = String;

    fn try_from(written: Value) -> std::result::Result<Answers, String> {
        let answer = |value| match value {
            Value::Bool(false) => Ok(Answer::Dismiss),
            Value::Bool(true) => Ok(Answer::Accept),
            Value::String(text) => Ok(Answer::Text(text)),
            other => Err(format!("\"dialogs\" has {other}; give true, false, a prompt's text, or a list of those")),
        };
        let values = if let Value::Array(values) = written { values } else { vec![written] };
        values.into_iter().map(answer).collect::<std::result::Result<_, _>>().map(Answers)
    }
}

impl Answers {
    /// As a scenario gives them.
    pub fn to_json(&self) -> Value {
        let value = |answer: &Answer| match answer {
            Answer::Text(text) => Value::from(&**text),
            other => matches!(other, Answer::Accept).into(),
        };
        self.0.iter().map(value).collect()
    }
}

/// How many dialogs the run's pages have shown.
#[derive(Clone, Default)]
pub(crate) struct Answered(usize);

/// Many small pages have no other output. An app's standard output is its console's alone.
fn show(cx: Context<'_>, text: String) -> Result<()> {
    match browser(cx).page_config.entry {
        EntryKind::Folder => everytick_runtime::print(cx, Stream::Stderr, text.as_bytes()),
        _ => input::log(cx, text),
    }
}

fn next_answer(cx: Context<'_>, default_text: String) -> Result<Option<String>> {
    let browser = browser(cx);
    let Answers(answers) = &browser.page_config.scenario.dialogs;
    let Answered(count) = &mut *cx.state::<Answered>();
    *count += 1;
    Ok(match answers.get(*count - 1).or(answers.last()) {
        Some(Answer::Dismiss) => None,
        None | Some(Answer::Accept) => Some(default_text),
        Some(Answer::Text(text)) => Some(text.clone()),
    })
}
