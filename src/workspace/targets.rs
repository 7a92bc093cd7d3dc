//! From the user's TARGET words to solutions.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glob::Pattern;

use super::directives::is_drafted;
use super::lookup::{last_edited, names_of};
use super::root::Workspace;
use crate::files::{self, shown};
use crate::model::Solution;
use crate::text::words::list;

pub const NO_SOLUTION: &str =
    "there is no solution yet; put one in solutions/, like solutions/sum.rs";

#[derive(Clone)]
pub struct Pick {
    pub solution: Solution,
    /// The user asked for it by its own name or path.
    pub named: bool,
}

/// What some targets came to, and the choices made for the user on the way.
#[derive(Default)]
pub struct Picks {
    pub picks: Vec<Pick>,
    pub notes: Vec<String>,
}

/// How well a solution suits a command that takes only one. The best comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suitability {
    /// It is taken only when it is named, for this reason.
    OnlyByName(&'static str),
    LastResort,
    Good,
}

impl Picks {
    fn add(&mut self, solutions: impl IntoIterator<Item = Solution>, named: bool) {
        self.picks.extend(solutions.into_iter().map(|solution| Pick { solution, named }));
    }

    /// Keeps one solution: of the problem that was edited last, the most suitable and then the
    /// most recently edited. A note says which, unless a target left no choice.
    pub fn latest(
        mut self,
        has_target: bool,
        suitability: &dyn Fn(&Solution) -> Suitability,
    ) -> Result<Self> {
        let suitability = |solution: &Solution| match is_drafted(solution) {
            true => Suitability::OnlyByName("is a draft"),
            false => suitability(solution),
        };
        let had_choice = self.picks.len() > 1;
        self.picks.sort_by_cached_key(|pick| last_edited(&pick.solution));
        let newest = self.picks.last().cloned().context(NO_SOLUTION)?;
        let mut chosen = newest.solution;
        let mut passed_over = Vec::new();
        if !newest.named {
            self.picks.retain(|pick| pick.solution.problem == chosen.problem);
            let solutions = self.picks.iter().map(|pick| &pick.solution);
            if let Some(best) = solutions.clone().max_by_key(|solution| suitability(solution)) {
                chosen = best.clone();
            }
            if let Suitability::OnlyByName(reason) = suitability(&chosen) {
                bail!("{} {reason}; to take it all the same, name it", chosen.name());
            }
            let newer = solutions.rev().take_while(|solution| !solution.is(&chosen));
            passed_over = newer.map(Solution::name).collect();
        }
        if had_choice || !has_target {
            let mut note = format!("using {}, the most recently edited", chosen.name());
            if !passed_over.is_empty() {
                note += &format!(" apart from {}", list(&passed_over, 3));
            }
            self.notes.push(note);
        }
        Ok(Self { picks: vec![Pick { solution: chosen, named: true }], notes: self.notes })
    }

    fn remove_repeats(&mut self) {
        let mut unique: Vec<Pick> = Vec::new();
        for pick in self.picks.drain(..) {
            match unique.iter_mut().find(|earlier| earlier.solution.is(&pick.solution)) {
                Some(earlier) => earlier.named |= pick.named,
                None => unique.push(pick),
            }
        }
        self.picks = unique;
    }
}

impl Workspace {
    /// With no targets, the problem whose folder the user stands in, else everything.
    pub fn pick(&self, targets: &[String]) -> Result<Picks> {
        let mut picks = Picks::default();
        if targets.is_empty() {
            match self.problem_around(&self.here)? {
                Some(problem) => self.pick_problem(&problem, &mut picks)?,
                None => self.pick_all_of(self.problem_names()?, &mut picks)?,
            }
        }
        for target in targets {
            self.pick_target(&files::with_slashes(target.as_ref()), &mut picks)?;
        }
        if targets.len() > 1 {
            picks.remove_repeats();
        }
        Ok(picks)
    }

    /// `cf118` has `cf118-a` and `cf118-b`.
    fn problems_of_contest(&self, contest: &str) -> Result<Vec<String>> {
        let start = format!("{}-", contest.to_lowercase());
        let mut names = self.problem_names()?;
        names.retain(|name| name.to_lowercase().starts_with(&start));
        Ok(names)
    }

    fn pick_all_of(&self, problems: Vec<String>, picks: &mut Picks) -> Result<()> {
        let mut unsolved = Vec::new();
        for problem in problems {
            let solutions = self.solutions_of(&problem)?;
            if solutions.is_empty() && self.cases_dir(&problem).is_dir() {
                unsolved.push(problem);
            }
            picks.add(solutions, false);
        }
        if !unsolved.is_empty() {
            picks.notes.push(format!("no solution yet for {}", list(&unsolved, 5)));
        }
        Ok(())
    }

    fn pick_problem(&self, problem: &str, picks: &mut Picks) -> Result<()> {
        let solutions = self.solutions_of(problem)?;
        if solutions.is_empty() {
            let example = self.solution_path(problem, "main", self.config.language_named(None)?);
            bail!("{problem} has no solution yet; put one in {}", shown(&example));
        }
        picks.add(solutions, false);
        Ok(())
    }

    fn pick_target(&self, target: &str, picks: &mut Picks) -> Result<()> {
        let path = &self.here.join(target);
        let looks_like_source = self.config.source(path).is_some();
        if path.is_file()
            && (looks_like_source || target.starts_with('.') || Path::new(target).has_root())
        {
            picks.add([self.solution_at(path)?], true);
            return Ok(());
        }
        if path.is_dir()
            && let Some(problem) = self.problem_at_path(target)?
        {
            return self.pick_problem(&problem, picks);
        }

        let target = target.trim_end_matches('/');
        let (problem, variant) = match target.split_once('/') {
            Some((problem, variant)) => (problem, Some(variant)),
            None => (target, None),
        };
        // A problem's own name may hold brackets.
        let has_wildcard = target.contains(['*', '?', '[']) && !self.cases_dir(problem).is_dir();
        if has_wildcard || variant.is_some_and(|variant| variant.contains(['*', '?'])) {
            let picked = self.pick_matches(problem, variant.unwrap_or("*"), picks);
            return picked.with_context(|| format!("`{target}`"));
        }
        let problem = match self.find_problem(problem, &mut picks.notes) {
            Err(_) if !self.problems_of_contest(problem)?.is_empty() => {
                return match variant {
                    Some(variant) => self.pick_matches(&format!("{problem}-*"), variant, picks),
                    None => self.pick_all_of(self.problems_of_contest(problem)?, picks),
                };
            }
            Err(_) if looks_like_source => {
                bail!("there is no file {target}; `judge list` shows the solutions")
            }
            found => found?,
        };
        match variant {
            Some(variant) => picks.add([self.find_variant(&problem, variant)?], true),
            None => self.pick_problem(&problem, picks)?,
        }
        Ok(())
    }

    fn pick_matches(&self, problems: &str, variants: &str, picks: &mut Picks) -> Result<()> {
        let problems = pattern(problems)?;
        let variants = pattern(variants)?;
        let mut matches = Vec::new();
        for problem in self.problem_names()?.iter().filter(|name| problems.matches(name)) {
            matches.extend(self.solutions_of(problem)?);
        }
        matches.retain(|solution| names_of(solution).iter().any(|name| variants.matches(name)));
        ensure!(!matches.is_empty(), "it matches no solution; `judge list` shows them");
        picks.add(matches, false);
        Ok(())
    }
}

fn pattern(text: &str) -> Result<Pattern> {
    Pattern::new(text).map_err(|flaw| anyhow!("not a pattern: {}", flaw.msg))
}
