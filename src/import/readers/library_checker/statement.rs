//! task.md is a template for two languages, with placeholders like `@{param.N_MAX}`.

use regex_lite::Captures;

use crate::text::regex;

pub fn in_english(task: &str, params: &[(&str, String)]) -> String {
    let mut is_english = true;
    let mut english = String::new();
    for line in task.lines() {
        match line.trim().strip_prefix("@{lang.") {
            Some(language) => is_english = ["en}", "end}"].contains(&language),
            None if is_english => english += &format!("{line}\n"),
            None => {}
        }
    }
    let fill = |found: &Captures| match (&found[1], &found[2]) {
        ("keyword", word) => word[..1].to_uppercase() + &word[1..],
        ("example", case) => format!("See the case {case}."),
        (_, name) => {
            let param = params.iter().find(|(known, _)| *known == name);
            param.map_or(&found[0], |(_, value)| value).to_owned()
        }
    };
    regex!(r"@\{(keyword|example|param)\.(\w+)\}").replace_all(&english, fill).into_owned()
}
