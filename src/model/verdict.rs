//! The verdicts.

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

    pub const ALL: [Self; 10] = [
        Self::Ac,
        Self::Wa,
        Self::Tle,
        Self::Mle,
        Self::Ole,
        Self::Re,
        Self::Ce,
        Self::Je,
        Self::Ran,
        Self::Skip,
    ];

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
