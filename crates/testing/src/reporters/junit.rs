//! JUnit XML, with one suite for each file. A flaky test is a failure, and one that cannot run an error.

use std::io::{Result, Write};

use everytick_explore::report::{escaped, printable};
use quick_xml::Writer;
use quick_xml::escape::escape;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::name::QName;

use super::causes::split_place;
use super::{details, verdict_in_words};
use crate::report::{Report, TestResult, Verdict};

type Xml<'a> = Writer<&'a mut dyn Write>;

pub(super) fn write(out: &mut dyn Write, report: &Report) -> Result<()> {
    let mut xml = Writer::new_with_indent(out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "everytick", &report.tests, |xml| {
        let mut files = report.tests.chunk_by(|one, other| one.file == other.file);
        files.try_for_each(|tests| {
            group(xml, "testsuite", &tests[0].file, tests, |xml| tests.iter().try_for_each(|test| case(xml, test)))
        })
    })?;
    writeln!(xml.into_inner())
}

fn group(
    xml: &mut Xml<'_>,
    tag: &str,
    name: &str,
    tests: &[TestResult],
    inside: impl FnOnce(&mut Xml<'_>) -> Result<()>,
) -> Result<()> {
    let count = |wanted| tests.iter().filter(|test| child_of(test) == Some(wanted)).count().to_string();
    let attributes = [
        ("name", name.to_owned()),
        ("tests", tests.len().to_string()),
        ("failures", count("failure")),
        ("errors", count("error")),
        ("skipped", count("skipped")),
        ("time", format!("{:.3}", tests.iter().map(|test| test.seconds).sum::<f64>())),
    ];
    let attributes = attributes.iter().map(|(key, value)| attribute(key, value));
    xml.create_element(tag).with_attributes(attributes).write_inner_content(inside).map(drop)
}

fn case(xml: &mut Xml<'_>, test: &TestResult) -> Result<()> {
    let time = format!("{:.3}", test.seconds);
    let attributes = [("name", &test.name), ("classname", &test.file), ("file", &test.file), ("time", &time)];
    let element = xml.create_element("testcase").with_attributes(attributes.map(|(key, value)| attribute(key, value)));
    let line = test.site.as_deref().and_then(split_place).filter(|(file, _)| *file == test.file);
    let element = element.with_attributes(line.map(|(_, line)| attribute("line", &line.to_string())));
    let Some(child) = child_of(test) else { return element.write_empty().map(drop) };
    let message = format!("{}: {}", verdict_in_words(test), printable(test.message.lines().next().unwrap_or_default()));
    let kind =
        (child == "failure").then_some(("type", if test.verdict == Verdict::Flaky { "flaky" } else { "failed" }));
    let text = details(test, Vec::new()).iter().map(|line| escaped(line)).collect::<Vec<_>>().join("\n");
    let write_child = |xml: &mut Xml<'_>| {
        let attributes = kind.into_iter().chain([("message", message.trim_end_matches([':', ' ']))]);
        let attributes = attributes.map(|(key, value)| attribute(key, value));
        xml.create_element(child).with_attributes(attributes).write_text_content(BytesText::new(&text)).map(drop)
    };
    element.write_inner_content(write_child).map(drop)
}

fn child_of(test: &TestResult) -> Option<&'static str> {
    match test.verdict {
        _ if test.is_accepted => Some("skipped"),
        Verdict::Passed => None,
        Verdict::Flaky | Verdict::Failed => Some("failure"),
        Verdict::CannotRun => Some("error"),
        Verdict::NotReached | Verdict::Skipped | Verdict::Todo => Some("skipped"),
    }
}

/// A parser turns a plain tab in an attribute into a space.
fn attribute<'a>(name: &'a str, value: &str) -> Attribute<'a> {
    let value = escape(escaped(value)).replace('\t', "&#9;");
    Attribute { key: QName(name.as_bytes()), value: value.into_bytes().into() }
}
