//! A case that is made on the spot. Its files are reused for input after input.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Programs, Trial, Worker, judge_case};
use crate::model::{Case, CaseResult, Problem, Verdict};
use crate::process::{Cancel, Cancelled, LazyLauncher};

pub struct TempCase {
    /// Its keeper removes the files, however the judge ends.
    _owner: LazyLauncher,
    input: File,
    answer: File,
    answer_path: PathBuf,
    pub case: Case,
}

impl TempCase {
    pub fn new(problem: &Problem) -> Result<Self> {
        let mut owner = LazyLauncher::new(&Cancel::default());
        let home = owner.get()?;
        let (input, answer_path) = (home.private_path("input"), home.private_path("answer"));
        Ok(Self {
            input: File::create(&input)?,
            answer: File::create(&answer_path)?,
            answer_path,
            case: Case {
                name: "a new input".to_owned(),
                input,
                expected: None,
                rules: problem.rules.clone(),
            },
            _owner: owner,
        })
    }

    pub fn set_input(&mut self, text: &[u8]) -> Result<()> {
        self.case.expected = None;
        // Emptying the file first would make some file systems write it to disk.
        let written =
            self.input.write_all_at(text, 0).and_then(|()| self.input.set_len(text.len() as u64));
        written.context("cannot store the input; set TMPDIR to a folder with more room")
    }

    /// Runs a trusted solution, which has no checker. If it is RAN, its output is now the expected one.
    pub fn ask(
        &mut self,
        worker: &mut Worker,
        problem: &Problem,
        reference: &Programs,
    ) -> Result<CaseResult, Cancelled> {
        self.case.expected = None;
        let trial =
            Trial { keep_output: Some(&self.answer), ..Trial::new(problem, reference, &self.case) };
        let result = judge_case(worker, trial)?;
        self.case.expected = (result.verdict == Verdict::Ran).then(|| self.answer_path.clone());
        Ok(result)
    }

    pub fn answer(&self) -> Result<Option<Vec<u8>>> {
        Ok(self.case.expected.as_ref().map(fs::read).transpose()?)
    }
}
