//! No paste makes the reader panic, and samples of numbers come through each site's layout whole.
//! Whatever a statement says, a spec that is inferred from it accepts the samples.

use proptest::prelude::*;
use proptest::sample::select;

use super::input::infer;
use super::{exponents, page, read};
use crate::spec::Spec;
use crate::testing::seeded;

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
    "time limit 2,5 мин",
    "![a](b)",
];
#[rustfmt::skip]
const MARKUP: [&str; 32] = [
    "<p>", "</p>", "<pre>", "</pre>", "<div>", "</div>", "<li>", "<br>", "<b>", "<sup>", "<var>",
    "<code>", "<table><tr>", "<td>", "<h3>", "</h3>", "<math>", "<i class='katex'>", "<!--", "&",
    "$", "$$$", "\\(", "\\)", "\n```input1\n", "\n## Note\n", "\u{200B}", "≤ ", "10", "5", "-", "*",
];
/// What comes before an input, before its output, and after that.
const LAYOUTS: [[&str; 3]; 5] = [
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

/// Pairs of an input and its output.
fn samples() -> impl Strategy<Value = Vec<(String, String)>> {
    prop::collection::vec((rows(), rows()), 1..4)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_paste_gives_samples_of_whole_lines(
        pieces in prop::collection::vec(select(&PIECES[..]), 0..30),
    ) {
        for sample in read(&pieces.concat()).samples {
            for text in [sample.input, sample.output] {
                prop_assert!(text.is_empty() || text.ends_with('\n'), "{text:?}");
            }
        }
    }

    #[test]
    fn any_page_is_read_and_restoring_only_adds_marks(
        pieces in prop::collection::vec(select([&PIECES[..], &MARKUP[..]].concat()), 0..40),
    ) {
        let text = pieces.concat();
        let page = page::read(&format!("<html>{text}")).unwrap().unwrap();
        prop_assert!(page.markdown.is_empty() || page.markdown.ends_with('\n'));
        let restored = exponents::restore(&text, &[]).text;
        prop_assert_eq!(restored.replace(['^', '{', '}'], ""), text);
    }

    #[test]
    fn samples_come_through(
        [before, between, after] in select(&LAYOUTS[..]),
        samples in samples(),
        space in select(&[" ", "\u{a0}"][..]),
    ) {
        let mut page = String::new();
        for (input, output) in &samples {
            page += &[before, input, between, output, after].concat();
        }
        let found = read(&page.replace(' ', space)).samples;
        let found: Vec<_> = found.into_iter().map(|sample| (sample.input, sample.output)).collect();
        prop_assert_eq!(found, samples);
    }
}

const PHRASES: &str = r"The first line contains|Each of the next $n$ lines contains|two integers|
    $n$|$m$|$a_1, \ldots, a_n$|$n$ integers|a string $s$|of length|($1 \le n, m \le 10^{5}$)|
    ($0 \le a_i < n$)|$|$2^{200}$|$a_{i+1} > a_i$|$\frac{n}{0}$|$((|It is guaranteed that|is even|
    distinct|sorted|a tree|a permutation|the sum of $n$ is at most $5$|exactly one `a`|and|.|.|
    between $9$ and $1$|lowercase letters|`k <= a.length`|`a[i] = [n, m]`|長さ|$\vdots$";

const SAMPLES: [&str; 6] =
    ["3\n1 2 0\n", "2 1\n1 2\n", "2\nab\nb\n", "1\n2\n0 1\n", "0.5 -3\n", "a = [[1,2]], k = 1\n"];

#[test]
fn a_spec_accepts_its_samples() {
    let pieces: Vec<_> = PHRASES.split('|').map(str::trim).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut statement = String::new();
        for start in ["## Input\nThe first line contains", "\n## Constraints\n"] {
            statement += start;
            for _ in 0..rng.usize(..14) {
                statement.extend([" ", pieces[rng.usize(..pieces.len())]]);
            }
        }
        let sample = SAMPLES[rng.usize(..SAMPLES.len())];
        let inferred = infer(&statement, &[sample]);
        let text = inferred.unwrap_or_else(|| panic!("none for {statement}")).text;
        let spec = Spec::parse("input.spec", &text).unwrap();
        assert!(spec.check(sample.as_bytes()).is_ok(), "{statement}\n{text}");
    }
}
