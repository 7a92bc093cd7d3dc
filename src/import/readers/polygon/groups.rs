//! The groups of tests, with their points and what they depend on.

use toml_edit::{Array, value};

use super::xml::{Node, find_all};
use crate::import::package::Package;
use crate::model::Scoring;

/// Which helpers are told a test's group.
pub struct Listeners {
    pub checker: bool,
    pub validator: bool,
}

pub fn add_groups(
    package: &mut Package,
    testset: Node,
    tests: &[(String, Node)],
    listeners: &Listeners,
) {
    let is_in_percent = package.settings.contains_key("checker_points");
    let testset_name = testset.attribute("name").unwrap_or("tests");
    for key in listeners.keys() {
        package.set(key, Array::from_iter(["--testset", testset_name]));
    }
    let mut names = Vec::new();
    for name in tests.iter().map(|(_, test)| group_of(test)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let declared = find_all(testset, "groups/group");
    for name in names.iter().copied() {
        let own: Vec<_> = tests.iter().filter(|(_, test)| group_of(test) == name).collect();
        let group = declared.iter().find(|group| group.attribute("name") == Some(name));
        let total: f64 = own.iter().map(|(_, test)| points_of(test)).sum();
        if name.is_empty() && total == 0.0 {
            continue;
        }
        let table = table_name(name);
        package.group(&table)["cases"] = value(Array::from_iter(own.iter().map(|(case, _)| case)));
        for key in listeners.keys().filter(|_| !name.is_empty()) {
            package.group(&table)[key] =
                value(Array::from_iter(["--testset", testset_name, "--group", name]));
        }

        let mut scored = Vec::new();
        if group.is_some_and(|group| group.attribute("points-policy") == Some("complete-group")) {
            let points = group.map_or(0.0, points_of).max(total);
            scored.push((table, points, if is_in_percent { Scoring::Min } else { Scoring::All }));
        } else if own.iter().all(|(_, test)| points_of(test) == points_of(&own[0].1)) {
            scored.push((table, total, Scoring::Sum));
        } else {
            scored.extend(
                own.iter().map(|(case, test)| (case.clone(), points_of(test), Scoring::Min)),
            );
        }
        let dependencies =
            group.map(|group| find_all(*group, "dependencies/dependency")).unwrap_or_default();
        let required = dependencies.iter().map(group_of).filter(|other| names.contains(other));
        let requires: Array = required.map(table_name).collect();
        for (table, points, scoring) in scored {
            if points > 0.0 {
                package.set_points(&table, points, scoring);
            }
            if !requires.is_empty() {
                package.group(&table)["requires"] = value(requires.clone());
            }
        }
    }
}

impl Listeners {
    fn keys(&self) -> impl Iterator<Item = &'static str> {
        let keys = [("checker_args", self.checker), ("input_validator_args", self.validator)];
        keys.into_iter().filter(|(_, listens)| *listens).map(|(key, _)| key)
    }
}

/// A group is often called by a number, which must not pass for a test's.
fn table_name(group: &str) -> String {
    match group {
        "" => "tests".to_owned(),
        _ if group.bytes().all(|byte| byte.is_ascii_digit()) => format!("group-{group}"),
        _ => group.to_owned(),
    }
}

fn group_of<'a>(node: &Node<'a>) -> &'a str {
    node.attribute("group").unwrap_or_default()
}

fn points_of(node: &Node) -> f64 {
    node.attribute("points").and_then(|points| points.parse().ok()).unwrap_or(0.0)
}
