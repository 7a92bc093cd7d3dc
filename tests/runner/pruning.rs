//! What a Rust bundle keeps of a library.
//!
//! Most programs here would still compile without the item that the test is about, and then print
//! something else. They are bundled with `--no-verify` and have no case, so no proof helps.

use std::process::Command;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;

use crate::common::Sandbox;

const MANIFEST: &str = "[package]\nname = 'solutions'\nversion = '0.0.0'\nedition = '2021'\n";

/// `len` is 1 by the inherent method, and 3 through `Deref`.
const SET: &str = "
pub struct Set(Vec<i32>);
pub fn set() -> Set { Set(vec![0, 0, 7]) }
impl std::ops::Deref for Set {
    type Target = Vec<i32>;
    fn deref(&self) -> &Vec<i32> { &self.0 }
}
impl Set {
    pub fn len(&self) -> usize { 1 }
    pub fn unused_method(&self) {}
}
";

fn workspace(library: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/Cargo.toml", MANIFEST);
    sandbox.write("solutions/lib/lib.rs", library).write("solutions/p.rs", solution);
    sandbox
}

fn add_crate(sandbox: &Sandbox, name: &str, source: &str) {
    let dependency = format!("[dependencies]\n{name}.path = '../{name}'");
    sandbox
        .write("solutions/Cargo.toml", format!("{MANIFEST}{dependency}"))
        .write(&format!("{name}/Cargo.toml"), MANIFEST.replace("solutions", name))
        .write(&format!("{name}/src/lib.rs"), source);
}

/// Asserts that the bundle prints `expected`, and has nothing with `unused` in its name.
#[track_caller]
fn assert_prints(library: &str, solution: &str, expected: &str) {
    let sandbox = workspace(library, solution);
    sandbox.judge("bundle p --no-verify -o bundle.rs").assert().success();
    let bundle = sandbox.read("bundle.rs");
    assert!(!bundle.to_lowercase().contains("unused"), "too much is kept:\n{bundle}");

    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2021", "-Awarnings", "bundle.rs"]).current_dir(sandbox.path(""));
    let compiled = rustc.output().unwrap();
    assert!(compiled.status.success(), "{}\n{bundle}", String::from_utf8_lossy(&compiled.stderr));
    let printed = Command::new(sandbox.path("bundle")).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&printed), expected, "from\n{bundle}");
}

#[test]
fn a_method_named_only_in_a_macros_argument_beats_deref() {
    let solution = r#"
        macro_rules! show { ($value:expr, $method:ident) => { print!("{}", $value.$method()) } }
        fn main() { show!(cplib::set(), len) }"#;
    assert_prints(SET, solution, "1");
}

#[test]
fn a_method_called_only_by_a_librarys_macro_beats_deref() {
    let library = "
        #[macro_export] macro_rules! size { ($value:expr) => { $value.len() } }
        #[macro_export] macro_rules! unused_macro { () => {} }";
    let solution = r#"use cplib::size as count; fn main() { print!("{}", count!(cplib::set())) }"#;
    assert_prints(&format!("{SET}{library}"), solution, "1");
}

#[test]
fn a_method_that_write_calls_beats_deref() {
    let library = r#"
        pub struct Log(pub String);
        impl std::ops::Deref for Log {
            type Target = String;
            fn deref(&self) -> &String { &self.0 }
        }
        impl std::ops::DerefMut for Log { fn deref_mut(&mut self) -> &mut String { &mut self.0 } }
        impl Log { pub fn write_fmt(&mut self, _: std::fmt::Arguments) { print!("own") } }"#;
    let solution = r#"use std::fmt::Write; fn main() { write!(cplib::Log(String::new()), "x"); }"#;
    assert_prints(library, solution, "own");
}

