//! The `tools` of an AtCoder heuristic contest: a Cargo project, and its inputs in `in/`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files;
use crate::import::package::{Content, Package};
use crate::import::paths::{children, is_named};
use crate::import::slug::slug;
use crate::language::folder::files_of;
use crate::model::units::GB;
use crate::text::regex;
use crate::text::words::list;

const MOST_SEEDS: usize = 100_000;
const NOT_FOR_BUILDING: [&str; 5] = ["target", "seeds.txt", "vis.html", "out.svg", "out.txt"];

/// The tools are the folder itself, or lie in it.
pub fn find(dir: &Path) -> Option<PathBuf> {
    let is_tools = |dir: &PathBuf| {
        dir.join("Cargo.toml").is_file()
            && ["vis", "tester"].iter().any(|name| has_program(dir, name))
    };
    [dir.to_owned(), dir.join("tools")].into_iter().find(is_tools)
}

fn has_program(dir: &Path, name: &str) -> bool {
    dir.join(format!("src/bin/{name}.rs")).is_file()
}

fn is_readme(path: &Path) -> bool {
    files::name_of(path).starts_with("README")
}

pub fn read(dir: &Path) -> Result<Package> {
    let mut package = Package { needs_template: true, ..Package::default() };
    let readme: String = children(dir)
        .iter()
        .filter(|path| is_readme(path))
        .flat_map(|path| files::read_text(path))
        .collect();
    if let Some(found) = regex!(r"img\.atcoder\.jp/([\w-]+)/").captures(&readme) {
        package.name = slug(&found[1]);
        package.set("url", format!("https://atcoder.jp/contests/{}", &found[1]));
    }
    package.set("objective", "max");
    package.set("protocol", "atcoder");
    package.set_memory_limit(Some(GB as f64));
    package.note(
        "the tools do not say what the statement does: set time_limit in its problem.toml, and \
         objective = \"min\" if a lower score is better",
    );
    for (role, program) in [("checker", "vis"), ("interactor", "tester"), ("generator", "gen")] {
        if has_program(dir, program) {
            package.set(role, format!("tools/src/bin/{program}.rs"));
        }
    }
    add_project(&mut package, dir)?;
    add_inputs(&mut package, dir)?;
    Ok(package)
}

fn add_project(package: &mut Package, dir: &Path) -> Result<()> {
    let mut left_out = Vec::new();
    for entry in children(dir)
        .iter()
        .filter(|entry| !is_named(entry, &NOT_FOR_BUILDING) && !is_readme(entry))
    {
        let holds_runs =
            entry.is_dir() && children(entry).iter().all(|path| files::extension_of(path) == "txt");
        if holds_runs {
            left_out.push(files::name_of(entry));
            continue;
        }
        for path in if entry.is_dir() { files_of(entry)? } else { vec![entry.clone()] } {
            package
                .add_file(format!("tools/{}", files::name_below(&path, dir)), Content::File(path));
        }
    }
    left_out.retain(|name| name != "in" && !name.starts_with("out"));
    if !left_out.is_empty() {
        package.note(format!(
            "only the inputs in `in` are taken, and not those in {}",
            list(&left_out, 5)
        ));
    }
    Ok(())
}

fn add_inputs(package: &mut Package, dir: &Path) -> Result<()> {
    for path in
        children(&dir.join("in")).into_iter().filter(|path| files::extension_of(path) == "txt")
    {
        package.add_case(files::stem_of(&path), Content::File(path), None);
    }
    if !package.cases.is_empty() {
        return Ok(());
    }
    let seeds = files::read_text(&dir.join("seeds.txt")).unwrap_or_default();
    let lines: Vec<_> = seeds.lines().filter(|line| !line.trim().is_empty()).collect();
    ensure!(
        has_program(dir, "gen") && (1..=MOST_SEEDS).contains(&lines.len()),
        "it has no inputs in `in`, nor a `gen` and up to {MOST_SEEDS} seeds in seeds.txt"
    );
    for (number, line) in lines.iter().enumerate() {
        let words = ["tools/src/bin/gen.rs"].into_iter().chain(line.split_whitespace());
        package.generate(&format!("{number:04}"), &words.map(str::to_owned).collect::<Vec<_>>());
    }
    Ok(())
}
