//! An input's text as values, with every constraint checked on the way.

use std::collections::HashSet;

use super::graph;
use super::scan::Scanner;
use super::scope::Scope;
use super::size::MOST_VALUES;
use super::syntax::{Bounds, Flaw, Graph, List, Node, Notation, Shape, Span, Syntax, Value};
use super::write;
use crate::text::escape;
use crate::text::words::count;

/// A broken constraint, and the byte of the input at which it shows.
pub struct Breach {
    pub at: usize,
    pub flaw: Flaw,
}

pub fn read(syntax: &Syntax, text: &[u8]) -> Result<Value, Breach> {
    let mut reader = Reader {
        syntax,
        scope: Scope::new(syntax),
        scanner: Scanner::new(text, syntax.is_leetcode),
        values: 0,
    };
    let root = &syntax.root;
    let input = if syntax.is_leetcode {
        reader.parameters(root.children())?
    } else {
        reader.node(root, root)?
    };
    reader.scanner.skip_space();
    match root.children().last().filter(|_| !reader.scanner.is_at_end()) {
        Some(last) => Err(reader.expected(&last.span, "the end of the input")),
        None => Ok(input),
    }
}

struct Reader<'a> {
    syntax: &'a Syntax,
    scope: Scope<'a>,
    scanner: Scanner<'a>,
    values: u64,
}

