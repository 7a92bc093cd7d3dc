//! Holds the comparers against naive ones that read everything first.

use proptest::prelude::*;
use proptest::sample::select;

use super::{Discrepancy, compare};
use crate::model::{Comparison, Mode, Position, Tolerance};
use crate::testing::{Trickle, seeded};

const SPACES: [char; 6] = [' ', '\t', '\r', '\n', '\x0b', '\x0c'];

/// Its value times 10^18, and whether it has a point.
fn naive_number(token: &str) -> Option<(i128, bool)> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let all = format!("{whole}{fraction}");
    if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let value: i128 = format!("{whole}{fraction:0<18}").parse().ok()?;
    Some((if token.starts_with('-') { -value } else { value }, digits.contains('.')))
}

fn naive_items(comparison: &Comparison, text: &str) -> Vec<String> {
    let text = if comparison.ignore_case { text.to_ascii_lowercase() } else { text.to_owned() };
    let mut items: Vec<String> = match comparison.mode() {
        Mode::Lines => text
            .trim_end_matches(SPACES)
            .split('\n')
            .map(|line| line.trim_end_matches(SPACES).to_owned())
            .collect(),
        _ => text.split(SPACES).filter(|token| !token.is_empty()).map(str::to_owned).collect(),
    };
    if comparison.any_order {
        items.sort();
    }
    items
}

fn naive_same(comparison: &Comparison, expected: &str, actual: &str) -> bool {
    if comparison.mode() == Mode::Exact {
        return expected == actual;
    }
    let close = |a: &str, b: &str| match (naive_number(a), naive_number(b)) {
        (Some((a, false)), Some((b, false))) => a == b,
        (Some((a, _)), Some((b, _))) => (a - b).abs() <= 10i128.pow(17),
        _ => false,
    };
    let (expected, actual) = (naive_items(comparison, expected), naive_items(comparison, actual));
    expected.len() == actual.len()
        && expected
            .iter()
            .zip(&actual)
            .all(|(a, b)| a == b || (comparison.tolerance.is_some() && close(a, b)))
}

fn comparisons() -> impl Strategy<Value = Comparison> {
    let tolerant = Comparison {
        tolerance: Some(Tolerance { absolute: 0.1, relative: 0.0 }),
        ..Comparison::default()
    };
    let unordered = |mode| Comparison { any_order: true, ..Comparison::of(mode) };
    let all = vec![
        Comparison::of(Mode::Exact),
        Comparison::of(Mode::Lines),
        Comparison::of(Mode::Tokens),
        tolerant,
        unordered(Mode::Lines),
        unordered(Mode::Tokens),
    ];
    (select(all), any::<bool>())
        .prop_map(|(comparison, ignore_case)| Comparison { ignore_case, ..comparison })
}

/// Two texts made of pieces that are mostly the same, or nearly.
fn near_texts() -> impl Strategy<Value = (String, String)> {
    let words = ["1", "1.0", "1.1", "1.2", "01", "-0", "0", "a", "A", "é", "\u{1}", "12", ""];
    let gaps = [" ", " ", "\n", "\n", "\r\n", "  ", "\t", " \n", "\n\n", ""];
    let piece = |choices: Vec<&'static str>| prop_oneof![4 => select(choices.clone()).prop_map(|same| (same, same)), 1 => (select(choices.clone()), select(choices))];
    prop::collection::vec((piece(words.to_vec()), piece(gaps.to_vec())), 0..7).prop_map(|pieces| {
        pieces.into_iter().fold((String::new(), String::new()), |(a, b), (word, gap)| {
            (a + word.0 + gap.0, b + word.1 + gap.1)
        })
    })
}

fn streamed(
    comparison: &Comparison,
    expected: &str,
    actual: &str,
    steps: (usize, usize),
) -> Option<Discrepancy> {
    compare(
        comparison,
        &mut Trickle(expected.as_bytes(), steps.0),
        &mut Trickle(actual.as_bytes(), steps.1),
    )
    .unwrap()
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn agree_with_the_naive_ones(comparison in comparisons(), (expected, actual) in near_texts(), steps in (1usize..40, 1usize..40)) {
        let finding = streamed(&comparison, &expected, &actual, steps);
        prop_assert_eq!(finding.is_none(), naive_same(&comparison, &expected, &actual));
        if finding.and_then(|finding| finding.hint).is_some_and(|hint| hint.contains("only the layout differs")) {
            let tokens = Comparison { chosen: Some(Mode::Tokens), ..comparison };
            prop_assert!(naive_same(&tokens, &expected, &actual));
        }
    }

    #[test]
    fn json_ignores_spacing_and_nothing_else(rows in prop::collection::vec(prop::collection::vec(any::<i64>(), 1..3), 1..4), change: bool) {
        let mut other = rows.clone();
        other[0][0] ^= i64::from(change);
        let (expected, actual) = (serde_json::to_string(&rows)?, serde_json::to_string_pretty(&other)?);
        prop_assert_eq!(streamed(&Comparison::of(Mode::Json), &expected, &actual, (7, 7)).is_some(), change);
    }

    #[test]
    fn any_bytes_match_themselves_and_crash_nothing(a: Vec<u8>, b in "[\\[\\]{}\":,1a \\n]{0,12}", (_, mode) in select(Mode::NAMED[..5].to_vec())) {
        let comparison = Comparison::of(mode);
        let _ = compare(&comparison, &mut b.as_bytes(), &mut &a[..]);
        let _ = compare(&comparison, &mut &b"[1]"[..], &mut b.as_bytes());
        prop_assert!(mode == Mode::Json || compare(&comparison, &mut &a[..], &mut &a[..]).unwrap().is_none());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The texts' tails lie across the place where a stream's buffer is full and moves on.
    #[test]
    fn agree_across_buffer_boundaries(
        comparison in comparisons().prop_filter("streams", |comparison| !comparison.any_order),
        (expected, actual) in near_texts(),
        (filler, other_filler) in select(vec![("77 7\n", "77 7\n"), ("7", "7"), (" ", " "), ("77 7 \n", "77 7\n"), ("7  ", "7 ")]),
        short_by in 0usize..12,
    ) {
        let repeats = ((256 << 10) - short_by) / filler.len();
        let (expected, actual) = (filler.repeat(repeats) + &expected, other_filler.repeat(repeats) + &actual);
        let finding = streamed(&comparison, &expected, &actual, (usize::MAX, 60_000));
        prop_assert_eq!(finding.is_none(), naive_same(&comparison, &expected, &actual));
    }

    #[test]
    fn a_wrong_token_is_placed_exactly(lines in 0u64..100_000, tokens in 0u64..100_000, mode in select(vec![Mode::Exact, Mode::Lines, Mode::Tokens])) {
        let before = "é 12\n".repeat(lines as usize) + &"é ".repeat(tokens as usize);
        let finding = streamed(&Comparison::of(mode), &format!("{before}345 6\n"), &format!("{before}375 6\n"), (usize::MAX, 4099)).unwrap();
        prop_assert_eq!(finding.mismatch.position, Position { line: lines + 1, column: 2 * tokens + 1 });
        prop_assert_eq!(finding.message, format!("line {}: expected 345, got 375", lines + 1));
    }
}
