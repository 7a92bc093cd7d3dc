//! The formulas of a statement.

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    Decimal(f64),
    /// A string or a letter, which stands for itself.
    Text(String),
    Variable(Reference),
    /// `a.length`
    Length(Reference),
    /// One of `+ - * / % ^`.
    Binary(char, Box<[Term; 2]>),
    /// `min`, `max`, `gcd`, `sum`, or `abs` for bars.
    Call(&'static str, Vec<Term>),
    /// In round or square brackets.
    Tuple(Vec<Term>),
    Set(Vec<Term>),
    Dots,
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
#[derive(Clone, Debug)]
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
    /// The subscripts that are no indices: `1` for `x_1` and for `x_{i,1}`.
    pub fn fixed_suffix(&self) -> String {
        let spelt = self.subscripts.iter().filter_map(Term::spelling);
        spelt.filter(|subscript| !["i", "j", "k"].contains(&subscript.as_str())).collect()
    }
}

impl Term {
    pub fn named(name: &str) -> Self {
        Self::Variable(Reference { name: name.to_owned(), subscripts: Vec::new() })
    }

    /// `self sign other`, worked out at once where that gives an integer.
    pub fn with(self, sign: char, other: Self) -> Self {
        let number = match (&self, &other) {
            (Self::Number(a), Self::Number(b)) => calculate(*a, sign, *b),
            (Self::Decimal(a), Self::Number(b)) if sign == '*' && *b >= 1000 => {
                Some((a * *b as f64).round() as i128)
            }
            (Self::Number(0), Self::Decimal(b)) if sign == '-' => return Self::Decimal(-b),
            _ => None,
        };
        number.map_or_else(|| Self::Binary(sign, Box::new([self, other])), Self::Number)
    }

    /// `self + offset`, with that taken into a number that the term ends in.
    pub fn plus(self, offset: i128) -> Self {
        let (base, own) = self.split_offset();
        match (base, own.saturating_add(offset)) {
            (base, 0) => base,
            (base, sum @ ..0) => base.with('-', Self::Number(sum.saturating_neg())),
            (base, sum) => base.with('+', Self::Number(sum)),
        }
    }

    /// `n - 1` as `n` and −1.
    pub fn split_offset(self) -> (Self, i128) {
        if let Self::Binary(sign @ ('+' | '-'), sides) = &self
            && let [base, Self::Number(offset)] = &**sides
        {
            return (base.clone(), if *sign == '+' { *offset } else { offset.saturating_neg() });
        }
        (self, 0)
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

    /// All the variables in it, but not those in their subscripts.
    pub fn references(&self) -> Vec<&Reference> {
        match self {
            Self::Variable(reference) | Self::Length(reference) => vec![reference],
            Self::Binary(_, sides) => sides.iter().flat_map(Self::references).collect(),
            Self::Call(_, terms) | Self::Tuple(terms) | Self::Set(terms) => {
                terms.iter().flat_map(Self::references).collect()
            }
            _ => Vec::new(),
        }
    }

    /// How a number, a string or a plain name is written in an input or in a name.
    pub fn spelling(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Text(text) => Some(text.clone()),
            _ => self.plain_name().map(str::to_owned),
        }
    }
}

pub fn calculate(a: i128, sign: char, b: i128) -> Option<i128> {
    match sign {
        '+' => a.checked_add(b),
        '-' => a.checked_sub(b),
        '*' => a.checked_mul(b),
        '/' => a.checked_div(b),
        '%' => a.checked_rem_euclid(b),
        _ => a.checked_pow(b.try_into().ok()?),
    }
}

impl Chain {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.groups.iter().flatten()
    }
}
