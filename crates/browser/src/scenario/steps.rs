//! The steps of a scenario's input, and the tasks that each turns into.

use everytick_loop::noun::CLICK;
use serde::Deserialize;

/// A function of `js/input.js`, and its arguments.
pub(crate) type InputCall = (&'static str, Vec<String>);

pub(crate) const RELEASE: &str = "release";

/// An alias, since serde would treat a plain `&str` as borrowed from the input.
type Noun = &'static str;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "WrittenStep")]
pub(crate) struct InputStep {
    /// What reports call it.
    pub noun: Noun,
    /// The parts arrive one after another, and each is a task.
    pub parts: Vec<InputCall>,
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

fn call<T: ToString>(function: &'static str, arguments: impl IntoIterator<Item = T>) -> InputCall {
    (function, arguments.into_iter().map(|argument| argument.to_string()).collect())
}

/// `which` is `left`, `second` for the second of a double click, or `right`.
fn press(which: &str) -> InputCall {
    call("pressButton", [which])
}

fn release() -> InputCall {
    (RELEASE, Vec::new())
}

impl InputStep {
    pub fn click(selector: String) -> InputStep {
        InputStep { noun: CLICK, parts: vec![call("pressOn", [selector]), release()], after: None, wait: None }
    }
}

impl TryFrom<WrittenStep> for InputStep {
    type Error = &'static str;

    fn try_from(written: WrittenStep) -> Result<InputStep, &'static str> {
        let go_to = |selector: String, purpose: &str| call("moveTo", [&*selector, purpose]);
        let double_click =
            |selector| vec![go_to(selector, "press"), press("left"), release(), press("second"), release()];
        let drag = |[from, to]: [String; 2]| vec![go_to(from, "move"), press("left"), go_to(to, "move"), release()];
        let keys = |text: String| text.chars().map(|key| call("typeKey", [key])).collect();
        let actions = [
            (CLICK, written.click.map(|selector| InputStep::click(selector).parts)),
            (CLICK, written.double_click.map(double_click)),
            (CLICK, written.right_click.map(|selector| vec![go_to(selector, "press"), press("right"), release()])),
            ("mouse move", written.hover.map(|selector| vec![go_to(selector, "move")])),
            ("drag", written.drag.map(drag)),
            ("keystroke", written.text.filter(|text| !text.is_empty()).map(keys)),
            ("keystroke", written.press.map(|keys| vec![call("pressKeys", [keys])])),
            ("resize", written.resize.map(|size| vec![call("resize", size)])),
            ("scroll", written.scroll.map(|place| vec![call("turnWheel", place)])),
        ];
        let mut given = actions.into_iter().filter_map(|(noun, parts)| Some((noun, parts?)));
        match (given.next(), given.next()) {
            (Some((noun, parts)), None) => Ok(InputStep { noun, parts, after: written.after, wait: written.wait }),
            _ => Err("a step needs exactly one of \"click\", \"doubleClick\", \"rightClick\", \"hover\", \"drag\", \
                      \"type\" with some text, \"press\", \"resize\" and \"scroll\""),
        }
    }
}
