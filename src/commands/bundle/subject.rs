//! Decides which solution is bundled, and for which online judge.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::driver::{Signature, SolutionStyle};
use crate::files;
use crate::language::{find_signature, shared_dirs};
use crate::model::{Expectation, Problem, Site, Solution, Source};
use crate::text::words::suggest;
use crate::workspace::{Location, OnNote, Settings, Suitability, directives, is_brute};

pub struct Options<'a> {
    pub target: Option<&'a str>,
    /// The online judge's name, in place of the one that the problem's URL belongs to.
    pub site: Option<&'a str>,
    pub cases_dir: Option<&'a Path>,
    pub settings: Settings,
}

#[derive(Clone)]
pub struct Subject {
    pub solution: Solution,
    pub source: Source,
    /// What is called, if it is function-style. It has no methods if the judge cannot call any.
    pub signature: Option<Signature>,
    pub expectation: Expectation,
    pub problem: Arc<Problem>,
    /// It has no name where no online judge is known.
    pub site: Site,
    is_template: bool,
}

impl Subject {
    pub fn ensure_is_written(&self) -> Result<()> {
        let path = files::shown(&self.source.path);
        ensure!(
            !self.is_template,
            "{path} is still the unedited template; write the solution first"
        );
        Ok(())
    }

    pub(super) fn find(options: &Options, location: &Location, on_note: OnNote) -> Result<Self> {
        let solution =
            location.one_solution(options.target, &|each| suitability(each, location), on_note)?;
        let mut problem = location.problem_of(&solution, options.cases_dir, &options.settings)?;
        for note in &problem.notes {
            on_note(note);
        }
        // The online judge will spare it nothing.
        problem.spare_no_solution();
        let source = solution.source().context("a command cannot be bundled")?.clone();
        let text = files::read_text(&source.path)?;

        let sites = &location.config().sites;
        let mut site = match (options.site, &problem.url) {
            (Some(name), _) => Some(site_named(sites, name)?),
            (None, Some(url)) => sites.iter().rfind(|site| site.serves(url)),
            (None, None) => None,
        };
        let shared_dirs = shared_dirs(location.root(), &source.language);
        let finding = find_signature(&source, &shared_dirs, &problem)?;
        if site.is_none() && !matches!(finding, SolutionStyle::Program) {
            site = Some(site_named(sites, "leetcode")?);
        }
        let signature = match finding {
            SolutionStyle::Program => None,
            SolutionStyle::Callable(signature) => Some(signature),
            SolutionStyle::SiteOnly(_) | SolutionStyle::Uncallable(..) => {
                Some(Signature::default())
            }
        };
        Ok(Self {
            expectation: directives::read(&source.path, &text)?.expectation,
            is_template: location
                .workspace()
                .is_some_and(|workspace| workspace.is_unedited_template(&solution, &text)),
            solution,
            source,
            signature,
            problem: Arc::new(problem),
            site: site.cloned().unwrap_or_default(),
        })
    }
}

/// What was edited last is often a brute force, or a variant that shows a mistake.
fn suitability(solution: &Solution, location: &Location) -> Suitability {
    let (Some(source), Some(workspace)) = (solution.source(), location.workspace()) else {
        return Suitability::Good;
    };
    let text = files::read_text(&source.path).unwrap_or_default();
    let directives = directives::read(&source.path, &text).unwrap_or_default();
    let is_set_aside = directives.skip.is_some() || workspace.is_unedited_template(solution, &text);
    if is_brute(solution) {
        Suitability::OnlyByName("is a brute force")
    } else if directives.expectation.is_failure() {
        Suitability::OnlyByName("is meant to fail")
    } else if is_set_aside || (!solution.is_main() && workspace.is_reference(solution, None)) {
        Suitability::LastResort
    } else {
        Suitability::Good
    }
}

fn site_named<'a>(sites: &'a [Site], name: &str) -> Result<&'a Site> {
    sites.iter().find(|site| site.name.eq_ignore_ascii_case(name)).with_context(|| {
        let known: Vec<_> = sites.iter().map(|site| &site.name).collect();
        format!("there is no online judge `{name}`; {}", suggest(name, &known))
    })
}
