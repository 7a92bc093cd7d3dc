impl Solution {
    pub fn half(n: i32) -> i32 {
        n / 2
    }

    pub fn twice(n: i32) -> i32 {
        n * 2
    }
}
