//! Which warnings of GCC and Clang are worth showing.

/// How the flags of those that are more often a bug than not start.
const LIKELY_BUGS: &str = "aggressive-loop array-bounds bool- constant-conversion dangling- \
    div-by-zero division-by-zero empty-body format= format] implicit-function-declaration \
    infinite-recursion init-self int-conversion integer-overflow logical-not-parentheses \
    maybe-uninitialized memset- misleading-indentation overflow return-local-addr \
    return-stack-address return-type self-assign sequence-point shadow shift- sizeof- \
    sometimes-uninitialized stringop-overflow tautological- type-limits uninitialized unsequenced \
    unused-comparison unused-value use-after-free";

pub fn points_to_bug(warning: &str, before: &str) -> bool {
    let flag = warning.rsplit_once("[-W").map_or("", |(_, flag)| flag);
    // To name a parameter like a global or a member is a habit, and no mistake.
    let is_habit = flag.starts_with("shadow") && is_in_parameters(before);
    !is_habit && LIKELY_BUGS.split_whitespace().any(|kind| flag.starts_with(kind))
}

fn is_in_parameters(before: &str) -> bool {
    let mut open_brackets = Vec::new();
    for (at, c) in before.char_indices() {
        match c {
            '(' => open_brackets.push(at),
            ')' => drop(open_brackets.pop()),
            _ => {}
        }
    }
    open_brackets.last().is_some_and(|at| !before[..*at].trim_end().ends_with("for"))
}
