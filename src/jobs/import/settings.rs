//! Adds a package's settings to the user's problem.toml, where that lacks them.

use toml_edit::{DocumentMut, Item, TableLike};

use crate::model::Problem;

#[derive(Default)]
pub struct Changes {
    pub added: Vec<String>,
    /// The user's values, where the package has others.
    pub kept: Vec<String>,
}

pub fn add_missing(own: &mut DocumentMut, mut offered: DocumentMut, problem: &Problem) -> Changes {
    // Each of these would change what the user's own settings or programs mean, or clash with them.
    let has_helper = problem.helpers.checker.is_some() || problem.helpers.interactor.is_some();
    let has_streams =
        problem.interactive || problem.input_file.is_some() || problem.output_file.is_some();
    let has_tolerance = own.iter().any(|(key, _)| key.ends_with("tolerance"));
    offered.retain(|key, _| match key {
        "compare" => !has_tolerance,
        "protocol" => !has_helper,
        "interactive" | "input_file" | "output_file" => !has_streams,
        _ => true,
    });
    let mut changes = Changes::default();
    changes.merge(own.as_table_mut(), offered.as_table());
    changes
}

impl Changes {
    fn merge(&mut self, own: &mut dyn TableLike, offered: &dyn TableLike) {
        let plain = |item: &Item| {
            item.to_string().split('#').next().unwrap_or_default().replace([' ', '\'', '"'], "")
        };
        for (key, item) in offered.iter() {
            match (own.get_mut(key), item.as_table_like()) {
                (None, table) => {
                    self.added.push(if table.is_some() {
                        key.to_owned()
                    } else {
                        format!("{key} = {}", item.to_string().trim())
                    });
                    own.insert(key, item.clone());
                }
                (Some(own), Some(table)) => {
                    own.as_table_like_mut().into_iter().for_each(|own| self.merge(own, table))
                }
                (Some(own), None)
                    if plain(own) != plain(item) && !["title", "url"].contains(&key) =>
                {
                    self.kept.push(key.to_owned())
                }
                (Some(_), None) => {}
            }
        }
    }
}
