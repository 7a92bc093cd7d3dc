//! The two sides of a diff, and a value for each.

use std::ops::Index;

use anstyle::Style;

use crate::report::style::{BAD, GOOD};

#[derive(Clone, Copy)]
pub enum Side {
    Expected,
    Actual,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Expected, Self::Actual];

    pub fn sign(self) -> char {
        match self {
            Self::Expected => '-',
            Self::Actual => '+',
        }
    }

    pub fn colour(self) -> Style {
        match self {
            Self::Expected => GOOD,
            Self::Actual => BAD,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Sides<T> {
    pub expected: T,
    pub actual: T,
}

impl<T> Sides<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        Self { expected: value(Side::Expected), actual: value(Side::Actual) }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Sides<U> {
        Sides { expected: change(self.expected), actual: change(self.actual) }
    }

    pub fn as_ref(&self) -> Sides<&T> {
        Sides { expected: &self.expected, actual: &self.actual }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        [&self.expected, &self.actual].into_iter()
    }
}

impl<T> Sides<Option<T>> {
    /// The two values, unless a side has none.
    pub fn both(&self) -> Option<Sides<&T>> {
        Some(Sides { expected: self.expected.as_ref()?, actual: self.actual.as_ref()? })
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Expected => &self.expected,
            Side::Actual => &self.actual,
        }
    }
}