#[test]
fn an_inherent_member_beats_a_traits_also_through_an_alias_or_a_macro() {
    let library = "
        pub trait Measured {
            const SIZE: u8 = 0;
            fn size(&self) -> u8 { 0 }
            fn area(&self) -> u8 { 0 }
        }
        impl<T> Measured for T {}
        pub struct Tile;
        mod elsewhere {
            type Other = super::Tile;
            macro_rules! getter { ($name:ident = $n:expr) => { pub fn $name(&self) -> u8 { $n } } }
            impl Other {
                pub const SIZE: u8 = 1;
                pub fn size(&self) -> u8 { 2 }
                getter!(area = 3);
                getter!(unused_getter = 4);
            }
        }";
    let solution = r#"use cplib::*;
        fn main() { let all = [Tile::SIZE, Tile.size(), Tile.area()]; print!("{all:?}") }"#;
    assert_prints(library, solution, "[1, 2, 3]");
}

#[test]
fn a_trait_that_is_never_named_beats_deref_however_it_is_imported() {
    let library = "
        pub mod traits {
            pub trait Empty { fn is_empty(&self) -> u8 { 1 } }
            impl Empty for crate::Set {}
            pub trait Capacity { fn capacity(&self) -> u8 { 2 } }
            impl Capacity for crate::Set {}
            pub trait First { fn first(&self) -> u8 { 4 } }
            impl First for crate::Set {}
            pub trait Unused { fn never(&self) {} }
        }
        pub mod prelude { pub use crate::traits::{Empty as _, Unused}; }
        pub mod inner { pub use crate::traits::First; }
        pub mod user {
            use crate::traits::Capacity as Renamed;
            pub fn room() -> String { format!(\"{}\", crate::set().capacity()) }
        }";
    let solution = r#"use cplib::prelude::*;
        fn first() -> String { use cplib::inner::*; format!("{:?}", cplib::set().first()) }
        fn main() { print!("{} {} {}", cplib::set().is_empty(), cplib::user::room(), first()) }"#;
    assert_prints(&format!("{SET}{library}"), solution, "1 2 4");
}

/// Ways to give `Outer` the method `value`, which returns 1. Through `Deref` it returns 0.
const PROVIDERS: [&str; 4] = [
    "pub trait Ext { fn value(&self) -> u8 { 1 } } impl Ext for Outer {}",
    "pub trait Ext { fn value(&self) -> u8 { 2 } }
     mod far { use super::{Ext as E, *}; impl E for Outer { fn value(&self) -> u8 { 1 } } }",
    "macro_rules! ext { ($t:ident $m:ident) => { pub trait $t { fn $m(&self) -> u8 { 1 } } } }
     macro_rules! give { ($t:path, $to:ty) => { impl $t for $to {} } }
     ext!(Ext value); give!(self::Ext, Outer);",
    "pub trait Ext {}
     mod far { type Alias = super::Outer; impl Alias { pub fn value(&self) -> u8 { 1 } } }",
];

/// Ways to bring `Ext` into scope, among a module's items or within a function.
const IMPORTS: [&str; 7] = [
    "use crate::CASE::types::Ext;",
    "use crate::CASE::{types::{Ext as _}};",
    "use crate::CASE::types::*;",
    "use crate::CASE::renamed::Other;",
    "use crate::CASE::renamed::*;",
    "use super::circle::*;",
    "use super::circle as short; use short::*;",
];

const CALLS: [&str; 3] = ["VALUE.value()", "call!(VALUE, value)", "call_it!(VALUE)"];

const CASE: &str = "
pub mod CASE {
    macro_rules! call { ($value:expr, $method:ident) => { $value.$method() } }
    macro_rules! call_it { ($value:expr) => { $value.value() } }
    pub mod types {
        pub struct Outer;
        pub struct Inner;
        impl Inner { pub fn value(&self) -> u8 { 0 } pub fn unused(&self) {} }
        impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &Inner } }
        PROVIDER
    }
    pub mod renamed { pub use super::types::Ext as Other; pub use super::circle::*; }
    pub mod circle { pub use super::renamed::*; }
    pub mod caller { CALLER }
}";

