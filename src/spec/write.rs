//! An input's values as text.

use super::syntax::{Node, Notation, Shape, Syntax, Value};

pub fn write(syntax: &Syntax, input: &Value) -> Vec<u8> {
    let mut out = Vec::new();
    if !syntax.is_leetcode {
        plain(&syntax.root, input, &mut out);
        return out;
    }
    for (node, value) in syntax.root.children().iter().zip(input.items()) {
        let separator = if out.is_empty() { "" } else { ", " };
        let name = node.slot.map_or("", |slot| &syntax.names[slot].text);
        out.extend(format!("{separator}{name} = ").bytes());
        json(node, value, &mut out);
    }
    out.push(b'\n');
    out
}

fn plain(node: &Node, value: &Value, out: &mut Vec<u8>) {
    let begin_token = |out: &mut Vec<u8>| {
        out.extend(out.last().is_some_and(|last| *last != b'\n').then_some(b' '))
    };
    match &node.shape {
        Shape::Number(_, notation) => {
            begin_token(out);
            number(notation, value.number(), out);
        }
        Shape::Word(word, _) => {
            begin_token(out);
            out.extend(word.bytes());
        }
        Shape::List(list) if list.is_string => {
            if !value.items().is_empty() {
                begin_token(out);
                letters(&list.item, value.items(), out);
            }
        }
        Shape::List(list) => value.items().iter().for_each(|item| plain(&list.item, item, out)),
        Shape::Group(parts) => {
            parts.iter().zip(value.items()).for_each(|(part, value)| plain(part, value, out))
        }
        Shape::Choice(options) => plain(&options[value.choice().0], value.choice().1, out),
    }
    out.extend(node.ends_line.then_some(b'\n'));
}

fn json(node: &Node, value: &Value, out: &mut Vec<u8>) {
    let quoted = |text: &str| serde_json::Value::from(text).to_string().into_bytes();
    let spelled = |letter: &Node, values: &[Value]| {
        let mut text = Vec::new();
        letters(letter, values, &mut text);
        quoted(&String::from_utf8_lossy(&text))
    };
    match &node.shape {
        Shape::Number(_, Notation::Letter(_)) => {
            out.extend(spelled(node, std::slice::from_ref(value)))
        }
        Shape::Number(_, notation) => number(notation, value.number(), out),
        Shape::Word(word, true) => out.extend(quoted(word)),
        Shape::Word(word, false) => out.extend(word.bytes()),
        Shape::List(list) if list.is_string => out.extend(spelled(&list.item, value.items())),
        Shape::List(_) | Shape::Group(_) => {
            out.push(b'[');
            for (at, (node, item)) in node.children().iter().cycle().zip(value.items()).enumerate()
            {
                out.extend((at > 0).then_some(b','));
                json(node, item, out);
            }
            out.push(b']');
        }
        Shape::Choice(options) => json(&options[value.choice().0], value.choice().1, out),
    }
}

fn letters(letter: &Node, values: &[Value], out: &mut Vec<u8>) {
    if let Shape::Number(_, notation) = &letter.shape {
        values.iter().for_each(|value| number(notation, value.number(), out));
    }
}

pub fn number(notation: &Notation, value: i64, out: &mut Vec<u8>) {
    match notation {
        Notation::Integer | Notation::Decimals(0) => {
            out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes())
        }
        Notation::Decimals(count) => {
            let (sign, size, unit) =
                (if value < 0 { "-" } else { "" }, value.unsigned_abs(), 10u64.pow(*count));
            out.extend(
                format!("{sign}{}.{:02$}", size / unit, size % unit, *count as usize).bytes(),
            );
        }
        Notation::Letter(alphabet) => {
            out.extend_from_slice(alphabet[value as usize].encode_utf8(&mut [0; 4]).as_bytes())
        }
    }
}
