//! A browser's plain-text copy of 10⁵ is `105`. This puts the exponent back where that is sure.

use std::collections::{BTreeMap, HashSet};

use super::Sample;
use crate::text::regex;

/// A text with one of these has kept its exponents, so its `105` is what it seems.
const KEPT: [&str; 8] = ["10^", "10³", "10⁴", "10⁵", "10⁶", "10⁹", "10¹", "10**"];
/// 100 to 103, 1000 to 1010 and a bare 231 are bounds in their own right too often to be taken.
const POWER_OF_TEN: &str = "10[4-9]|101[1-8]";
const POWER_OF_TWO: &str = "23[12]|26[34]";
const AT_MOST: &str = r"(?:<=|[≤≦<]|exceed|(?i:at most)|最多|不超过)\s*";
/// A minus sign that subtracts from nothing.
const NEGATIVE: &str = r"(?:^|[^\w\s])\s*[-−]\s*";
const FACTOR: &str = r"\d\s*[*×·⋅x]\s*";
/// The number has no more digits, nor any after a point or a comma.
const END: &str = r"(?:$|[^\d.,]|[.,]\D|[.,]$)";

pub struct Restored {
    pub text: String,
    /// Each distinct change, like `105 as 10^5`.
    pub changes: Vec<String>,
}

/// The lines of the samples stay as they are.
pub fn restore(text: &str, samples: &[Sample]) -> Restored {
    let mut restored = Restored { text: String::new(), changes: Vec::new() };
    if KEPT.iter().any(|power| text.contains(power)) {
        restored.text += text;
        return restored;
    }
    let data = samples.iter().flat_map(|sample| sample.input.lines().chain(sample.output.lines()));
    let data: HashSet<_> = data.map(str::trim).collect();
    for line in text.split_inclusive('\n') {
        let value = line.split_once([':', '：']).map_or(line, |(_label, value)| value);
        if data.contains(line.trim()) || data.contains(value.trim()) {
            restored.text += line;
        } else {
            restored.add_line(line);
        }
    }
    restored
}

impl Restored {
    fn add_line(&mut self, line: &str) {
        let mut done = 0;
        for (start, number) in flattened_powers(line) {
            let (base, exponent) = number.split_at(if number.starts_with('2') { 1 } else { 2 });
            let power = match exponent.len() {
                1 => format!("{base}^{exponent}"),
                _ => format!("{base}^{{{}}}", exponent.replace('−', "-")),
            };
            self.text.extend([&line[done..start], &power]);
            done = start + number.len();
            let change = format!("{number} as {power}");
            if !self.changes.contains(&change) {
                self.changes.push(change);
            }
        }
        self.text += &line[done..];
    }
}

/// The numbers that are surely powers, by where they start. Each is its pattern's only group.
fn flattened_powers(line: &str) -> BTreeMap<usize, &str> {
    let mut patterns = vec![
        regex!(AT_MOST, "(", POWER_OF_TEN, ")", END),
        regex!(AT_MOST, FACTOR, "(103|", POWER_OF_TEN, ")", END),
        regex!(AT_MOST, "(", POWER_OF_TWO, r")\s*[-−]\s*1\b"),
        regex!(NEGATIVE, "(", POWER_OF_TEN, "|", POWER_OF_TWO, r")\s*[<≤≦]"),
        regex!(NEGATIVE, FACTOR, "(103|", POWER_OF_TEN, r")\s*[<≤≦]"),
        regex!(r"(?:^|\D)(109)\s*\+\s*[79](?:$|\D)"),
    ];
    if line.contains("range") || line.contains("范围") {
        patterns.extend([
            regex!(r"\[[-−](?:", FACTOR, ")?(", POWER_OF_TEN, "|", POWER_OF_TWO, r")\b"),
            regex!(r",\s*(", POWER_OF_TEN, r")(?: - 1)?\]"),
            regex!(r",\s*", FACTOR, "(103|", POWER_OF_TEN, r")(?: - 1)?\]"),
            regex!(r",\s*(", POWER_OF_TWO, r") - 1\]"),
        ]);
    }
    if ["error", "within", "误差"].iter().any(|word| line.contains(word)) {
        patterns.push(regex!(r"\b(10[-−][2-9])\b"));
    }
    // The patterns know only ASCII's spaces. Each byte keeps its place.
    let space = |c: char| if c.is_whitespace() { " ".repeat(c.len_utf8()) } else { c.into() };
    let plain: String = line.chars().map(space).collect();
    let found = patterns.into_iter().flat_map(|pattern| pattern.captures_iter(&plain));
    found.filter_map(|groups| groups.get(1)).map(|at| (at.start(), &line[at.range()])).collect()
}

#[cfg(test)]
mod tests {
    use super::restore;

    #[test]
    fn a_bound_gets_its_exponent_back() {
        for (copied, wanted) in [
            ("1 <= n <=\u{a0}105", "1 <= n <=\u{a0}10^5"),
            ("(1≤n≤2⋅105, −1018≤x≤1018).", "(1≤n≤2⋅10^5, −10^{18}≤x≤10^{18})."),
            ("-231 <= x <= 231 - 1", "-2^{31} <= x <= 2^{31} - 1"),
            ("in the range [-104, 5 * 103].", "in the range [-10^4, 5 * 10^3]."),
            ("At most 104 calls, modulo 109 + 7.", "At most 10^4 calls, modulo 10^9 + 7."),
            ("within 10-5 of it", "within 10^{-5} of it"),
        ] {
            assert_eq!(restore(copied, &[]).text, wanted);
        }
    }

    #[test]
    fn a_number_that_may_be_meant_stays() {
        for text in [
            "1 <= n <= 100, m <= 103, k <= 1000, x <= 231, y <= 1010",
            "The sum is 3 * 105 = 315, or 109 + 70, in room 104.",
            "n <= 105.5, m <= 105,000, k - 104 <= 0, 10-5 = 5",
            "n <= 105 and m <= 10^9",
        ] {
            assert_eq!(restore(text, &[]).text, text);
        }
    }
}
