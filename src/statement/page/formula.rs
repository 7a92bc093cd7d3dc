//! The TeX of a formula, from each of the forms that a page may have it in.

use scraper::{ElementRef, Node, Selector};

use super::html::{self, css, find};

/// Stands for a formula that the page has only as a picture, so that its loss is seen.
pub const LOST: &str = "[formula]";

/// What MathJax and KaTeX draw in place of a formula.
const DRAWINGS: &str = ".katex, mjx-container, .MathJax, .MathJax_Display, .MathJax_SVG, \
    .MathJax_SVG_Display, .MathJax_CHTML, .MJXc-display, .MathJax_MathML, .tex-formula, \
    .inline-math, .display-math";
/// Elements whose text is TeX until a script draws it, or a formula set with `<sub>` and `<sup>`.
const SOURCES: &str = "var, .tex-span, .math";
/// MathJax 2 keeps a formula's TeX in a script, right after its drawing.
const SCRIPTS: &str = "script[type^='math/tex']";
/// What starts and ends TeX within text. A longer start comes before its prefix.
const DELIMITERS: [(&str, &str); 6] = [
    ("$$$$$$", "$$$$$$"),
    ("$$$", "$$$"),
    ("$$", "$$"),
    ("$", "$"),
    ("\\(", "\\)"),
    ("\\[", "\\]"),
];
/// A formula's end is looked for no further than this many bytes, which keeps the search linear.
const LONGEST: usize = 2000;
const SYMBOLS: [(char, &str); 13] = [
    ('≤', " \\le "),
    ('≦', " \\le "),
    ('≥', " \\ge "),
    ('≧', " \\ge "),
    ('≠', " \\ne "),
    ('×', " \\times "),
    ('·', " \\cdot "),
    ('⋅', " \\cdot "),
    ('…', " \\ldots "),
    ('⋯', " \\cdots "),
    ('⋮', " \\vdots "),
    ('∑', " \\sum "),
    ('−', "-"),
];

const FUNCTIONS: [&str; 8] = ["gcd", "lg", "lim", "ln", "log", "max", "min", "mod"];
/// The signs for an applied function and an implied product, which take no space.
const INVISIBLE: [char; 4] = ['\u{2061}', '\u{2062}', '\u{2063}', '\u{2064}'];

pub fn is_formula(element: ElementRef) -> bool {
    is_drawing(element) || css!(SCRIPTS).matches(&element) || css!(SOURCES).matches(&element)
}

/// MathML counts too, as the browser draws it.
fn is_drawing(element: ElementRef) -> bool {
    element.value().name() == "math" || css!(DRAWINGS).matches(&element)
}

pub fn is_drawn_from_script(element: ElementRef) -> bool {
    let is_shown = |node: &Node| {
        node.is_element() || node.as_text().is_some_and(|text| !text.trim().is_empty())
    };
    let next = element.next_siblings().find(|node| is_shown(node.value()));
    is_drawing(element)
        && next.and_then(ElementRef::wrap).is_some_and(|next| css!(SCRIPTS).matches(&next))
}

