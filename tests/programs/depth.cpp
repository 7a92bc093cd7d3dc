#include <iostream>
#include <stdexcept>

int depth(int n) {
    volatile int below = n == 0 ? -1 : depth(n - 1);
    return below + 1;
}

int main() {
    int n;
    std::cin >> n;
    if (n < 0) throw std::runtime_error("negative");
    std::cout << depth(n) << "\n";
}
