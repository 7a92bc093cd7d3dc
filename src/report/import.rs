//! What an import brought in.

use serde_json::{Value, json};

use super::case::{CaseView, head};
use super::console;
use super::style::{BOLD, DIM, GOOD, NOTICE, paint, wrap};
use crate::files::{name_of, shown};
use crate::jobs::import::{Content, Imported};
use crate::model::Snippet;
use crate::model::units::{show_duration, show_size};
use crate::text::escape;
use crate::text::words::{count, list};

const SAMPLE_LINES: usize = 12;
const MOST_SAMPLES: usize = 10;

pub fn print_human(imported: &Imported) {
    let Imported { problem, new_cases, new_solutions, samples, .. } = imported;
    let (verb, cases) = match imported {
        Imported { is_new: true, .. } => ("imported", count(*new_cases, "case")),
        Imported { has_changed: true, .. } => ("updated", count(*new_cases, "new case")),
        _ => ("unchanged", "nothing new".to_owned()),
    };
    let helpers =
        [("checker", &problem.helpers.checker), ("interactor", &problem.helpers.interactor)];
    let mut facts = vec![
        cases,
        show_duration(problem.rules.limits.time),
        show_size(problem.rules.limits.memory),
    ];
    facts.extend(
        helpers.iter().filter(|(_, source)| source.is_some()).map(|(role, _)| (*role).to_owned()),
    );
    let title = problem
        .title
        .iter()
        .map(|title| format!("{}  ", escape::clip(title, 40)))
        .collect::<String>();
    let mut out = format!(
        "{} {}  {title}{}\n",
        paint(GOOD.bold(), verb),
        paint(BOLD, escape::line(&problem.name)),
        paint(DIM, format!("({})", facts.join(", ")))
    );

    let view = CaseView::new(console::width(), false);
    match &new_solutions[..] {
        [] => {}
        [only] => out += &view.section("solution", &[escape::line(shown(only))]),
        several => {
            let names: Vec<_> = several.iter().map(|path| name_of(path)).collect();
            out += &view.section("variants", &wrap(&escape::line(list(&names, 20)), view.room()));
        }
    }
    for sample in samples.iter().take(MOST_SAMPLES) {
        out += &format!("\n  {}\n", paint(BOLD, &sample.name));
        for (label, content) in [("input", Some(&sample.input)), ("output", sample.answer.as_ref())]
        {
            if let Some(Content::Bytes(bytes)) = content {
                out += &view.section(
                    label,
                    &head(
                        &Snippet { bytes: bytes.clone(), size: bytes.len() as u64 },
                        SAMPLE_LINES,
                        view.room(),
                    ),
                );
            }
        }
        if let Some(doubt) = &sample.doubt {
            out += &view.section("check", &[paint(NOTICE, format!("its end is a guess: {doubt}"))]);
        }
    }
    console::print(&out);
    print_notes(imported);
}

pub fn print_notes(imported: &Imported) {
    imported
        .notes
        .iter()
        .for_each(|note| console::note(&format!("{}: {note}", imported.problem.name)));
}

pub fn as_json(imported: &Imported, relative: impl Fn(&std::path::Path) -> String) -> Value {
    json!({
        "problem": imported.problem.name,
        "title": imported.problem.title,
        "new": imported.is_new,
        "cases": imported.problem.cases.len(),
        "new_cases": imported.new_cases,
        "new_solutions": imported.new_solutions.iter().map(|path| relative(path)).collect::<Value>(),
        "guessed": imported.samples.iter().filter(|sample| sample.doubt.is_some()).map(|sample| &*sample.name).collect::<Value>(),
        "notes": imported.notes,
    })
}
