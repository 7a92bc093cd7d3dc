//! Verdicts, and which of them a solution is meant to get.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// The judge's side failed; never the solution's fault.
    Je,
    /// Ran to its end with nothing to judge the output by.
    Ran,
    Skip,
}

impl Verdict {
    /// What a `judge: expect` comment may name.
    pub const EXPECTABLE: [Self; 7] =
        [Self::Ac, Self::Wa, Self::Tle, Self::Mle, Self::Ole, Self::Re, Self::Ce];

    pub fn code(self) -> &'static str {
        match self {
            Self::Ac => "AC",
            Self::Wa => "WA",
            Self::Tle => "TLE",
            Self::Mle => "MLE",
            Self::Ole => "OLE",
            Self::Re => "RE",
            Self::Ce => "CE",
            Self::Je => "JE",
            Self::Ran => "RAN",
            Self::Skip => "SKIP",
        }
    }

    pub fn is_judged(self) -> bool {
        !matches!(self, Self::Ran | Self::Skip)
    }

    pub fn is_failure(self) -> bool {
        self.is_judged() && self != Self::Ac
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.code())
    }
}

/// The failures of which a solution must get at least one. With none, it must pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expectation(Vec<Verdict>);

impl Expectation {
    pub fn any_of(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        Self(verdicts.into_iter().filter(|verdict| verdict.is_failure()).collect())
    }

    pub fn is_failure(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_met_by(&self, verdict: Verdict) -> bool {
        self.0.contains(&verdict)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let codes: Vec<_> = self.0.iter().map(|verdict| verdict.code()).collect();
        if codes.is_empty() { f.pad("AC") } else { f.pad(&codes.join("|")) }
    }
}