impl Reader<'_> {
    fn breach(&self, span: &Span, message: String) -> Breach {
        Breach { at: self.scanner.at, flaw: Flaw::new(span, message) }
    }

    fn expected(&self, span: &Span, what: &str) -> Breach {
        self.breach(span, format!("expected {what}, found {}", self.scanner.found()))
    }

    fn name_of(&self, node: &Node) -> Option<&str> {
        node.slot.map(|slot| self.syntax.names[slot].text.as_str())
    }

    /// `owner` is the nearest node, from this one outwards, that has a name or is a line.
    fn label(&self, node: &Node, owner: &Node) -> String {
        match (self.name_of(node), self.name_of(owner)) {
            (Some(name), _) => name.to_owned(),
            (None, Some(name)) => format!("a value of {name}"),
            (None, None) => "a value".to_owned(),
        }
    }

    /// `a = 1, b = 2`, or the values alone.
    fn parameters(&mut self, nodes: &[Node]) -> Result<Value, Breach> {
        let mut values = Vec::new();
        for node in nodes {
            let (mut ahead, name) = (self.scanner, self.label(node, node));
            let written = ahead.token();
            if ahead.take(b'=') {
                if written != name.as_bytes() {
                    return Err(self.expected(&node.span, &format!("`{name} =`")));
                }
                self.scanner = ahead;
            }
            values.push(self.node(node, node)?);
            self.scanner.take(b',');
        }
        Ok(Value::List(values))
    }

    fn node(&mut self, node: &Node, owner: &Node) -> Result<Value, Breach> {
        let owner = if node.slot.is_some() || owner.slot.is_none() { node } else { owner };
        let start = self.scanner.at;
        self.values += 1;
        if self.values > 2 * MOST_VALUES {
            return Err(self.breach(
                &owner.span,
                format!("the input is over the limit of {MOST_VALUES} values"),
            ));
        }
        let value = match &node.shape {
            Shape::Number(bounds, notation) => {
                Value::Number(self.number(node, owner, bounds, notation)?)
            }
            Shape::Word(word, is_quoted) => self.word(owner, word, *is_quoted)?,
            Shape::List(list) => Value::List(self.list(node, owner, list)?),
            Shape::Group(parts) => {
                let mut values = Vec::with_capacity(parts.len());
                for part in parts {
                    self.punctuation(if values.is_empty() { b'[' } else { b',' }, owner)?;
                    values.push(self.node(part, owner)?);
                }
                self.punctuation(b']', owner)?;
                Value::List(values)
            }
            Shape::Choice(options) => self.choice(owner, options)?,
        };
        self.scope
            .bind(node, &value)
            .map_err(|flaw| Breach { at: self.scanner.at.saturating_sub(1).max(start), flaw })?;
        if node.ends_line && !self.scanner.end_line() {
            return Err(self.expected(&owner.span, "the end of the line"));
        }
        Ok(value)
    }

    fn punctuation(&mut self, mark: u8, owner: &Node) -> Result<(), Breach> {
        let is_there = !self.scanner.is_json || self.scanner.take(mark);
        if is_there {
            Ok(())
        } else {
            Err(self.expected(&owner.span, &format!("`{}`", char::from(mark))))
        }
    }

    fn range(&self, bounds: &Bounds, node: &Node) -> Result<(i64, i64), Breach> {
        self.scope.range(bounds, &node.span).map_err(|flaw| Breach { at: self.scanner.at, flaw })
    }

    fn number(
        &mut self,
        node: &Node,
        owner: &Node,
        bounds: &Bounds,
        notation: &Notation,
    ) -> Result<i64, Breach> {
        self.scanner.peek();
        let before = self.scanner;
        let (number, kind) = match notation {
            Notation::Integer => (scaled(self.scanner.token(), 0), "an integer"),
            Notation::Decimals(decimals) => (
                scaled(self.scanner.token(), *decimals),
                "a number with no more decimals than the spec's",
            ),
            Notation::Letter(alphabet) => {
                let text = self.scanner.text().unwrap_or_default();
                let position =
                    alphabet.iter().position(|letter| *letter.encode_utf8(&mut [0; 4]) == *text);
                (position.map(|position| position as i128), "one of the letters")
            }
        };
        let (low, high) = self.range(bounds, node)?;
        if let Some(number) = number
            .and_then(|number| i64::try_from(number).ok())
            .filter(|number| (low..=high).contains(number))
        {
            return Ok(number);
        }
        self.scanner = before;
        let label = self.label(node, owner);
        if number.is_none() {
            return Err(self.expected(&owner.span, &format!("{label} ({kind})")));
        }
        let [low, high] = [low, high].map(|end| {
            let mut text = Vec::new();
            write::number(notation, end, &mut text);
            escape::line(text)
        });
        let wanted =
            if low == high { format!("not {low}") } else { format!("outside {low}..={high}") };
        Err(self.breach(
            &owner.span,
            format!("{label} is {}, {wanted}", escape::clip({ before }.token(), 32)),
        ))
    }

    fn word(&mut self, owner: &Node, word: &str, is_quoted: bool) -> Result<Value, Breach> {
        self.scanner.peek();
        let before = self.scanner;
        let is_there = match is_quoted && self.scanner.is_json {
            true => self.scanner.text().is_some_and(|text| text == word),
            false => word
                .split(' ')
                .filter(|part| !part.is_empty())
                .all(|part| self.scanner.token() == part.as_bytes()),
        };
        if !is_there {
            self.scanner = before;
            return Err(self.expected(&owner.span, &format!("`{word}`")));
        }
        Ok(Value::Number(0))
    }

    /// The first option that fits. If none does, the complaint of the one that got furthest.
    fn choice(&mut self, owner: &Node, options: &[Node]) -> Result<Value, Breach> {
        self.scanner.peek();
        let (scanner, totals, mut furthest) = (self.scanner, self.scope.totals, None::<Breach>);
        for (position, option) in options.iter().enumerate() {
            match self.node(option, owner) {
                Ok(value) => return Ok(Value::chosen(position, value)),
                Err(breach) if breach.at > furthest.as_ref().map_or(scanner.at, |best| best.at) => {
                    furthest = Some(breach)
                }
                Err(_) => {}
            }
            (self.scanner, self.scope.totals) = (scanner, totals);
        }
        Err(furthest.unwrap_or_else(|| self.expected(&owner.span, "one of the choices")))
    }

    fn list(&mut self, node: &Node, owner: &Node, list: &List) -> Result<Vec<Value>, Breach> {
        let (low, high) = self.range(&list.length, node)?;
        let start = self.scanner.at;
        let (items, places) = if list.is_string {
            (self.string(owner, list, high)?, Vec::new())
        } else {
            self.items(owner, list, high)?
        };
        let place =
            |item: Option<usize>| item.and_then(|item| places.get(item)).copied().unwrap_or(start);
        let label =
            self.name_of(node).unwrap_or(if list.is_string { "the string" } else { "the list" });
        let breach =
            |item, message| Err(Breach { at: place(item), flaw: Flaw::new(&owner.span, message) });
        if !(low..=high).contains(&(items.len() as i64)) {
            let noun = match () {
                () if list.is_string => "letter",
                () if list.item.ends_line => "line",
                () => "item",
            };
            let wanted =
                if low == high { format!("not {low}") } else { format!("outside {low}..={high}") };
            return breach(None, format!("{label} has {}, {wanted}", count(items.len(), noun)));
        }
        let after = |is_wrong: &dyn Fn(&Value, &Value) -> bool| {
            items.windows(2).position(|pair| is_wrong(&pair[0], &pair[1])).map(|at| at + 1)
        };
        if let Some(at) =
            list.forbidden_step.and_then(|step| after(&|before, item| item.cmp(before) == step))
        {
            return breach(Some(at), format!("item {} of {label} is out of order", at + 1));
        }
        if let Some(at) = list
            .is_rectangular
            .then(|| after(&|before, row| row.number() != before.number()))
            .flatten()
        {
            return breach(
                Some(at),
                format!("row {} of {label} differs in length from the one before", at + 1),
            );
        }
        let mut open_places = 1;
        let has_no_parent = |item: &Value| {
            let is_closed = open_places == 0;
            open_places += if item.choice().0 == 0 { 1 } else { -1 };
            is_closed
        };
        if let Some(at) =
            list.is_level_order.then(|| items.iter().position(has_no_parent)).flatten()
        {
            return breach(
                Some(at),
                format!("item {} of {label} has no parent in the tree", at + 1),
            );
        }
        let mut seen = HashSet::new();
        if let Some(at) =
            list.is_distinct.then(|| items.iter().position(|item| !seen.insert(item))).flatten()
        {
            return breach(Some(at), format!("item {} of {label} repeats an earlier one", at + 1));
        }
        if let Some(Graph { vertices, first_vertex, kind }) = &list.graph {
            let vertices = self.scope.value(vertices).and_then(|count| u64::try_from(count).ok());
            let Some(vertices) = vertices.filter(|count| *count <= MOST_VALUES) else {
                return breach(None, format!("a graph has from 0 to {MOST_VALUES} vertices"));
            };
            if let Err((edge, complaint)) =
                graph::check(*kind, vertices as usize, &graph::ends(&items, *first_vertex))
            {
                return breach(edge, complaint.to_owned());
            }
        }
        Ok(items)
    }

    /// The items that are there, and where each starts.
    fn items(
        &mut self,
        owner: &Node,
        list: &List,
        most: i64,
    ) -> Result<(Vec<Value>, Vec<usize>), Breach> {
        let (mut items, mut places, has_lines) = (Vec::new(), Vec::new(), list.item.has_lines());
        let is_exact = list.length.is_exact();
        self.punctuation(b'[', owner)?;
        loop {
            let is_over = match () {
                () if self.scanner.is_json => self.scanner.take(b']'),
                () if is_exact && items.len() as i64 >= most => true,
                // A row may be empty, so those that are due are read even at the end of the input.
                () if has_lines => !is_exact && self.scanner.is_at_end(),
                () => self.scanner.peek().is_none(),
            };
            if is_over {
                return Ok((items, places));
            }
            if !items.is_empty() {
                self.punctuation(b',', owner)?;
            }
            self.scope.count_item(list, items.len());
            places.push(self.scanner.at);
            items.push(self.node(&list.item, owner)?);
        }
    }

    fn string(&mut self, owner: &Node, list: &List, most: i64) -> Result<Vec<Value>, Breach> {
        let Shape::Number(_, Notation::Letter(alphabet)) = &list.item.shape else {
            return Ok(Vec::new());
        };
        let before = self.scanner;
        let text = match () {
            () if self.scanner.is_json => self
                .scanner
                .text()
                .ok_or_else(|| self.expected(&owner.span, "a string in quotes"))?,
            () if list.is_sentence() => String::from_utf8_lossy(self.scanner.rest_of_line()),
            () if most == 0 => "".into(),
            () => self.scanner.text().unwrap_or_default(),
        };
        let position = |letter: char| {
            let position = alphabet.iter().position(|known| *known == letter).ok_or(letter)?;
            Ok(Value::Number(position as i64))
        };
        text.chars()
            .take(MOST_VALUES as usize + 1)
            .map(position)
            .collect::<Result<_, char>>()
            .map_err(|letter| Breach {
                at: before.at + 1,
                flaw: Flaw::new(
                    &owner.span,
                    format!("`{}` is not one of the letters", escape::line(letter.to_string())),
                ),
            })
    }
}

/// A plain decimal, in units of its last permitted place. One that is too long is the largest.
fn scaled(token: &[u8], decimals: u32) -> Option<i128> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    let point = digits.iter().position(|&byte| byte == b'.');
    let (whole, fraction) =
        point.map_or((digits, &[][..]), |at| (&digits[..at], &digits[at + 1..]));
    let missing = decimals.checked_sub(fraction.len().try_into().ok()?)?;
    if matches!(whole, [] | [b'0', _, ..]) || (point.is_some() && fraction.is_empty()) {
        return None;
    }
    let size = whole.iter().chain(fraction).try_fold(0u64, |size, digit| {
        digit
            .is_ascii_digit()
            .then(|| size.saturating_mul(10).saturating_add(u64::from(digit - b'0')))
    })?;
    Some(i128::from(size) * 10i128.pow(missing) * if digits.len() < token.len() { -1 } else { 1 })
}
