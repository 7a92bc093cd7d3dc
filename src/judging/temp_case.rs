//! A case that is made on the spot. Its files are reused for input after input.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::case_files::overwrite;
use super::trial::{Programs, Trial};
use crate::files;
use crate::model::{Case, Problem};
use crate::process::{Cancel, Launcher};

pub struct TempCase {
    /// It removes the files, however the judge ends.
    _owner: Launcher,
    input: File,
    answer: File,
    answer_path: PathBuf,
    pub case: Case,
}

impl TempCase {
    pub fn new(problem: &Problem) -> Result<Self> {
        let mut owner = Launcher::new(&Cancel::default());
        let input_path = owner.private_path("input")?;
        let answer_path = owner.private_path("answer")?;
        Ok(Self {
            _owner: owner,
            input: File::create(&input_path)?,
            answer: File::create(&answer_path)?,
            answer_path,
            case: Case::unanswered(&input_path, problem),
        })
    }

    pub fn set_input(&mut self, mut text: &[u8]) -> Result<()> {
        self.set_answered(false);
        overwrite(&self.input, &mut text).with_context(|| files::no_room_for("the input"))
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        Ok(fs::read(&self.case.input)?)
    }

    /// Makes this text the expected output.
    pub fn set_answer(&mut self, mut text: &[u8]) -> Result<()> {
        self.set_answered(true);
        Ok(overwrite(&self.answer, &mut text)?)
    }

    /// A trial that stores the reference's output. The case must not be answered yet.
    pub fn answering<'a>(&'a self, problem: &'a Problem, reference: &'a Programs) -> Trial<'a> {
        Trial { answer_file: Some(&self.answer), ..Trial::new(problem, reference, &self.case) }
    }

    /// Says whether the stored output is now the expected one.
    pub fn set_answered(&mut self, is_answered: bool) {
        self.case.expected = is_answered.then(|| self.answer_path.clone());
    }

    pub fn answer_is_empty(&self) -> bool {
        self.case.expected.is_some() && self.answer.metadata().is_ok_and(|file| file.len() == 0)
    }

    pub fn answer(&self) -> Result<Option<Vec<u8>>> {
        match &self.case.expected {
            Some(path) => Ok(Some(fs::read(path)?)),
            None => Ok(None),
        }
    }
}
