//! Finds the program in a model's reply.

use std::fs::File;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::files;
use crate::language::support;
use crate::model::Language;
use crate::model::units::{MB, show_size};
use crate::text::{escape, regex};
use crate::workspace::{Config, directives};

pub const LARGEST: u64 = MB;

pub struct Draft {
    pub language: Arc<Language>,
    /// As the model wrote it.
    pub code: String,
    /// As it is shown, run and saved.
    pub text: String,
}

impl Draft {
    pub fn file_name(&self, stem: &str) -> String {
        format!("{stem}.{}", self.language.extensions[0])
    }
}

pub fn text_of(file: File) -> Result<String> {
    ensure!(
        file.metadata()?.len() <= LARGEST,
        "the reply is over the limit of {}; give only its program",
        show_size(LARGEST)
    );
    let bytes = files::bytes_of(file).context("cannot read the reply")?;
    Ok(escape::without_colour(&String::from_utf8_lossy(&bytes)))
}

/// `asked_for` is the language of code that does not name its own.
pub fn draft_in(reply: &str, asked_for: &Arc<Language>, config: &Config) -> Result<Draft> {
    // Some models think aloud first, with programs that they then give up.
    let answer = reply.rsplit("</think>").next().unwrap_or(reply);
    let mut blocks = fenced_blocks(answer);
    // A chat's button copies the code alone.
    if blocks.is_empty() {
        blocks.push((String::new(), answer.trim_matches('\n').to_owned()));
    }
    let language_of = |tag: &str, code: &str| match tag {
        "" => looks_like_code(code).then_some(asked_for),
        _ => config.language_named(Some(tag.trim_end_matches(char::is_numeric))).ok(),
    };
    let has_code = |code: &str| code.lines().any(|line| regex!(r"^\s*[^\s#/]").is_match(line));
    let programs: Vec<_> = (blocks.iter().filter(|(_, code)| has_code(code)))
        .filter_map(|(tag, code)| Some((language_of(tag, code)?, code)))
        .collect();
    // A later program mends an earlier one, and a much shorter block only explains it.
    let longest = programs.iter().map(|(_, code)| code.len()).max().unwrap_or(0);
    let last = programs.into_iter().rfind(|(_, code)| code.len() * 2 >= longest);
    let (language, code) = last.with_context(|| match answer.trim() {
        "" => "the reply is empty; try again, or try another model".to_owned(),
        words => format!(
            "the reply has no code; try again, or try another model. It says: {}",
            escape::clip(words.split_whitespace().collect::<Vec<_>>().join(" "), 200)
        ),
    })?;
    let text = directives::as_draft(code, support(language).comment_mark().unwrap_or("#"));
    Ok(Draft { language: language.clone(), code: code.clone(), text })
}

/// Each with the first word after its fence.
fn fenced_blocks(markdown: &str) -> Vec<(String, String)> {
    let (mut blocks, mut events) = (Vec::new(), Parser::new(markdown));
    while let Some(event) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event {
            let tag = info.split([' ', ':', ',']).next().unwrap_or_default().to_owned();
            let lines = events.by_ref().map_while(|event| match event {
                Event::Text(text) => Some(text.into_string()),
                _ => None,
            });
            blocks.push((tag, lines.collect()));
        }
    }
    blocks
}

fn looks_like_code(text: &str) -> bool {
    regex!(r"(?m)^(?:import \w|from \S+ import |#include|class \w+.*[:{]$)|\b(?:main|print|input|exit)\(")
        .is_match(text)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::text::words::fenced;

    fn found_in(reply: &str) -> Option<(String, String)> {
        let config = Config::load(None).unwrap();
        let draft = draft_in(reply, config.language("py").unwrap(), &config).ok()?;
        Some((draft.file_name("a"), draft.code.trim_end().to_owned()))
    }

    #[test]
    fn the_program_is_found_as_models_write_it() {
        let program = "if True:\n    print(input())";
        let indented = program.replace('\n', "\n   ");
        for reply in [
            program.to_owned(),
            format!("Sure:\n```\n3 4\n```\n```\n{program}\n```"),
            format!(
                "~~~Python3\n{program}\n~~~\nRun:\n```bash\npython3 brute.py < sample-1.in | less\n```"
            ),
            format!("1. Save this:\n\n   ```py title=a.py\n   {indented}\n   ```"),
            format!(
                "<think>\n```py\n{program}{program}{program}\n```\n</think>\n```py\n{program}\n```"
            ),
            format!(
                "```py\n{program} + 1\n```\nNo:\n```py\n{program}\n```\nSee:\n```py\ninput()\n```"
            ),
            format!("```python\n{program}"),
        ] {
            assert_eq!(found_in(&reply), Some(("a.py".into(), program.into())), "{reply}");
        }
        assert_eq!(found_in("```c++\nint main() {}\n```").unwrap().0, "a.cpp");
        for reply in [
            "",
            "I cannot print that (sorry).",
            "```python\n# sorry\n```",
            "```text\nprint(1)\n```",
        ] {
            assert_eq!(found_in(reply), None, "{reply}");
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn any_code_comes_back_from_its_block(code in "x[a-z `~#<>\\n-]{0,60}x", prose in "[a-z .]{0,20}") {
            let reply = format!("So {prose}\n{}\n{prose}", fenced("python", &code));
            prop_assert_eq!(found_in(&reply).unwrap().1, code);
        }
    }
}
