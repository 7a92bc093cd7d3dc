//! Whether a draft has earned its place.

use anyhow::Result;

use super::prompt::quoted;
use super::task::{Task, Wanted};
use crate::build::{BuildError, Program};
use crate::files;
use crate::model::{Case, CaseResult, Origin, Role, Solution, Source, Verdict};
use crate::process::Cancelled;
use crate::search::{Inputs, sizes};
use crate::session::{Response, Session, TempCase, Trial};
use crate::text::words::count;
use crate::text::{escape, range_in, tokens};

/// What speaks for the draft, or else its flaw. That is for the model, and its first line for the
/// user too.
pub type Standing = Result<String, String>;

const NO_ANSWERS: [(&str, &[u8]); 2] = [("nonsense", b"~nonsense~\n"), ("an empty output", b"")];

struct Candidate<'a> {
    task: &'a Task,
    session: &'a Session,
    program: Program,
}

pub fn try_out(task: &Task, source: &Source, session: &Session) -> Result<Standing> {
    let built = match task.wanted {
        Wanted::Brute => {
            let (problem, variant) = (task.problem.name.clone(), "brute".to_owned());
            let origin = Origin::File(source.clone());
            session
                .reference(&Solution { problem, variant, origin, discovered: false }, &task.problem)
        }
        Wanted::Helper(_) => session.own_program(source),
    };
    let candidate = match built {
        Ok(program) => Candidate { task, session, program },
        Err(BuildError::Cancelled) => return Err(Cancelled.into()),
        Err(error) => {
            let message = escape::without_colour(error.message());
            let (language, whole) = (&source.language.name, quoted(message.as_bytes()));
            let mut errors = message.lines().filter_map(|line| line.split_once("rror: "));
            let first = errors.next().map_or(message.trim(), |(_, words)| words);
            return Ok(Err(format!("it cannot be built as {language}: {first}\n{whole}")));
        }
    };
    match task.wanted {
        Wanted::Brute => candidate.brute_force(),
        Wanted::Helper(Role::Interactor) => candidate.interactor(),
        Wanted::Helper(Role::Validator) => candidate.validator(),
        Wanted::Helper(_) => candidate.checker(),
    }
}

