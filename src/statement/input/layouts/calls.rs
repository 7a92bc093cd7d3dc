//! The shape of LeetCode's design problems: a constructor, and then calls of its methods.

use serde_json::Value;

use super::parameters::Parameter;
use crate::statement::input::layout::Part;
use crate::statement::prose::{Prose, regex};

/// Each call in the examples, by its name and its arguments.
pub fn read(inputs: &[&str]) -> Option<Vec<(String, Vec<Value>)>> {
    let mut calls = Vec::new();
    for input in inputs {
        let (names, arguments) = input.split_at(input.find(']')? + 1);
        let names: Vec<String> = serde_json::from_str(names).ok()?;
        let arguments: Vec<_> = serde_json::from_str(arguments).ok()?;
        calls.extend(names.into_iter().zip(arguments));
    }
    Some(calls)
}

/// The parameters have their names from signatures like `void put(int key, int value)`. A method
/// that no example calls is left out.
pub fn reading(calls: &[(String, Vec<Value>)], statement: &str, prose: &Prose) -> Option<Part> {
    let mut rows: Vec<Part> = Vec::new();
    for (method, arguments) in calls {
        if rows.iter().any(|row| row.kind() == Some(method)) {
            continue;
        }
        let signatures = regex!(r"(\w+) ?\(([^()]*)\)").captures_iter(statement);
        let names = signatures.filter(|found| found[1] == *method).find_map(|found| {
            let names = regex!(r"(\w+)(?:\[\])*\s*(?:,|$)").captures_iter(found.get(2)?.as_str());
            let names: Vec<_> = names.filter_map(|name| Some(name.get(1)?.as_str())).collect();
            (names.len() == arguments.len()).then_some(names)
        });
        let mut row = vec![Part::Fixed(method.clone())];
        for (at, name) in names.or(arguments.is_empty().then(Vec::new))?.into_iter().enumerate() {
            let own_calls = calls.iter().filter(|(other, _)| other == method);
            let values: Vec<_> = own_calls.filter_map(|(_, arguments)| arguments.get(at)).collect();
            row.push(Parameter { name, prose }.part(&values, 0)?);
        }
        rows.push(Part::Row(row));
    }
    let (constructor, methods) = rows.split_first().filter(|(_, methods)| !methods.is_empty())?;
    let calls = Part::list(None, 0, Part::Choice(methods.to_vec()));
    Some(Part::Block(vec![constructor.clone(), calls]))
}
