use cplib::Input;

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read();
    let a: Vec<i64> = input.read_vec(n);
    println!("{}", a.iter().sum::<i64>());
}
