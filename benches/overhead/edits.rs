//! From saving a solution to its verdict, beside the compiler that the user would run by hand.

use std::process::Command;
use std::time::Duration;

use crate::measure::{Contender, compare, run};
use crate::workspace::Workspace;

pub fn rust() {
    let rustc = "rustc -O --edition 2021 solutions/p.rs -o plain";
    edit(
        "100 lines of Rust over plain arrays",
        "p.rs",
        include_str!("programs/arrays.rs"),
        rustc,
        "",
    );
    edit(
        "44 lines of Rust with a hash set",
        "p.rs",
        include_str!("programs/hash_set.rs"),
        rustc,
        "",
    );
}

pub fn cpp() {
    let source = include_str!("programs/queue.cpp");
    edit(
        "C++ with <bits/stdc++.h>",
        "p.cpp",
        source,
        "g++ -O2 -std=gnu++23 solutions/p.cpp -o plain",
        "",
    );
    edit(
        "the same against the compiler's default standard",
        "p.cpp",
        source,
        "g++ -O2 solutions/p.cpp -o plain",
        "",
    );
    let sanitized = "g++ -O1 -g -std=gnu++23 -fsanitize=address,undefined solutions/p.cpp -o plain";
    edit("the same under --debug", "p.cpp", source, sanitized, "--debug");
}

pub fn java() {
    let by_hand = "javac -d plain solutions/p.java && java -cp plain Knights < cases/p/1.in";
    edit("Java", "p.java", include_str!("programs/queue.java"), by_hand, "");
}

/// Before each round, a bound in `source` changes, so that its code has to be made again.
fn edit(title: &str, file_name: &str, source: &str, by_hand: &str, flags: &str) {
    let bound = ["2..=200", "> 200"].into_iter().find(|bound| source.contains(bound)).unwrap();
    let workspace = &Workspace::empty();
    let path = &format!("solutions/{file_name}");
    workspace.write(path, source);
    workspace.write("cases/p/1.in", "5\n");
    workspace.write("cases/p/1.out", "4 4 2 8\n4 2 4 4\n2 4 -1 -1\n8 4 -1 1\n");
    let after_an_edit = |name, mut command: Command| {
        let mut limit = 200;
        Contender::new(name, move || {
            limit += 1;
            workspace
                .write(path, &source.replace(bound, &bound.replace("200", &limit.to_string())));
            run(&mut command, 0);
            0
        })
    };
    let judge = || workspace.judge(&format!("test p {flags}"));
    run(&mut judge(), 0);
    wait_for_background(workspace);
    let by_hand = workspace.command("sh", &format!("-c '{by_hand}'"));
    let contenders = vec![after_an_edit("by hand", by_hand), after_an_edit("judge", judge())];
    compare(&format!("Edit to verdict, {title}"), 9, contenders);
}

/// A judge holds a lease on its cache until it ends.
fn wait_for_background(workspace: &Workspace) {
    std::thread::sleep(Duration::from_millis(500));
    let lease = std::fs::File::open(workspace.path("cache/judge/judge-1/lease")).unwrap();
    lease.lock().unwrap();
}
