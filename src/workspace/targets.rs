//! From the user's TARGET words to solutions.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Config, Workspace};
use crate::files::{self, shown};
use crate::model::{Origin, Problem, Solution};
use crate::text::words::suggest;

#[derive(Clone)]
pub struct Pick {
    pub solution: Solution,
    /// Asked for by its own name or path.
    pub named: bool,
}

/// What some targets came to, and the choices made for the user on the way.
#[derive(Default)]
pub struct Picks {
    pub picks: Vec<Pick>,
    pub notes: Vec<String>,
}

impl Picks {
    fn add(&mut self, solutions: impl IntoIterator<Item = Solution>, named: bool) {
        self.picks.extend(solutions.into_iter().map(|solution| Pick { solution, named }));
    }

    /// Keeps only the most recently edited solution, and says which unless a target left no choice.
    /// One that `is_last_resort` is taken only where there is no other.
    pub fn latest(
        mut self,
        was_asked_for: bool,
        is_last_resort: &dyn Fn(&Solution) -> bool,
    ) -> Result<Self> {
        let had_choice = self.picks.len() > 1;
        let mut solutions: Vec<_> = self.picks.into_iter().map(|pick| pick.solution).collect();
        solutions.sort_by_cached_key(edited);
        let latest = solutions
            .iter()
            .rfind(|solution| !had_choice || !is_last_resort(solution))
            .or(solutions.last())
            .cloned();
        let solution = latest
            .context("there is no solution yet; put one in solutions/, like solutions/sum.rs")?;
        self.notes.extend(
            (had_choice || !was_asked_for)
                .then(|| format!("using {}, the most recently edited", solution.name())),
        );
        Ok(Self { picks: vec![Pick { solution, named: true }], notes: self.notes })
    }
}

fn edited(solution: &Solution) -> Option<SystemTime> {
    solution.source()?.path.metadata().ok()?.modified().ok()
}

impl Config {
    /// A source file from anywhere, as a solution to `problem`.
    pub fn loose_solution(&self, path: &Path, problem: &str) -> Result<Solution> {
        ensure!(path.is_file(), "there is no file {}; give the path of a source file", shown(path));
        let source = self.source(&files::locate(path)?).with_context(|| {
            let known: Vec<_> = self
                .languages
                .iter()
                .filter_map(|language| language.extensions.first().cloned())
                .collect();
            format!(
                "{} is in no known language ({}); use --command, or add the language to judge.toml",
                shown(path),
                known.join(", ")
            )
        })?;
        Ok(Solution {
            problem: problem.to_owned(),
            variant: files::stem_of(path),
            origin: Origin::File(source),
            discovered: false,
        })
    }
}

impl Workspace {
    /// With no targets, the problem whose folder `here` is in, else everything.
    pub fn pick(&self, targets: &[String], here: &Path) -> Result<Picks> {
        let mut picks = Picks::default();
        match (targets, self.problem_around(here)?) {
            ([], Some(problem)) => self.pick_problem(&problem, &mut picks)?,
            ([], None) => self.pick_everything(&mut picks)?,
            _ => targets.iter().try_for_each(|target| self.pick_target(target, &mut picks))?,
        }
        if targets.len() > 1 {
            let mut unique: Vec<Pick> = Vec::new();
            let path = |pick: &Pick| pick.solution.source().map(|source| source.path.clone());
            for pick in picks.picks {
                match unique.iter_mut().find(|earlier| path(earlier) == path(&pick)) {
                    Some(earlier) => earlier.named |= pick.named,
                    None => unique.push(pick),
                }
            }
            picks.picks = unique;
        }
        Ok(picks)
    }

    fn pick_everything(&self, picks: &mut Picks) -> Result<()> {
        let mut unsolved = Vec::new();
        for problem in self.problem_names()? {
            let solutions = self.solutions_of(&problem)?;
            if solutions.is_empty() && self.cases_dir(&problem).is_dir() {
                unsolved.push(problem);
            }
            picks.add(solutions, false);
        }
        if !unsolved.is_empty() {
            picks
                .notes
                .push(format!("no solution yet for {}", crate::text::words::list(&unsolved, 5)));
        }
        Ok(())
    }