#[test]
fn every_way_to_provide_import_and_call_a_method_beats_deref() {
    let mut callers = Vec::new();
    for import in IMPORTS {
        for call in CALLS {
            callers.push(format!("{import} pub fn run() -> u8 {{ {call} }}"));
            callers.push(format!("pub fn run() -> u8 {{ {import} {call} }}"));
        }
    }
    let mut library = String::new();
    let mut prints = Vec::new();
    for provider in PROVIDERS {
        for caller in &callers {
            // Each case has names of its own, so that none keeps what another needs.
            let number = prints.len();
            let mut case = CASE.replace("PROVIDER", provider).replace("CALLER", caller);
            case = case.replace("VALUE", "super::types::Outer");
            for name in ["CASE", "Ext", "Other", "Outer", "renamed", "circle", "value"] {
                case = case.replace(name, &format!("{name}{number}"));
            }
            library += &case;
            prints.push(format!(r#"print!("{{}}", cplib::CASE{number}::caller::run());"#));
        }
    }
    let solution = format!("fn main() {{ {} }}", prints.join("\n"));
    assert_prints(&library, &solution, &"1".repeat(prints.len()));
}

#[test]
fn a_standard_trait_that_is_never_named_stays_imported() {
    let library = "
        use std::borrow::Borrow;
        use std::collections::HashMap as UnusedMap;
        pub struct Outer(Inner);
        pub struct Inner;
        impl Inner { pub fn borrow(&self) -> &u8 { &0 } }
        impl std::ops::Deref for Outer {
            type Target = Inner;
            fn deref(&self) -> &Inner { &self.0 }
        }
        impl std::borrow::Borrow<u8> for Outer { fn borrow(&self) -> &u8 { &1 } }
        pub fn value() -> u8 { let outer = Outer(Inner); let byte: &u8 = outer.borrow(); *byte }";
    assert_prints(library, r#"fn main() { print!("{}", cplib::value()) }"#, "1");
}

#[test]
fn an_override_of_a_provided_method_stays() {
    let library = "
        pub trait Shape {
            fn sides(&self) -> u8 { 0 }
            fn twice(&self) -> u8 { 2 * self.sides() }
            fn unused_required(&self);
        }
        pub struct Square;
        impl Shape for Square { fn sides(&self) -> u8 { 4 } fn unused_required(&self) {} }
        pub struct Steps;
        impl Iterator for Steps {
            type Item = usize;
            fn next(&mut self) -> Option<usize> { Some(0) }
            fn nth(&mut self, n: usize) -> Option<usize> { Some(n) }
        }";
    let solution = r#"use cplib::*;
        fn main() { print!("{} {:?}", Square.twice(), Steps.skip(5).next()) }"#;
    assert_prints(library, solution, "8 Some(5)");
}

#[test]
fn drop_runs_wherever_it_is_implemented() {
    let library = r#"
        pub struct A; pub struct B; pub struct C; pub struct D; pub struct E; pub struct F;
        struct Unused;
        mod same_names { pub trait Drop {} pub struct A; }
        mod renamed { use crate::A as Z; impl Drop for Z { fn drop(&mut self) { print!("a") } } }
        macro_rules! noisy {
            ($($t:ty => $s:literal),*) => {
                $(impl Drop for $t { fn drop(&mut self) { print!($s) } })*
            }
        }
        mod by_macro { use super::*; noisy!(B => "b"); noisy!(Unused => ""); }
        const _: () = { impl Drop for C { fn drop(&mut self) { print!("c") } } };
        fn never_called() { impl Drop for D { fn drop(&mut self) { print!("d") } } }
        fn also_never_called() { noisy!(F => "f"); }
        fn unused() { struct Local; noisy!(Local => ""); }
        macro_rules! not_expanded { ($s:stmt) => { impl Drop for E { fn drop(&mut self) { $s } } } }
        mod hidden { use crate::E; not_expanded!(print!("e")); }"#;
    assert_prints(library, "use cplib::*; fn main() { (A, B, C, D, E, F); }", "abcdef");
}

#[test]
fn autoref_picks_the_same_impl() {
    let library = "
        pub struct Wrap<T>(pub T);
        pub trait Special { fn kind(&self) -> u8 { 1 } }
        impl<T: Marked> Special for Wrap<T> {}
        pub trait General { fn kind(&self) -> u8 { 2 } }
        impl<T> General for &Wrap<T> {}
        pub trait Marked {}
        mod far { impl crate::Marked for u8 {} }";
    let solution = r#"use cplib::*;
        fn main() { print!("{} {}", (&Wrap(0u8)).kind(), (&Wrap('x')).kind()) }"#;
    assert_prints(library, solution, "1 2");
}

#[test]
fn inference_sees_the_same_impls() {
    let library = "
        pub trait Bits { fn bits(self) -> u8; }
        impl Bits for i32 { fn bits(self) -> u8 { 32 } }
        impl Bits for i64 { fn bits(self) -> u8 { 64 } }
        pub struct Sum;
        #[derive(Default)] pub struct NeverNamed;
        impl std::ops::Add<NeverNamed> for Sum {
            type Output = u8;
            fn add(self, _: NeverNamed) -> u8 { 7 }
        }
        pub struct Unused;
        impl Bits for &Unused { fn bits(self) -> u8 { 0 } }
        impl From<Unused> for Sum { fn from(_: Unused) -> Sum { Sum } }";
    let solution = r#"use cplib::{Bits, Sum};
        fn main() { print!("{} {} {}", Bits::bits(0), 0i64.bits(), Sum + Default::default()) }"#;
    assert_prints(library, solution, "32 64 7");
}

#[test]
fn a_type_argument_that_is_only_inferred_stays() {
    let library = "
        pub struct Graph<Kind>(Kind);
        pub struct Directed;
        impl Graph<Directed> { pub fn degree() -> u8 { 1 } }
        pub trait Degree { fn degree() -> u8 { 0 } }
        impl Degree for Graph<()> {}";
    assert_prints(library, r#"use cplib::*; fn main() { print!("{}", Graph::degree()) }"#, "1");
}

#[test]
fn a_method_that_only_a_macro_of_the_site_calls_stays() {
    let sandbox = workspace(SET, "fn main() { offered::size!(cplib::set()); }");
    let rules = "#[macro_export] macro_rules! size { ($x:expr) => { $x.len() } }";
    add_crate(&sandbox, "offered", rules);
    sandbox.write("judge.toml", "[judges.mine]\ncrates = ['offered']\n");
    let bundled = sandbox.judge("bundle p --for mine --no-verify").assert().success();
    bundled.stdout(contains("fn len").and(contains("unused").not()));
}

#[test]
fn a_standard_type_is_not_taken_for_a_librarys_of_that_name() {
    let library = "
        mod own { pub struct String; pub(self) struct Vec; }
        mod hiding { struct Box; pub fn unused() {} }
        pub trait Kind { fn kind(&self) -> u8; }
        mod impls {
            use crate::{Kind, hiding::*};
            impl Kind for str { fn kind(&self) -> u8 { 0 } }
            impl Kind for String { fn kind(&self) -> u8 { 1 } }
            impl Kind for Box<str> { fn kind(&self) -> u8 { 2 } }
        }";
    let solution = r#"use cplib::Kind;
        fn main() { print!("{} {}", String::new().kind(), Box::<str>::from("").kind()) }"#;
    assert_prints(library, solution, "1 2");
}

#[test]
fn what_shadows_a_glob_or_the_prelude_stays() {
    let library = r#"
        pub mod low { pub fn a() -> u8 { 0 } pub fn b() -> u8 { 0 } }
        pub mod high { pub fn a() -> u8 { 1 } pub fn unused() {} }
        pub mod both {
            pub use crate::low::*;
            pub use crate::high::a;
            pub fn b() -> u8 { 2 }
            pub fn drop(_: u8) { print!("3 ") }
        }"#;
    let solution = r#"use cplib::both::*; fn main() { drop(0); print!("{} {}", a(), b()) }"#;
    assert_prints(library, solution, "3 1 2");
}

#[test]
fn a_constant_in_a_pattern_does_not_become_a_variable() {
    let library = r#"
        pub const ZERO: u8 = 0;
        pub const UNUSED: u8 = 1;
        pub const WIDTH: usize = 3;
        #[derive(Clone, Copy)] pub enum Side { Left, Right }
        pub mod sides {
            use crate::Side::{self, *};
            pub fn is_left(side: Side) -> bool { match side { Left => true, _ => false } }
        }"#;
    let solution = r#"use cplib::*;
        fn main() {
            let sign = match 5 { ZERO => 0, _ => 1 };
            print!("{sign:0WIDTH$} {}", sides::is_left(Side::Right))
        }"#;
    assert_prints(library, solution, "001 false");
}

#[test]
fn a_macro_that_shadows_another_stays() {
    let library = r#"
        #[macro_use] mod macros { macro_rules! line { () => { 0 } } }
        pub fn zero() -> u32 { line!() }
        macro_rules! define { ($name:ident) => { pub fn $name() -> u8 { 1 } } }
        define!(one);
        macro_rules! define { ($name:ident) => { pub fn $name() -> u8 { helper() } } }
        define!(two);
        define!(unused);
        fn helper() -> u8 { 2 }
        #[macro_export] macro_rules! dbg { ($x:expr) => { print!("own ") } }"#;
    let solution = r#"#[macro_use] extern crate cplib;
        fn main() { dbg!(0); print!("{} {} {}", cplib::zero(), cplib::one(), cplib::two()) }"#;
    assert_prints(library, solution, "own 0 1 2");
}

#[test]
fn a_macro_call_is_kept_for_what_its_matching_rule_makes() {
    let library = r#"
        pub trait Width { fn width(&self) -> u8; }
        impl Width for [u8] { fn width(&self) -> u8 { 0 } }
        macro_rules! widths {
            () => {};
            (@one u8, $n:tt) => {};
            (@one $t:ty, $n:tt) => { impl Width for Vec<$t> { fn width(&self) -> u8 { $n } } };
            ($t:ty => $n:expr; $($rest:tt)*) => { widths!(@one $t, $n); widths!($($rest)*); };
        }
        // Once parsed as a type, `u8` no longer matches the word `u8`.
        widths!(u8 => 4 + 4;);
        macro_rules! types {
            ($($(#[$meta:meta])* $vis:vis $name:ident $(<$life:lifetime>)?),+ $(,)?) => {
                $($(#[$meta])* $vis struct $name $(<$life>(pub &$life u8))?;)+
            };
        }
        types!(#[derive(Debug)] pub Plain, pub(crate) Borrowing<'a>,);
        types!(pub Unused);"#;
    let solution = r#"use cplib::*; fn main() { print!("{} {Plain:?}", vec![0u8].width()) }"#;
    assert_prints(library, solution, "8 Plain");
}

#[test]
fn a_static_that_acts_without_being_named_stays() {
    let library = r#"
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
        static HAS_ALLOCATED: AtomicBool = AtomicBool::new(false);
        pub fn has_allocated() -> bool { HAS_ALLOCATED.load(SeqCst) }
        mod memory {
            use std::alloc::{GlobalAlloc, Layout, System};
            struct Counting;
            unsafe impl GlobalAlloc for Counting {
                unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
                    super::HAS_ALLOCATED.store(true, super::SeqCst);
                    System.alloc(layout)
                }
                unsafe fn dealloc(&self, at: *mut u8, layout: Layout) { System.dealloc(at, layout) }
            }
            #[cfg_attr(all(), global_allocator)] static MEMORY: Counting = Counting;
            static UNUSED: u8 = 0;
        }
        thread_local!(pub static LOCAL: u8 = const { 5 });
        thread_local! { static UNUSED_LOCAL: u8 = 0; }"#;
    let solution = r#"fn main() {
        print!("{}", cplib::LOCAL.with(u8::to_string));
        print!(" {}", cplib::has_allocated());
    }"#;
    assert_prints(library, solution, "5 true");
}

#[test]
fn both_sides_of_a_condition_that_differs_between_sites_stay() {
    let library = "
        mod checked { pub fn level() -> u8 { 1 } }
        mod fast { pub fn level() -> u8 { 2 } }
        #[cfg(debug_assertions)] pub use checked::level;
        #[cfg(not(debug_assertions))] pub use fast::level;
        #[cfg(test)] pub fn unused() {}";
    assert_prints(library, r#"fn main() { print!("{}", cplib::level()) }"#, "1");
}

#[test]
fn a_modules_path_may_depend_on_a_feature() {
    let library = r#"
        #[cfg_attr(feature = "off", path = "missing.rs")]
        #[cfg_attr(not(feature = "off"), path = "chosen.rs")]
        pub mod part;"#;
    let sandbox = workspace(library, "fn main() { cplib::part::run() }");
    sandbox.write("solutions/lib/chosen.rs", "pub fn run() {}");
    sandbox.judge("bundle p").assert().success().stdout(contains("pub fn run"));
}

#[test]
fn a_name_keeps_nothing_in_a_module_that_the_solution_does_not_reach() {
    let library = "
        pub mod used { pub struct Node; impl Node { pub fn new() -> u8 { 1 } } }
        pub mod unused {
            pub struct Node;
            impl Node { pub fn new() -> u8 { 2 } }
            impl Clone for Node { fn clone(&self) -> Self { Node } }
            pub trait Extension { fn new() {} }
            impl<T> Extension for T {}
            pub fn first(items: &[impl Copy]) {}
        }";
    let solution = r#"use cplib::used::Node; fn main() { print!("{}", Node::new().clone()) }"#;
    assert_prints(library, solution, "1");
}

#[test]
fn a_macro_that_grows_without_end_is_left_to_the_compiler() {
    let library = "
        macro_rules! double { ($x:tt) => { double!(($x $x)); } }
        macro_rules! fork { () => { fork!(); fork!(); } }
        #[cfg(never)] double!(x);
        #[cfg(never)] fork!();
        pub const ONE: u8 = 1;";
    assert_prints(library, r#"fn main() { print!("{}", cplib::ONE) }"#, "1");
}

#[test]
fn a_crate_that_cannot_be_inlined_matters_only_to_the_code_that_uses_it() {
    let library = "
        use built::Twice;
        pub fn plain() -> u8 { 1u8.max(0) }
        pub fn doubled() -> u8 { 1.twice() }";
    let built = "pub trait Twice { fn twice(self) -> u8; }
        impl Twice for u8 { fn twice(self) -> u8 { 2 * self } }";
    let sandbox = workspace(library, "fn main() { cplib::plain(); }");
    add_crate(&sandbox, "built", built);
    sandbox.write("built/build.rs", "fn main() {}");
    sandbox.write("solutions/q.rs", "fn main() { cplib::doubled(); }");
    sandbox.judge("bundle p").assert().success();
    sandbox.judge("bundle q").assert().code(1).stderr(contains("`built` depends on its build"));
}

#[test]
fn a_refusal_for_size_lists_the_largest_parts_and_what_keeps_them() {
    let library = format!(
        "pub mod table {{ pub const PRIMES: &[u8] = &[{}]; }}
         pub mod math {{ pub fn prime(n: usize) -> u8 {{ crate::table::PRIMES[n] }} }}",
        "2, ".repeat(1000)
    );
    let sandbox = workspace(&library, "fn main() { cplib::math::prime(0); }");
    sandbox.write("judge.toml", "[judges.codeforces]\nsize_limit = 1000");
    sandbox
        .judge("bundle p --for codeforces")
        .assert()
        .code(1)
        .stderr(contains("parts:\n     3 KB  cplib::table, kept by cplib::math::prime\n"))
        .stderr(contains("cplib::math, kept by main\n"));
}
