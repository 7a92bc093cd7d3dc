//! `--format junit`: a suite for each solution, a test for each case.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event as Xml};

use super::case::CaseView;
use super::console;
use crate::model::{CaseResult, Entry, Event, Reporter, SolutionResult, Verdict};
use crate::text::escape;

/// Only so many failures get their diff, as CI services limit the size of a report.
const MOST_DETAILED: usize = 500;

struct Test {
    name: String,
    seconds: f64,
    /// AC for one that passed.
    verdict: Verdict,
    message: String,
    details: String,
}

impl Test {
    fn element(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Ac => None,
            Verdict::Je => Some("error"),
            Verdict::Ran | Verdict::Skip => Some("skipped"),
            _ => Some("failure"),
        }
    }
}

#[derive(Default)]
pub struct Junit {
    suites: Vec<(String, Vec<Test>)>,
    tests: Vec<Test>,
    detailed: usize,
}

impl Junit {
    fn case(&mut self, entry: &Entry, case: &CaseResult) {
        let is_detailed = case.verdict.is_failure()
            && !entry.expectation.is_failure()
            && self.detailed < MOST_DETAILED;
        self.detailed += usize::from(is_detailed);
        let details =
            is_detailed.then(|| CaseView::new(100, false).render(case, entry.has_checker()));
        let (name, message) = (case.name.clone(), case.message.clone());
        self.tests.push(Test {
            name,
            seconds: case.usage.wall.as_secs_f64(),
            verdict: case.verdict,
            message,
            details: details.unwrap_or_default(),
        });
    }

    fn solution(&mut self, entry: &Entry, result: &SolutionResult) {
        let mut tests = std::mem::take(&mut self.tests);
        // A variant that is meant to fail, or that never ran, is one test.
        if tests.is_empty() || (entry.expectation.is_failure() && result.verdict.is_judged()) {
            let (name, verdict) = match entry.expectation.is_failure() {
                true if result.ok => (format!("expect {}", entry.expectation), Verdict::Ac),
                true => (format!("expect {}", entry.expectation), result.verdict.max(Verdict::Wa)),
                false => ("build".to_owned(), result.verdict),
            };
            let message = format!("expected {}, got {}", entry.expectation, result.verdict);
            let seconds = tests.iter().map(|test| test.seconds).sum();
            tests = vec![Test {
                name,
                seconds,
                verdict,
                message,
                details: result.message.clone().unwrap_or_default(),
            }];
        }
        self.suites.push((entry.solution.name(), tests));
    }

    fn document(&self) -> io::Result<Vec<u8>> {
        let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
        xml.write_event(Xml::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let all: Vec<_> = self.suites.iter().flat_map(|(_, tests)| tests).collect();
        with_totals(xml.create_element("testsuites"), "judge", &all).write_inner_content(
            |xml| {
                for (name, tests) in &self.suites {
                    let name = escape::line(name);
                    with_totals(
                        xml.create_element("testsuite"),
                        &name,
                        &tests.iter().collect::<Vec<_>>(),
                    )
                    .write_inner_content(|xml| {
                        tests.iter().try_for_each(|test| write_test(xml, &name, test))
                    })?;
                }
                Ok(())
            },
        )?;
        Ok([xml.into_inner(), b"\n".to_vec()].concat())
    }
}

type Element<'a> = quick_xml::writer::ElementWriter<'a, Vec<u8>>;

fn with_totals<'a>(element: Element<'a>, name: &str, tests: &[&Test]) -> Element<'a> {
    let count = |kind| tests.iter().filter(|test| test.element() == Some(kind)).count().to_string();
    let seconds = tests.iter().fold(0.0, |sum, test| sum + test.seconds);
    element.with_attributes([
        ("name", name),
        ("tests", &tests.len().to_string()),
        ("failures", &count("failure")),
        ("errors", &count("error")),
        ("skipped", &count("skipped")),
        ("time", &format!("{seconds:.3}")),
    ])
}

fn write_test(xml: &mut Writer<Vec<u8>>, suite: &str, test: &Test) -> io::Result<()> {
    let (name, seconds) = (escape::line(&test.name), format!("{:.3}", test.seconds));
    let element = xml.create_element("testcase").with_attributes([
        ("name", &*name),
        ("classname", suite),
        ("time", &seconds),
    ]);
    match test.element() {
        None => element.write_empty(),
        Some(kind) => element.write_inner_content(|xml| {
            let message = escape::line(&test.message);
            let attributes = [("message", &*message), ("type", test.verdict.code())];
            let details = escape::lines(escape::without_colour(&test.details));
            let attributes = &attributes[..if kind == "skipped" { 1 } else { 2 }];
            xml.create_element(kind)
                .with_attributes(attributes.iter().copied())
                .write_text_content(BytesText::new(&details))
                .map(drop)
        }),
    }
    .map(drop)
}

impl Reporter for Junit {
    fn report(&mut self, event: Event) {
        match event {
            Event::Case(entry, case) => self.case(entry, case),
            Event::Solution(entry, result) => self.solution(entry, result),
            // Writing to memory cannot fail.
            Event::Finished(_) => console::print_raw(&self.document().unwrap_or_default()),
            Event::Started(_) | Event::Building(_) | Event::Advanced(_) => {}
        }
    }
}
