//! One case in full, on about one screen whatever its size.

use super::diff;
use super::style::{self, ACCENT, BOLD, DIM, NOTICE, PLAIN, paint, wrap};
use crate::files;
use crate::model::units::{show_duration, show_size};
use crate::model::{CaseResult, Dialogue, Evidence, Snippet, Solution, Speaker, Verdict};
use crate::text::escape::{self, shell_word};
use crate::text::words::count;

/// The margin, with a section's label in it.
const MARGIN: usize = 12;

const INPUT_LINES: usize = 4;
const OUTPUT_LINES: usize = 5;
const UNJUDGED_LINES: usize = 20;
const STDERR_LINES: usize = 5;
const CRASH_LINES: usize = 10;
const DIALOGUE_LINES: usize = 12;
const COMPILER_LINES: usize = 30;
/// Of any one text under `--verbose`.
const VERBOSE_LINES: usize = 100;

#[derive(Clone, Copy)]
pub struct CaseView {
    pub width: usize,
    pub verbose: bool,
    pub input_lines: usize,
}

impl CaseView {
    pub fn new(width: usize, verbose: bool) -> Self {
        Self { width, verbose, input_lines: INPUT_LINES }
    }

    /// The columns to the right of the margin.
    pub fn room(&self) -> usize {
        self.width - MARGIN
    }

    fn most(&self, lines: usize) -> usize {
        if self.verbose { VERBOSE_LINES } else { lines }
    }

    pub fn section(&self, label: &str, lines: &[String]) -> String {
        let margins =
            std::iter::once(format!("  {}", paint(DIM, format!("{label:0$}", MARGIN - 2))))
                .chain(std::iter::repeat(" ".repeat(MARGIN)));
        margins
            .zip(lines)
            .map(|(margin, line)| format!("{}\n", (margin + line).trim_end()))
            .collect()
    }

    /// With a checker, the expected file is only one of the right answers.
    pub fn render(&self, case: &CaseResult, has_checker: bool) -> String {
        let Evidence { input, expected, output, stderr, difference, dialogue } = &case.evidence;
        let mut out = self.heading(case);
        out += &self.section("input", &self.head(input, self.most(self.input_lines)));
        let expected_label = if has_checker { "an answer" } else { "expected" };
        let output_lines =
            self.most(if case.verdict == Verdict::Ran { UNJUDGED_LINES } else { OUTPUT_LINES });
        match (dialogue, difference, expected) {
            (Some(dialogue), ..) => out += &self.section("dialogue", &self.dialogue(dialogue)),
            (_, Some(difference), _) => {
                if self.verbose {
                    out += &self.section("output", &self.head(output, output_lines));
                }
                out += &self.section(
                    "diff",
                    &diff::draw(difference, expected_label, self.room(), self.verbose),
                );
            }
            (.., Some(expected)) if case.verdict == Verdict::Ran => {
                out += &self.beside(expected, output, output_lines)
            }
            _ if output.size > 0 || !case.verdict.is_failure() || case.verdict == Verdict::Wa => {
                out += &self.section("output", &self.head(output, output_lines));
            }
            _ => {}
        }
        if stderr.size > 0 {
            out += &self.section(
                "stderr",
                &self.tail(
                    stderr,
                    self.most(if case.verdict == Verdict::Re { CRASH_LINES } else { STDERR_LINES }),
                ),
            );
        }
        if let Some(hint) = &case.hint {
            out += &self.section(
                "hint",
                &wrap(hint, self.room()).iter().map(|line| paint(NOTICE, line)).collect::<Vec<_>>(),
            );
        }
        out
    }

    fn heading(&self, case: &CaseResult) -> String {
        let mut message = escape::lines(&case.message);
        if let Some(mismatch) = &case.mismatch {
            let line = format!("line {}", mismatch.position.line);
            message =
                message.replacen(&line, &format!("{line}, column {}", mismatch.position.column), 1);
        }
        let mut title = format!(
            "  {} on {}",
            paint(style::of_verdict(case.verdict), case.verdict),
            paint(BOLD, escape::clip(&case.name, self.room()))
        );
        if self.verbose {
            title += &paint(
                DIM,
                format!(" ({}, {})", show_duration(case.usage.cpu), show_size(case.usage.memory)),
            );
        }
        if message.is_empty() {
            title + "\n"
        } else if !message.contains('\n')
            && style::width(&title) + 2 + style::width(&message) <= self.width
        {
            format!("{title}: {message}\n")
        } else {
            let lines: Vec<_> = message.lines().flat_map(|line| wrap(line, self.room())).collect();
            format!("{title}\n{}", self.section("why", &lines))
        }
    }

    fn head(&self, text: &Snippet, most: usize) -> Vec<String> {
        head(text, most, self.room())
    }

