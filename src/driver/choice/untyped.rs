//! What a method with no type for its result is meant to give.
//!
//! Its own body is no evidence: it may have forgotten its `return`, or return a new list where the
//! site looks at the argument. So the editor's comment, a typed variant or the statement must say.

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
        let forbids_returning = regex!(
            r"(?:\bnot|n['’]t|no need to|without) (?:need to |have to |be )?return",
            r"(?:ed|ing)?(?: anything| by\b|\.)|\breturns? nothing"
        );
        let names_values =
            regex!(r"\breturn\b[^.]*?\b(?:array|matrix|a list of|values|traversal)\b");
        let names_nodes = regex!(r"\breturn (?:the|its) (?:\w+ )?(?:head|roots?)\b[^-]");
        if forbids_returning.is_match(task) {
            Some(Self::ChangeInPlace)
        } else if names_values.is_match(task) && !names_nodes.is_match(task) {
            Some(Self::ReturnValues)
        } else if regex!(r"\breturns?\b").is_match(task) {
            Some(Self::Return)
        } else {
            let says_in_place = regex!(r"\bin-place\b|\bin place\b(?:[^ ]| [^o]| o[^f]|$)");
            says_in_place.is_match(task).then_some(Self::ChangeInPlace)
        }
    }
}

/// Gives `method` the result that is wanted of it, or else says what remains in doubt. `typed` is
/// the result of the same method in a variant that has types.
pub fn settle(
    method: &mut Method,
    text: &str,
    typed: Option<Type>,
    task: Option<Task>,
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
    match task {
        Some(Task::ChangeInPlace) if method.parameters.iter().any(|it| it.may_change) => {
            method.result = Type::Nothing;
            return None;
        }
        None if method.result == Type::Nothing => return Some(Doubt::InPlace),
        _ => method.result = Type::Any,
    }
    let takes_nodes = method.types().any(|ty| ty.innermost().node().is_some());
    (takes_nodes && task != Some(Task::ReturnValues)).then_some(Doubt::PlainList)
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
            ("Put 0 in place of each 1.", None),
            ("Shift the items.\n\n**Follow up:** Can you do it in-place?", None),
            ("Return *the values* on the tree's left edge.", Some(ReturnValues)),
            ("Return the head, after the values are doubled.", Some(Return)),
        ] {
            assert_eq!(Task::of(statement), task, "{statement}");
        }
    }
}
