//! Whether a draft has earned its place.

use anyhow::Result;

use super::prompt::quoted;
use super::task::{Task, Wanted};
use crate::build::{BuildError, Program};
use crate::files;
use crate::model::{Case, CaseResult, Origin, Role, Solution, Source, Verdict};
use crate::process::Cancelled;
use crate::search::{Inputs, sizes};
use crate::session::{Session, TempCase, Trial};
use crate::text::words::count;
use crate::text::{escape, range_in, tokens};

/// What speaks for the draft, or else its flaw. That is for the model, and its first line for the
/// user too.
type Standing = Result<String, String>;

const NO_ANSWERS: [(&str, &[u8]); 2] = [("nonsense", b"~nonsense~\n"), ("an empty output", b"")];

struct Bench<'a> {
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
    let bench = match built {
        Ok(program) => Bench { task, session, program },
        Err(BuildError::Cancelled) => return Err(Cancelled.into()),
        Err(error) => {
            let message = escape::without_colour(error.message());
            return Ok(Err(format!("it cannot be built\n{}", quoted(message.as_bytes()))));
        }
    };
    match task.wanted {
        Wanted::Brute => bench.brute_force(),
        Wanted::Helper(Role::Interactor) => bench.interactor(),
        Wanted::Helper(Role::Validator) => bench.validator(),
        Wanted::Helper(_) => bench.checker(),
    }
}

impl Bench<'_> {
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
            let (verdict, said) = self.ask(Role::Checker, case, &answer)?;
            if verdict != Verdict::Ac {
                return Ok(Err(format!(
                    "it does not accept the answer of sample {number}: {said}"
                )));
            }
            for (what, output) in NO_ANSWERS {
                let is_spoilt = !tokens(output).eq(tokens(&answer));
                if is_spoilt && self.ask(Role::Checker, case, output)?.0 == Verdict::Ac {
                    return Ok(Err(format!("it accepts {what} for sample {number}")));
                }
            }
            answered.push((number, case, answer));
        }
        let merit = format!("it accepts the answers of {}", count(answered.len(), "sample"));
        let longest = answered.into_iter().max_by_key(|(.., answer)| tokens(answer).count());
        if let Some((number, case, answer)) = longest {
            // Any one of these may happen to be right, but hardly all.
            let (changed, mut rejects_one) = (with_other_values(&answer), false);
            for output in &changed {
                rejects_one =
                    rejects_one || self.ask(Role::Checker, case, output)?.0 == Verdict::Wa;
            }
            if let Some(example) = changed.first().filter(|_| !rejects_one) {
                return Ok(Err(format!(
                    "it rejects no change to a value of sample {number}'s answer\nThis is one:\n{}",
                    quoted(example)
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
        let (mut replayed, mut last_crash, mut has_ruled) = (0, String::new(), false);
        for (number, sample) in self.samples().filter(|_| self.task.makes_up_secrets) {
            case.set_input(format!("0 {number}\n").as_bytes())?;
            let (verdict, said) = self.ask(Role::Interactor, &case.case, &answer_of(sample)?)?;
            if verdict != Verdict::Ac {
                return Ok(Err(format!(
                    "it does not accept the dialogue of sample {number}: {said}"
                )));
            }
            replayed += 1;
        }
        self.set_a_secret(&mut case)?;
        for (what, output) in NO_ANSWERS {
            match self.ask(Role::Interactor, &case.case, output)? {
                (Verdict::Ac, _) => {
                    return Ok(Err(format!("it accepts {what}")));
                }
                (Verdict::Je, said) => last_crash = format!("{what}: {said}"),
                _ => has_ruled = true,
            }
        }
        if !has_ruled {
            return Ok(Err(format!("it cannot rule on {last_crash}")));
        }
        let merit = "it accepts no silence or nonsense";
        Ok(Ok(match replayed {
            0 => format!("{merit}, and there is no dialogue to try it on"),
            _ => format!("{merit}, and plays {}", count(replayed, "sample")),
        }))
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

    fn ask(&self, role: Role, case: &Case, output: &[u8]) -> Result<(Verdict, String)> {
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

/// Outputs of the answer's shape, which a checker that only reads the format would all accept.
fn with_other_values(answer: &[u8]) -> Vec<Vec<u8>> {
    let words: Vec<_> = tokens(answer).collect();
    let mut outputs = Vec::new();
    let Some(last) = words.len().checked_sub(1) else { return outputs };
    for at in [last, words.len() / 2] {
        let (word, place) = (words[at], range_in(answer, words[at]));
        let number = str::from_utf8(word).ok().and_then(|text| text.parse::<i64>().ok());
        let others: Vec<Vec<u8>> = match number.map(i128::from) {
            Some(n) => [n + 1, n - 1, -n - 1, n * 7 + 1000].map(|it| it.to_string().into()).into(),
            None => {
                vec![vec![word[0]; word.len()], word.iter().rev().copied().collect(), b"0".into()]
            }
        };
        for other in others.iter().map(Vec::as_slice).chain([words[at.saturating_sub(1)]]) {
            outputs.push([&answer[..place.start], other, &answer[place.end..]].concat());
        }
    }
    outputs.retain(|output| output != answer);
    outputs.sort();
    outputs.dedup();
    outputs
}
