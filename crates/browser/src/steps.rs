//! The steps of a scenario's input, and the tasks that each comes to.

use serde::Deserialize;

/// A function of `js/input.js`, and its arguments.
pub(crate) type Call = (&'static str, Vec<String>);

pub(crate) const RELEASE: &str = "release";

/// Named, since serde would take a plain `&str` for something borrowed from the input.
type Noun = &'static str;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenStep")]
pub(crate) struct Step {
    /// What reports call it.
    pub noun: Noun,
    /// The parts arrive one after another, and each is a task.
    pub parts: Vec<Call>,
    /// A console line to wait for.
    pub after: Option<String>,
    pub wait: Option<u32>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a step such as {\"click\": \"#go\", \"wait\": 100}"
)]
struct WrittenStep {
    click: Option<String>,
    double_click: Option<String>,
    right_click: Option<String>,
    hover: Option<String>,
    drag: Option<[String; 2]>,
    #[serde(rename = "type")]
    text: Option<String>,
    press: Option<String>,
    resize: Option<[u16; 2]>,
    scroll: Option<[u32; 2]>,
    after: Option<String>,
    wait: Option<u32>,
}

fn call<T: ToString>(function: &'static str, arguments: impl IntoIterator<Item = T>) -> Call {
    (function, arguments.into_iter().map(|argument| argument.to_string()).collect())
}

/// `which` is `left`, `second` for the second of a double click, or `right`.
fn press(which: &str) -> Call {
    call("pressButton", [which])
}

fn release() -> Call {
    (RELEASE, Vec::new())
}

impl Step {
    pub fn click(selector: String) -> Step {
        Step { noun: "click", parts: vec![call("pressOn", [selector]), release()], after: None, wait: None }
    }
}

impl TryFrom<WrittenStep> for Step {
    type Error = &'static str;

    fn try_from(written: WrittenStep) -> Result<Step, &'static str> {
        let go_to = |selector: String, purpose: &str| call("moveTo", [&*selector, purpose]);
        let double_click =
            |selector| vec![go_to(selector, "press"), press("left"), release(), press("second"), release()];
        let drag = |[from, to]: [String; 2]| vec![go_to(from, "move"), press("left"), go_to(to, "move"), release()];
        let keys = |text: String| text.chars().map(|key| call("typeKey", [key])).collect();
        let actions = [
            ("click", written.click.map(|selector| Step::click(selector).parts)),
            ("click", written.double_click.map(double_click)),
            ("click", written.right_click.map(|selector| vec![go_to(selector, "press"), press("right"), release()])),
            ("mouse move", written.hover.map(|selector| vec![go_to(selector, "move")])),
            ("drag", written.drag.map(drag)),
            ("keystroke", written.text.filter(|text| !text.is_empty()).map(keys)),
            ("keystroke", written.press.map(|keys| vec![call("pressKeys", [keys])])),
            ("resize", written.resize.map(|size| vec![call("resize", size)])),
            ("scroll", written.scroll.map(|place| vec![call("turnWheel", place)])),
        ];
        let mut given = actions.into_iter().filter_map(|(noun, parts)| Some((noun, parts?)));
        match (given.next(), given.next()) {
            (Some((noun, parts)), None) => Ok(Step { noun, parts, after: written.after, wait: written.wait }),
            _ => Err("a step needs exactly one of \"click\", \"doubleClick\", \"rightClick\", \"hover\", \"drag\", \
                      \"type\" with some text, \"press\", \"resize\" and \"scroll\""),
        }
    }
}
