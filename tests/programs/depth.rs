fn depth(n: i32) -> i32 {
    match n {
        0 => 0,
        _ => std::hint::black_box(depth(n - 1)) + 1,
    }
}

fn main() {
    let n = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    assert!(n >= 0, "negative");
    println!("{}", depth(n));
}
