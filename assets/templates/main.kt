fun main() {
    val n = readln().trim().toInt()
    val a = readln().trim().split(" ").map { it.toLong() }
    println(a.size)
}
