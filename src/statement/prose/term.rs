//! The formulas of a statement, as they are written and as they apply to an input's layout.

pub use crate::spec::Op;

/// A place among a layout's quantities.
pub type Id = usize;

/// The least and the greatest value.
pub type ValueSpan = (i128, i128);

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    Decimal(f64),
    Binary(Op, Box<[Term; 2]>),
    Call(Function, Vec<Term>),

    // A sentence has these, and `resolved` leaves none of them.
    /// A string or a letter, which stands for itself.
    Text(String),
    Variable(Reference),
    /// `a.length`
    Length(Reference),
    /// In round or square brackets.
    Tuple(Vec<Term>),
    Set(Vec<Term>),
    Dots,

    // These are what its names turn out to mean.
    Quantity(Id),
    /// The index of the current item of this list.
    Index(Id),
    /// The item of an array that has the current index of the other list.
    Item {
        array: Id,
        list: Id,
    },
    /// The least, the greatest or the sum of an array, which the quantity is the item of.
    OfArray(Function, Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    Gcd,
    Sum,
    /// Bars are this too, though around a string they mean its length.
    Abs,
}

impl Function {
    pub const ALL: [Self; 5] = [Self::Min, Self::Max, Self::Gcd, Self::Sum, Self::Abs];

    pub fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Gcd => "gcd",
            Self::Sum => "sum",
            Self::Abs => "abs",
        }
    }
}

/// `a`, `a_i` or `grid[i][j]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub name: String,
    pub subscripts: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    In,
}

/// `1 ≤ a, b ≤ n` has three groups, and a relation between each and the next.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub groups: Vec<Vec<Term>>,
    pub relations: Vec<Relation>,
}

#[derive(Debug)]
pub enum Formula {
    List(Vec<Term>),
    Chain(Chain),
}

impl Reference {
    pub fn has_number_as_subscript(&self) -> bool {
        self.subscripts.iter().any(|each| matches!(each, Term::Number(_)))
    }

    /// The subscripts that are no indices: `1` for `x_1` and for `x_{i,1}`.
    pub fn fixed_suffix(&self) -> String {
        let spelt = self.subscripts.iter().filter_map(Term::spelling);
        spelt.filter(|subscript| !["i", "j", "k"].contains(&subscript.as_str())).collect()
    }
}

impl Term {
    /// `a_i` for `a_1`, where that stands for every item.
    pub fn of_any_item(&self) -> Self {
        match self {
            Self::Variable(Reference { name, subscripts }) if !subscripts.is_empty() => {
                Self::Variable(Reference { name: name.clone(), subscripts: vec![Self::named("i")] })
            }
            Self::Call(function, terms) => {
                Self::Call(*function, terms.iter().map(Self::of_any_item).collect())
            }
            other => other.clone(),
        }
    }

    /// `a_i` for `a_1, …, a_n`, in brackets or not. Any other list stays as it is.
    pub fn as_families(terms: &[Self]) -> Vec<Self> {
        let is_sibling = |term: &Self| {
            term.reference().is_some() && term.of_any_item() == terms[0].of_any_item()
        };
        match terms {
            [Self::Tuple(inner)] if inner.contains(&Self::Dots) => Self::as_families(inner),
            _ if terms.contains(&Self::Dots) || terms.len() > 2 && terms.iter().all(is_sibling) => {
                let named = terms.iter().filter(|term| **term != Self::Dots);
                let mut families: Vec<_> = named.map(Self::of_any_item).collect();
                families.dedup();
                families
            }
            _ => terms.to_vec(),
        }
    }

    pub fn named(name: &str) -> Self {
        Self::Variable(Reference { name: name.to_owned(), subscripts: Vec::new() })
    }

    /// The two joined, and worked out at once where that gives a number.
    pub fn with(self, operator: Op, other: Self) -> Self {
        let worked_out = match (&self, operator, &other) {
            (Self::Number(a), _, Self::Number(b)) => operator.apply(*a, *b).map(Self::Number),
            (Self::Decimal(a), Op::Multiply, Self::Number(b @ 1000..)) => {
                Some(Self::Number((a * *b as f64).round() as i128))
            }
            (Self::Number(0), Op::Subtract, Self::Decimal(b)) => Some(Self::Decimal(-b)),
            (_, Op::Add, &Self::Number(offset)) => return self.plus(offset),
            (_, Op::Subtract, &Self::Number(offset)) => {
                return self.plus(offset.saturating_neg());
            }
            _ => None,
        };
        worked_out.unwrap_or_else(|| Self::Binary(operator, Box::new([self, other])))
    }

    /// `self + offset`, with that taken into a number that the term ends in.
    pub fn plus(self, offset: i128) -> Self {
        let (base, own) = self.split_offset();
        let (operator, size) = match (&base, own.saturating_add(offset)) {
            (Self::Number(number), sum) => return Self::Number(number.saturating_add(sum)),
            (_, 0) => return base,
            (_, sum @ ..0) => (Op::Subtract, sum.saturating_neg()),
            (_, sum) => (Op::Add, sum),
        };
        Self::Binary(operator, Box::new([base, Self::Number(size)]))
    }

