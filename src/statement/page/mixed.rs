//! Tells HTML from other text, and makes plain HTML of Markdown that has HTML in it.

use crate::statement::fences::{self, Piece};

const BLOCK_TAGS: [&str; 9] = ["div", "h1", "h2", "h3", "ol", "p", "pre", "table", "ul"];

/// Whether the text starts as only HTML does.
pub fn starts_with_tag(text: &str) -> bool {
    let tag = text.trim_start().strip_prefix('<').unwrap_or_default();
    tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!' || c == '?') && tag.contains('>')
}

/// Whether a line outside the fences starts a block of HTML.
pub fn has_html(text: &str) -> bool {
    let lines: Vec<_> = text.lines().collect();
    let starts_block = |line: &str| {
        let tag = line.trim_start().strip_prefix('<').unwrap_or_default();
        tag.split_once([' ', '>']).is_some_and(|(name, _)| BLOCK_TAGS.contains(&name))
    };
    fences::split(&lines).iter().any(|part| matches!(part, Piece::Line(line) if starts_block(line)))
}

/// A text with no heading and no fence of Markdown's stays as it is.
pub fn to_html(text: &str) -> String {
    let lines: Vec<_> = without_front_matter(text).lines().collect();
    let mut html = String::new();
    let mut is_in_pre = false;
    let mut is_markdown = false;
    for part in fences::split(&lines) {
        match part {
            Piece::Line(line) if is_in_pre => html += line,
            Piece::Line(line) => {
                is_markdown |= heading(line).is_some();
                html += &line_to_html(line);
            }
            Piece::Fenced { info, lines } => {
                is_markdown |= !is_in_pre;
                // An empty line of a sample may have been left as the tag that drew it.
                let lines = lines.iter().map(|line| if line.trim() == "<br>" { "" } else { line });
                let code = escaped(lines.collect::<Vec<_>>().join("\n"));
                let info = fences::sample_label(info).unwrap_or_default();
                html += &format!("<pre data-fence=\"{info}\">\n{}</pre>", code.trim_end());
            }
        }
        if let Piece::Line(line) = part
            && (line.contains("<pre") || line.contains("</pre"))
        {
            is_in_pre = line.rfind("<pre") > line.rfind("</pre");
        }
        html.push('\n');
    }
    if is_markdown && !is_document(text) { html } else { text.to_owned() }
}

/// Whoever cut a sample out of a page may have left it escaped, and it then has no bare `<` or `>`.
fn escaped(code: String) -> String {
    let has_entity = ["&lt;", "&gt;", "&amp;", "&nbsp;"].iter().any(|entity| code.contains(entity));
    if has_entity && !code.contains(['<', '>']) {
        return code;
    }
    code.replace('&', "&amp;").replace('<', "&lt;")
}

fn is_document(text: &str) -> bool {
    text.contains("</body>") || text.contains("</html>")
}

fn without_front_matter(text: &str) -> &str {
    let parts = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    parts.map_or(text, |(_, body)| body)
}

fn line_to_html(line: &str) -> String {
    if let Some(heading) = heading(line) {
        let tag = if line.starts_with("##") { "h2" } else { "h1" };
        format!("<{tag}>{heading}</{tag}>")
    } else if line.trim().is_empty() {
        "<br>".to_owned()
    } else if line.contains("</") || starts_with_tag(line) {
        line.to_owned()
    } else if line.starts_with(['-', '*', '>', '|']) {
        format!("<br>{}", line.replace('<', "&lt;"))
    } else {
        line.replace('<', "&lt;")
    }
}

/// The words of a heading, which may be a link.
fn heading(line: &str) -> Option<&str> {
    let words = line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?.trim();
    let link = words.strip_prefix('[').and_then(|rest| rest.rsplit_once("]("));
    words.contains(char::is_alphabetic).then(|| link.map_or(words, |(text, _)| text))
}
