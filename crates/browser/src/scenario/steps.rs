//! The steps of a scenario's input, and the tasks that each turns into.

use everytick_loop::noun::CLICK;
use serde::Deserialize;

use super::expectations::{Expectation, Texts};
use super::locators::Locator;

/// A function of `js/input.js`, and its arguments. A locator is given as JSON.
pub(crate) type InputCall = (&'static str, Vec<String>);

pub(crate) const RELEASE: &str = "release";
pub(crate) const CHECK: &str = "check";
const KEYSTROKE: &str = "keystroke";

/// An alias, since serde would treat a plain `&str` as borrowed from the input.
type Noun = &'static str;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "WrittenStep"))]
#[serde(try_from = "WrittenStep")]
pub(crate) struct InputStep {
    pub noun: Noun,
    pub parts: Vec<InputCall>,
    pub after: Option<String>,
    pub wait: Option<u32>,
    /// It sets out only once it is possible. Any other step comes when it is due, and waits only if it then must.
    pub looks_first: bool,
}

/// One thing that the user does, waits for or expects.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Step"))]
#[serde(
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "a step such as {\"click\": \"#go\", \"wait\": 100}"
)]
struct WrittenStep {
    click: Option<Locator>,
    double_click: Option<Locator>,
    right_click: Option<Locator>,
    hover: Option<Locator>,
    /// From the first element to the second.
    drag: Option<[Locator; 2]>,
    /// Text to type, key by key, into the element that has the focus.
    #[serde(rename = "type")]
    typed: Option<String>,
    /// A key, such as "Enter" or "Control+a".
    press: Option<String>,
    /// A field whose whole text is to be replaced by "value".
    fill: Option<Locator>,
    /// A select, in which to choose the option whose value or label is "value".
    select: Option<Locator>,
    focus: Option<Locator>,
    /// The width and height of the viewport.
    resize: Option<[u16; 2]>,
    /// The x and y to scroll the page to.
    scroll: Option<[u32; 2]>,
    /// A URL to go to, as from the address bar.
    goto: Option<String>,
    reload: Option<bool>,
    back: Option<bool>,
    forward: Option<bool>,
    /// An element that must become visible.
    wait_for: Option<Locator>,
    #[serde(flatten)]
    expectation: Expectation,
    /// A line that the page must have logged first.
    after: Option<String>,
    /// Milliseconds to let pass first.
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

fn move_to(locator: &Locator, purpose: &str) -> InputCall {
    call("moveTo", [&*locator.to_json(), purpose])
}

fn click(locator: &Locator) -> Vec<InputCall> {
    match locator {
        Locator::Selector(_) => vec![call("pressOn", [locator.to_json()]), release()],
        Locator::Description(_) => vec![call("moveAndPress", [locator.to_json()]), release()],
    }
}

pub(crate) fn check(expectation: &Expectation) -> Option<InputCall> {
    expectation.to_json().map(|json| call(CHECK, [json]))
}

impl InputStep {
    pub fn click(selector: String) -> InputStep {
        InputStep {
            noun: CLICK,
            parts: click(&Locator::Selector(selector)),
            after: None,
            wait: None,
            looks_first: false,
        }
    }

    /// Whether it acts on an element that the user has looked for.
    pub fn is_deliberate(&self) -> bool {
        self.looks_first && !self.is_check()
    }

    pub fn is_check(&self) -> bool {
        self.noun == CHECK
    }
}

impl TryFrom<WrittenStep> for InputStep {
    type Error = String;

    fn try_from(mut written: WrittenStep) -> Result<InputStep, String> {
        let takes_value = written.fill.is_some() || written.select.is_some();
        let values = match written.expectation.value.take_if(|_| takes_value) {
            Some(Texts::One(text)) => vec![text],
            Some(Texts::Each(texts)) if written.fill.is_none() => texts,
            _ if takes_value => return Err("\"fill\" and \"select\" need a \"value\" beside them".to_owned()),
            _ => Vec::new(),
        };
        written.expectation.check()?;
        let WrittenStep { click: clicked, double_click, right_click, hover, drag, fill, select, focus, .. } = &written;
        let targets = [clicked, double_click, right_click, hover, fill, select, focus].map(Option::as_ref);
        let is_described = (targets.into_iter().flatten().chain(drag.as_ref().map(|[from, _]| from)))
            .any(|locator| matches!(locator, Locator::Description(_)));

        let twice = |on| vec![move_to(on, "press"), press("left"), release(), press("second"), release()];
        let dragging = |[from, to]: &[_; 2]| vec![move_to(from, "move"), press("left"), move_to(to, "move"), release()];
        let keys = |text: String| text.chars().map(|key| call("typeKey", [key])).collect();
        let with_values = |name, on: &Locator| vec![call(name, [&on.to_json()].into_iter().chain(&values))];
        let go =
            |given: Option<bool>, delta: i32| given.filter(|&is_on| is_on).map(|_| vec![call("traverse", [delta])]);
        let actions = [
            (CLICK, clicked.as_ref().map(click)),
            (CLICK, double_click.as_ref().map(twice)),
            (CLICK, right_click.as_ref().map(|on| vec![move_to(on, "press"), press("right"), release()])),
            ("mouse move", hover.as_ref().map(|on| vec![move_to(on, "move")])),
            ("drag", drag.as_ref().map(dragging)),
            (KEYSTROKE, written.typed.clone().filter(|text| !text.is_empty()).map(keys)),
            (KEYSTROKE, written.press.as_ref().map(|keys| vec![call("pressKeys", [keys])])),
            ("text input", fill.as_ref().map(|on| with_values("fill", on))),
            ("choice", select.as_ref().map(|on| with_values("select", on))),
            ("focus", focus.as_ref().map(|on| with_values("focus", on))),
            ("resize", written.resize.map(|size| vec![call("resize", size)])),
            ("scroll", written.scroll.map(|place| vec![call("turnWheel", place)])),
            ("navigation", written.goto.as_ref().map(|url| vec![call("goTo", [url])])),
            ("navigation", go(written.reload, 0)),
            ("navigation", go(written.back, -1)),
            ("navigation", go(written.forward, 1)),
            (CHECK, written.wait_for.and_then(|on| check(&Expectation::of_visibility(on))).map(|call| vec![call])),
            (CHECK, check(&written.expectation).map(|call| vec![call])),
        ];
        let mut given = actions.into_iter().filter_map(|(noun, parts)| Some((noun, parts?)));
        let (Some((noun, parts)), None) = (given.next(), given.next()) else {
            return Err("a step needs exactly one of \"click\", \"doubleClick\", \"rightClick\", \"hover\", \"drag\", \
                 \"type\" with some text, \"press\", \"fill\", \"select\", \"focus\", \"resize\", \"scroll\", \"goto\", \
                 \"reload\", \"back\", \"forward\", \"waitFor\", \"expect\" and \"expectUrl\""
                .to_owned());
        };
        let looks_first = if noun == CHECK { written.wait.is_none() } else { is_described };
        Ok(InputStep { noun, parts, after: written.after, wait: written.wait, looks_first })
    }
}
