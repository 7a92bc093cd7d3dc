//! Makes C or C++ shorter by leaving out comments, indentation and empty lines.

pub fn compact(source: &str) -> String {
    let mut short = String::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let length = token_length(rest, first);
        let token = &rest[..length];
        rest = &rest[length..];
        if first == '\n' {
            short.truncate(short.trim_end_matches(' ').len());
            // An empty line may be what ends a macro.
            if !short.is_empty() && (!short.ends_with('\n') || short.ends_with("\\\n")) {
                short.push('\n');
            }
        } else if first.is_whitespace() || token.starts_with("//") || token.starts_with("/*") {
            let is_line_start = short.ends_with('\n') && !short.ends_with("\\\n");
            if !is_line_start && !short.is_empty() && !short.ends_with(' ') {
                short.push(' ');
            }
        } else {
            short += token;
        }
    }
    short
}

/// The length of the comment, literal, word or single character that `text` starts with.
fn token_length(text: &str, first: char) -> usize {
    let past = |end: &str, from: usize| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    if text.starts_with("/*") {
        return past("*/", 2);
    }
    if text.starts_with("//") {
        let ends_comment = |(at, _): &(usize, &str)| !text[..*at].ends_with('\\');
        return text.match_indices('\n').find(ends_comment).map_or(text.len(), |(at, _)| at);
    }
    if first == '"' || first == '\'' {
        return literal_length(text, first);
    }
    // A quote in a number separates its digits.
    let is_in_word =
        |c: char| c.is_alphanumeric() || c == '_' || c == '\'' && first.is_ascii_digit();
    let length = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
    if ["R", "LR", "uR", "UR", "u8R"].contains(&&text[..length])
        && let Some((delimiter, _)) =
            text[length..].strip_prefix('"').and_then(|raw| raw.split_once('('))
    {
        return past(&format!("){delimiter}\""), length);
    }
    length.max(first.len_utf8())
}

/// One that is not closed, as in `#error don't`, ends with its line.
fn literal_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if !is_escaped && c == quote {
            return at + 1;
        }
        if !is_escaped && c == '\n' {
            return at;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn keeps_literals_and_the_ends_of_macros() {
        let source = "  // a \\\n b\n#define M a\\\n   b \\\n\nint/**/x = 1'0; // c\n\n\
                      auto s = R\"(  //\n\n)\" \"  /*\" '\"';  \n";
        let short =
            "#define M a\\\n b \\\n\nint x = 1'0;\nauto s = R\"(  //\n\n)\" \"  /*\" '\"';\n";
        assert_eq!(compact(source), short);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn nothing_grows(source in "[/*\"'\\\\R()é1 \n]{0,24}") {
            prop_assert!(compact(&source).len() <= source.len());
        }
    }
}