    fn beside(&self, expected: &Snippet, output: &Snippet, most: usize) -> String {
        let [mut left, mut right] = [expected, output].map(|text| self.head(text, most));
        let widest = |lines: &[String]| {
            lines.iter().map(|line| style::width(line)).max().unwrap_or(0).max("expected".len())
        };
        let column = widest(&left);
        if column + 3 + widest(&right) > self.room() {
            return self.section("expected", &left) + &self.section("output", &right);
        }
        left.insert(0, paint(DIM, "expected"));
        right.insert(0, paint(DIM, "output"));
        let cell = |lines: &[String], row: usize| lines.get(row).cloned().unwrap_or_default();
        let row = |row| {
            format!(
                "{} {} {}",
                style::pad(&cell(&left, row), column),
                paint(DIM, "│"),
                cell(&right, row)
            )
        };
        self.section("", &(0..left.len().max(right.len())).map(row).collect::<Vec<_>>())
    }

    fn tail(&self, text: &Snippet, most: usize) -> Vec<String> {
        let all = escape::lines(&text.bytes);
        // A sanitizer's map of memory says less than the trace that it would push out of view.
        let all = files::shorten_paths(all.split("Shadow bytes around").next().unwrap_or_default());
        let lines: Vec<_> = all.trim_matches('\n').lines().collect();
        let cut = lines.len().saturating_sub(most);
        let note = match text.is_whole() {
            true => (cut > 0).then(|| format!("… {} before", count(cut, "line"))),
            false => Some(format!("… {} in all", show_size(text.size))),
        };
        note.map(|note| paint(DIM, note))
            .into_iter()
            .chain(lines[cut..].iter().map(|line| escape::clip(line, self.room())))
            .collect()
    }

    fn dialogue(&self, dialogue: &Dialogue) -> Vec<String> {
        let cut = dialogue.lines.len().saturating_sub(self.most(DIALOGUE_LINES));
        let earlier = dialogue.earlier as usize + cut;
        let note = match earlier {
            _ if dialogue.lines.is_empty() => Some("(nothing was said)".to_owned()),
            0 => None,
            _ => Some(format!("… {} before", count(earlier, "line"))),
        };
        let said = dialogue.lines.iter().skip(cut).map(|(speaker, line)| {
            let (name, colour) = if *speaker == Speaker::Solution {
                ("  solution >", PLAIN)
            } else {
                ("interactor <", ACCENT)
            };
            let line = escape::clip(
                line.strip_suffix(b"\n").unwrap_or(line),
                self.room() - name.len() - 1,
            );
            format!("{} {}", paint(DIM, name), paint(colour, line))
        });
        note.map(|note| paint(DIM, note)).into_iter().chain(said).collect()
    }
}

/// The first lines of a text, and a note where there are more.
pub fn head(text: &Snippet, most: usize, width: usize) -> Vec<String> {
    let lines: Vec<_> = text.bytes.split_inclusive(|&byte| byte == b'\n').collect();
    // The note would take as much room as the one line that it stands for.
    let most = if lines.len() == most + 1 && text.is_whole() { most + 1 } else { most };
    let shown = lines.iter().take(most).map(|line| {
        escape::clip(line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line), width)
    });
    let note = match lines.len() {
        0 => Some("(empty)".to_owned()),
        _ if !text.is_whole() => Some(format!("… {} in all", show_size(text.size))),
        total if total > most => Some(format!("… {} more", count(total - most, "line"))),
        _ => None,
    };
    shown.chain(note.map(|note| paint(DIM, note))).collect()
}

/// Its start, where the first error is.
pub fn compiler_message(message: &str, verbose: bool) -> String {
    let lines: Vec<_> = message.lines().collect();
    if verbose || lines.len() <= COMPILER_LINES + 1 {
        return message.to_owned();
    }
    let note = format!("… {} more; -v shows them", count(lines.len() - COMPILER_LINES, "line"));
    format!("{}{}\n{}", lines[..COMPILER_LINES].join("\n"), anstyle::Reset, paint(DIM, note))
}

/// Makes the command that runs one case again.
#[derive(Clone, Default)]
pub struct Rerun {
    /// The flags of this run that bear on a verdict.
    pub flags: Vec<String>,
}

impl Rerun {
    pub fn command(&self, solution: &Solution, case: &str) -> String {
        let target = if solution.discovered {
            Some(solution.name())
        } else {
            solution.source().map(|source| files::shown(&source.path))
        };
        let case = if case.contains(['*', '?', '[']) {
            glob::Pattern::escape(case)
        } else {
            case.to_owned()
        };
        let case = if case.starts_with('-') {
            vec![format!("--case={case}")]
        } else {
            vec!["--case".to_owned(), case]
        };
        let words: Vec<_> =
            target.iter().chain(&self.flags).chain(&case).map(|word| shell_word(word)).collect();
        format!("judge test {}", words.join(" "))
    }
}