impl Candidate<'_> {
    fn samples(&self) -> impl Iterator<Item = (usize, &Case)> {
        (1..).zip(&self.task.samples)
    }

    fn brute_force(&self) -> Result<Standing> {
        let problem = &self.task.problem;
        let programs = self.session.with_helpers(self.program.clone(), problem)?;
        let (mut passed, mut unjudged, mut too_large) = (0, 0, 0);
        for (number, case) in self.samples() {
            let mut result = self.session.judge_once(Trial::new(problem, &programs, case))?;
            result.believe_draft();
            match result.verdict {
                Verdict::Ac => passed += 1,
                Verdict::Ran => unjudged += 1,
                Verdict::Tle | Verdict::Mle => too_large += 1,
                _ => return Ok(Err(flaw_in(number, &result))),
            }
        }
        if passed + unjudged == 0 {
            return Ok(Err("it runs out of time or memory on every sample".to_owned()));
        }
        let parts = [
            (passed, "passes"),
            (unjudged, "may have another right answer to"),
            (too_large, "is too slow for"),
        ];
        let parts = parts.iter().filter(|(samples, _)| *samples > 0);
        let parts = parts.map(|(samples, words)| format!("{words} {}", count(*samples, "sample")));
        Ok(Ok(format!("it {}", Vec::from_iter(parts).join(", and "))))
    }

    fn checker(&self) -> Result<Standing> {
        let mut answered = Vec::new();
        for (number, case) in self.samples() {
            let answer = answer_of(case)?;
            let Response { verdict, message, .. } = self.ask(Role::Checker, case, &answer)?;
            if verdict != Verdict::Ac {
                return Ok(Err(format!(
                    "it does not accept the answer of sample {number}: {message}"
                )));
            }
            for (what, output) in NO_ANSWERS {
                let is_spoilt = !tokens(output).eq(tokens(&answer));
                if is_spoilt && self.ask(Role::Checker, case, output)?.verdict == Verdict::Ac {
                    return Ok(Err(format!("it accepts {what} for sample {number}")));
                }
            }
            answered.push((number, case, answer));
        }
        let merit = format!("it accepts the answers of {}", count(answered.len(), "sample"));
        let longest = answered.into_iter().max_by_key(|(.., answer)| tokens(answer).count());
        if let Some((number, sample, answer)) = longest {
            let mut case = TempCase::new(&self.task.problem)?;
            case.set_input(&files::read_text_bytes(&sample.input)?)?;
            // Where several answers are right, it must do more than compare with one.
            let goes_by_answer = !sample.rules.comparison.several_answers;
            let rejects = |output: &[u8]| {
                case.set_answer(if goes_by_answer { &answer } else { output })?;
                Ok(self.ask(Role::Checker, &case.case, output)?.verdict == Verdict::Wa)
            };
            if let Some(example) = unless_it_rejects_a_change(&answer, rejects)? {
                return Ok(Err(format!(
                    "it does not test a changed value in the answer of sample {number} against the \
                     statement\nIt accepts this:\n{example}"
                )));
            }
        }
        Ok(Ok(format!("{merit}, and rejects spoilt ones")))
    }

    fn validator(&self) -> Result<Standing> {
        let inputs = self.samples().filter(|(_, case)| !case.rules.is_transcript);
        let mut accepted = 0;
        for (number, case) in inputs {
            let complaint = match self.session.validate(&self.task.problem, &self.program, case) {
                Err(error) if !error.is::<Cancelled>() => Some(format!("{error:#}")),
                complaint => complaint?,
            };
            if let Some(complaint) = complaint {
                return Ok(Err(format!("it rejects sample {number}: {complaint}")));
            }
            accepted += 1;
        }
        Ok(Ok(format!("it accepts {}", count(accepted, "sample"))))
    }

    /// A sample does not say what its secret is, so it can be replayed only where the draft knows.
    fn interactor(&self) -> Result<Standing> {
        let mut case = TempCase::new(&self.task.problem)?;
        let mut replayed = 0;
        for (number, sample) in self.samples().filter(|_| self.task.makes_up_secrets) {
            case.set_input(format!("0 {number}\n").as_bytes())?;
            if let Some(flaw) = self.flaw_in_dialogue(sample, &case.case)? {
                return Ok(Err(format!("in the dialogue of sample {number}, {flaw}")));
            }
            replayed += 1;
        }
        self.set_a_secret(&mut case)?;
        let mut crashes = Vec::new();
        for (what, output) in NO_ANSWERS {
            let Response { verdict, message, .. } =
                self.ask(Role::Interactor, &case.case, output)?;
            match verdict {
                Verdict::Ac => return Ok(Err(format!("it accepts {what}"))),
                Verdict::Je => crashes.push(format!("it cannot rule on {what}: {message}")),
                _ => {}
            }
        }
        if crashes.len() == NO_ANSWERS.len() {
            return Ok(Err(crashes.join("\n")));
        }
        let merit = "it accepts no silence or nonsense";
        Ok(Ok(match replayed {
            0 => format!("{merit}, and there is no dialogue to try it on"),
            _ => format!("{merit}, and plays {}", count(replayed, "sample")),
        }))
    }

    fn flaw_in_dialogue(&self, transcript: &Case, secret: &Case) -> Result<Option<String>> {
        // A statement's blank lines only show whose turn it is.
        let whole = answer_of(transcript)?;
        let lines = whole.split_inclusive(|byte| *byte == b'\n');
        let said: Vec<_> = lines.filter(|line| !line.trim_ascii().is_empty()).collect();
        let said = said.concat();
        let Response { verdict, message, stdout } = self.ask(Role::Interactor, secret, &said)?;
        let printed = format!("\nIt printed:\n{}", quoted(&stdout));
        if verdict != Verdict::Ac {
            return Ok(Some(format!(
                "it does not accept the contestant's lines: {message}{printed}"
            )));
        }
        // A sample may leave out the judge's last word.
        let judges_lines = files::read_text_bytes(&transcript.input)?;
        let mut own_words = tokens(&stdout);
        if !tokens(&judges_lines).all(|word| own_words.next() == Some(word)) {
            return Ok(Some(format!("its lines are not the judge's{printed}")));
        }
        let rejects =
            |output: &[u8]| Ok(self.ask(Role::Interactor, secret, output)?.verdict == Verdict::Wa);
        let example = unless_it_rejects_a_change(&said, rejects)?;
        Ok(example.map(|text| format!("it accepts any last value\nIt accepts this:\n{text}")))
    }

    fn set_a_secret(&self, case: &mut TempCase) -> Result<()> {
        let problem = &self.task.problem;
        match problem.cases.iter().find(|stored| !stored.rules.is_transcript) {
            Some(stored) => case.set_input(&files::read_text_bytes(&stored.input)?),
            None if self.task.makes_up_secrets => case.set_input(b"30 1\n"),
            None => {
                let inputs = Inputs::for_making(self.session, problem)?;
                inputs.make_valid(case, 1, sizes::small(1)).map(drop)
            }
        }
    }

    fn ask(&self, role: Role, case: &Case, output: &[u8]) -> Result<Response> {
        self.session.try_helper(&self.task.problem, (role, &self.program), case, output)
    }
}

fn answer_of(case: &Case) -> Result<Vec<u8>> {
    Ok(case.expected.as_deref().map(files::read_text_bytes).transpose()?.unwrap_or_default())
}

fn flaw_in(number: usize, CaseResult { verdict, message, evidence, .. }: &CaseResult) -> String {
    let mut flaw = format!("it gets {verdict} on sample {number}: {message}");
    for (stream, text) in [("output", &evidence.output), ("stderr", &evidence.stderr)] {
        if text.size > 0 {
            flaw += &format!("\nIts {stream}:\n{}", quoted(&text.bytes));
        }
    }
    flaw
}

/// Changes the last value of a right output in several ways, to catch a helper that reads only the
/// format. Any one change may be right too, but hardly all. Gives one, if none is rejected.
fn unless_it_rejects_a_change(
    right: &[u8],
    mut rejects: impl FnMut(&[u8]) -> Result<bool>,
) -> Result<Option<String>> {
    let words: Vec<_> = tokens(right).collect();
    let Some((&last, earlier)) = words.split_last() else { return Ok(None) };
    let number = str::from_utf8(last).ok().and_then(|text| text.parse::<i64>().ok());
    let mut others: Vec<Vec<u8>> = match number.map(i128::from) {
        Some(n) => [n + 1, n - 1, -n - 1, n * 7 + 1000].map(|it| it.to_string().into()).into(),
        None => vec![vec![last[0]; last.len()], last.iter().rev().copied().collect(), b"0".into()],
    };
    others.extend(earlier.last().map(|word| word.to_vec()));
    let (start, mut example) = (&right[..range_in(right, last).start], None);
    for other in others.iter().filter(|other| *other != last) {
        let output = [start, other, b"\n"].concat();
        if rejects(&output)? {
            return Ok(None);
        }
        example.get_or_insert_with(|| quoted(&output));
    }
    Ok(example)
}
