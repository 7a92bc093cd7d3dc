//! Matches a case's values with a method's parameters, and checks each against its type.

use std::ops::Range;

use crate::driver::case::Argument;
use crate::driver::json::Json;
use crate::driver::names::are_alike;
use crate::driver::nodes::{NodeClass, NodeTable, Shape};
use crate::driver::signature::{Method, Parameter, Type};
use crate::text::escape;

pub struct Binding {
    /// One for each parameter, as a runtime reads it.
    pub arguments: Vec<String>,
    pub setup: Setup,
}

/// What a case has besides the method's arguments.
#[derive(Clone, PartialEq)]
pub enum Setup {
    Plain,
    /// A structure that is not passed. The arguments are nodes in it, given by their values.
    Within,
    /// `pos`, the index at which the list's last node leads back in.
    Cycle,
    /// Where two lists join. The range is their common nodes.
    Joined(Range<usize>),
}

pub fn suits(method: &Method, values: &[Argument]) -> bool {
    bind(method, values, &mut NodeTable::default()).is_ok()
}

/// The error says what does not fit.
pub fn bind(
    method: &Method,
    values: &[Argument],
    table: &mut NodeTable,
) -> Result<Binding, String> {
    let parameters = &method.parameters;
    if values.len() == parameters.len() {
        let arguments = bind_in_order(method, in_order_of(parameters, values).into_iter(), table)?;
        return Ok(Binding { arguments, setup: Setup::Plain });
    }
    let miscounted = || {
        let names = method.list(|parameter| parameter.name.clone());
        format!("the method takes ({names}), but the number of values is {}", values.len())
    };
    let class = parameters.first().and_then(|first| first.ty.node()).ok_or_else(miscounted)?;
    let is_list = class.shape == Shape::List;
    match (&parameters[..], values) {
        ([head], [list, position]) if is_list && is_position(position, head) => {
            bind_cycle(head, class, &list.value, &position.value, table)
        }
        ([_, _], [_, first, second, first_skip, second_skip]) if is_list => {
            let lists = [(first, first_skip), (second, second_skip)];
            bind_joined(class, lists.map(|(list, skip)| (&list.value, &skip.value)), table)
                .ok_or_else(|| "the lists do not join where skipA and skipB say".to_owned())
        }
        (_, [whole, nodes @ ..])
            if nodes.len() == parameters.len() && nodes[0].value.items().is_none() =>
        {
            table.read(class, &whole.value).ok_or_else(|| misfit(&parameters[0], &whole.value))?;
            let arguments =
                bind_in_order(method, in_order_of(parameters, nodes).into_iter(), table)?;
            Ok(Binding { arguments, setup: Setup::Within })
        }
        _ => Err(miscounted()),
    }
}

/// Names count where they are the parameters', as `numRows` is for `num_rows`.
fn in_order_of<'a>(parameters: &[Parameter], values: &'a [Argument]) -> Vec<&'a Json<'a>> {
    let place_of = |parameter: &Parameter| {
        let exact = values.iter().position(|value| value.name == Some(&parameter.name));
        let is_alike =
            |value: &Argument| value.name.is_some_and(|name| are_alike(name, &parameter.name));
        exact.or_else(|| values.iter().position(is_alike))
    };
    let places: Vec<_> = parameters.iter().filter_map(place_of).collect();
    if (0..values.len()).all(|place| places.contains(&place)) {
        return places.into_iter().map(|place| &values[place].value).collect();
    }
    values.iter().map(|argument| &argument.value).collect()
}

pub fn bind_in_order<'a>(
    method: &Method,
    values: impl Iterator<Item = &'a Json<'a>>,
    table: &mut NodeTable,
) -> Result<Vec<String>, String> {
    let mut arguments = Vec::new();
    for (parameter, value) in method.parameters.iter().zip(values) {
        let mut argument = String::new();
        write(&parameter.ty, value, table, &mut argument)
            .map_err(|part| misfit(parameter, part))?;
        arguments.push(argument);
    }
    Ok(arguments)
}

fn misfit(parameter: &Parameter, part: &Json) -> String {
    let Parameter { name, written, ty, .. } = parameter;
    let part = escape::clip(part.to_string(), 30);
    let written =
        if written.is_empty() { ty.node().map_or("", |class| class.name) } else { written };
    format!("the value of `{name}` does not fit the type {written}: it has {part}")
}

/// The error is the part of the value that does not fit.
fn write<'a>(
    ty: &Type,
    value: &'a Json<'a>,
    table: &mut NodeTable,
    out: &mut String,
) -> Result<(), &'a Json<'a>> {
    let Some(class) = ty.innermost().node() else { return ty.write(value, out) };
    let Type::List(item_type) = ty else {
        let link = match value {
            Json::Word(_) if !value.is_null() => Some(table.find(class, value).ok_or(value)?),
            _ => table.read(class, value).ok_or(value)?,
        };
        table.write_link(link, out);
        return Ok(());
    };
    let items = value.items().ok_or(value)?;
    out.push('[');
    if table.nodes.is_empty() && matches!(items.first(), Some(Json::Word(word)) if *word != "null")
    {
        // One structure, passed as all its nodes. The root must not be the first of them.
        table.read(class, value).ok_or(value)?;
        let links: Vec<_> = (0..table.nodes.len()).rev().map(Some).collect();
        table.write_links(&links, out);
    } else {
        for (at, item) in items.iter().enumerate() {
            out.push_str(if at == 0 { "" } else { "," });
            write(item_type, item, table, out)?;
        }
    }
    out.push(']');
    Ok(())
}

/// With no name to go by, a method that takes a `node` is given one from the list's middle.
fn is_position(value: &Argument, parameter: &Parameter) -> bool {
    value.name.map_or(parameter.name != "node", |name| name == "pos")
}

fn bind_cycle(
    head: &Parameter,
    class: NodeClass,
    list: &Json,
    position: &Json,
    table: &mut NodeTable,
) -> Result<Binding, String> {
    let first = table.read(class, list).ok_or_else(|| misfit(head, list))?;
    let length = table.nodes.len();
    match position.number() {
        Some(index) if index < length => table.set_link(length - 1, "next", Some(index)),
        _ if *position == Json::Word("-1") => {}
        _ => return Err("`pos` must be an index into the list, or -1".to_owned()),
    }
    let mut argument = String::new();
    table.write_link(first, &mut argument);
    Ok(Binding { arguments: vec![argument], setup: Setup::Cycle })
}

/// Each list comes with the number of its nodes before the common ones.
fn bind_joined(
    class: NodeClass,
    lists: [(&Json, &Json); 2],
    table: &mut NodeTable,
) -> Option<Binding> {
    let split = |(list, skip): (&'_ Json<'_>, &Json)| {
        let skip = skip.number::<usize>()?;
        Some((skip, Json::Array(list.items()?.get(skip..)?.to_vec()).to_string()))
    };
    let (first_skip, common) = split(lists[0])?;
    let (second_skip, _) = split(lists[1]).filter(|(_, tail)| *tail == common)?;

    let first = table.read(class, lists[0].0)?;
    let common = first_skip..table.nodes.len();
    let junction = common.clone().next();
    let mut second = table.read(class, lists[1].0)?;
    match second {
        Some(head) if second_skip > 0 => table.set_link(head + second_skip - 1, "next", junction),
        _ => second = junction,
    }
    let mut arguments = vec![String::new(); 2];
    table.write_link(first, &mut arguments[0]);
    table.write_link(second, &mut arguments[1]);
    Some(Binding { arguments, setup: Setup::Joined(common) })
}
