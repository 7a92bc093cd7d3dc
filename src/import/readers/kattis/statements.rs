//! The statement in each of its languages, and the title.

use anyhow::Result;
use serde_json::Value;

use crate::files;
use crate::import::package::Package;
use crate::import::paths::children;
use crate::import::readers::programs::ProgramReader;
use crate::text::regex;

/// The English one, or else the first, is the problem's own. `name` is that of problem.yaml.
pub fn add_statements(package: &mut Package, reader: &ProgramReader, name: &Value) -> Result<()> {
    let paths = ["statement", "problem_statement"]
        .into_iter()
        .flat_map(|folder| children(&reader.root.join(folder)));
    let mut statements = Vec::new();
    for path in paths.filter(|path| path.is_file()) {
        if let Some(found) =
            regex!(r"^problem(?:\.([\w-]+))?\.(md|tex|pdf)$").captures(&files::name_of(&path))
        {
            let language = found.get(1).map_or("en", |language| language.as_str());
            statements.push((language.to_owned(), found[2].to_owned(), path));
        }
    }
    statements.sort_by_key(|(language, extension, _)| {
        (language != "en", extension != "md", extension == "pdf")
    });

    let in_statement = || {
        let mut texts = statements.iter().flat_map(|(_, _, path)| files::read_text(path));
        texts.find_map(|text| {
            Some(regex!(r"(?m)^[^%\n]*\\problemname\{(.+)\}").captures(&text)?[1].trim().to_owned())
        })
    };
    if let Some(title) = stated_title(name).map(str::to_owned).or_else(in_statement) {
        package.set("title", title);
    }
    for (at, (language, extension, path)) in statements.iter().enumerate() {
        let name = if at == 0 {
            format!("statement.{extension}")
        } else {
            format!("statement.{language}.{extension}")
        };
        package.add_file(name, reader.content(path)?);
    }
    Ok(())
}

/// A name is one text, or one text for each language.
fn stated_title(name: &Value) -> Option<&str> {
    match name {
        Value::Object(by_language) => {
            name["en"].as_str().or_else(|| by_language.values().next()?.as_str())
        }
        _ => name.as_str(),
    }
}
