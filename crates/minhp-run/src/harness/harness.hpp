// Included ahead of the solution, so that none of its macros can reach in here.

#include <iostream>
#include <sstream>
#include <stdio.h>
#include <stdlib.h>
#include <type_traits>
#include <vector>

namespace minhp_harness {

inline std::vector<std::vector<int>> rows;
inline std::vector<int> widths;

// The board as whichever type the function takes. It is valid for one call.
struct AnyBoard {
    template <class T, size_t Width> using Row = T[Width];

    template <class T> operator std::vector<std::vector<T>> &() const {
        static std::vector<std::vector<T>> copy;
        copy.clear();
        for (auto &row : rows) copy.emplace_back(row.begin(), row.end());
        return copy;
    }
    template <class T> operator std::vector<T> *() const {
        return operator std::vector<std::vector<T>> &().data();
    }
    template <class T> operator T **() const {
        static std::vector<T *> starts;
        starts.clear();
        for (auto &row : operator std::vector<std::vector<T>> &()) starts.push_back(row.data());
        return starts.data();
    }
    template <class T, size_t Width> operator Row<T, Width> *() const {
        static std::vector<std::remove_const_t<T>> cells;
        if (rows[0].size() > Width) {
            fprintf(stderr, "the function takes rows of at most %zu cells\n", Width);
            exit(1);
        }
        cells.clear();
        for (auto &row : rows) {
            cells.insert(cells.end(), row.begin(), row.end());
            cells.resize(cells.size() + Width - row.size());
        }
        return reinterpret_cast<Row<T, Width> *>(cells.data());
    }
};

template <class Answer> void reply(const Answer &answer) {
    std::ostringstream text;
    text.precision(17);
    text << answer;
    std::cout.flush();
    fflush(stdout);
    fprintf(stderr, "\001minhp %s\n", text.str().c_str());
    fflush(stderr);
}

inline bool read(int &row_count, int &col_count, int *&row_lengths) {
    if (scanf("%d %d", &row_count, &col_count) != 2) return false;
    rows.assign(row_count, std::vector<int>(col_count));
    widths.assign(row_count, col_count);
    row_lengths = widths.data();
    for (auto &row : rows)
        for (int &cell : row) scanf("%d", &cell);
    return true;
}

// The plain board if the function takes that, as a template must be told its type.
template <class Fits> auto &board_for(Fits) {
    static AnyBoard any;
    if constexpr (std::is_invocable_v<Fits, decltype(rows) &>) return rows;
    else return any;
}

} // namespace minhp_harness
