//! The lines that are printed for one site.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use regex_lite::Regex;

use crate::page::{Guess, Page, Reading};

const MOST_UNMET: usize = 15;
const MOST_CHANGED_PAGES: usize = 20;
const MOST_CHANGED_LINES: usize = 4;
const LINE_WIDTH: usize = 140;

/// Each rule, with the keys of problem.toml that set it.
const RULES: [(&str, &[&str]); 6] = [
    ("several_answers", &["several_answers"]),
    ("any_order", &["any_order"]),
    ("tolerance", &["tolerance", "abs_tolerance", "rel_tolerance", "validator_flags"]),
    ("ignore_case", &["ignore_case"]),
    ("files", &["input_file", "output_file"]),
    ("interactive", &["interactive"]),
];

pub fn rates(pages: &[Page]) -> Vec<String> {
    let count =
        |holds: &dyn Fn(&Reading) -> bool| pages.iter().filter(|page| holds(&page.reading)).count();
    let imported = count(&|it| it.error.is_none());
    let with_spec = share(count(&|it| it.spec.is_some()), imported);
    let complete = share(count(&|it| it.is_complete), imported);
    let rules = RULES.map(|(rule, keys)| {
        let sets_it = |line: &String| line.split_once(" = ").is_some_and(|it| keys.contains(&it.0));
        format!("{rule} {}", count(&|it| it.settings.iter().any(sets_it)))
    });
    let mut lines = vec![
        format!("  {} pages, {imported} imported", pages.len()),
        format!("  of those, with a spec: {with_spec}, complete: {complete}"),
        format!("  rules: {}", rules.join(", ")),
    ];
    let shaped = count(&|it| it.from_samples.is_some());
    if shaped > 0 {
        let [right, wrong, open] = [Guess::Right, Guess::Wrong, Guess::Open]
            .map(|guess| share(count(&|it| it.from_samples == Some(guess)), shaped));
        lines.push(format!(
            "  samples alone, of {shaped} shapes: right {right}, wrong {wrong}, open {open}"
        ));
    }
    if let Some(Page { name, import_time, .. }) = pages.iter().max_by_key(|it| it.import_time) {
        lines.push(format!("  slowest import: {} ms, {name}", import_time.as_millis()));
    }
    [lines, trials(pages), commonest_unmet(pages)].concat()
}

fn share(part: usize, whole: usize) -> String {
    format!("{part} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64)
}

fn clipped(line: &str) -> String {
    line.chars().filter(|letter| !letter.is_control()).take(LINE_WIDTH).collect()
}

fn trials(pages: &[Page]) -> Vec<String> {
    let (mut wrong, mut disagreeing) = (Vec::new(), Vec::new());
    let (mut solutions, mut compared) = (0, 0);
    for Page { name, trial, .. } in pages {
        let Some(trial) = trial else { continue };
        solutions += trial.solutions;
        compared += usize::from(trial.was_compared);
        wrong.extend(trial.wrong_on_samples.iter().map(|it| format!("    {name}: {it}")));
        disagreeing.extend(trial.disagreement.iter().map(|it| format!("    {name}: {it}")));
    }
    if solutions == 0 {
        return Vec::new();
    }
    let headed = |what: &str, of: usize, found: Vec<String>| {
        [vec![format!("  {what}: {} of {of}", found.len())], found].concat()
    };
    let mut lines = headed("solutions with WA on their samples", solutions, wrong);
    lines.extend(headed("complete specs under which two disagree or crash", compared, disagreeing));
    lines
}

/// Each formula counts as `$` and each number as `0`, so that like lines fall together.
fn commonest_unmet(pages: &[Page]) -> Vec<String> {
    let masks = [
        (r"^the bounds of .* are guessed", "the bounds of … are guessed"),
        (r"\$+[^$]*\$+|`[^`]*`", "$$"),
        (r"\d+([.,]\d+)*", "0"),
    ]
    .map(|(pattern, mask)| (Regex::new(pattern).unwrap(), mask));
    let mut groups: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for page in pages {
        for line in &page.unmet {
            let masked = masks.iter().fold(line.clone(), |line, (pattern, mask)| {
                pattern.replace_all(&line, *mask).into_owned()
            });
            groups.entry(masked).or_default().push(&page.name);
        }
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, names)| Reverse(names.len()));
    let heading = groups.first().map(|_| "  commonest unmet lines:".to_owned());
    let lines = groups.iter().take(MOST_UNMET).map(|(line, names)| {
        format!("  {:6}  {}  (as in {})", names.len(), clipped(line), names[0])
    });
    heading.into_iter().chain(lines).collect()
}

/// `pairs` has each page that an earlier run saw: its name, its reading then, and that now.
pub fn changes(pairs: &[(&str, Reading, &Reading)]) -> Vec<String> {
    let changed = pairs.iter().filter(|(_, before, now)| before != *now);
    let mut changed: Vec<_> = changed.map(|pair| (kind_of_change(&pair.1, pair.2), pair)).collect();
    changed.sort_by_key(|(kind, _)| *kind);
    let mut lines =
        vec![format!("  changed: {} of {} pages seen before", changed.len(), pairs.len())];
    for alike in changed.chunk_by(|a, b| a.0 == b.0) {
        lines.push(format!("  {} {}:", alike.len(), alike[0].0));
        for (kind, (name, before, now)) in alike.iter().take(MOST_CHANGED_PAGES) {
            lines.push(format!("    {name} {kind}"));
            let (before, now) = (as_lines(before), as_lines(now));
            let gone = before.iter().filter(|line| !now.contains(line)).map(|line| ('-', line));
            let new = now.iter().filter(|line| !before.contains(line)).map(|line| ('+', line));
            let shown = gone.take(MOST_CHANGED_LINES).chain(new.take(MOST_CHANGED_LINES));
            lines.extend(shown.map(|(sign, line)| format!("      {sign} {}", clipped(line))));
        }
    }
    lines
}

fn kind_of_change(before: &Reading, now: &Reading) -> &'static str {
    match (before.is_complete, now.is_complete) {
        _ if before.error != now.error => "changed in being refused",
        (false, true) => "became complete",
        (true, false) => "became incomplete",
        _ if before.settings != now.settings => "changed in settings",
        _ if before.spec != now.spec => "changed in spec",
        _ => "changed in the guess from samples",
    }
}

fn as_lines(reading: &Reading) -> Vec<String> {
    let error = reading.error.iter().map(|error| format!("refused: {error}"));
    let spec = reading.spec.iter().flat_map(|spec| spec.lines().map(str::to_owned));
    let guess = reading.from_samples.map(|guess| format!("samples alone: {guess:?}"));
    error.chain(reading.settings.clone()).chain(spec).chain(guess).collect()
}
