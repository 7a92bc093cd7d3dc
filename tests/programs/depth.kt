fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main() {
    val n = readln().trim().toInt()
    require(n >= 0) { "negative" }
    println(depth(n))
}
