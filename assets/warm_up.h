
// GCC puts off instantiating templates until a compile ends, so a precompiled header leaves that
// work to every solution. A constant expression has the strings' share of it done now. No code
// comes of it.
#if __cpp_lib_constexpr_string >= 201907L && defined(__GLIBCXX__) && !defined(__clang__)
namespace judge_warm_up {

template <class Char>
constexpr bool use_strings() {
    using String = std::basic_string<Char>;
    const Char text[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0};
    String a(text), prefix(text, 3), repeated(3, text[0]), copy(a), range(text, text + 20);
    String viewed{std::basic_string_view<Char>(text)}, moved(std::move(copy)), part(a, 1, 2), empty;
    a.append(prefix).append(text).append(2, text[0]).append(text, 2);
    a.assign(text, 2).assign(2, text[0]).assign(prefix).assign(text);
    a = std::move(range);
    a += text[0];
    a.insert(0, text).insert(0, 1, text[0]).replace(0, 1, text, 2).erase(0, 1);
    a.resize(90);
    a.reserve(200);
    a.swap(prefix);
    a.clear();
    a = prefix + repeated + text;
    return a.substr(1).compare(prefix) + a.find(text[0]) + a.rfind(text[0]) + a.find(prefix) +
           (a == prefix) + (a < prefix) + a.empty() + *a.begin() + a[0] + a.back() + *a.c_str();
}

// Unlike a static_assert, this is no error where some flag keeps it from being constant.
enum {
    is_done = __builtin_constant_p(use_strings<char>() + use_strings<wchar_t>() +
                                   use_strings<char16_t>() + use_strings<char32_t>()
#ifdef __cpp_char8_t
                                   + use_strings<char8_t>()
#endif
    )
};

}  // namespace judge_warm_up
#endif