    fn pick_problem(&self, problem: &str, picks: &mut Picks) -> Result<()> {
        let solutions = self.solutions_of(problem)?;
        ensure!(
            !solutions.is_empty(),
            "{problem} has no solution yet; put one in {}",
            shown(&self.solutions_dir().join(problem).join("main.rs"))
        );
        picks.add(solutions, false);
        Ok(())
    }

    fn pick_target(&self, target: &str, picks: &mut Picks) -> Result<()> {
        let path = Path::new(target);
        if path.is_file() && (self.config.source(path).is_some() || target.starts_with(['.', '/']))
        {
            picks.add([self.solution_at(path)?], true);
            return Ok(());
        }
        let is_path = target.contains(['/', '.']) && path.is_dir();
        if let Some(problem) =
            is_path.then(|| self.problem_around(&files::locate(path)?)).transpose()?.flatten()
        {
            return self.pick_problem(&problem, picks);
        }
        let target = target.trim_end_matches('/');
        let (problem, variant) = target
            .split_once('/')
            .map_or((target, None), |(problem, variant)| (problem, Some(variant)));
        if target.contains(['*', '?', '[']) && !self.cases_dir(problem).is_dir()
            || variant.is_some_and(|variant| variant.contains(['*', '?']))
        {
            return self
                .pick_matches(problem, variant.unwrap_or("*"), picks)
                .with_context(|| format!("`{target}`"));
        }
        let problem = self.find_problem(problem, &mut picks.notes).map_err(|unknown| match self
            .config
            .source(path)
        {
            Some(_) => anyhow!("there is no file {target}; `judge list` shows the solutions"),
            None => unknown,
        })?;
        match variant {
            Some(variant) => picks.add([self.find_variant(&problem, variant)?], true),
            None => self.pick_problem(&problem, picks)?,
        }
        Ok(())
    }

    fn pick_matches(&self, problems: &str, variants: &str, picks: &mut Picks) -> Result<()> {
        let pattern =
            |text| glob::Pattern::new(text).map_err(|flaw| anyhow!("not a pattern: {}", flaw.msg));
        let (problems, variants, before) =
            (pattern(problems)?, pattern(variants)?, picks.picks.len());
        for problem in self.problem_names()?.iter().filter(|name| problems.matches(name)) {
            let matches =
                |solution: &Solution| names_of(solution).iter().any(|name| variants.matches(name));
            picks.add(self.solutions_of(problem)?.into_iter().filter(matches), false);
        }
        ensure!(picks.picks.len() > before, "it matches no solution; `judge list` shows them");
        Ok(())
    }

