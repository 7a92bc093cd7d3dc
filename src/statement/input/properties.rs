//! Whatever a statement says, a spec that is inferred from it accepts the samples.

use super::infer;
use crate::spec::Spec;

const PIECES: &str = r"The first line contains|Each of the next $n$ lines contains|two integers|
    $n$|$m$|$a_1, \ldots, a_n$|$n$ integers|a string $s$|of length|($1 \le n, m \le 10^{5}$)|
    ($0 \le a_i < n$)|$|$2^{200}$|$a_{i+1} > a_i$|$\frac{n}{0}$|$((|It is guaranteed that|is even|
    distinct|sorted|a tree|a permutation|the sum of $n$ is at most $5$|exactly one `a`|and|.|.|
    between $9$ and $1$|lowercase letters|`k <= a.length`|`a[i] = [n, m]`|長さ|$\vdots$";

const SAMPLES: [&str; 6] =
    ["3\n1 2 0\n", "2 1\n1 2\n", "2\nab\nb\n", "1\n2\n0 1\n", "0.5 -3\n", "a = [[1,2]], k = 1\n"];

#[test]
fn a_spec_accepts_its_samples() {
    let pieces: Vec<_> = PIECES.split('|').map(str::trim).collect();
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
