// Calls the solution in solution.cpp on each board of boards.txt.

// LeetCode includes the whole standard library.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <chrono>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#endif

// This comes before the solution, out of reach of its macros.
namespace gridlint {

void report(const std::string& message) {
    std::cout.flush();
    std::fputs(("\n\001gridlint " + message + "\n").c_str(), stdout);
}

template <class Solution>
int serve() {
    // Prints must survive a crash.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::cout << std::unitbuf;
#ifdef SIGQUIT
    // The sanitizer prints the stack of an abort.
    std::signal(SIGQUIT, [](int) { std::abort(); });
#endif
    std::ifstream boards("boards.txt");
    report("ready");
    for (std::string line; std::getline(boards, line);) {
        std::vector<std::vector<char>> board;
        for (int row = 0; row < 9; row++) {
            board.emplace_back(line.data() + row * 9, line.data() + row * 9 + 9);
        }
        auto solution = std::make_unique<Solution>();
        auto started = std::chrono::steady_clock::now();
        auto answer = solution->isValidSudoku(board);
        std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - started;
        static_assert(std::is_same_v<decltype(answer), bool>, "isValidSudoku must return bool");
        report((answer ? "true " : "false ") + std::to_string(elapsed.count()));
    }
    return 0;
}

}  // namespace gridlint

#ifdef GRIDLINT_USING_STD
using namespace std;
#endif

#define main gridlint_unused_main
#include "solution.cpp"
#undef main
#undef int

int main() { return gridlint::serve<Solution>(); }
