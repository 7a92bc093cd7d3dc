//! Why a finding may be no bug. One that has no doubt is confirmed.

use serde_json::{Value, json};

#[derive(Clone, PartialEq)]
pub enum Doubt {
    /// The spec that made the input leaves out these constraints, or only guesses them.
    IncompleteSpec(Vec<String>),
    /// The expected output is that of a variant which the user has not named as the reference.
    OtherVariant,
    /// It rests on a brute force or a helper that is marked `judge: draft`.
    Draft,
    /// It is the solution's own, on each test alone.
    TestsAlone,
    /// It is the solution's own, when built with run-time checks.
    CheckedBuild,
    /// It is a TLE under CPython, and the site's PyPy could not be tried.
    WithoutPyPy,
    /// It is a TLE of Python, which ends within twice the limit.
    CloseToLimit,
    /// The solution asks more of `rand()` than the site's gives, which need not spoil its answer.
    RandRange,
    /// How the site measures memory is known only from its users.
    UntouchedMemory,
    /// The expected output is a LeetCode-style solution's own, in a process of its own.
    FreshProcess,
    /// Java defines what an overflow gives, and a program may rely on that.
    Wrapping,
    /// What an answer looks like is read from the samples and the statement.
    GuessedForm,
    /// A number of the source looks like a wrong modulus.
    OtherUse,
    /// It is a TLE, and the search's time ran out before it could be run again.
    NoTimeToConfirm,
}

impl Doubt {
    /// Its name in JSON, and words that can follow "unconfirmed, as".
    fn name_and_reason(&self) -> (&'static str, &'static str) {
        match self {
            Self::IncompleteSpec(_) => ("incomplete_spec", "this input may be invalid"),
            Self::OtherVariant => ("other_variant", "the other variant may be the wrong one"),
            Self::Draft => ("draft", "the draft may be mistaken"),
            Self::TestsAlone => ("tests_alone", "tests may be meant to depend on each other"),
            Self::CheckedBuild => ("checked_build", "both outputs may be right"),
            Self::WithoutPyPy => ("without_pypy", "PyPy may be in time"),
            Self::CloseToLimit => {
                ("close_to_limit", "it ends within twice the limit, and the site may be faster")
            }
            Self::RandRange => ("rand_range", "its answer may be right all the same"),
            Self::UntouchedMemory => {
                ("untouched_memory", "the site may not count untouched memory")
            }
            Self::FreshProcess => ("fresh_process", "its answer may depend on chance or on order"),
            Self::Wrapping => ("wrapping", "it may wrap on purpose"),
            Self::GuessedForm => ("guessed_form", "the form of an answer is only guessed"),
            Self::OtherUse => ("other_use", "that number may have another use"),
            Self::NoTimeToConfirm => (
                "no_time_to_confirm",
                "there was no time to run it again; give a longer --duration",
            ),
        }
    }

    pub fn reason(&self) -> &'static str {
        self.name_and_reason().1
    }

    pub(super) fn json(&self) -> Value {
        let (kind, message) = self.name_and_reason();
        json!({"kind": kind, "message": message})
    }
}
