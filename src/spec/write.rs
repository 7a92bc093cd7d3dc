//! An input's values as text.

use super::syntax::{Format, Node, Notation, Shape, Syntax};
use super::value::Value;

pub fn write(syntax: &Syntax, input: &Value) -> Vec<u8> {
    let mut out = Vec::new();
    match syntax.format {
        Format::Plain => plain(&syntax.root, input, &mut out),
        Format::LeetCode => parameters(syntax, input, &mut out),
        Format::Calls => {
            let mut arguments = Vec::new();
            calls(&syntax.root, input, &mut out, &mut arguments);
            out = [b"[", &out[..], b"]\n[", &arguments, b"]\n"].concat();
        }
    }
    out
}

/// The lines of one node of an input that is not in LeetCode's format.
pub fn part(node: &Node, value: &Value) -> Vec<u8> {
    let mut out = Vec::new();
    plain(node, value, &mut out);
    out
}

fn plain(node: &Node, value: &Value, out: &mut Vec<u8>) {
    match &node.shape {
        Shape::Number(_, notation) => {
            begin_token(out);
            number(notation, value.number(), out);
        }
        Shape::Word { text, .. } => {
            begin_token(out);
            out.extend(text.bytes());
        }
        Shape::List(list) if list.is_string => {
            if !value.items().is_empty() {
                begin_token(out);
                letters(&list.item, value.items(), out);
            }
        }
        Shape::List(list) => {
            for item in value.items() {
                plain(&list.item, item, out);
            }
        }
        Shape::Group(parts) => {
            for (part, value) in parts.iter().zip(value.items()) {
                plain(part, value, out);
            }
        }
        Shape::Choice(_) if value.is_diagonal_cell() => {
            begin_token(out);
            number(node.notation(), value.number(), out);
        }
        Shape::Choice(options) => {
            let (position, value) = value.choice();
            plain(&options[position], value, out);
        }
    }
    if node.ends_line {
        out.push(b'\n');
    }
}

fn begin_token(out: &mut Vec<u8>) {
    if out.last().is_some_and(|&last| last != b'\n') {
        out.push(b' ');
    }
}

/// LeetCode's format: `a = 1, b = [2,3]`.
fn parameters(syntax: &Syntax, input: &Value, out: &mut Vec<u8>) {
    for (node, value) in syntax.root.children().iter().zip(input.items()) {
        if node.is_unwritten {
            continue;
        }
        let separator = if out.is_empty() { "" } else { ", " };
        let name = syntax.name_of(node).unwrap_or_default();
        out.extend(format!("{separator}{name} = ").bytes());
        json(node, value, out);
    }
    out.push(b'\n');
}

/// Adds each call in the node to a design problem's two lists.
fn calls(node: &Node, value: &Value, names: &mut Vec<u8>, arguments: &mut Vec<u8>) {
    match &node.shape {
        Shape::Group(parts) if node.ends_line => {
            if !names.is_empty() {
                names.push(b',');
                arguments.push(b',');
            }
            json(&parts[0], &Value::WORD, names);
            json_array(&parts[1..], &value.items()[1..], arguments);
        }
        Shape::Choice(options) => {
            let (position, value) = value.choice();
            calls(&options[position], value, names, arguments);
        }
        _ => {
            for (node, item) in node.children().iter().cycle().zip(value.items()) {
                calls(node, item, names, arguments);
            }
        }
    }
}

fn json(node: &Node, value: &Value, out: &mut Vec<u8>) {
    match &node.shape {
        Shape::Number(_, Notation::Letter(_)) => {
            json_letters(node, std::slice::from_ref(value), out)
        }
        Shape::Number(_, notation) => number(notation, value.number(), out),
        Shape::Word { text, is_quoted: true } => json_string(text, out),
        Shape::Word { text, is_quoted: false } => out.extend(text.bytes()),
        Shape::List(list) if list.is_string => json_letters(&list.item, value.items(), out),
        Shape::List(_) | Shape::Group(_) => json_array(node.children(), value.items(), out),
        Shape::Choice(_) if value.is_diagonal_cell() => {
            number(node.notation(), value.number(), out)
        }
        Shape::Choice(options) => {
            let (position, value) = value.choice();
            json(&options[position], value, out);
        }
    }
}

/// A list has one node for all its items.
fn json_array(nodes: &[Node], items: &[Value], out: &mut Vec<u8>) {
    out.push(b'[');
    for (at, (node, item)) in nodes.iter().cycle().zip(items).enumerate() {
        if at > 0 {
            out.push(b',');
        }
        json(node, item, out);
    }
    out.push(b']');
}

fn json_letters(letter: &Node, values: &[Value], out: &mut Vec<u8>) {
    let mut text = Vec::new();
    letters(letter, values, &mut text);
    json_string(&String::from_utf8_lossy(&text), out);
}

fn json_string(text: &str, out: &mut Vec<u8>) {
    out.extend(serde_json::Value::from(text).to_string().into_bytes());
}

fn letters(letter: &Node, values: &[Value], out: &mut Vec<u8>) {
    let Shape::Number(_, notation) = &letter.shape else { return };
    for value in values {
        number(notation, value.number(), out);
    }
}

pub fn number(notation: &Notation, value: i64, out: &mut Vec<u8>) {
    match notation {
        Notation::Integer | Notation::Decimals(0) => {
            out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
        }
        Notation::Decimals(decimals) => {
            let sign = if value < 0 { "-" } else { "" };
            let unit = 10u64.pow(*decimals);
            let whole = value.unsigned_abs() / unit;
            let fraction = value.unsigned_abs() % unit;
            let width = *decimals as usize;
            out.extend(format!("{sign}{whole}.{fraction:0width$}").bytes());
        }
        Notation::Letter(alphabet) => {
            let letter = alphabet[value as usize];
            out.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
