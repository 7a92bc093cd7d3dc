//! Reads the samples by a layout, to see whether it fits them and what each value looks like.

use std::collections::BTreeSet;

use serde_json::Value;

use super::layout::{Field, Layout, List, Part};
use crate::statement::prose::{Id, Term, ValueSpan, regex};

/// All that the samples show of one quantity.
#[derive(Clone, Default)]
pub struct Seen {
    /// Of a number, or of a length. Reals are rounded outwards.
    pub span: Option<ValueSpan>,
    pub is_text: bool,
    /// It is a number with too many digits for an integer, and so counts as a text.
    pub is_long_number: bool,
    pub is_bool: bool,
    /// The most that a number has.
    pub decimals: usize,
    pub letters: BTreeSet<char>,
    /// For a list: its items are letters with no spaces between them.
    pub is_joined: bool,
    /// The integers of the first sample's first list or value, and so on, each list apart.
    pub runs: Vec<Vec<i128>>,
}

pub struct Observed {
    pub seen: Vec<Seen>,
}

impl Observed {
    fn new(layout: &Layout) -> Self {
        Self { seen: vec![Seen::default(); layout.quantities.len()] }
    }

    fn widen(&mut self, id: Id, low: i128, high: i128) {
        let span = &mut self.seen[id].span;
        *span = Some(span.map_or((low, high), |(least, most)| (least.min(low), most.max(high))));
    }

    /// Gives the token's value, if it is an integer.
    fn add_token(&mut self, field: &Field, token: &str, is_text: bool) -> Option<i128> {
        let length = token.chars().count() as i128;
        self.widen(field.id - 1, length, length);
        let seen = &mut self.seen[field.id];
        seen.letters.extend(token.chars());
        let is_number = regex!(r"^-?(0|[1-9]\d{0,18})(\.\d{1,15})?$").is_match(token);
        seen.is_text |= is_text || !is_number;
        let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
        let whole: i128 = whole.parse().ok().filter(|_| is_number)?;
        seen.decimals = seen.decimals.max(fraction.len());
        if !fraction.is_empty() {
            self.widen(field.id, whole - i128::from(token.starts_with('-')), whole + 1);
            return None;
        }
        if let Some(run) = seen.runs.last_mut() {
            run.push(whole);
        }
        self.widen(field.id, whole, whole);
        Some(whole)
    }

    fn start_run(&mut self, list: &List) {
        for field in list.item.fields() {
            self.seen[field.id].runs.push(Vec::new());
        }
    }
}

/// `None` if a sample does not fit.
pub fn plain(layout: &Layout, samples: &[Vec<Vec<&str>>]) -> Option<Observed> {
    let mut observed = Observed::new(layout);
    for lines in samples {
        let values = vec![None; layout.quantities.len()];
        let mut walk = SampleWalk { layout, observed: &mut observed, lines, tokens: &[], values };
        walk.part(&layout.root)?;
        walk.lines.is_empty().then_some(())?;
    }
    Some(observed)
}

struct SampleWalk<'a> {
    layout: &'a Layout,
    observed: &'a mut Observed,
    lines: &'a [Vec<&'a str>],
    /// The rest of the current line.
    tokens: &'a [&'a str],
    /// The last value of each integer, and the current index of each list.
    values: Vec<Option<i128>>,
}

