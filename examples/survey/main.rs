//! Measures how well statements are read:
//! `cargo run --release --example survey -- FOLDER [--solutions] [--every N]`.

mod page;
mod report;
mod shape;
mod solutions;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use page::{Page, Reading};

const LAST_RUN: &str = ".survey.json";

/// Imports a folder of pages, and prints how well that went and what changed since the last run.
#[derive(Parser)]
struct Options {
    /// It has a folder for each site, with a file for each page. Accepted solutions lie beside
    /// their page, in a folder of its name.
    folder: PathBuf,
    /// Also run the accepted solutions, which takes seconds a page. They get no sandbox.
    #[arg(long)]
    solutions: bool,
    /// Take only every Nth page of each site.
    #[arg(long, value_name = "N", default_value = "1")]
    every: std::num::NonZeroUsize,
}

fn main() -> ExitCode {
    judge::main_of(|| match survey(&Options::parse(), &mut |text| println!("{text}")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    })
}

fn survey(options: &Options, print: &mut dyn FnMut(String)) -> Result<()> {
    let folder = std::path::absolute(&options.folder)?;
    let sites = entries(&folder, Path::is_dir)?;
    ensure!(!sites.is_empty(), "{} needs a folder of pages for each site", folder.display());
    let last_run = folder.join(LAST_RUN);
    let mut known: BTreeMap<String, Reading> = match fs::read(&last_run) {
        Ok(json) => serde_json::from_slice(&json)
            .with_context(|| format!("cannot read {}; remove it", last_run.display()))?,
        Err(_) => BTreeMap::new(),
    };
    for dir in sites {
        let site = dir.file_name().unwrap_or_default().display();
        let paths = entries(&dir, Path::is_file)?;
        let pages = survey_pages(paths.iter().step_by(options.every.get()), options.solutions)?;
        print(format!("{site}\n{}", report::rates(&pages).join("\n")));
        let mut pairs = Vec::new();
        for Page { name, reading, .. } in &pages {
            let before = known.insert(format!("{site}/{name}"), reading.clone());
            pairs.extend(before.map(|before| (name.as_str(), before, reading)));
        }
        print(report::changes(&pairs).join("\n") + "\n");
    }
    fs::write(&last_run, serde_json::to_vec(&known)?)
        .with_context(|| format!("cannot write {}", last_run.display()))
}

fn survey_pages<'a>(
    paths: impl Iterator<Item = &'a PathBuf> + Send,
    with_solutions: bool,
) -> Result<Vec<Page>> {
    let (paths, pages) = (Mutex::new(paths), Mutex::new(Vec::new()));
    let next = || paths.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(path) = next() {
                    let page = Page::survey(path, with_solutions);
                    pages.lock().unwrap().push(page.context(path.display().to_string()));
                }
            });
        }
    });
    let mut pages: Vec<_> = pages.into_inner()?.into_iter().collect::<Result<_>>()?;
    pages.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(pages)
}

/// In order, and without the hidden ones.
fn entries(dir: &Path, is_wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') && is_wanted(&entry.path()) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

#[test]
fn it_prints_rates_and_then_what_changed() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let options = Options::parse_from([Path::new("survey"), dir.path()]);
    fs::create_dir(dir.path().join("club"))?;
    fs::write(dir.path().join("club/empty.md"), "No problem here.")?;
    let survey_with = |sentence: &str| -> Result<String> {
        let page = format!(
            "## Input\n\nThe first line has $n$ ($1 ≤ n ≤ 9$). The second line has $n$ integers \
             $a_1, …, a_n$ ($1 ≤ a_i ≤ 9$). {sentence}\n\n## Output\n\nPrint their sum.\n\n\
             ```input1\n4\n1 2 3 4\n```\n\n```output1\n10\n```\n"
        );
        fs::write(dir.path().join("club/sum.md"), page)?;
        let mut printed = String::new();
        survey(&options, &mut |text| printed += &text)?;
        Ok(printed)
    };
    let first = survey_with("")?;
    assert!(first.contains("2 pages, 1 imported"), "{first}");
    assert!(
        first.contains("complete: 1 (100.0%)") && first.contains("right 1 (100.0%)"),
        "{first}"
    );
    let second = survey_with("It is guaranteed that $n$ is lucky.")?;
    assert!(second.contains("1  It is guaranteed that $ is lucky."), "{second}");
    assert!(second.contains("sum.md became incomplete\n      + # unmet: It is"), "{second}");
    Ok(())
}
