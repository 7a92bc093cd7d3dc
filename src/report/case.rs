//! One case in full, on about one screen whatever its size, and the command that runs it again.

use super::style::{self, BOLD, DIM, NOTICE, paint, wrap};
use super::{diff, snippet};
use crate::files;
use crate::model::units::{show_duration, show_size};
use crate::model::{CaseResult, Evidence, Snippet, Solution, SuspectInput, Verdict, Warning};
use crate::spec::UNMET;
use crate::text::escape;
use crate::text::shell::shell_word;

/// The width of the margin, which holds a section's label.
const MARGIN: usize = 12;

const INPUT_LINES: usize = 4;
const TEST_LINES: usize = 8;
const OUTPUT_LINES: usize = 5;
const UNJUDGED_LINES: usize = 20;
const STDERR_LINES: usize = 5;
const CRASH_LINES: usize = 10;
const DIALOGUE_LINES: usize = 12;
const MOST_WARNINGS: usize = 3;
const UNMET_LINES: usize = 4;
/// Under `--verbose`, this takes the place of each number of lines above.
const VERBOSE_LINES: usize = 100;

#[derive(Clone, Copy)]
pub struct CaseView {
    pub width: usize,
    pub verbose: bool,
    pub input_lines: usize,
    /// What a diff calls the expected side, where that is not simply the right answer.
    pub expected_label: Option<&'static str>,
}

impl CaseView {
    pub fn new(width: usize, verbose: bool) -> Self {
        Self { width, verbose, input_lines: INPUT_LINES, expected_label: None }
    }

    /// The columns to the right of the margin.
    pub fn room(&self) -> usize {
        self.width - MARGIN
    }

    fn line_limit(&self, usual: usize) -> usize {
        if self.verbose { VERBOSE_LINES } else { usual }
    }

    /// Indents the lines, and puts the label in the margin of the first.
    pub fn section(&self, label: &str, lines: &[String]) -> String {
        let mut margin = format!("  {}", paint(DIM, style::pad(label, MARGIN - 2)));
        let mut out = String::new();
        for line in lines {
            out += (margin + line).trim_end();
            out.push('\n');
            margin = " ".repeat(MARGIN);
        }
        out
    }

    pub fn render(&self, case: &CaseResult, has_checker: bool) -> String {
        let Evidence { input, stderr, test, .. } = &case.evidence;
        let mut out = self.heading(case);
        if (test.is_none() || self.verbose) && self.input_lines > 0 {
            out += &self.section("input", &self.head(input, self.input_lines));
        }
        if let Some(test) = test {
            out += &self
                .section(&format!("test {}", test.number), &self.head(&test.input, TEST_LINES));
        }
        out += &self.output_sections(case, has_checker);
        let of_test = test.as_ref().and_then(|test| test.stderr.as_ref()).filter(|_| !self.verbose);
        let stderr = of_test.unwrap_or(stderr);
        if stderr.size > 0 {
            let usual = if case.verdict == Verdict::Re { CRASH_LINES } else { STDERR_LINES };
            let lines = snippet::tail(stderr, self.line_limit(usual), self.room());
            out += &self.section("stderr", &lines);
        }
        if let Some(hint) = &case.hint {
            let lines: Vec<_> =
                wrap(hint, self.room()).iter().map(|line| paint(NOTICE, line)).collect();
            out += &self.section("hint", &lines);
        }
        if let Some(suspect) = &case.suspect {
            out += &self.suspect_sections(suspect);
        }
        out
    }

    fn suspect_sections(&self, SuspectInput { reason, unmet, files }: &SuspectInput) -> String {
        let doubt = self.section("doubt", &self.doubt_lines(reason, unmet));
        if files.is_empty() {
            return doubt;
        }
        let files: Vec<_> = files.iter().map(|path| files::shown(path)).collect();
        let words = escape::line(format!("if it is invalid, delete {}", files.join(" and ")));
        doubt + &self.section("remove", &wrap(&words, self.room()))
    }

    /// A reason to doubt a failure, and as many of the spec's `# unmet` lines as have room.
    pub fn doubt_lines(&self, reason: &str, unmet: &[String]) -> Vec<String> {
        let reason = wrap(&escape::clip(reason, 3 * self.room()), self.room());
        let mut lines: Vec<_> = reason.iter().map(|line| paint(NOTICE, line)).collect();
        let most = lines.len() + self.line_limit(UNMET_LINES);
        for (shown, sentence) in unmet.iter().enumerate() {
            if lines.len() >= most {
                lines.push(format!("and {} more in input.spec", unmet.len() - shown));
                break;
            }
            let sentence = escape::clip(format!("{UNMET} {sentence}"), 3 * self.room());
            lines.extend(wrap(&sentence, self.room()));
        }
        lines
    }

    /// The first few of a compiler's warnings that point to a bug, or under `verbose` all.
    pub fn warnings(&self, warnings: &[Warning]) -> String {
        let likely_bugs = warnings.iter().filter(|warning| warning.points_to_bug).count();
        let shown = if self.verbose { warnings.len() } else { likely_bugs.min(MOST_WARNINGS) };
        let mut lines = Vec::new();
        for Warning { path, line, message, .. } in &warnings[..shown] {
            if self.verbose {
                lines.push(escape::line(format!("{}:{line}: {message}", files::shown(path))));
            } else {
                let without_flag = message.split(" [-W").next().unwrap_or(message);
                lines.push(escape::clip(
                    format!("{}:{line}: {without_flag}", files::name_of(path)),
                    self.room(),
                ));
            }
        }
        if likely_bugs > shown {
            lines.push(paint(
                DIM,
                format!("and {} more; `judge test -v` shows all", likely_bugs - shown),
            ));
        }
        if lines.is_empty() { String::new() } else { self.section("warning", &lines) }
    }