impl SampleWalk<'_> {
    fn part(&mut self, part: &Part) -> Option<()> {
        match part {
            Part::Value(field) => {
                let token = self.tokens.split_off_first()?;
                self.values[field.id] = self.observed.add_token(field, token, field.is_text);
            }
            Part::Fixed(word) => (self.tokens.split_off_first()? == word).then_some(())?,
            Part::Row(parts) => self.row(parts)?,
            Part::Block(parts) => parts.iter().try_for_each(|part| self.part(part))?,
            Part::List(list) => self.list(list)?,
            Part::Choice(options) => {
                let first = self.lines.first()?.first()?;
                let is_it = |option: &&Part| option.kind() == Some(first);
                self.part(options.iter().find(is_it)?)?;
            }
        }
        Some(())
    }

    fn row(&mut self, parts: &[Part]) -> Option<()> {
        // An empty last line may have been trimmed away.
        self.tokens = self.lines.split_off_first().map_or(&[], Vec::as_slice);
        if let [Part::Value(field)] = parts
            && field.is_text
            && self.tokens.len() > 1
        {
            self.observed.add_token(field, &self.tokens.join(" "), true);
            return Some(());
        }
        parts.iter().try_for_each(|part| self.part(part))?;
        self.tokens.is_empty().then_some(())
    }

    fn list(&mut self, list: &List) -> Option<()> {
        let length = match list.length {
            Some(_) => self.value(&self.layout.length_of(list.id))?,
            None => self.tokens.len() as i128,
        };
        // Each item takes a token or a line, so no longer list can fit.
        let text_length = self.tokens.first().map_or(0, |token| token.len());
        let most = self.lines.len() + self.tokens.len() + text_length + 1;
        (0..=most as i128).contains(&length).then_some(())?;
        self.observed.widen(list.id, length, length);
        self.observed.start_run(list);
        if let (Part::Value(field), [token]) = (&list.item, self.tokens)
            && length > 1
            && token.chars().count() as i128 == length
        {
            self.observed.seen[list.id].is_joined = true;
            self.observed.seen[field.id].is_text = true;
            self.observed.seen[field.id].letters.extend(token.chars());
            self.tokens = &[];
            return Some(());
        }
        for index in list.first..list.first + length {
            self.values[list.id] = Some(index);
            self.part(&list.item)?;
        }
        Some(())
    }

    fn value(&self, term: &Term) -> Option<i128> {
        let span = term.span(&|part| {
            let value = match part {
                Term::Quantity(id) if self.layout.is_item(*id) => {
                    let index = self.values.iter().enumerate().rfind(|(list, value)| {
                        value.is_some()
                            && *list > *id
                            && self.layout.field(*list).is_none()
                            && self.layout.length_of(*list)
                                == self.layout.length_of(self.layout.list_around(*id).unwrap_or(0))
                    });
                    let run = self.observed.seen[*id].runs.last()?;
                    *run.get(usize::try_from((*index?.1)? - 1).ok()?)?
                }
                Term::Quantity(id) | Term::Index(id) => self.values[*id]?,
                _ => return None,
            };
            Some((value, value))
        });
        Some(span?.0)
    }
}

/// Each sample is the values of the parameters, of which the layout was made.
pub fn json(layout: &Layout, samples: &[Vec<Value>]) -> Observed {
    let mut observed = Observed::new(layout);
    for values in samples {
        for (part, value) in layout.root.children().iter().zip(values) {
            add_json(&mut observed, part, value);
        }
    }
    observed
}

pub fn calls(layout: &Layout, calls: &[(String, Vec<Value>)]) -> Observed {
    let mut observed = Observed::new(layout);
    let [constructor, Part::List(methods)] = layout.root.children() else { return observed };
    observed.widen(methods.id, 1, calls.len() as i128);
    for row in methods.item.children().iter().chain([constructor]) {
        for (_, arguments) in calls.iter().filter(|(name, _)| row.kind() == Some(name)) {
            for (part, value) in row.children()[1..].iter().zip(arguments) {
                add_json(&mut observed, part, value);
            }
        }
    }
    observed
}

fn add_json(observed: &mut Observed, part: &Part, value: &Value) {
    match (part, value) {
        (Part::List(list), Value::Array(items)) => {
            observed.widen(list.id, items.len() as i128, items.len() as i128);
            observed.start_run(list);
            for item in items {
                add_json(observed, &list.item, item);
            }
        }
        (Part::Row(parts), Value::Array(items)) => {
            for (part, item) in parts.iter().zip(items) {
                add_json(observed, part, item);
            }
        }
        (Part::Value(field), Value::Bool(_)) => observed.seen[field.id].is_bool = true,
        (Part::Value(field), Value::String(text)) => drop(observed.add_token(field, text, true)),
        (Part::Value(field), Value::Number(number)) => {
            observed.add_token(field, &number.to_string(), false);
        }
        _ => {}
    }
}