/// The TeX of an element of which [`is_formula`] holds, unless the page has only a picture.
pub fn read(element: ElementRef) -> Option<String> {
    let tex = match find_with_self(element, css!(SCRIPTS)) {
        Some(script) => script.text().collect(),
        None if is_drawing(element) => of_drawing(element)?,
        None => of_source(element),
    };
    let mut spelled = String::new();
    for c in without_delimiters(tex.trim()).chars() {
        match SYMBOLS.iter().find(|(symbol, _)| *symbol == c) {
            Some((_, command)) => spelled += command,
            None => spelled.push(c),
        }
    }
    Some(spelled.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn without_delimiters(tex: &str) -> &str {
    let inside = |(start, end): &(&str, &str)| tex.strip_prefix(start)?.strip_suffix(end);
    DELIMITERS.iter().find_map(inside).unwrap_or(tex)
}

fn of_source(element: ElementRef) -> String {
    let mut tex = String::new();
    for node in element.children() {
        if let Some(text) = node.value().as_text() {
            tex += text;
        }
        let Some(child) = ElementRef::wrap(node) else { continue };
        match child.value().name() {
            "sup" => tex += &script('^', &of_source(child)),
            "sub" => tex += &script('_', &of_source(child)),
            _ if css!(".MathJax_Preview").matches(&child) => {}
            _ if is_drawing(child) => tex += of_drawing(child).as_deref().unwrap_or(LOST),
            _ => tex += &of_source(child),
        }
    }
    tex
}

/// A drawing has the TeX, or at least MathML, for screen readers. Its text alone has no structure.
fn of_drawing(drawing: ElementRef) -> Option<String> {
    let attribute = |name| drawing.descendent_elements().find_map(|element| element.attr(name));
    if let Some(annotation) = find(drawing, css!("[encoding='application/x-tex']")) {
        return Some(annotation.text().collect());
    }
    if let Some(tex) = attribute("data-latex") {
        return Some(tex.to_owned());
    }
    if let Some(math) = find_with_self(drawing, css!("math")) {
        return Some(of_mathml(math));
    }
    if let Some(markup) = attribute("data-mathml") {
        return Some(of_mathml(html::parse(markup).ok()?.root_element()));
    }
    if let Some(math) = find(drawing, css!("mjx-math")) {
        return Some(of_mathml(math));
    }
    attribute("alt").filter(|alt| !alt.is_empty()).map(str::to_owned)
}

fn find_with_self<'a>(element: ElementRef<'a>, selector: &Selector) -> Option<ElementRef<'a>> {
    element.descendent_elements().find(|element| selector.matches(element))
}

/// Rewrites each formula in running text as `$TeX$`.
pub fn with_single_dollars(text: &str) -> String {
    let mut written = String::new();
    let mut rest = text;
    while let Some(at) = rest.find(['$', '\\']) {
        written += &rest[..at];
        rest = &rest[at..];
        let Some(Delimited { start, tex, after }) = delimited(rest) else {
            written += &rest[..1];
            rest = &rest[1..];
            continue;
        };
        // Between single dollars there may be prose about prices, whose spaces must stay.
        let tex = if start == "$" { tex } else { tex.trim() };
        if written.ends_with('$') {
            written.push(' ');
        }
        written += &format!("${tex}$");
        rest = after;
    }
    written + rest
}

struct Delimited<'a> {
    start: &'static str,
    tex: &'a str,
    after: &'a str,
}

/// The formula that the text starts with.
fn delimited(text: &str) -> Option<Delimited<'_>> {
    DELIMITERS.iter().find_map(|&(start, end)| {
        let rest = text.strip_prefix(start)?;
        let near = &rest.as_bytes()[..rest.len().min(LONGEST)];
        let length = memchr::memmem::find(near, end.as_bytes()).filter(|&length| length > 0)?;
        Some(Delimited { start, tex: &rest[..length], after: &rest[length + end.len()..] })
    })
}

/// MathJax 3's `mjx-` elements mirror MathML, and are read too. A browser's copy of a formula has
/// only these, as it leaves the hidden TeX behind.
fn of_mathml(element: ElementRef) -> String {
    if let Some(glyph) = glyph(element) {
        return glyph;
    }
    let name = element.value().name();
    let within = |inner| find(element, inner).map(of_mathml).unwrap_or_default();
    match name {
        "mjx-mfrac" => return fraction(&within(css!("mjx-num")), &denominator(element)),
        "mjx-msqrt" => return format!("\\sqrt{{{}}}", within(css!("mjx-box"))),
        "mjx-msubsup" => return both_scripts(element),
        "mjx-over" => return script('^', &join(&parts(element))),
        "mjx-under" => return script('_', &join(&parts(element))),
        _ => {}
    }
    let parts = parts(element);
    match (name.trim_start_matches("mjx-"), &parts[..]) {
        ("annotation" | "annotation-xml" | "mphantom", _) => String::new(),
        ("mspace", _) => "\\,".to_owned(),
        ("mi" | "mn" | "mo" | "mtext", []) => token(element, &element.text().collect::<String>()),
        ("mi" | "mn" | "mo" | "mtext", _) => token(element, &parts.concat()),
        (_, []) => element.text().collect(),
        ("msup", [base, above]) => format!("{base}{}", script('^', above)),
        ("msub", [base, below]) => format!("{base}{}", script('_', below)),
        _ if name.starts_with("mjx-") => join(&parts),
        ("mover", [base, above]) => format!("{base}{}", script('^', above)),
        ("munder", [base, below]) => format!("{base}{}", script('_', below)),
        ("msubsup" | "munderover", [base, below, above]) => {
            format!("{base}{}{}", script('_', below), script('^', above))
        }
        ("mfrac", [above, below]) => fraction(above, below),
        ("msqrt", _) => format!("\\sqrt{{{}}}", join(&parts)),
        _ => join(&parts),
    }
}

