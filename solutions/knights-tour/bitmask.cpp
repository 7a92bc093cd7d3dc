// The knight's tour with the board as the bits of one word.
//
// Idea: depth-first search in which a square's moves are a mask, so the free ones are one AND away.
// Cost: O(8^(mn)) time at worst; O(mn) memory.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

using Squares = std::uint32_t;

struct Input {
    int m, n, r, c;
};

// Reads `m = 3, n = 4, r = 0, c = 0`, or the four numbers alone.
std::optional<Input> read_input() {
    std::string text(std::istreambuf_iterator<char>(std::cin), {});
    std::replace_if(text.begin(), text.end(), [](char c) { return c == ',' || c == '='; }, ' ');
    std::istringstream stream(text);
    std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    if (words.size() == 8 && words[0] + words[2] + words[4] + words[6] == "mnrc") {
        words = {words[1], words[3], words[5], words[7]};
    }
    auto is_small = [](const std::string& word) {
        return word.size() == 1 && '0' <= word[0] && word[0] <= '5';
    };
    if (words.size() != 4 || !std::all_of(words.begin(), words.end(), is_small)) {
        return std::nullopt;
    }
    Input input{words[0][0] - '0', words[1][0] - '0', words[2][0] - '0', words[3][0] - '0'};
    if (input.r >= input.m || input.c >= input.n) return std::nullopt;
    return input;
}

// Makes `square` the given step and tries to visit all of `free` from there.
bool visit(const std::vector<Squares>& moves, std::vector<int>& steps, int square, int step,
           Squares free) {
    steps[square] = step;
    free &= ~(Squares{1} << square);
    for (Squares choices = moves[square] & free; choices != 0; choices &= choices - 1) {
        if (visit(moves, steps, __builtin_ctz(choices), step + 1, free)) return true;
    }
    return free == 0;
}

int main() {
    auto input = read_input();
    if (!input) {
        std::cerr << "the input must be m, n, r, c, with 1 <= m, n <= 5, 0 <= r < m, 0 <= c < n\n";
        return EXIT_FAILURE;
    }
    auto [m, n, r, c] = *input;
    std::vector<Squares> moves(m * n);
    for (int from = 0; from < m * n; ++from) {
        for (int to = 0; to < m * n; ++to) {
            bool is_move = std::abs((from / n - to / n) * (from % n - to % n)) == 2;
            if (is_move) moves[from] |= Squares{1} << to;
        }
    }
    std::vector<int> steps(m * n);
    if (!visit(moves, steps, r * n + c, 0, (Squares{1} << m * n) - 1)) {
        std::cout << "[]\n";
        return EXIT_SUCCESS;
    }
    for (int square = 0; square < m * n; ++square) {
        std::cout << (square == 0 ? "[[" : square % n == 0 ? "],[" : ",") << steps[square];
    }
    std::cout << "]]\n";
}
