//! Holds the comparers against naive ones that read everything first, and checks the ways in which
//! `json` and `any_order` save memory.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::hold::HeldText;
use super::pairing::{ItemRule, SortedItems};
use super::unordered::TextItems;
use super::{Discrepancy, compare, in_memory, rule};
use crate::model::{Comparison, Mode, Order, Position, Tolerance};
use crate::testing::{Trickle, seeded};

const ORDERS: &[Order] = &[Order::Fixed, Order::Any, Order::AnyNested];

const SPACES: [char; 6] = [' ', '\t', '\r', '\n', '\x0b', '\x0c'];

/// What is repeated to fill the buffer of the expected text, and that of the output.
const FILLERS: &[(&str, &str)] =
    &[("77 7\n", "77 7\n"), ("7", "7"), (" ", " "), ("77 7 \n", "77 7\n"), ("7  ", "7 ")];

/// Each row has two ways to write one value, or two values that are easily taken for one.
const SCALARS: &[[&str; 2]] = &[
    ["1", "1.0"],
    ["0", "-0.0"],
    ["20", "2e1"],
    ["1", "2"],
    ["1", r#""1""#],
    ["null", "null"],
    ["true", "false"],
    [r#""a""#, r#""\u0061""#],
    [r#""a""#, r#""A""#],
    [r#""𝄞\n""#, r#""\ud834\udd1e\u000a""#],
    [r#""],\"\\""#, r#""],\u0022\\""#],
];
const KEYS: &[[&str; 2]] =
    &[["a", "a"], ["a", "\\u0061"], ["a b", "a b"], ["}", "}"], ["c", "c"], ["c", "C"]];

/// What stands before a flood, what is repeated in it, and what closes it.
const JSON_FLOODS: &[[&str; 3]] = &[
    ["[", "1,", "]"],
    ["[[", "[1, \",\"],", "],2]"],
    ["[", "{\"a\":[1,2]},", "]"],
    ["", "1.5 ", ""],
    ["", "[]", ""],
    ["", "no ", ""],
    ["", " \n", ""],
    ["{", "\"a\":[0,0],", "}"],
];

/// A token's value times 10^18, and whether it has a point.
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
    if comparison.order.is_free() {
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
    let same =
        |(a, b): (&String, &String)| a == b || (comparison.tolerance.is_some() && close(a, b));
    let expected = naive_items(comparison, expected);
    let actual = naive_items(comparison, actual);
    expected.len() == actual.len() && expected.iter().zip(&actual).all(same)
}

fn comparisons() -> impl Strategy<Value = Comparison> {
    let tolerant = Comparison {
        tolerance: Some(Tolerance { absolute: 0.1, relative: 0.0 }),
        ..Comparison::default()
    };
    let unordered = |mode| Comparison { order: Order::Any, ..Comparison::of(mode) };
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

/// One of the choices for each of two texts: mostly the same one.
fn near_pieces(choices: &'static [&str]) -> impl Strategy<Value = (&'static str, &'static str)> {
    prop_oneof![
        4 => select(choices).prop_map(|same| (same, same)),
        1 => (select(choices), select(choices)),
    ]
}

/// Two texts made of pieces that are mostly the same, or nearly.
fn near_texts() -> impl Strategy<Value = (String, String)> {
    const WORDS: &[&str] =
        &["1", "1.0", "1.1", "1.2", "01", "-0", "0", "a", "A", "é", "\u{1}", "12", ""];
    const GAPS: &[&str] = &[" ", " ", "\n", "\n", "\r\n", "  ", "\t", " \n", "\n\n", ""];
    prop::collection::vec((near_pieces(WORDS), near_pieces(GAPS)), 0..7).prop_map(|pieces| {
        let expected = pieces.iter().flat_map(|(word, gap)| [word.0, gap.0]).collect();
        let actual = pieces.iter().flat_map(|(word, gap)| [word.1, gap.1]).collect();
        (expected, actual)
    })
}

/// Compares texts that arrive at most `steps` bytes at a time.
fn streamed(
    comparison: &Comparison,
    expected: &str,
    actual: &str,
    steps: (usize, usize),
) -> Option<Discrepancy> {
    let mut expected = Trickle(expected.as_bytes(), steps.0);
    let mut actual = Trickle(actual.as_bytes(), steps.1);
    compare(comparison, &mut expected, &mut actual).unwrap()
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn agree_with_the_naive_ones(
        comparison in comparisons(),
        (expected, actual) in near_texts(),
        steps in (1usize..40, 1usize..40),
    ) {
        let found = streamed(&comparison, &expected, &actual, steps);
        prop_assert_eq!(found.is_none(), naive_same(&comparison, &expected, &actual));
        let hint = found.and_then(|found| found.hint).unwrap_or_default();
        prop_assert!(!hint.starts_with("only  "), "it names no cause: {hint}");
        if hint.contains("only the layout differs") {
            let tokens = Comparison { chosen: Some(Mode::Tokens), ..comparison };
            prop_assert!(naive_same(&tokens, &expected, &actual));
        }
    }

    #[test]
    fn json_ignores_spacing_and_nothing_else(
        rows in prop::collection::vec(prop::collection::vec(any::<i64>(), 1..3), 1..4),
        is_changed: bool,
    ) {
        let mut other = rows.clone();
        other[0][0] ^= i64::from(is_changed);
        let expected = serde_json::to_string(&rows)?;
        let actual = serde_json::to_string_pretty(&other)?;
        let found = streamed(&Comparison::of(Mode::Json), &expected, &actual, (7, 7));
        prop_assert_eq!(found.is_some(), is_changed);
    }

    #[test]
    fn any_bytes_match_themselves_and_crash_nothing(
        bytes: Vec<u8>,
        like_json in "[\\[\\]{}\":,1a \\n]{0,12}",
        (_, mode) in select(Mode::NAMED[..5].to_vec()),
        order in select(ORDERS),
    ) {
        let comparison = Comparison { order, ..Comparison::of(mode) };
        let _ = compare(&comparison, &mut like_json.as_bytes(), &mut &bytes[..]);
        let _ = compare(&comparison, &mut &b"[1]"[..], &mut like_json.as_bytes());
        if mode != Mode::Json {
            prop_assert!(compare(&comparison, &mut &bytes[..], &mut &bytes[..]).unwrap().is_none());
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The texts' tails lie across the place where a stream's buffer is full and moves on.
    #[test]
    fn agree_across_buffer_boundaries(
        comparison in comparisons().prop_filter("streams", |each| !each.order.is_free()),
        (expected, actual) in near_texts(),
        (expected_filler, actual_filler) in select(FILLERS),
        short_by in 0usize..12,
    ) {
        let repeats = ((256 << 10) - short_by) / expected_filler.len();
        let expected = expected_filler.repeat(repeats) + &expected;
        let actual = actual_filler.repeat(repeats) + &actual;
        let found = streamed(&comparison, &expected, &actual, (usize::MAX, 60_000));
        prop_assert_eq!(found.is_none(), naive_same(&comparison, &expected, &actual));
    }

    #[test]
    fn a_wrong_token_is_placed_exactly(
        lines in 0u64..100_000,
        tokens in 0u64..100_000,
        mode in select(vec![Mode::Exact, Mode::Lines, Mode::Tokens]),
    ) {
        let before = "é 12\n".repeat(lines as usize) + &"é ".repeat(tokens as usize);
        let expected = format!("{before}345 6\n");
        let actual = format!("{before}375 6\n");
        let found = streamed(&Comparison::of(mode), &expected, &actual, (usize::MAX, 4099));
        let found = found.unwrap();
        let position = Position { line: lines + 1, column: 2 * tokens + 1 };
        prop_assert_eq!(found.mismatch.position, position);
        prop_assert_eq!(found.message, format!("line {}: expected 345, got 375", lines + 1));
    }
}

fn unordered_comparisons() -> impl Strategy<Value = Comparison> {
    let tolerances = [None, Some(Tolerance { absolute: 0.1, relative: 0.0 })];
    let parts =
        (select(vec![Mode::Lines, Mode::Tokens]), select(tolerances.to_vec()), any::<bool>());
    parts.prop_map(|(mode, tolerance, ignore_case)| Comparison {
        order: Order::Any,
        tolerance: tolerance.filter(|_| mode == Mode::Tokens),
        ignore_case,
        ..Comparison::of(mode)
    })
}

fn json_comparisons() -> impl Strategy<Value = Comparison> {
    (select(ORDERS), any::<bool>()).prop_map(|(order, ignore_case)| Comparison {
        order,
        ignore_case,
        ..Comparison::of(Mode::Json)
    })
}

/// Two JSON texts that are mostly the same value, in other words and in another order.
fn near_json() -> impl Strategy<Value = [String; 2]> {
    fn join(mut parts: Vec<[String; 2]>, is_rotated: bool, brackets: [char; 2]) -> [String; 2] {
        let [open, close] = brackets;
        let first: Vec<_> = parts.iter().map(|part| part[0].clone()).collect();
        if is_rotated && !parts.is_empty() {
            parts.rotate_left(1);
        }
        let second: Vec<_> = parts.iter().map(|part| part[1].clone()).collect();
        [
            format!("{open}{}{close}", first.join(",")),
            format!("{open} {}\n{close}", second.join(", ")),
        ]
    }
    let scalars = select(SCALARS).prop_map(|pair| pair.map(str::to_owned));
    scalars.prop_recursive(3, 12, 3, |values| {
        let fields = (select(KEYS), values.clone()).prop_map(|(key, value)| {
            [0, 1].map(|side| format!("\"{}\":{}", key[side], value[side]))
        });
        let arrays = (prop::collection::vec(values, 0..4), any::<bool>())
            .prop_map(|(items, is_rotated)| join(items, is_rotated, ['[', ']']));
        let objects = (prop::collection::vec(fields, 0..4), any::<bool>())
            .prop_map(|(fields, is_rotated)| join(fields, is_rotated, ['{', '}']));
        prop_oneof![2 => arrays, 1 => objects]
    })
}

/// One spelling for all values that are the same.
fn canonical(value: &Value, ignore_case: bool, order: Order) -> String {
    let inner = if order == Order::AnyNested { order } else { Order::Fixed };
    match value {
        Value::Number(number) => (number.as_f64().unwrap() + 0.0).to_string(),
        Value::String(text) if ignore_case => format!("{:?}", text.to_ascii_lowercase()),
        Value::Array(items) => {
            let mut items: Vec<_> =
                items.iter().map(|item| canonical(item, ignore_case, inner)).collect();
            if order.is_free() {
                items.sort();
            }
            format!("[{}]", items.join(","))
        }
        Value::Object(fields) => {
            let spell = |(key, value)| format!("{key:?}:{}", canonical(value, ignore_case, inner));
            let mut fields: Vec<_> = fields.iter().map(spell).collect();
            fields.sort();
            format!("{{{}}}", fields.join(","))
        }
        other => other.to_string(),
    }
}

/// The message for an output of which more than `unchecked_length` is held only if it must be.
fn message(
    comparison: &Comparison,
    expected: &str,
    actual: &str,
    unchecked_length: usize,
) -> Option<String> {
    let rule = rule::for_comparison(comparison).unwrap();
    let expected = expected.as_bytes();
    let is_overlong = |start: &[u8]| in_memory::is_overlong(comparison, &rule, expected, start);
    let mut source = actual.as_bytes();
    let mut held = HeldText::read_output(&mut source, unchecked_length, is_overlong).unwrap();
    in_memory::compare(comparison, &rule, expected, &mut held).unwrap().map(|found| found.message)
}

/// Long enough that reading can stop well before the end.
fn flood(piece: &str) -> String {
    piece.repeat(40_000 / piece.len())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn small_batches_sort_as_one_stable_sort_does(
        comparison in unordered_comparisons(),
        text in "[aAb1.\\- \n]{0,80}",
        capacity in 2usize..12,
    ) {
        let rule = rule::for_comparison(&comparison).unwrap();
        let rule = TextItems::new(comparison.mode(), &rule);
        let mut wanted: Vec<_> = rule.items(text.as_bytes()).collect();
        wanted.sort_by(|a, b| rule.sort_key(a).cmp(&rule.sort_key(b)).then(rule.order(a, b)));
        let got = SortedItems::with_capacity(&rule, text.as_bytes(), capacity);
        // Equal items must keep their order too, so it is their places that are compared.
        let place = <[u8]>::as_ptr_range;
        prop_assert!(got.map(place).eq(wanted.into_iter().map(place)));
    }

    #[test]
    fn shuffled_texts_agree_with_the_naive_comparer(
        mut comparison in unordered_comparisons(),
        (expected, actual) in near_texts(),
        seed: u64,
    ) {
        comparison.tolerance = None;
        let mut lines: Vec<_> = actual.split('\n').collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut lines);
        let actual = lines.join("\n");
        let found = streamed(&comparison, &expected, &actual, (9, 9));
        prop_assert_eq!(found.is_none(), naive_same(&comparison, &expected, &actual));
    }

    #[test]
    fn json_agrees_with_a_parsed_tree(comparison in json_comparisons(), texts in near_json()) {
        let [wanted, got] = texts.each_ref().map(|text| {
            let value = serde_json::from_str(text).unwrap();
            canonical(&value, comparison.ignore_case, comparison.order)
        });
        let found = streamed(&comparison, &texts[0], &texts[1], (9, 9));
        prop_assert_eq!(found.is_none(), wanted == got);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn stopping_early_changes_no_message_about_lines_or_tokens(
        comparison in unordered_comparisons(),
        (expected, actual) in near_texts(),
        piece in select(vec!["\n", " ", " \r\n", "1\n", "A ", "1"]),
        flood_at: prop::sample::Index,
    ) {
        let lines: Vec<_> = actual.split_inclusive('\n').collect();
        let (before, after) = lines.split_at(flood_at.index(lines.len() + 1));
        let actual = before.concat() + &flood(piece) + &after.concat();
        let early = message(&comparison, &expected, &actual, 0);
        let whole = message(&comparison, &expected, &actual, usize::MAX);
        if comparison.tolerance.is_some() {
            prop_assert_eq!(early.is_none(), whole.is_none());
        } else {
            prop_assert_eq!(early, whole);
        }
    }

    #[test]
    fn stopping_early_finds_the_same_difference_in_json(
        comparison in json_comparisons(),
        [expected, actual] in near_json(),
        [open, piece, close] in select(JSON_FLOODS),
    ) {
        let key = if open == "{" { "\"a\":" } else { "" };
        let expected = format!("{open}{key}{expected}{close}");
        let actual = format!("{open}{}{key}{actual}{close}", flood(piece));
        let early = message(&comparison, &expected, &actual, 0);
        let whole = message(&comparison, &expected, &actual, usize::MAX);
        prop_assert_eq!(early.as_deref().map(certain_part), whole.as_deref().map(certain_part));
    }
}

/// What a message about JSON says whether or not the output is read to its end. An item that is
/// missing is not looked for past the cut, and is placed at the end of what was read.
fn certain_part(message: &str) -> &str {
    match message.split_once(" is one too many") {
        Some((extra, _)) => extra,
        None => message.split_once("in any order").map_or(message, |(_, missing)| missing),
    }
}
