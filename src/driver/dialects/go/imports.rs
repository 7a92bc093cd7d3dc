//! The imports that LeetCode adds to a Go solution by itself.

use crate::syntax::Code;
use crate::syntax::Token::{Mark, Text, Word};
use crate::syntax::outline::Outline;

/// Each package with one of its names, by which an import counts as used. The solution's `heap.Top`
/// may be a field of its own variable, and an import that is not used is an error.
const STANDARD: [(&str, &str); 28] = [
    ("bufio", "NewReader"),
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("index/suffixarray", "New"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("reflect", "DeepEqual"),
    ("regexp", "Compile"),
    ("runtime", "GC"),
    ("runtime/debug", "SetGCPercent"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("sync", "NewCond"),
    ("time", "Now"),
    ("unicode", "IsLetter"),
    ("unicode/utf8", "RuneLen"),
    ("unicode/utf16", "Encode"),
];

/// The packages of the library "gods".
const GODS: [&str; 22] = [
    "lists/arraylist",
    "lists/doublylinkedlist",
    "lists/singlylinkedlist",
    "maps/hashmap",
    "maps/linkedhashmap",
    "maps/treebidimap",
    "maps/treemap",
    "maps/hashbidimap",
    "queues/arrayqueue",
    "queues/circularbuffer",
    "queues/linkedlistqueue",
    "queues/priorityqueue",
    "sets/hashset",
    "sets/linkedhashset",
    "sets/treeset",
    "stacks/arraystack",
    "stacks/linkedliststack",
    "trees/avltree",
    "trees/binaryheap",
    "trees/btree",
    "trees/redblacktree",
    "utils",
];

#[derive(Clone, Copy, Hash)]
pub struct Module {
    pub path: &'static str,
    pub version: &'static str,
}

const GODS_1: Module = Module { path: "github.com/emirpasic/gods", version: "v1.18.1" };
const GODS_2: Module = Module { path: "github.com/emirpasic/gods/v2", version: "v2.0.0-alpha" };

#[derive(Default)]
pub struct Needs {
    /// The lines that go before the solution.
    pub imports: String,
    /// The lines that go after it.
    pub uses: String,
    pub module: Option<Module>,
}

pub fn needs(code: &Code, outline: &Outline) -> Needs {
    let last_part = |path: &'static str| path.rsplit('/').next().unwrap_or(path);
    let is_missing = |path: &'static str| {
        let name = last_part(path);
        is_selected_from(code, name)
            && !is_imported(code, name)
            && !is_declared(code, outline, name)
    };
    let mut needs = Needs::default();
    for (path, member) in STANDARD.into_iter().filter(|(path, _)| is_missing(path)) {
        needs.imports += &format!("import \"{path}\"\n");
        needs.uses += &format!("var _ = {}.{member}\n", last_part(path));
    }

    // Only the second version has generics.
    let is_generic = code.tokens.windows(4).any(|tokens| match tokens {
        [Word(package), Mark('.'), Word(_), Mark('[')] => GODS.map(last_part).contains(package),
        _ => false,
    });
    let module = if is_generic { GODS_2 } else { GODS_1 };
    let is_variable = |name| code.has(&[Word(name), Mark(':')]);
    for path in GODS.into_iter().filter(|path| is_missing(path) && !is_variable(last_part(path))) {
        needs.imports += &format!("import \"{}/{path}\"\n", module.path);
        needs.module = Some(module);
    }
    let is_named = |module: &Module| {
        code.tokens.iter().any(|token| matches!(token, Text(path) if path.starts_with(module.path)))
    };
    needs.module = [GODS_2, GODS_1].into_iter().find(is_named).or(needs.module);
    needs
}

/// Whether the code has `name.Exported`, where `name` is no field.
fn is_selected_from(code: &Code, name: &str) -> bool {
    code.tokens.windows(4).any(|tokens| match tokens {
        [before, Word(word), Mark('.'), Word(member)] => {
            *word == name && *before != Mark('.') && member.starts_with(char::is_uppercase)
        }
        _ => false,
    })
}

fn is_imported(code: &Code, name: &str) -> bool {
    let imports = code.outermost(code.all()).filter(|at| code.word(*at) == Some("import"));
    imports.flat_map(|at| at + 1..code.after(at + 1)).any(|at| match code.tokens[at] {
        Text(path) => path.trim_end_matches("/v2").rsplit('/').next() == Some(name),
        token => token == Word(name),
    })
}

fn is_declared(code: &Code, outline: &Outline, name: &str) -> bool {
    let declares = |at: usize| match code.from(at) {
        [Word("var" | "const"), Word(declared), ..] => *declared == name,
        _ => false,
    };
    outline.class(name).is_some()
        || outline.functions.iter().any(|function| function.name == name)
        || code.outermost(code.all()).any(declares)
}