/// Writes a superscript or a subscript, as in `^5` and `_{i+1}`.
pub fn script(mark: char, text: &str) -> String {
    let text = text.trim();
    match text.chars().count() {
        0 => String::new(),
        1 => format!("{mark}{text}"),
        _ => format!("{mark}{{{text}}}"),
    }
}

fn parts(element: ElementRef) -> Vec<String> {
    element.child_elements().map(of_mathml).collect()
}

/// A space keeps the `b` of `a_i b` out of the subscript or the command before it.
fn join(parts: &[String]) -> String {
    let mut tex = String::new();
    let mut is_open = false;
    for part in parts.iter().filter(|part| !part.is_empty()) {
        if is_open && part.starts_with(char::is_alphanumeric) {
            tex.push(' ');
        }
        tex += part;
        is_open = part.contains(['^', '_', '\\']) && part.ends_with(char::is_alphanumeric);
    }
    tex
}

/// A name, a number, an operator or a piece of text.
fn token(element: ElementRef, text: &str) -> String {
    let text = text.replace(INVISIBLE, "");
    if css!("[mathvariant=monospace], .mjx-ty").matches(&element) {
        format!("\\texttt{{{text}}}")
    } else if text == "\u{2009}" {
        "\\,".to_owned()
    } else if element.value().name().ends_with("mtext") && !text.trim().is_empty() {
        format!("\\text{{{text}}}")
    } else if FUNCTIONS.contains(&text.as_str()) || text == "{" || text == "}" {
        format!("\\{text}")
    } else {
        text
    }
}

fn fraction(above: &str, below: &str) -> String {
    format!("\\frac{{{above}}}{{{below}}}")
}

/// MathJax names a character by its code in a class, like `mjx-c1D45B` for an italic n.
fn glyph(element: ElementRef) -> Option<String> {
    let code = |class: &str| u32::from_str_radix(class.strip_prefix("mjx-c")?, 16).ok();
    let glyph = char::from_u32(element.value().classes().find_map(code)?)?;
    let is_styled_letter =
        matches!(glyph, '\u{1D400}'..='\u{1D6A3}' | '\u{1D7CE}'..='\u{1D7FF}' | 'ℎ');
    let plain = deunicode::deunicode_char(glyph).filter(|_| is_styled_letter);
    Some(plain.map_or_else(|| glyph.to_string(), str::to_owned))
}

/// The numerator may have a fraction of its own, so the search starts after it.
fn denominator(fraction: ElementRef) -> String {
    let lower_half =
        find(fraction, css!("mjx-frac")).and_then(|halves| halves.child_elements().nth(1));
    lower_half.map(of_mathml).unwrap_or_default()
}

/// MathJax has the base, and then a box with the superscript at its top.
fn both_scripts(element: ElementRef) -> String {
    let base = element.child_elements().next().map(of_mathml).unwrap_or_default();
    match &element.child_elements().nth(1).map(parts).unwrap_or_default()[..] {
        [above, .., below] => format!("{base}{}{}", script('_', below), script('^', above)),
        _ => base,
    }
}
