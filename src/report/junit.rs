//! `--format junit`: a suite for each solution, a test for each case.

use std::io;

use quick_xml::events::{BytesDecl, BytesText, Event as XmlEvent};

use super::case::CaseView;
use super::console;
use crate::events::Event;
use crate::model::units::show_points;
use crate::model::{CaseResult, Entry, Score, SolutionResult, Verdict};
use crate::outcome::{Outcome, json};
use crate::text::escape;

/// Only so many failures get their diff, as CI services limit the size of a report.
const MOST_DETAILED: usize = 500;
const DETAILS_WIDTH: usize = 100;

type Writer = quick_xml::Writer<Vec<u8>>;
type Element<'a> = quick_xml::writer::ElementWriter<'a, Vec<u8>>;

struct Suite {
    name: String,
    score: Option<Score>,
    tests: Vec<Test>,
}

struct Test {
    name: String,
    seconds: f64,
    /// A test that passed has AC, even where it passed by failing as expected.
    verdict: Verdict,
    message: String,
    details: String,
}

impl Test {
    /// The name of the element that says why the test did not pass.
    fn outcome_tag(&self) -> Option<&'static str> {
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
    suites: Vec<Suite>,
    /// The tests of the current solution.
    pending: Vec<Test>,
    detailed_count: usize,
}

impl Junit {
    pub fn read(&mut self, event: Event) {
        match event {
            Event::Started(_) => *self = Self::default(),
            Event::Case(entry, case) => self.add_case(entry, case),
            Event::Solution(entry, result) => self.add_solution(entry, result),
            Event::Done { outcome: Outcome::Tested(_), .. } => {
                // Writing to memory cannot fail.
                console::print_raw(&self.document().unwrap_or_default());
            }
            _ => {}
        }
    }

    fn add_case(&mut self, entry: &Entry, case: &CaseResult) {
        let is_unexpected = case.verdict.is_failure() && !entry.expectation.is_failure();
        let mut details = String::new();
        if is_unexpected && self.detailed_count < MOST_DETAILED {
            details = CaseView::new(DETAILS_WIDTH, false).render(case, entry.has_checker());
            self.detailed_count += 1;
        }
        self.pending.push(Test {
            name: case.name.clone(),
            seconds: case.usage.wall.as_secs_f64(),
            verdict: case.verdict,
            message: case.message.clone(),
            details,
        });
    }

    fn add_solution(&mut self, entry: &Entry, result: &SolutionResult) {
        let mut tests = std::mem::take(&mut self.pending);
        if tests.is_empty() || (entry.expectation.is_failure() && result.verdict.is_judged()) {
            tests = vec![whole_solution_test(entry, result, &tests)];
        }
        let name = escape::line(entry.solution.name());
        self.suites.push(Suite { name, score: result.score.clone(), tests });
    }

    fn document(&self) -> io::Result<Vec<u8>> {
        let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
        xml.write_event(XmlEvent::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let tests = self.suites.iter().flat_map(|suite| &suite.tests);
        let root = with_totals(xml.create_element("testsuites"), "judge", tests);
        root.write_inner_content(|xml| {
            self.suites.iter().try_for_each(|suite| write_suite(xml, suite))
        })?;
        let mut document = xml.into_inner();
        document.push(b'\n');
        Ok(document)
    }
}

/// A variant that is meant to fail, or that never ran, is one test.
fn whole_solution_test(entry: &Entry, result: &SolutionResult, cases: &[Test]) -> Test {
    let expectation = &entry.expectation;
    let name =
        if expectation.is_failure() { format!("expect {expectation}") } else { "build".to_owned() };
    let verdict = match result.verdict {
        _ if expectation.is_failure() && result.ok => Verdict::Ac,
        Verdict::Ac if expectation.is_failure() => Verdict::Wa,
        verdict => verdict,
    };
    let got = match &result.score {
        Some(score) if expectation.is_about_points() => {
            format!("{} points", show_points(score.points))
        }
        _ => result.verdict.to_string(),
    };
    Test {
        name,
        seconds: total_seconds(cases.iter()),
        verdict,
        message: format!("expected {expectation}, got {got}"),
        details: result.message.clone().unwrap_or_default(),
    }
}

fn total_seconds<'t>(tests: impl Iterator<Item = &'t Test>) -> f64 {
    // `sum` starts at -0.0, which would be printed with its sign.
    tests.fold(0.0, |sum, test| sum + test.seconds)
}

fn with_totals<'a, 't>(
    element: Element<'a>,
    name: &str,
    tests: impl Iterator<Item = &'t Test> + Clone,
) -> Element<'a> {
    let count = |tag| tests.clone().filter(|test| test.outcome_tag() == Some(tag)).count();
    let seconds = total_seconds(tests.clone());
    element.with_attributes([
        ("name", name),
        ("tests", &tests.clone().count().to_string()),
        ("failures", &count("failure").to_string()),
        ("errors", &count("error").to_string()),
        ("skipped", &count("skipped").to_string()),
        ("time", &format!("{seconds:.3}")),
    ])
}

fn write_suite(xml: &mut Writer, suite: &Suite) -> io::Result<()> {
    let element = with_totals(xml.create_element("testsuite"), &suite.name, suite.tests.iter());
    element.write_inner_content(|xml| {
        if let Some(score) = &suite.score {
            write_score(xml, score)?;
        }
        suite.tests.iter().try_for_each(|test| write_test(xml, &suite.name, test))
    })?;
    Ok(())
}

fn write_score(xml: &mut Writer, score: &Score) -> io::Result<()> {
    let mut properties = vec![("score".to_owned(), score.points)];
    properties.extend(score.most.map(|most| ("max_score".to_owned(), most)));
    for subtask in &score.subtasks {
        properties.push((format!("score:{}", escape::line(&subtask.name)), subtask.points));
    }
    xml.create_element("properties").write_inner_content(|xml| {
        for (name, points) in &properties {
            let value = json::number(*points).to_string();
            let attributes = [("name", name.as_str()), ("value", &value)];
            xml.create_element("property").with_attributes(attributes).write_empty()?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_test(xml: &mut Writer, suite: &str, test: &Test) -> io::Result<()> {
    let element = xml.create_element("testcase").with_attributes([
        ("name", escape::line(&test.name).as_str()),
        ("classname", suite),
        ("time", &format!("{:.3}", test.seconds)),
    ]);
    match test.outcome_tag() {
        None => element.write_empty()?,
        Some(tag) => element.write_inner_content(|xml| write_outcome(xml, tag, test))?,
    };
    Ok(())
}

fn write_outcome(xml: &mut Writer, tag: &str, test: &Test) -> io::Result<()> {
    let message = escape::line(&test.message);
    let mut element = xml.create_element(tag).with_attribute(("message", message.as_str()));
    if test.verdict.is_judged() {
        element = element.with_attribute(("type", test.verdict.code()));
    }
    let details = escape::lines(escape::without_colour(&test.details));
    element.write_text_content(BytesText::new(&details))?;
    Ok(())
}
