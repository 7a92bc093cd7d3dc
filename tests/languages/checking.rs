//! What `judge check` finds with a compiler's help.

use crate::common::{Sandbox, assert_each_ruled, assert_ruled};

pub fn an_overflow_becomes_a_line_number(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = "#include <stdio.h>\nint main() {\nint n; scanf(\"%d\", &n);\n\
                  printf(\"%d\", n * n);\n}";
    sandbox.write(&format!("solutions/p/main.{extension}"), source);
    sandbox.write("cases/p/input.spec", "n: 1..=1e9").case("p/1", "3", "9");
    let step = &sandbox.json("check --seed 1 --duration 60s")["steps"][1];
    assert_ruled(step, "RE", &format!("main.{extension}:4"));
    assert_eq!(sandbox.read("cases/p/check-1.in"), "46341\n");
}

pub fn a_value_that_is_cut_to_an_int_is_named(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = "#include <vector>
        #include <cstdio>
        int main() {
            int kind; long long x; scanf(\"%d\", &kind); scanf(\"%lld\", &x);
            int sum = 1;
            if (kind == 1) sum += x; // сумма
            /* 二倍 */ if (kind == 2) sum = x * 2 + sum;
            std::vector<long long> all{x};
            if (kind == 3) { sum += all[')' - 41] /* é */; }
            if (kind == 4) sum -= (kind ? all[0] : 0);
            printf(\"%d\", sum + (int) sizeof ";
    let latin_1 = b"\"\xE9\" - 2); }";
    sandbox.write(&format!("solutions/p.{extension}"), [source.as_bytes(), latin_1].concat());
    sandbox.case("p/1", "1 -5", "-4").case("p/2", "2 4", "9").case("p/3", "1 2147483647", "");
    sandbox.case("p/4", "2 2000000000", "").case("p/5", "3000000000 1", "");
    sandbox.case("p/6", "3 2147483647", "").case("p/7", "4 -2147483647", "");
    let wanted = [
        ("AC", ""),
        ("AC", ""),
        ("RE", ":6:"),
        ("RE", "4000000001"),
        ("RE", ":4:"),
        ("RE", ":9:"),
        ("RE", ":10:"),
    ];
    assert_each_ruled(&sandbox.cases("test --debug --time-limit 20"), &wanted);
}

/// The solution looks at its table, and so fails on such keys with no clock involved.
pub fn keys_are_made_to_share_a_bucket(extension: &str) {
    let sandbox = Sandbox::workspace();
    let source = r#"#include <cstdio>
        #include <unordered_set>
        int main() {
            std::unordered_set<int> seen;
            for (int x; scanf("%d", &x) == 1;) {
                seen.insert(x);
                if (seen.bucket_size(seen.bucket(x)) > 200) return 1;
            }
        }"#;
    sandbox.write(&format!("solutions/p/main.{extension}"), source);
    sandbox.write("cases/p/input.spec", "[1..=1e9; 2000]");
    let step = &sandbox.json("check --seed 1 --duration 6s")["steps"][2];
    assert_ruled(step, "RE", "collid");
}
