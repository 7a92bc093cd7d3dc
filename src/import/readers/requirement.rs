//! What a package asks of one of its solutions, and the `judge:` comment that says so.

use crate::model::{Expectation, Verdict};
use crate::text::decode::UTF8_BOM;

#[derive(PartialEq)]
pub enum Requirement {
    Expect(Expectation),
    /// The solution may pass or fail.
    Unspecified,
}

impl Requirement {
    pub const PASS: Self = Self::Expect(Expectation::Pass);

    pub fn fail_with(verdicts: &[Verdict]) -> Self {
        Self::Expect(Expectation::any_of(verdicts.iter().copied()))
    }

    pub fn fail_somehow() -> Self {
        Self::fail_with(&[Verdict::Wa, Verdict::Tle, Verdict::Re, Verdict::Mle, Verdict::Ole])
    }

    /// Puts its comment as near to the top of a source as it can be. `mark` starts a comment.
    pub fn written_into(&self, text: &[u8], mark: &str) -> Vec<u8> {
        let directive = match self {
            Self::Expect(expectation) => format!("expect {expectation}").replace('|', " or "),
            Self::Unspecified => "skip, as its package asks no one verdict of it".to_owned(),
        };
        let text = text.strip_prefix(UTF8_BOM).unwrap_or(text);
        // A shebang and Python's encoding must stay on the first two lines.
        let must_lead = |line: &&[u8]| {
            line.starts_with(b"#!")
                || (mark == "#" && memchr::memmem::find(line, b"coding").is_some())
        };
        let leading_lines =
            text.split_inclusive(|&byte| byte == b'\n').take(2).take_while(must_lead);
        let (before, after) = text.split_at(leading_lines.map(|line| line.len()).sum());
        [before, format!("{mark} judge: {directive}\n").as_bytes(), after].concat()
    }
}
