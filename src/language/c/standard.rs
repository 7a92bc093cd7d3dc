//! The comment by which one source asks for an older standard, like `// judge: std c++17`.

use crate::files;
use crate::language::compilation::Compilation;
use crate::model::DIRECTIVE_LINES;
use crate::text::regex;

/// It takes the place of the standard that the language's command names.
pub fn apply_comment(compilation: &mut Compilation) {
    // The compiler reports a source that cannot be read.
    let text = files::read_text(&compilation.source.path).unwrap_or_default();
    let comment =
        regex!(r"(?i)^\s*/[/*]+\s*judge:\s*-?std[\s=:]*(?:c|gnu)?(?:\+\+|pp|xx)?\s*(\d\w)\b");
    let Some(found) = text.lines().take(DIRECTIVE_LINES).find_map(|line| comment.captures(line))
    else {
        return;
    };
    compilation.args.retain(|arg| !arg.starts_with("-std="));
    let family = if compilation.source.language.name == "c" { "gnu" } else { "gnu++" };
    compilation.args.push(format!("-std={family}{}", found[1].to_lowercase()));
}
