//! A statement that the user has pasted or saved.

use anyhow::{Result, ensure};

use super::inferred;
use crate::import::package::Package;
use crate::import::sites::{self, ContestProblem};
use crate::import::slug::{slug, without_index};
use crate::statement::{self, Sample, Statement, Style, exponents, page};
use crate::text::words::list;

/// `url` is where the browser has the page from, if it says so.
pub fn read(text: &str, url: Option<&str>) -> Result<Package> {
    let Some(page) = page::read(text)? else { return read_plain(text) };
    let mut statement = statement::read(&page.markdown);
    statement.title = page.title;
    statement.style = page.style.or(statement.style);
    let mut package = package_of(&page.markdown, statement)?;
    if let Some(url) = url.or(page.url.as_deref()).filter(|url| url.starts_with("http")) {
        set_url(&mut package, url);
    }
    if page.lost_formulas > 0 {
        package.note(format!(
            "the page has {} of its formulas only as pictures; statement.md has [formula] for each",
            page.lost_formulas
        ));
    }
    Ok(package)
}

fn read_plain(text: &str) -> Result<Package> {
    let restored = exponents::restore(text, &statement::read(text).samples);
    let mut package = package_of(&restored.text, statement::read(&restored.text))?;
    if !restored.changes.is_empty() {
        package.note(format!(
            "plain text loses exponents, so it read {}; `judge import --clipboard` keeps them all",
            list(&restored.changes, 6)
        ));
    }
    Ok(package)
}

/// A contest's problem gets the name that it would get from Competitive Companion.
fn set_url(package: &mut Package, url: &str) {
    if ContestProblem::of_url(url).is_some() || package.name.is_empty() {
        let title = package.text_setting("title").unwrap_or_default();
        package.name = sites::problem_name(title, "", url);
    }
    package.set("url", sites::plain_url(url));
}

fn package_of(text: &str, statement: Statement) -> Result<Package> {
    ensure!(
        !statement.samples.is_empty() || may_lack_samples(text),
        "no sample was found in it; a sample needs labels like `Sample Input 1` and \
         `Sample Output 1`, or `Input:` and `Output:` under `Example`"
    );

    let mut package = Package { needs_template: true, is_pasted: true, ..Package::default() };
    if let Some(title) = statement.title {
        package.name = slug(without_index(&title));
        package.set("title", title);
    }
    if let Some(time) = statement.time_limit {
        package.set_time_limit(Some(time.as_secs_f64()));
    }
    if let Some(bytes) = statement.memory_limit {
        package.set_memory_limit(Some(bytes as f64));
    }
    if let Some(style) = statement.style {
        package.set("compare", compare_mode(style));
    }
    if statement.samples.is_empty() {
        package.note("it has no samples; add one with `judge add`");
    }
    for Sample { input, output, doubt } in statement.samples {
        package.add_sample(input.into(), Some(output.into()), doubt);
    }
    for half in statement.unpaired {
        package.note(format!("{half}, and is left out"));
    }
    inferred::add_rules(&mut package, text);
    inferred::add_spec(&mut package, text);
    if statement.style == Some(Style::LeetCode) {
        package.note("a statement does not name the method; take its name from LeetCode's editor");
    }
    package.add_file("statement.md", text.to_owned().into());
    Ok(package)
}

/// An interactive problem may show an exchange in place of samples, and a few others have none.
fn may_lack_samples(markdown: &str) -> bool {
    const SIGNS: [&str; 6] =
        ["interactive", "interaction", "インタラクティブ", "対話", "## output\n", "## 出力\n"];
    let text = markdown.to_lowercase();
    text.contains("\n## ") && SIGNS.iter().any(|sign| text.contains(sign))
}

fn compare_mode(style: Style) -> &'static str {
    match style {
        Style::CodeforcesOrAtCoder => "tokens",
        Style::Kattis => "kattis",
        Style::LeetCode => "json",
    }
}