    fn heading(&self, case: &CaseResult) -> String {
        let verdict = paint(style::of_verdict(case.verdict), case.verdict);
        let name = paint(BOLD, escape::clip(&case.name, self.room()));
        let mut title = format!("  {verdict} on {name}");
        if let Some(test) = &case.evidence.test {
            title += &format!(", test {} of {}", test.number, test.of);
        }
        if self.verbose {
            let time = show_duration(case.usage.cpu);
            let memory = show_size(case.usage.memory);
            title += &paint(DIM, format!(" ({time}, {memory})"));
        }

        let message = message_with_column(case);
        if message.is_empty() {
            return title + "\n";
        }
        let one_line = format!("{title}: {message}");
        if !message.contains('\n') && style::width(&one_line) <= self.width {
            return one_line + "\n";
        }
        let lines: Vec<_> = message.lines().flat_map(|line| wrap(line, self.room())).collect();
        format!("{title}\n{}", self.section("why", &lines))
    }

    /// Shows what the solution printed, in the form that says most about its verdict.
    fn output_sections(&self, case: &CaseResult, has_checker: bool) -> String {
        let Evidence { expected, output, difference, dialogue, .. } = &case.evidence;
        if let Some(dialogue) = dialogue {
            let lines = snippet::dialogue(dialogue, self.line_limit(DIALOGUE_LINES), self.room());
            return self.section("dialogue", &lines);
        }

        let is_unjudged = case.verdict == Verdict::Ran;
        let usual = if is_unjudged { UNJUDGED_LINES } else { OUTPUT_LINES };
        let output_lines = self.head(output, usual);
        if let Some(difference) = difference {
            // With a checker, the expected file is only one of the right answers.
            let label = if has_checker || is_unjudged { "an answer" } else { "expected" };
            let diff = diff::draw(
                difference,
                self.expected_label.unwrap_or(label),
                self.room(),
                self.verbose,
            );
            let diff = self.section("diff", &diff);
            return if self.verbose { self.section("output", &output_lines) + &diff } else { diff };
        }
        if is_unjudged && let Some(expected) = expected {
            return self.side_by_side(self.head(expected, usual), output_lines);
        }
        // That a program which crashed or was stopped printed nothing is no news.
        let was_cut_short = case.verdict.is_failure() && case.verdict != Verdict::Wa;
        if was_cut_short && output.size == 0 {
            return String::new();
        }
        self.section("output", &output_lines)
    }

    fn head(&self, text: &Snippet, usual_lines: usize) -> Vec<String> {
        snippet::head(text, self.line_limit(usual_lines), self.room())
    }

    /// Falls back on one section below the other where the lines are too long.
    fn side_by_side(&self, mut expected: Vec<String>, mut output: Vec<String>) -> String {
        let left_width = style::widest(&expected).max("expected".len());
        let right_width = style::widest(&output).max("expected".len());
        if left_width + 3 + right_width > self.room() {
            return self.section("expected", &expected) + &self.section("output", &output);
        }
        expected.insert(0, paint(DIM, "expected"));
        output.insert(0, paint(DIM, "output"));
        let mut lines = Vec::new();
        for row in 0..expected.len().max(output.len()) {
            let left = expected.get(row).map_or("", String::as_str);
            let right = output.get(row).map_or("", String::as_str);
            lines.push(format!("{} {} {right}", style::pad(left, left_width), paint(DIM, "│")));
        }
        self.section("", &lines)
    }
}

fn message_with_column(case: &CaseResult) -> String {
    let mut message = escape::lines(&case.message);
    // The heading has named the test already.
    if let Some(test) = &case.evidence.test
        && let Some(rest) = message.strip_prefix(&format!("test {}: ", test.number))
    {
        message = rest.to_owned();
    }
    let Some(mismatch) = &case.mismatch else { return message };
    let line = format!("line {}", mismatch.position.line);
    message.replacen(&line, &format!("{line}, column {}", mismatch.position.column), 1)
}

#[derive(Clone, Default)]
pub struct Rerun {
    /// The flags of this run that bear on a verdict.
    pub flags: Vec<String>,
}

impl Rerun {
    pub fn command(&self, solution: &Solution, case: &str) -> String {
        let looks_like_glob = case.contains(['*', '?', '[']);
        let pattern = if looks_like_glob { glob::Pattern::escape(case) } else { case.to_owned() };
        if pattern.starts_with('-') {
            self.line("test", solution, &[&format!("--case={pattern}")])
        } else {
            self.line("test", solution, &["--case", &pattern])
        }
    }

    /// The command that makes a case of the last unconfirmed finding of the solution's problem.
    pub fn add_found(&self, solution: &Solution) -> String {
        let problem = match self.flags.iter().skip_while(|flag| *flag != "--cases").nth(1) {
            Some(dir) => format!("--cases {}", shell_word(dir)),
            None => shell_word(&solution.problem),
        };
        format!("judge add {problem} --found")
    }

    /// Any command of the judge for this solution, with `more` after the flags.
    pub fn line(&self, command: &str, solution: &Solution, more: &[&str]) -> String {
        let mut words = Vec::new();
        if solution.discovered {
            words.push(solution.name());
        } else if let Some(source) = solution.source() {
            words.push(files::shown(&source.path));
        }
        words.extend_from_slice(&self.flags);
        words.extend(more.iter().map(|word| (*word).to_owned()));
        let quoted: Vec<_> = words.iter().map(|word| shell_word(word)).collect();
        format!("judge {command} {}", quoted.join(" "))
    }
}
