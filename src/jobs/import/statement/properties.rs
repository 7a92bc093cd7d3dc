//! No paste makes the reader panic, and samples of numbers come through every site's dress unchanged.

use proptest::prelude::*;
use proptest::sample::select;

use super::read;
use crate::jobs::import::{Content, names};
use crate::testing::seeded;
use crate::workspace::new::check_name;

const PIECES: [&str; 28] = [
    "Sample Input 1",
    "Sample Output 1",
    "Example 1:",
    "Input:",
    "Output:",
    "InputCopy",
    "Copy",
    "Note",
    "```",
    "\n",
    "\n",
    "\n\n",
    "\t",
    "  ",
    "|",
    "|--|",
    "**",
    "入力例",
    "İ",
    "é",
    " a = [",
    "]",
    "1 2",
    "STDIN Function",
    "--",
    "It is so, you see.",
    "time limit 2",
    "![a](b)",
];
/// What comes before an input, before its output, and after that.
const DRESSES: [[&str; 3]; 5] = [
    ["Sample Input 0\n\n", "\nSample Output 0\n\n", "\nExplanation 0\n\n1 + 1\n"],
    ["Example\nInputCopy\n", "OutputCopy\n", ""],
    [
        "Sample Input 1Copy\nCopy\n",
        "Sample Output 1Copy\nCopy\n",
        "That is the best that we can do.\n",
    ],
    ["Sample Input 1\tSample Output 1\n", "\n\t\n\n", "\n"],
    ["### Sample Input\n```\n", "```\n### Sample Output\n```\n", "```\n2\n"],
];

fn rows() -> impl Strategy<Value = String> {
    "(-?[0-9]{1,3}( [0-9.]{1,3}){0,3}\n){1,4}"
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_paste_panics(pieces in prop::collection::vec(select(&PIECES[..]), 0..30)) {
        prop_assert!(read(&pieces.concat()).ok().is_none_or(|package| !package.cases.is_empty()));
    }

    #[test]
    fn samples_come_through(dress in select(&DRESSES[..]), samples in prop::collection::vec((rows(), rows()), 1..4), space in select(&[" ", "\u{a0}"][..])) {
        let page: String = samples.iter().map(|(input, output)| [dress[0], input, dress[1], output, dress[2]].concat()).collect();
        let text = |content: Option<Content>| if let Some(Content::Bytes(bytes)) = content { String::from_utf8(bytes).unwrap() } else { String::new() };
        let taken: Vec<_> = read(&page.replace(' ', space)).unwrap().cases.into_iter().map(|case| (text(Some(case.input)), text(case.answer))).collect();
        prop_assert_eq!(taken, samples);
    }

    #[test]
    fn any_title_gives_a_short_name_that_can_be_typed(title in "(A\\. )?\\PC{0,40}", group in "\\PC{0,20}", url in "(https://atcoder.jp/contests/\\PC{0,4}/tasks/)?\\PC{0,9}") {
        let name = names::of_problem(&title, &group, &url);
        prop_assert!(name.is_ascii() && name.len() <= 60 && check_name(&name).is_ok(), "{name:?}");
    }
}
