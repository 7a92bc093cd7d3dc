//! What an import brought in.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::case::CaseView;
use super::style::{BOLD, DIM, GOOD, NOTICE, paint, wrap};
use super::{console, snippet};
use crate::files::{name_of, shown};
use crate::import::{Content, Imported};
use crate::model::Snippet;
use crate::model::units::{show_duration, show_size};
use crate::text::escape;
use crate::text::shell::shell_word;
use crate::text::words::{count, list};

const SAMPLE_LINES: usize = 12;
const SPEC_LINES: usize = 30;
const MOST_SAMPLES: usize = 10;
const MOST_VARIANTS: usize = 20;
const TITLE_WIDTH: usize = 40;

pub fn print_human(imported: &Imported) {
    let view = CaseView::new(console::width(), false);
    let mut out = headline(imported);
    out += &solutions_section(&view, &imported.new_solutions);
    for sample in imported.samples.iter().take(MOST_SAMPLES) {
        out += &format!("\n  {}\n", paint(BOLD, &sample.name));
        out += &content_section(&view, "input", &sample.input);
        if let Some(answer) = &sample.answer {
            out += &content_section(&view, "output", answer);
        }
        if let Some(doubt) = &sample.doubt {
            out += &view.section("check", &[paint(NOTICE, format!("its end is a guess: {doubt}"))]);
        }
    }
    if let Some(spec) = &imported.new_spec {
        let lines = snippet::head(&snippet_of(spec.as_bytes()), SPEC_LINES, view.room());
        out += &format!("\n  {}\n{}", paint(BOLD, "input.spec"), view.section("", &lines));
    }
    console::print(&out);
    print_notes(imported);
}

pub fn print_headline(imported: &Imported) {
    console::print(&headline(imported));
}

fn headline(imported: &Imported) -> String {
    let problem = &imported.problem;
    let (verb, cases) = if imported.is_new {
        ("imported", count(imported.new_cases, "case"))
    } else if imported.has_changed {
        ("updated", count(imported.new_cases, "new case"))
    } else {
        ("unchanged", "nothing new".to_owned())
    };
    let limits = &problem.rules.limits;
    let mut facts = cases;
    let to_generate = problem.preparation.cases.iter().filter(|case| case.input.is_some()).count();
    if to_generate > 0 {
        facts += &format!(" and {to_generate} to generate");
    }
    let time = match problem.preparation.time_limit {
        Some(_) => "a time limit to measure".to_owned(),
        None => show_duration(limits.time),
    };
    facts += &format!(", {time}, {}", show_size(limits.memory));
    if !problem.subtasks.is_empty() {
        facts += &format!(", {}", count(problem.subtasks.len(), "subtask"));
    }
    if problem.helpers.checker.is_some() {
        facts += ", checker";
    }
    if problem.helpers.interactor.is_some() {
        facts += ", interactor";
    }

    let name = paint(BOLD, escape::line(&problem.name));
    let mut line = format!("{} {name}", paint(GOOD.bold(), verb));
    if let Some(title) = &problem.title {
        line += &format!("  {}", escape::clip(title, TITLE_WIDTH));
    }
    format!("{line}  {}\n", paint(DIM, format!("({facts})")))
}

fn solutions_section(view: &CaseView, paths: &[PathBuf]) -> String {
    match paths {
        [] => String::new(),
        [only] => view.section("solution", &[escape::line(shown(only))]),
        several => {
            let names: Vec<_> = several.iter().map(|path| name_of(path)).collect();
            let names = escape::line(list(&names, MOST_VARIANTS));
            view.section("variants", &wrap(&names, view.room()))
        }
    }
}

fn content_section(view: &CaseView, label: &str, content: &Content) -> String {
    let Content::Bytes(bytes) = content else { return String::new() };
    view.section(label, &snippet::head(&snippet_of(bytes), SAMPLE_LINES, view.room()))
}

fn snippet_of(bytes: &[u8]) -> Snippet {
    Snippet { bytes: bytes.to_vec(), size: bytes.len() as u64 }
}

pub fn print_notes(imported: &Imported) {
    for note in &imported.notes {
        console::note(&format!("{}: {note}", imported.problem.name));
    }
    if imported.problem.preparation.is_needed() {
        let name = shell_word(&imported.problem.name);
        console::note(&format!("nothing has been run; the first `judge test {name}` prepares it"));
    }
}

pub fn as_json(imported: &Imported, relative: impl Fn(&Path) -> String) -> Value {
    let new_solutions: Value = imported.new_solutions.iter().map(|path| relative(path)).collect();
    let guessed = imported.samples.iter().filter(|sample| sample.doubt.is_some());
    json!({
        "problem": imported.problem.name,
        "title": imported.problem.title,
        "new": imported.is_new,
        "cases": imported.problem.cases.len(),
        "new_cases": imported.new_cases,
        "new_solutions": new_solutions,
        "guessed": guessed.map(|sample| sample.name.as_str()).collect::<Value>(),
        "spec": imported.new_spec,
        "notes": imported.notes,
    })
}