    /// The problem that a name, or the last part of one, stands for.
    pub fn find_problem(&self, word: &str, notes: &mut Vec<String>) -> Result<String> {
        if !word.is_empty()
            && !word.starts_with(['.', '_'])
            && !word.contains('/')
            && self.cases_dir(word).is_dir()
        {
            return Ok(word.to_owned());
        }
        let names = self.problem_names()?;
        if let Some(name) = names
            .iter()
            .find(|name| *name == word)
            .or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(word)))
        {
            return Ok(name.clone());
        }
        let ending = format!("-{}", word.to_lowercase());
        let last_touched = |name: &&String| {
            let solutions = self.solutions_of(name).unwrap_or_default();
            solutions
                .iter()
                .filter_map(edited)
                .max()
                .or_else(|| self.cases_dir(name).metadata().ok()?.modified().ok())
        };
        let Some(name) = names
            .iter()
            .filter(|name| name.to_lowercase().ends_with(&ending))
            .max_by_key(last_touched)
        else {
            let variants: Vec<_> = self
                .all_solutions()?
                .iter()
                .filter(|solution| solution.variant == word)
                .map(Solution::name)
                .collect();
            match variants.first() {
                Some(name) => bail!("there is no problem `{word}`; did you mean `{name}`?"),
                None => bail!("there is no problem `{word}`; {}", suggest(word, &names)),
            }
        };
        notes.push(format!("`{word}` is {name}, the most recently edited match"));
        Ok(name.clone())
    }

    pub fn find_variant(&self, problem: &str, word: &str) -> Result<Solution> {
        let solutions = self.solutions_of(problem)?;
        let exact = solutions.iter().find(|solution| solution.variant == word);
        let loose = || {
            solutions.iter().find(|solution| {
                names_of(solution).iter().any(|name| name.eq_ignore_ascii_case(word))
            })
        };
        exact.or_else(loose).cloned().with_context(|| {
            let variants: Vec<_> =
                solutions.iter().map(|solution| solution.variant.as_str()).collect();
            format!("{problem} has no variant `{word}`; {}", suggest(word, &variants))
        })
    }

    /// The trusted solution: the one asked for, else the problem's `reference`, else the variant `brute`.
    pub fn reference(
        &self,
        problem: &Problem,
        asked_for: Option<&str>,
    ) -> Result<Option<Solution>> {
        let find = |word: &str| self.find_variant(&problem.name, word);
        // In two languages it has no bare name, and either will do.
        let is_brute = |solution: &Solution| {
            solution
                .variant
                .split('.')
                .next()
                .is_some_and(|stem| stem.eq_ignore_ascii_case("brute"))
        };
        let brute = || {
            find("brute")
                .ok()
                .or_else(|| self.solutions_of(&problem.name).ok()?.into_iter().find(is_brute))
        };
        match (asked_for, &problem.reference) {
            (Some(file), _)
                if Path::new(file).is_file() && self.config.source(file.as_ref()).is_some() =>
            {
                self.config.loose_solution(file.as_ref(), &problem.name).map(Some)
            }
            (Some(word), _) => {
                find(word.strip_prefix(&format!("{}/", problem.name)).unwrap_or(word)).map(Some)
            }
            // A default need not hold for every problem.
            (None, Some(word)) if problem.reference == self.config.reference => {
                Ok(find(word).ok().or_else(brute))
            }
            (None, Some(word)) => find(word).map(Some).context("the `reference` in problem.toml"),
            (None, None) => Ok(brute()),
        }
    }

    /// A file outside `solutions/` belongs to the problem that it or its folder is named after.
    pub fn solution_at(&self, path: &Path) -> Result<Solution> {
        let path = files::locate(path)?;
        let by_name = [files::stem_of(&path), files::name_of(path.parent().unwrap_or(&path))];
        let names = self.problem_names()?;
        let problem = self
            .problem_around(&path)?
            .or_else(|| by_name.into_iter().find(|name| names.contains(name)));
        let problem = problem.with_context(|| {
            format!("cannot tell which problem {} solves; add --cases DIR", shown(&path))
        })?;
        let known = self
            .solutions_of(&problem)?
            .into_iter()
            .find(|solution| solution.source().is_some_and(|source| source.path == path));
        known.map_or_else(|| self.config.loose_solution(&path, &problem), Ok)
    }

    /// The problem whose folder, under `solutions/` or `cases/`, holds `path`.
    pub fn problem_around(&self, path: &Path) -> Result<Option<String>> {
        let inside = [self.solutions_dir(), self.cases_dir("")]
            .into_iter()
            .find_map(|dir| Some(path.strip_prefix(dir).ok()?.iter().next()?.to_owned()));
        let Some(name) = inside else { return Ok(None) };
        Ok(self.problem_names()?.into_iter().find(|known| name == known.as_str()))
    }
}

/// A variant also goes by its name with its extension.
fn names_of(solution: &Solution) -> [String; 2] {
    let extension =
        solution.source().map(|source| files::extension_of(&source.path)).unwrap_or_default();
    [solution.variant.clone(), format!("{}.{extension}", solution.variant)]
}
