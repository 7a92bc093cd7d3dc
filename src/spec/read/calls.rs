//! The input of a design problem: a list of names, and a list with as many lists of arguments.

use serde_json::value::RawValue;

use super::scanner::QUOTE_WIDTH;
use crate::spec::error::{ReadError, Span, SpecError};
use crate::text::escape;
use crate::text::words::count;

/// What follows the last argument of a call in [`Calls::text`].
pub const END_OF_CALL: u8 = b';';

/// The two lists joined, so that the calls can be read in the order of the spec's lines.
pub struct Calls<'a> {
    /// Each call is like `"put",1,2 ;`.
    pub text: Vec<u8>,
    calls: Vec<Call<'a>>,
}

struct Call<'a> {
    name: &'a str,
    start_in_text: usize,
    arguments_in_input: usize,
}

impl<'a> Calls<'a> {
    /// `span` is what a complaint about the lists themselves points at.
    pub fn join(input: &'a [u8], span: &Span) -> Result<Self, ReadError> {
        let invalid = |at, message: String| ReadError { at, error: SpecError::new(span, message) };
        let mut lists = serde_json::Deserializer::from_slice(input).into_iter::<Vec<&RawValue>>();
        let mut list_of = |what: &str| {
            let rest = input[lists.byte_offset()..].trim_ascii_start();
            lists.next().and_then(Result::ok).ok_or_else(|| {
                invalid(input.len() - rest.len(), format!("expected a JSON list of {what}"))
            })
        };
        let names = list_of("the calls' names")?;
        let arguments = list_of("each call's arguments")?;
        let rest = input[lists.byte_offset()..].trim_ascii_start();
        if !rest.is_empty() {
            let message = "expected the end of the input after the arguments".to_owned();
            return Err(invalid(input.len() - rest.len(), message));
        }
        if names.len() != arguments.len() {
            let (names, lists) = (count(names.len(), "call"), count(arguments.len(), "list"));
            return Err(invalid(0, format!("it has {names}, but {lists} of arguments")));
        }

        let mut joined = Self { text: Vec::new(), calls: Vec::new() };
        for (name, arguments) in names.iter().zip(arguments) {
            let (name, arguments) = (name.get(), arguments.get());
            let arguments_in_input = arguments.as_ptr().addr() - input.as_ptr().addr();
            let Some(inside) = arguments.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
            else {
                let message =
                    format!("the arguments of call {} are no list", joined.calls.len() + 1);
                return Err(invalid(arguments_in_input, message));
            };
            joined.calls.push(Call { name, start_in_text: joined.text.len(), arguments_in_input });
            joined.text.extend(name.bytes());
            // Some statements write no arguments as `[null]`.
            if !matches!(inside.trim(), "" | "null") {
                joined.text.push(b',');
                joined.text.extend(inside.bytes());
            }
            joined.text.extend([b' ', END_OF_CALL]);
        }
        Ok(joined)
    }

    /// An error in the joined text as one in the input, with the call that it is in.
    pub fn locate(&self, ReadError { at, error }: ReadError) -> ReadError {
        let number = self.calls.partition_point(|call| call.start_in_text <= at);
        let Some(call) = self.calls[..number].last().filter(|_| at < self.text.len()) else {
            return ReadError { at: 0, error };
        };
        let place = format!("call {number}, {}", escape::clip(call.name, QUOTE_WIDTH));
        ReadError { at: call.arguments_in_input, error: error.as_cause_of(&place) }
    }
}
