//! Finds the formulas among a sentence's tokens. Whatever is no formula stays as words.

use strsim::osa_distance;

use super::lexer::{Kind, Token, tokens};
use super::regex;
use super::term::{Chain, Formula, Function, Op, Reference, Relation, Term};

/// Parsing recurses once for each bracket.
const DEEPEST: usize = 16;
/// The parser backs up after a bracket that turns out to hold words, so its work is bounded too.
const MOST_STEPS: usize = 20_000;

/// The sentence's words with placeholders, and the formulas that those stand for.
pub fn sentence(tokens: &[Token]) -> (String, Vec<Formula>) {
    let mut parser = Parser { tokens, at: 0, depth: 0, steps: 0 };
    let mut words = " ".to_owned();
    let mut formulas = Vec::new();
    while let Some(token) = tokens.get(parser.at) {
        let Some(formula) = parser.attempt(Parser::formula) else {
            parser.at += 1;
            match &token.kind {
                Kind::Word(word) => words += &as_in_rules(word),
                Kind::Mark('.' | '。' | '{' | '}' | '"' | '\'' | '«' | '»' | '“' | '”') => {
                    continue;
                }
                Kind::Mark('-' | '—') => words.push('—'),
                Kind::Mark(mark @ (',' | '(' | ')' | ':' | ';' | '/' | '!' | '*' | '%')) => {
                    words.push(*mark)
                }
                _ => words.push('?'),
            }
            words.push(' ');
            continue;
        };
        if parser.take_ordinal_ending() {
            words += "ith ";
            continue;
        }
        let mark = if matches!(formula, Formula::List(_)) { '@' } else { '#' };
        words += &format!("{mark}{} ", formulas.len());
        formulas.push(formula);
    }
    (words, formulas)
}

/// Any name's possessive is "one's", and a slip in one of the commonest words is mended.
fn as_in_rules(word: &str) -> String {
    let word = word.replace('’', "'");
    if word.strip_suffix("'s").is_some_and(|owner| !["it", "let", "that"].contains(&owner)) {
        return "one's".to_owned();
    }
    let common = ["contains", "consists", "consisting", "second", "separated", "guaranteed"];
    let is_slip = |right: &&str| {
        let is_other_form = right.starts_with(&word) || word.starts_with(right);
        word.chars().count().abs_diff(right.len()) <= 1
            && !is_other_form
            && osa_distance(right, &word) == 1
    };
    common.into_iter().find(is_slip).map_or(word, str::to_owned)
}

/// The values on a line of a format, where one after another is no product.
pub fn atoms(line: &str) -> Option<Vec<Term>> {
    let tokens = tokens(line, &[]);
    let mut parser = Parser { tokens: &tokens, at: 0, depth: 0, steps: 0 };
    let mut atoms = Vec::new();
    while let Some(token) = tokens.get(parser.at) {
        let atom = parser.attempt(Parser::atom);
        if atom.is_none() {
            parser.at += 1;
        }
        atoms.push(match (atom, &token.kind) {
            (Some(atom), _) => atom,
            (None, Kind::Mark(':' | '.' | '：' | '︙' | '*')) => Term::Dots,
            (None, Kind::Mark('{' | '}' | ',')) => continue,
            (None, Kind::Mark(sign @ ('+' | '-' | '?' | '!'))) => Term::Text(sign.to_string()),
            (None, Kind::Word(word)) => Term::Text(word.clone()),
            _ => return None,
        });
    }
    atoms.dedup_by(|a, b| *a == Term::Dots && *b == Term::Dots);
    Some(atoms)
}

struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    steps: usize,
}