    /// `n - 1` as `n` and −1.
    pub fn split_offset(&self) -> (Self, i128) {
        match (self, self.children()) {
            (Self::Binary(Op::Add, _), [base, Self::Number(size)]) => (base.clone(), *size),
            (Self::Binary(Op::Subtract, _), [base, Self::Number(size)]) => {
                (base.clone(), size.saturating_neg())
            }
            _ => (self.clone(), 0),
        }
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Binary(_, sides) => &sides[..],
            Self::Call(_, terms) | Self::Tuple(terms) | Self::Set(terms) => terms,
            _ => &[],
        }
    }

    /// The term itself and all its parts, but not those in subscripts.
    pub fn parts(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children().iter().flat_map(Self::parts)).collect()
    }

    pub fn reference(&self) -> Option<&Reference> {
        if let Self::Variable(reference) = self { Some(reference) } else { None }
    }

    /// The name of a variable that has no subscript.
    pub fn plain_name(&self) -> Option<&str> {
        self.reference()
            .filter(|plain| plain.subscripts.is_empty())
            .map(|plain| plain.name.as_str())
    }

    pub fn references(&self) -> Vec<&Reference> {
        let references = self.parts().into_iter().filter_map(|part| match part {
            Self::Variable(reference) | Self::Length(reference) => Some(reference),
            _ => None,
        });
        references.collect()
    }

    /// How a number, a string or a plain name is written in an input or in a name.
    pub fn spelling(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Text(text) => Some(text.clone()),
            _ => self.plain_name().map(str::to_owned),
        }
    }

    pub fn quantity(&self) -> Option<Id> {
        if let Self::Quantity(id) = self { Some(*id) } else { None }
    }

    pub fn quantities(&self) -> Vec<Id> {
        let id = |part: &Self| match part {
            Self::Quantity(id) | Self::OfArray(_, id) | Self::Item { array: id, .. } => Some(*id),
            _ => None,
        };
        self.parts().into_iter().filter_map(id).collect()
    }

    /// The same operation on what `replace` makes of its operands, unless that is `None` for any.
    fn with_operands(&self, replace: impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        Some(match self {
            Self::Binary(operator, sides) => {
                replace(&sides[0])?.with(*operator, replace(&sides[1])?)
            }
            Self::Call(function, terms) => {
                Self::Call(*function, terms.iter().map(replace).collect::<Option<_>>()?)
            }
            other => other.clone(),
        })
    }

    /// `resolve` is asked first about each part. An unknown `nm` may be the product of two names.
    pub fn resolved(&self, resolve: &dyn Fn(&Self) -> Option<Self>) -> Option<Self> {
        resolve(self).or_else(|| match self {
            Self::Call(Function::Sum, _) => None,
            Self::Number(_) | Self::Decimal(_) | Self::Binary(..) | Self::Call(..) => {
                self.with_operands(|operand| operand.resolved(resolve))
            }
            _ => {
                let name = self.plain_name().filter(|name| (2..=3).contains(&name.len()))?;
                let factors = name.chars().map(|letter| resolve(&Self::named(&letter.to_string())));
                factors.reduce(|a, b| Some(a?.with(Op::Multiply, b?)))?
            }
        })
    }

    /// With each quantity replaced. It is `None` if `replace` gives that for any.
    pub fn map(&self, replace: &dyn Fn(Id) -> Option<Self>) -> Option<Self> {
        match self {
            Self::Quantity(id) => replace(*id),
            _ => self.with_operands(|operand| operand.map(replace)),
        }
    }

    /// Whether it grows with each of its quantities, as long as none is negative.
    pub fn is_rising(&self) -> bool {
        self.parts().iter().all(|part| match part {
            Self::Binary(Op::Subtract | Op::Divide, sides) => sides[1].quantities().is_empty(),
            Self::Binary(operator, _) => *operator != Op::Remainder,
            Self::Call(function, _) => matches!(function, Function::Min | Function::Max),
            _ => true,
        })
    }

    /// The values that it may have, given those of its other parts. It is exact if theirs are.
    pub fn span(&self, of_part: &dyn Fn(&Self) -> Option<ValueSpan>) -> Option<ValueSpan> {
        let spans = self.children().iter().map(|part| part.span(of_part));
        match self {
            Self::Number(number) => Some((*number, *number)),
            Self::Binary(operator, sides) => {
                let ((a, b), (c, d)) = (sides[0].span(of_part)?, sides[1].span(of_part)?);
                let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operator.apply(x, y));
                let corners = corners.into_iter().collect::<Option<Vec<_>>>()?;
                Some((*corners.iter().min()?, *corners.iter().max()?))
            }
            Self::Call(Function::Min, _) => {
                spans.reduce(|a, b| Some((a?.0.min(b?.0), a?.1.min(b?.1))))?
            }
            Self::Call(Function::Max, _) => {
                spans.reduce(|a, b| Some((a?.0.max(b?.0), a?.1.max(b?.1))))?
            }
            _ => of_part(self),
        }
    }
}

impl Chain {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.groups.iter().flatten()
    }

    pub fn of_two(left: &Term, relation: Relation, right: &Term) -> Self {
        Self { groups: vec![vec![left.clone()], vec![right.clone()]], relations: vec![relation] }
    }

    /// Each relation with the two groups that it stands between.
    pub fn steps(&self) -> impl Iterator<Item = (&[Vec<Term>], &Relation)> {
        self.groups.windows(2).zip(&self.relations)
    }

    /// The first terms of each two groups that are equal, in both orders.
    pub fn equalities(&self) -> impl Iterator<Item = (&Term, &Term)> {
        let equal = self.steps().filter(|(_, relation)| **relation == Relation::Equal);
        equal.flat_map(|(pair, _)| [(&pair[0][0], &pair[1][0]), (&pair[1][0], &pair[0][0])])
    }
}
