//! What a method with no type for its result is meant to give.
//!
//! Its own body is no evidence: it may have forgotten its `return`, or return a new list where the
//! site looks at the argument. So the editor's comment, a typed variant or the statement must say.

use crate::driver::case::Example;
use crate::driver::json::Json;
use crate::driver::nodes::NodeClass;
use crate::driver::signature::{Doubt, Method, Type};
use crate::text::regex;

/// How the site's starters say that the result does not count.
const IN_PLACE_COMMENT: &str = "Do not return anything";

/// What a statement asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    ChangeInPlace,
    /// Numbers, strings or lists of them, and no nodes.
    ReturnValues,
    /// Something that may be nodes.
    Return,
}

impl Task {
    pub fn of(statement: &str) -> Option<Self> {
        let statement = statement.to_lowercase().replace(['*', '_', '`'], "");
        // An example's explanation and a follow-up ask for nothing.
        let end = regex!(r"(?m)^\W*(?:example\b|follow.?up\b|input:)").find(&statement);
        let task = &statement[..end.map_or(statement.len(), |end| end.start())];
        let denial = regex!(
            r"(?:\bnot|n['’]t|\bno need to|\bnothing to|\bwithout) (?:need to |have to |be )?",
            r"return(?:ed|ing)?\b( anything| by\b|\.)?|\b(returns? nothing)"
        );
        // "Do not return a copy" leaves open what is to be returned.
        let denies_all = denial.captures_iter(task).any(|found| found.iter().flatten().count() > 1);
        let task = &denial.replace_all(task, "");
        let names_values =
            regex!(r"\breturn\b[^.]*?\b(?:array|matrix|a list of|values|traversal)\b");
        let names_nodes = regex!(r"\breturn (?:the|its) (?:\w+ )?(?:head|roots?)\b[^-]");
        if !regex!(r"\breturns?\b").is_match(task) {
            (denies_all || says_in_place(task)).then_some(Self::ChangeInPlace)
        } else if denies_all {
            None
        } else if names_values.is_match(task) && !names_nodes.is_match(task) {
            Some(Self::ReturnValues)
        } else {
            Some(Self::Return)
        }
    }

    /// For a starter, which must have some type. Where the task is silent, a follow-up counts.
    pub fn is_likely_in_place(statement: &str) -> bool {
        Self::of(statement).map_or(says_in_place(statement), |task| task == Self::ChangeInPlace)
    }
}

fn says_in_place(text: &str) -> bool {
    regex!(r"\bin-place\b|\bin place\b(?:[^ ]| [^o]| o[^f]|$)").is_match(text)
}

/// Whether the example's answer could be one of its lists after a change, which keeps its length.
fn may_be_in_place(example: Option<&Example>) -> bool {
    let Some((example, expected)) = example.and_then(|it| Some((it, it.expected.as_deref()?)))
    else {
        return true;
    };
    let length = |value: &Json| value.items().map(<[Json]>::len);
    let wanted = Json::parse(expected).as_ref().and_then(length);
    example.arguments().iter().any(|it| wanted.is_some() && length(&it.value) == wanted)
}

/// Gives `method` the result that is wanted of it, or else says what remains in doubt. `typed` is
/// the result of the same method in a variant that has types.
pub fn settle(
    method: &mut Method,
    text: &str,
    typed: Option<Type>,
    task: Option<Task>,
    example: Option<&Example>,
) -> Option<Doubt> {
    if text.contains(IN_PLACE_COMMENT) {
        method.result = Type::Nothing;
        return None;
    }
    if let Some(ty) = typed {
        // Widths differ by language, and `Node` by what each source says of it.
        let is_told =
            ty == Type::Nothing || ty.innermost().node().is_some_and(NodeClass::is_universal);
        method.result = if is_told { ty } else { Type::Any };
        return None;
    }
    let may_change = method.parameters.iter().any(|it| it.may_change);
    match task {
        Some(Task::ChangeInPlace) if may_change => {
            method.result = Type::Nothing;
            return None;
        }
        None if method.result == Type::Nothing => return Some(Doubt::InPlace),
        _ => method.result = Type::Any,
    }
    if task.is_none() && may_change && (method.has_nodes() || may_be_in_place(example)) {
        return Some(Doubt::Returned);
    }
    (method.has_nodes() && task != Some(Task::ReturnValues)).then_some(Doubt::PlainList)
}

#[cfg(test)]
mod tests {
    use super::Task::{self, ChangeInPlace, Return, ReturnValues};

    #[test]
    fn only_the_task_itself_says_what_is_wanted() {
        for (statement, task) in [
            ("Mirror the grid **in-place**.", Some(ChangeInPlace)),
            ("Mirror it in place\n\nExample 1:\nIt returns [1].", Some(ChangeInPlace)),
            ("Fill the cells. You do not need to return anything.", Some(ChangeInPlace)),
            ("Mirror the grid in place, and return it.", Some(Return)),
            ("Mirror it in-place. Do not return a new grid.", Some(ChangeInPlace)),
            ("Mirror it in-place. It should not return a value.", Some(ChangeInPlace)),
            ("Mirror it. There is nothing to return.", Some(ChangeInPlace)),
            ("Mirror it. Do not return a new grid.", None),
            ("Return it mirrored, and do not return anything else.", None),
            ("Return the array of all sums. Do not return one twice.", Some(ReturnValues)),
            ("Put 0 in place of each 1.", None),
            ("Shift the items.\n\n**Follow up:** Can you do it in-place?", None),
            ("Return *the values* on the tree's left edge.", Some(ReturnValues)),
            ("Return the head, after the values are doubled.", Some(Return)),
        ] {
            assert_eq!(Task::of(statement), task, "{statement}");
        }
    }
}
