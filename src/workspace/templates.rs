//! What a new solution starts as, and whether one still is just that.

use std::borrow::Cow;

use super::Workspace;
use crate::files;
use crate::model::{Language, Problem, Source};
use crate::text::escape::Glyph;

pub(super) const WITH_LIBRARY: &str = include_str!("../../assets/templates/with_library.rs");
const BUILT_IN: [(&str, &str); 10] = [
    ("rust", include_str!("../../assets/templates/main.rs")),
    ("c", include_str!("../../assets/templates/main.c")),
    ("cpp", include_str!("../../assets/templates/main.cpp")),
    ("python", include_str!("../../assets/templates/main.py")),
    ("java", include_str!("../../assets/templates/main.java")),
    ("javascript", include_str!("../../assets/templates/main.js")),
    ("typescript", include_str!("../../assets/templates/main.js")),
    ("go", include_str!("../../assets/templates/main.go")),
    ("csharp", include_str!("../../assets/templates/main.cs")),
    ("kotlin", include_str!("../../assets/templates/main.kt")),
];

fn built_in(language: &Language) -> Option<&'static str> {
    BUILT_IN.iter().find(|(name, _)| *name == language.name).map(|(_, text)| *text)
}

/// How a line comment starts, where that is known.
pub fn comment_mark(language: &Language) -> Option<&'static str> {
    built_in(language).map(|_| if language.name == "python" { "#" } else { "//" })
}

/// Others' text as part of one comment line, where no compiler gives it a meaning.
fn as_comment(text: &str) -> String {
    let harmless = |c| match c {
        // It would join lines in C, and start an escape in Java.
        '\\' => '/',
        _ if Glyph::Char(c).is_plain() => c,
        _ => ' ',
    };
    // Python takes `coding: NAME` in its first lines for the file's encoding.
    text.chars()
        .take(200)
        .map(harmless)
        .collect::<String>()
        .replace("coding:", "coding :")
        .replace("coding=", "coding%3D")
}

impl Workspace {
    /// `solutions/_template.EXT`, which its name keeps from being a solution.
    fn own_template(&self, language: &Language) -> Option<String> {
        let paths = language
            .extensions
            .iter()
            .map(|extension| self.solutions_dir().join(format!("_template.{extension}")));
        paths.filter(|path| path.is_file()).find_map(|path| files::read_text(&path).ok())
    }

    /// The language's template, under a comment that names the problem.
    pub fn template(&self, language: &Language, problem: &Problem) -> Option<String> {
        let has_library = language.is_rust() && self.solutions_dir().join("lib/input.rs").is_file();
        let usual = if has_library { Some(WITH_LIBRARY) } else { built_in(language) };
        let body = self.own_template(language).map(Cow::from).or(usual.map(Cow::from))?;
        let mut header = String::new();
        if let Some(mark) = comment_mark(language).filter(|_| !body.starts_with("#!/")) {
            for (label, text) in [("Problem", &problem.title), ("URL", &problem.url)] {
                header.extend(
                    text.iter()
                        .map(|text| format!("{mark} {label}: {}\n", as_comment(text).trim())),
                );
            }
        }
        Some(format!("{header}{}{body}", if header.is_empty() { "" } else { "\n" }))
    }

    pub(super) fn is_unedited_template(&self, source: &Source, text: &str) -> bool {
        let mark = comment_mark(&source.language);
        let is_header =
            |line: &str| line.trim().is_empty() || mark.is_some_and(|mark| line.starts_with(mark));
        let is_just = |template: &str| {
            text.trim_end()
                .strip_suffix(template.trim())
                .is_some_and(|before| before.lines().all(is_header))
        };
        built_in(&source.language).is_some_and(is_just)
            || is_just(WITH_LIBRARY)
            || self.own_template(&source.language).is_some_and(|own| is_just(&own))
    }
}
