// Stands for GCC's <bits/stdc++.h> under a compiler that has none, such as Apple's.
#ifndef JUDGE_ALL_OF_STD_H
#define JUDGE_ALL_OF_STD_H

#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <span>
#if __has_include(<format>)
#include <format>
#endif
#if __has_include(<ranges>)
#include <ranges>
#endif
#endif

#if __cplusplus > 202002L
#if __has_include(<expected>)
#include <expected>
#endif
#if __has_include(<print>)
#include <print>
#endif
#endif

// What solutions take from the insides of GCC's library.
#ifndef __GLIBCXX__
namespace judge_gcc {

template <class Integer>
constexpr Integer __lg(Integer n) {
    // Only an __int128 can have more than 64 bits.
    return sizeof n > 8 && n / 0x100000000 / 0x100000000 > 0
               ? Integer(127 - __builtin_clzll(n / 0x100000000 / 0x100000000))
               : Integer(63 - __builtin_clzll(n));
}

template <class Integer>
constexpr Integer euclid(Integer a, Integer b) {
    return b == 0 ? a : euclid(b, Integer(a % b));
}

}  // namespace judge_gcc

namespace std {
using judge_gcc::__lg;

// libc++ has a __gcd of its own in some versions, which refuses signed numbers.
#define JUDGE_GCD(Integer) \
    inline constexpr Integer __gcd(Integer a, Integer b) { return judge_gcc::euclid(a, b); }
JUDGE_GCD(int) JUDGE_GCD(long) JUDGE_GCD(long long)
JUDGE_GCD(unsigned) JUDGE_GCD(unsigned long) JUDGE_GCD(unsigned long long)
#ifdef __SIZEOF_INT128__
JUDGE_GCD(__int128)
#endif
#undef JUDGE_GCD
}  // namespace std
#endif

#endif
