//! Tells a source in Python 2, which the judge cannot run.

use std::path::Path;

use regex_lite::Captures;

use crate::files;
use crate::text::regex;

/// By its extension, its first line, or words that Python 3 does not have.
pub fn is_python_2(path: &Path) -> bool {
    let extension = files::extension_of(path);
    if extension != "py" {
        return extension == "py2";
    }
    let text = files::read_text(path).unwrap_or_default();
    if let Some(found) = regex!(r"^#!.*(?:python|pypy)([23])").captures(&text) {
        return &found[1] == "2";
    }
    let strings_and_comments = regex!(r#"(?s:""".*?"""|'{3}.*?'{3})|"[^"\n]*"|'[^'\n]*'|#.*"#);
    let code = strings_and_comments
        .replace_all(&text, |found: &Captures| if found[0].starts_with('#') { "" } else { "text" });
    let suits_both =
        regex!(r"\b(raw_input|xrange) *=|(def|import) (raw_input|xrange)|NameError|version_info");
    let uses_old_names =
        regex!(r"\b(raw_input|xrange)\b").is_match(&code) && !suits_both.is_match(&code);
    uses_old_names || regex!(r"(?m)(^|[:;])[ \t]*print[ \t]+[\w\[{>-]").is_match(&code)
}
