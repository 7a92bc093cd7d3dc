//! Arrays, permutations, strings, grids and matrices, and the words that may follow them.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use crate::spec::expression::{Expr, Op};
use crate::spec::syntax::{Interval, List, ListIndex, NameKind, Node, Notation, Shape, SortOrder};
use crate::text::words::suggest;

const MODIFIERS: [&str; 6] =
    ["first", "distinct", "sorted", "descending", "increasing", "decreasing"];
const GUARANTEES: [&str; 8] =
    ["once", "containing", "starting", "ending", "outside", "diagonal", "symmetric", "balanced"];

impl Parser<'_> {
    /// A list of any kind, if one comes next.
    pub fn list(&mut self) -> Parsed<Option<List>> {
        let start = self.at;
        if let Some(graph) = self.tree_or_graph()? {
            return Ok(Some(graph));
        }
        let mut list = if self.take_mark("[") {
            self.array()?
        } else if self.take_call("permutation") {
            self.permutation(start)?
        } else if self.take_call("string") {
            self.string()?
        } else if self.take_call("grid") {
            self.grid(start)?
        } else if self.take_call("matrix") {
            self.matrix(start)?
        } else {
            return Ok(None);
        };
        self.list_modifiers(&mut list)?;
        if list.is_distinct
            && let Some(items) = list.item_interval()
        {
            let complaint = "the range has too few values for all to be distinct";
            self.require_at_most(&list.length.low, &items.count(), start, complaint)?;
        }
        Ok(Some(list))
    }

    /// Takes the next word, if there is one. It must be one of `known`.
    pub fn modifier(&mut self, known: &[&'static str]) -> Parsed<Option<&'static str>> {
        // That word ends the last value of a tuple.
        let Some(word) = self.peek_keyword().filter(|word| *word != "where") else {
            return Ok(None);
        };
        if let Some(&modifier) = known.iter().find(|known| self.take_keyword(known)) {
            return Ok(Some(modifier));
        }
        Err(self.error_here(format!("`{word}` does not apply here; {}", suggest(word, known))))
    }

    pub fn length(&mut self) -> Parsed<Interval> {
        let start = self.at;
        let length = self.interval()?;
        let shortest = length.low.clone().with(Op::Max, 0);
        self.require_at_most(&shortest, &length.high, start, "no length fits this")?;
        Ok(length)
    }

    /// A length, or `i in 1..=n`; and then whatever `item` parses, which may use that index.
    pub fn repetition(&mut self, item: impl FnOnce(&mut Self) -> Parsed<Node>) -> Parsed<List> {
        let (&Token::Name(index_name), Token::Name("in")) = (self.peek(0), self.peek(1)) else {
            let length = self.length()?;
            return Ok(List::new(self.scoped(item)?, length));
        };
        let index_span = self.span();
        self.at += 2;
        let indices = self.interval()?;
        let length = Interval::exactly(indices.count());
        let first = indices.low.clone();
        self.scoped(|parser| {
            let slot = parser.declare(index_name, &index_span, NameKind::Integer, Some(indices))?;
            parser.indices.push(slot);
            Ok(List { index: Some(ListIndex { slot, first }), ..List::new(item(parser)?, length) })
        })
    }

    /// What follows `[`.
    fn array(&mut self) -> Parsed<List> {
        const EXAMPLE: &str = "[1..=100; n]";
        let item_start = self.at;
        let Some(semicolon) = self.find_ahead(";", &[]) else {
            self.scoped(Self::value)?;
            return Err(self.expected(&format!("`;` and a length, as in {EXAMPLE}")));
        };
        // The length comes last, but is read first, for the index that it may name.
        self.at = semicolon + 1;
        let mut after_array = 0;
        let mut list = self.repetition(|parser| {
            parser.expect("]", EXAMPLE)?;
            after_array = parser.at;
            parser.at = item_start;
            let item = parser.value()?;
            parser.expect(";", EXAMPLE)?;
            Ok(item)
        })?;
        self.at = after_array;

        let items_are_rows = match &list.item.shape {
            Shape::List(inner) => !inner.is_string || inner.is_sentence(),
            Shape::Group(_) => true,
            _ => false,
        };
        if items_are_rows {
            self.make_row(&mut list.item);
        } else {
            self.check_shared_line(std::slice::from_ref(&list.item))?;
        }
        Ok(list)
    }

    fn permutation(&mut self, start: usize) -> Parsed<List> {
        let count = self.expression()?;
        self.expect(")", "permutation(n)")?;
        let first = if self.take_keyword("from") { self.first_label()? } else { 1 };
        let item = self.label(&count, first, start);
        Ok(List { is_distinct: true, ..List::new(item, Interval::exactly(count)) })
    }

    /// What follows `from`.
    pub fn first_label(&mut self) -> Parsed<i64> {
        for first in [0, 1] {
            if self.take(&Token::integer(first.into())) {
                return Ok(first);
            }
        }
        Err(self.expected("0 or 1"))
    }

    /// A node for one of `count` things that are numbered from `first`.
    pub fn label(&mut self, count: &Expr, first: i64, start: usize) -> Node {
        let first = i128::from(first);
        let interval = Interval { low: first.into(), high: count.clone().with(Op::Add, first - 1) };
        self.node(Shape::Number(interval, Notation::Integer), start)
    }

    fn string(&mut self) -> Parsed<List> {
        const EXAMPLE: &str = "string(n, \"a-z\")";
        let length = self.length()?;
        self.expect(",", EXAMPLE)?;
        let letter = self.letter(EXAMPLE)?;
        self.expect(")", EXAMPLE)?;
        Ok(List { is_string: true, ..List::new(letter, length) })
    }

    /// A node for one letter of the alphabet that comes next.
    fn letter(&mut self, example: &str) -> Parsed<Node> {
        let start = self.at;
        let letters = self.alphabet_ahead(example)?;
        self.at += 1;
        let positions = Interval { low: 0.into(), high: (letters.len() as i128 - 1).into() };
        Ok(self.node(Shape::Number(positions, Notation::Letter(letters)), start))
    }

    fn grid(&mut self, start: usize) -> Parsed<List> {
        const EXAMPLE: &str = "grid(h, w, \".#\")";
        // LeetCode writes each letter of a grid as a string of its own.
        let rows_are_strings = !self.format.is_json();
        self.table(start, EXAMPLE, rows_are_strings, |parser| parser.letter(EXAMPLE))
    }

    fn matrix(&mut self, start: usize) -> Parsed<List> {
        self.table(start, "matrix(h, w, 0..=9)", false, Self::cell)
    }

    /// A height, a width, and whatever `cell` parses.
    fn table(
        &mut self,
        start: usize,
        example: &str,
        rows_are_strings: bool,
        cell: fn(&mut Self) -> Parsed<Node>,
    ) -> Parsed<List> {
        let height = self.length()?;
        self.expect(",", example)?;
        let width = self.length()?;
        self.expect(",", example)?;
        let row = List { is_string: rows_are_strings, ..List::new(cell(self)?, width) };
        self.expect(")", example)?;
        let mut row = self.node(Shape::List(Box::new(row)), start);
        self.make_row(&mut row);
        Ok(List { is_rectangular: true, ..List::new(row, height) })
    }

    pub fn list_modifiers(&mut self, list: &mut List) -> Parsed<()> {
        let mut is_narrowed = false;
        while let Some(word) = self.modifier(&[&MODIFIERS[..], &GUARANTEES].concat())? {
            let start = self.at - 1;
            if word == "first" {
                self.narrow_alphabet(&mut list.item)?;
                is_narrowed = true;
                continue;
            }
            if word == "containing" && matches!(list.item.shape, Shape::Choice(_)) {
                list.needed_options.push(self.needed_option(list.item.children())?);
                continue;
            }
            if GUARANTEES.contains(&word) {
                self.guarantee(word, list)?;
                continue;
            }
            let key = self.key(&list.item)?;
            if matches!(word, "distinct" | "increasing" | "decreasing") {
                if list.is_distinct && list.distinct_key != key {
                    return Err(self.error_since(start, "a list can be distinct in only one way"));
                }
                list.is_distinct = true;
                list.distinct_key = key.clone();
            }
            list.order = match word {
                "sorted" | "increasing" => Some(SortOrder::Ascending),
                "descending" | "decreasing" => Some(SortOrder::Descending),
                _ => continue,
            };
            list.order_key = key;
            let is_choice = |node: &&Node| matches!(node.shape, Shape::Choice(_));
            if list.index.is_some() || list.item.descendants().iter().any(is_choice) {
                return Err(
                    self.error_since(start, "items with an index or a `|` cannot be sorted")
                );
            }
        }
        self.settle_guarantee(list, is_narrowed)
    }

    /// Takes `(x, y)` if that comes next, and gives those values' places in an item.
    fn key(&mut self, item: &Node) -> Parsed<Vec<usize>> {
        let mut places = Vec::new();
        if !self.take_mark("(") {
            return Ok(places);
        }
        let fields = if let Shape::Group(fields) = &item.shape { &fields[..] } else { &[] };
        while places.is_empty() || self.take_mark(",") {
            let is_next = |field: &Node| {
                field.slot.is_some_and(|slot| *self.peek(0) == Token::Name(&self.names[slot].text))
            };
            let Some(place) = fields.iter().position(is_next) else {
                return Err(self.expected("the name of one of the several values in an item"));
            };
            places.push(place);
            self.at += 1;
        }
        self.expect(")", "distinct(x, y)")?;
        Ok(places)
    }

    /// Takes the `k` of `first k`.
    fn narrow_alphabet(&mut self, item: &mut Node) -> Parsed<()> {
        match &mut item.shape {
            Shape::List(row) => self.narrow_alphabet(&mut row.item),
            Shape::Number(positions, Notation::Letter(_)) => {
                let last = self.expression()?.with(Op::Subtract, 1);
                positions.high = last.with(Op::Min, positions.high.clone());
                Ok(())
            }
            _ => Err(self.error_since(self.at - 1, "`first` follows a string or a grid")),
        }
    }

    /// Takes the word or the number that one of the options starts with, and gives its position.
    fn needed_option(&mut self, options: &[Node]) -> Parsed<usize> {
        let is_next = |option: &Node| match (
            &option.children().first().unwrap_or(option).shape,
            self.peek(0),
        ) {
            (Shape::Word { text, .. }, Token::Text(wanted)) => text == wanted,
            (Shape::Number(interval, _), Token::Number(wanted)) => {
                interval.is_exact() && interval.low.constant() == wanted.in_units(0)
            }
            _ => false,
        };
        let Some(position) = options.iter().position(is_next) else {
            return Err(self.expected("what a line of the choice starts with, as in containing 2"));
        };
        self.at += 1;
        Ok(position)
    }
}