impl Parser<'_> {
    fn peek(&self, ahead: usize) -> Option<&Kind> {
        self.tokens.get(self.at + ahead).map(|token| &token.kind)
    }

    fn is_joined(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|token| token.is_joined)
    }

    fn take(&mut self, mark: char) -> Option<()> {
        (self.peek(0) == Some(&Kind::Mark(mark))).then(|| self.at += 1)
    }

    fn take_operator(&mut self, operators: &[Op]) -> Option<Op> {
        operators.iter().copied().find(|op| op.sign().and_then(|sign| self.take(sign)).is_some())
    }

    fn take_word(&mut self, words: &[&str]) -> Option<()> {
        matches!(self.peek(0), Some(Kind::Word(word)) if words.contains(&word.as_str()))
            .then(|| self.at += 1)
    }

    /// Takes nothing if `parse` fails.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps += 1;
        if self.depth > DEEPEST * 4 || self.steps > MOST_STEPS {
            return None;
        }
        let start = self.at;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        if parsed.is_none() {
            self.at = start;
        }
        parsed
    }

    fn take_ordinal_ending(&mut self) -> bool {
        let ending = |parser: &mut Self| {
            parser.take('-');
            parser.take_word(&["th", "st", "nd", "rd"])
        };
        self.attempt(ending).is_some()
    }

    fn formula(&mut self) -> Option<Formula> {
        let first = self.group(&[], None)?;
        let mut chain = Chain { groups: vec![first], relations: Vec::new() };
        while let Some((relation, group)) = self.attempt(|parser| {
            let relation = parser.relation()?;
            Some((relation, parser.group(&chain.groups, Some(relation))?))
        }) {
            chain.relations.push(relation);
            chain.groups.push(group);
        }
        if !chain.relations.is_empty() {
            return Some(Formula::Chain(chain));
        }
        let mut terms = chain.groups.remove(0);
        while let Some(more) = self.attempt(Self::rest_of_list) {
            terms.extend(more);
        }
        Some(Formula::List(terms))
    }

    /// What follows `and` or `or` in a list, unless it counts something or is compared.
    fn rest_of_list(&mut self) -> Option<Vec<Term>> {
        self.take(',');
        self.take_word(&["and", "or", "и", "или", "と", "和", "或"])?;
        let terms = self.group(&[], None)?;
        let counts = matches!(self.peek(0), Some(Kind::Word(word))
            if regex!("^(integers|numbers|lines|columns|characters|space-sep)").is_match(word));
        (!counts && self.attempt(Self::relation).is_none()).then_some(terms)
    }

    fn relation(&mut self) -> Option<Relation> {
        let relation = match self.peek(0)? {
            Kind::Mark('<') => Relation::Less,
            Kind::Mark('≤') => Relation::AtMost,
            Kind::Mark('>') => Relation::Greater,
            Kind::Mark('≥') => Relation::AtLeast,
            Kind::Mark('=') => Relation::Equal,
            Kind::Mark('≠') => Relation::Unequal,
            Kind::Mark('∈') => Relation::In,
            _ => return None,
        };
        self.at += 1;
        Some(relation)
    }

    /// Terms with commas between them. A comma may also end one chain before the next.
    fn group(&mut self, earlier: &[Vec<Term>], after: Option<Relation>) -> Option<Vec<Term>> {
        let mut terms = vec![self.sum()?];
        let after_first = self.at;
        while let Some(term) = self.attempt(|parser| {
            let has_comma = parser.take(',').is_some();
            let term = parser.sum()?;
            (has_comma || term == Term::Dots || terms.last() == Some(&Term::Dots)).then_some(term)
        }) {
            terms.push(term);
        }
        let end = self.at;
        let next = self.relation();
        self.at = end;
        let is_plain = |term: &Term| {
            matches!(
                term,
                Term::Variable(_) | Term::Length(_) | Term::Call(Function::Abs, _) | Term::Dots
            )
        };
        let is_repeated =
            |term: &Term| *term == terms[0] || earlier.iter().flatten().any(|old| old == term);
        let is_name = |term: &Term| term.plain_name().is_some();
        let is_upward = |relation| matches!(relation, Relation::Less | Relation::AtMost);
        let ends_chain = match (after, next) {
            (Some(before), Some(next)) => {
                !terms.iter().all(is_plain)
                    && !terms.iter().all(|term| !term.references().is_empty())
                    || terms[1..].iter().any(is_repeated)
                    || is_upward(before) != is_upward(next)
                    || earlier.len() > 1 && !terms.iter().all(is_plain)
                    || earlier.len() > 1 && is_name(&terms[0]) && !terms.iter().all(is_name)
            }
            (Some(Relation::Equal), None) => false,
            (Some(_), None) => terms[0].references().is_empty(),
            (None, Some(_)) => terms.len() > 1 && terms[terms.len() - 1].references().is_empty(),
            (None, None) => false,
        };
        if ends_chain {
            terms.truncate(1);
            self.at = after_first;
        }
        Some(terms)
    }

    fn sum(&mut self) -> Option<Term> {
        let mut sum = self.product()?;
        while let Some((operator, term)) = self.attempt(|parser| {
            let operator = parser.take_operator(&[Op::Add, Op::Subtract])?;
            Some((operator, parser.product()?))
        }) {
            sum = sum.with(operator, term);
        }
        Some(dotted_sum(&sum).unwrap_or(sum))
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.factor()?;
        while let Some((operator, factor)) = self.attempt(|parser| {
            let operators = [Op::Multiply, Op::Divide, Op::Remainder];
            if let Some(operator) = parser.take_operator(&operators) {
                return Some((operator, parser.factor()?));
            }
            let starts_factor = matches!(parser.peek(0)?, Kind::Name(_) | Kind::Mark('(' | 'f'));
            let factor = (starts_factor && parser.is_joined()).then(|| parser.factor())??;
            let is_list = matches!(factor, Term::Tuple(_)) || product == Term::Dots;
            (!is_list).then_some((Op::Multiply, factor))
        }) {
            product = product.with(operator, factor);
        }
        Some(product)
    }

    fn factor(&mut self) -> Option<Term> {
        if self.take('-').is_some() {
            return Some(Term::Number(0).with(Op::Subtract, self.attempt(Self::factor)?));
        }
        let base = self.attempt(Self::atom)?;
        Some(match self.attempt(|parser| parser.take('^').and_then(|()| parser.factor())) {
            Some(exponent) => base.with(Op::Power, exponent),
            None => base,
        })
    }

    fn list_up_to(&mut self, closer: char) -> Option<Vec<Term>> {
        let mut terms = vec![self.attempt(Self::sum)?];
        while self.take(closer).is_none() {
            let has_comma = self.take(',').is_some();
            let term = self.attempt(Self::sum)?;
            if !has_comma && term != Term::Dots && terms.last() != Some(&Term::Dots) {
                return None;
            }
            terms.push(term);
        }
        Some(terms)
    }

    fn bracketed(&mut self) -> Option<Vec<Term>> {
        let pairs = [('(', ')'), ('[', ']'), ('⟨', '⟩'), ('{', '}')];
        let (_, closer) = pairs.into_iter().find(|(opener, _)| self.take(*opener).is_some())?;
        self.list_up_to(closer)
    }

    fn atom(&mut self) -> Option<Term> {
        let kind = self.peek(0)?.clone();
        if let Kind::Mark(opener @ ('(' | '[' | '⟨' | '{')) = kind {
            let mut terms = self.bracketed()?;
            return Some(match opener {
                '(' | '{' if terms.len() == 1 => terms.remove(0),
                '(' | '[' => Term::Tuple(terms),
                _ => Term::Set(terms),
            });
        }
        self.at += 1;
        Some(match kind {
            Kind::Number(digits) => match digits.parse() {
                Ok(number) => Term::Number(number),
                Err(_) => Term::Decimal(digits.parse().ok()?),
            },
            Kind::Text(text) => Term::Text(text),
            Kind::Name(name) => return self.call(&name).or_else(|| self.variable(name)),
            Kind::Mark('…') => Term::Dots,
            Kind::Mark('|') => {
                let inner = self.attempt(Self::sum)?;
                self.take('|')?;
                Term::Call(Function::Abs, vec![inner])
            }
            Kind::Mark('f') => {
                self.attempt(Self::atom)?.with(Op::Divide, self.attempt(Self::atom)?)
            }
            Kind::Mark('Σ') => {
                // The limits only say that the sum is over all.
                while self.take('_').or_else(|| self.take('^')).is_some() {
                    self.skip_group();
                }
                Term::Call(Function::Sum, vec![self.attempt(Self::product)?])
            }
            _ => return None,
        })
    }

    fn skip_group(&mut self) {
        let is_group = self.peek(0) == Some(&Kind::Mark('{'));
        while is_group && self.peek(0).is_some_and(|kind| *kind != Kind::Mark('}')) {
            self.at += 1;
        }
        self.at += 1;
    }

    fn call(&mut self, name: &str) -> Option<Term> {
        if name == "len" {
            let terms = self.attempt(Self::bracketed)?;
            return Some(Term::Length(terms[0].reference()?.clone()));
        }
        let function = Function::ALL.into_iter().find(|function| function.name() == name)?;
        Some(match &self.attempt(Self::bracketed)?[..] {
            [Term::Tuple(terms) | Term::Set(terms)] => Term::Call(function, terms.clone()),
            terms => Term::Call(function, terms.to_vec()),
        })
    }

    fn variable(&mut self, name: String) -> Option<Term> {
        let mut reference = Reference { name, subscripts: Vec::new() };
        while let Some(subscripts) = self.attempt(Self::subscripts) {
            reference.subscripts.extend(subscripts);
        }
        let member = match (self.peek(0), self.peek(1)) {
            (Some(Kind::Mark('.')), Some(Kind::Name(member))) => member.clone(),
            _ => return Some(Term::Variable(reference)),
        };
        self.at += 2;
        if ["length", "size"].contains(&member.as_str()) {
            self.attempt(|parser| parser.take('(').and_then(|()| parser.take(')')));
            return Some(Term::Length(reference));
        }
        reference.name = format!("{}.{member}", reference.name);
        Some(Term::Variable(reference))
    }

    fn subscripts(&mut self) -> Option<Vec<Term>> {
        if self.peek(0) == Some(&Kind::Mark('[')) && self.is_joined() {
            return self.bracketed();
        }
        self.take('_')?;
        let mut terms = match self.peek(0)?.clone() {
            Kind::Name(name) => {
                self.at += 1;
                vec![Term::named(&name)]
            }
            Kind::Mark('{') => self.bracketed()?,
            _ => vec![self.atom()?],
        };
        // `a_{ij}` and `a_{i1}` have two subscripts.
        let pair = terms[0].plain_name().filter(|name| regex!(r"^i(\d|[jkmnMN])$").is_match(name));
        if let Some(second) = pair.map(|name| &name[1..]) {
            let second = second.parse().map_or_else(|_| Term::named(second), Term::Number);
            terms = vec![Term::named("i"), second];
        }
        Some(terms)
    }
}

/// `a_1 + a_2 + … + a_n` as the sum of `a`.
fn dotted_sum(term: &Term) -> Option<Term> {
    let Term::Binary(Op::Add, sides) = term else { return None };
    let [Term::Binary(Op::Add, start), last] = &**sides else { return None };
    let name = |reference: &Reference| reference.name.clone();
    let names: Vec<_> = term.references().into_iter().map(name).collect();
    if start[1] != Term::Dots || names.iter().any(|other| *other != names[0]) {
        return None;
    }
    let whole = Term::named(names.first()?);
    let summed = if matches!(last, Term::Call(Function::Abs, _)) {
        Term::Call(Function::Abs, vec![whole])
    } else {
        whole
    };
    Some(Term::Call(Function::Sum, vec![summed]))
}
