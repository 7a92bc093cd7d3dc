//! What the commands say that work on problems and their inputs, and judge no solution.

use std::path::{Path, PathBuf};

use super::case::CaseView;
use super::style::{BAD, BOLD, DIM, GOOD, NOTICE, paint, wrap};
use super::{console, snippet};
use crate::files::{name_of, shown};
use crate::model::Snippet;
use crate::model::units::{show_duration, show_size};
use crate::outcome::{Imported, Inferred, Validated};
use crate::text::escape;
use crate::text::shell::shell_word;
use crate::text::words::{count, list};

const SAMPLE_LINES: usize = 12;
const SPEC_LINES: usize = 30;
const MOST_SAMPLES: usize = 10;
const MOST_VARIANTS: usize = 20;
const TITLE_WIDTH: usize = 40;
/// Few inputs of a problem are explained, as a wrong spec makes all invalid in the same way.
const MOST_EXPLAINED: usize = 5;
const NEXT_STEPS: &str = "  judge test        # judge every solution on its cases
  judge new NAME    # start a problem
  judge listen      # or take one from the browser
";

pub fn print_line_of(imported: &Imported) {
    let rules = imported.rules.iter().map(|rule| rule.setting.trim_end_matches(" = true"));
    let has_guess = imported.samples.iter().any(|sample| sample.doubt.is_some());
    let more = rules.chain(has_guess.then_some("a sample's end is a guess"));
    let more: String = more.map(|fact| format!(", {}", escape::line(fact))).collect();
    console::print(&headline(imported, &more));
}

pub fn print_imported(imported: &Imported) {
    let view = CaseView::new(console::width(), false);
    let head = |text: &[u8], lines| {
        snippet::head(
            &Snippet { bytes: text.to_vec(), size: text.len() as u64 },
            lines,
            view.room(),
        )
    };
    let mut out = headline(imported, "");
    out += &solutions_section(&view, &imported.new_solutions);
    for sample in imported.samples.iter().take(MOST_SAMPLES) {
        out += &format!("\n  {}\n", paint(BOLD, &sample.name));
        out += &view.section("input", &head(&sample.input, SAMPLE_LINES));
        if let Some(answer) = &sample.answer {
            out += &view.section("output", &head(answer, SAMPLE_LINES));
        }
        if let Some(doubt) = &sample.doubt {
            out += &view.section("check", &[paint(NOTICE, format!("its end is a guess: {doubt}"))]);
        }
    }
    if let Some(spec) = &imported.new_spec {
        let lines = head(spec.as_bytes(), SPEC_LINES);
        out += &format!("\n  {}\n{}", paint(BOLD, "input.spec"), view.section("", &lines));
    }
    console::print(&out);
}

fn headline(imported: &Imported, more_facts: &str) -> String {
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
    format!("{line}  {}\n", paint(DIM, format!("({facts}{more_facts})")))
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

pub fn print_validated(Validated { problem, checked, invalid, unsure }: &Validated) {
    let name = escape::line(problem);
    let inputs = count(*checked, "input");
    let mut out = match (invalid.len(), unsure.len()) {
        (0, 0) => format!("{}    {name}  {}\n", paint(GOOD.bold(), "valid"), paint(DIM, inputs)),
        (0, unfit) => format!(
            "{}   {name}  {unfit} of {inputs} {}\n",
            paint(NOTICE.bold(), "unsure"),
            unsure[0].guess_in_words()
        ),
        (broken, _) => format!("{}  {name}  {broken} of {inputs}\n", paint(BAD.bold(), "invalid")),
    };
    let rejected = if invalid.is_empty() { unsure } else { invalid };
    let (explained, others) = rejected.split_at(rejected.len().min(MOST_EXPLAINED));
    for input in explained {
        out += &format!("  {}\n", escape::lines(input.to_string()));
    }
    if !others.is_empty() {
        let names: Vec<_> = others.iter().map(|input| escape::clip(&input.case, 24)).collect();
        out += &format!("  {} {}\n", paint(DIM, "also"), list(&names, 6));
    }
    console::print(&out);
}

pub fn print_inferred(Inferred { problem, spec, saved, .. }: &Inferred) {
    let Some(spec) = spec else {
        let mend = "write its input.spec by hand, or a generator";
        return console::note(&format!(
            "{problem}: it has no samples, or no shape fits them all; {mend}"
        ));
    };
    console::print(&escape::lines(spec));
    if let Some(path) = saved {
        console::note(&format!("saved {}", shown(path)));
    }
}

pub fn print_initialised(root: &Path, files: usize) {
    let files_made = count(files, "file");
    let dir = shown(root);
    if dir == "." {
        console::print_done("made", &format!("a workspace in this folder ({files_made})"));
        console::print(&format!("\n{NEXT_STEPS}"));
    } else {
        console::print_done("made", &format!("a workspace in {dir} ({files_made})"));
        console::print(&format!("\n  cd {}\n{NEXT_STEPS}", shell_word(&dir)));
    }
}
