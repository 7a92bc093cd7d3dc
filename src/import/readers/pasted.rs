//! A statement that the user has pasted or saved.

use anyhow::{Result, bail, ensure};

use super::inferred;
use crate::import::package::Package;
use crate::import::sites::{self, ContestProblem};
use crate::import::slug::{slug, without_index};
use crate::statement::{self, Half, Sample, Statement, Style, exponents, page};
use crate::text::words::list;

const UNDECODED: char = char::REPLACEMENT_CHARACTER;
const NOT_UTF8: &str =
    "some of its letters are neither UTF-8 nor in a charset that it declares; save it as UTF-8";
const USE_THE_PAGE: &str = "import the saved page, or copy it and use `--clipboard`";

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
    check_samples(text, &statement)?;
    let mut package = Package { needs_template: true, is_pasted: true, ..Package::default() };
    if let Some(title) = statement.title {
        package.name = slug(without_index(&title));
        package.set("title", title);
    }
    // LeetCode never states its limits, so there that is worth no note.
    let states_limits = statement.style != Some(Style::LeetCode);
    if statement.time_limit.is_some() || states_limits {
        package.set_time_limit(statement.time_limit.map(|time| time.as_secs_f64()));
    }
    if statement.memory_limit.is_some() || states_limits {
        package.set_memory_limit(statement.memory_limit.map(|bytes| bytes as f64));
    }
    if let Some(style) = statement.style {
        package.set("compare", compare_mode(style));
    }
    if statement.samples.is_empty() {
        package.note("no sample was found in it; add one with `judge add`");
    } else if statement.samples.iter().all(|sample| sample.input == sample.output) {
        package.note("each sample's output is the same as its input; compare them with the page");
    }
    if text.contains(UNDECODED) {
        package.note(NOT_UTF8);
    }
    for Sample { input, output, doubt } in statement.samples {
        package.add_sample(input.into(), Some(output.into()), doubt);
    }
    for half in statement.unpaired {
        package.note(format!("{half}, so it is left out"));
    }
    inferred::add_rules(&mut package, text);
    inferred::add_spec(&mut package, text);
    if statement.style == Some(Style::LeetCode) {
        package.note("a statement does not name the method; take its name from LeetCode's editor");
    }
    package.add_file("statement.md", text.to_owned().into());
    Ok(package)
}

/// Refuses samples that cannot be the ones that the statement shows.
fn check_samples(text: &str, Statement { samples, unpaired, .. }: &Statement) -> Result<()> {
    if samples.is_empty() {
        match unpaired.first() {
            _ if may_lack_samples(text) => return Ok(()),
            _ if text.contains(UNDECODED) => bail!("no sample was found in it, and {NOT_UTF8}"),
            Some(half) => bail!("no sample was found in it whole: {half}; {USE_THE_PAGE}"),
            None => bail!(
                "no sample was found in it; a sample needs labels like `Sample Input 1` and \
                 `Sample Output 1`, or `Input:` and `Output:` under `Example`"
            ),
        }
    }
    let mut texts = samples.iter().flat_map(|sample| [&sample.input, &sample.output]);
    ensure!(!texts.any(|text| text.contains(UNDECODED)), NOT_UTF8);
    // Two inputs and then two outputs would pair the second input with the first output.
    let is_left_over = |half| unpaired.iter().any(|unpaired| unpaired.half == half);
    ensure!(
        !(is_left_over(Half::Input) && is_left_over(Half::Output)),
        "its samples' inputs and outputs do not take turns; put each output right after its input"
    );
    ensure!(
        samples.iter().any(|sample| !sample.output.trim().is_empty()),
        "every sample's output came out empty; put each under its label, or {USE_THE_PAGE}"
    );
    Ok(())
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
