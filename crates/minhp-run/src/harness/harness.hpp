// Included ahead of the solution, so that none of its macros can reach in here.

#include <stdio.h>
#include <stdlib.h>
#include <type_traits>
#include <vector>

// These are in the runtime, since the header that they need takes names such as `read` and `link`.
FILE *minhp_replies(void);
int minhp_next_number(void);

namespace minhp_harness {

inline FILE *replies = minhp_replies();
inline std::vector<std::vector<int>> rows;
// The rows that an array parameter declares, or 0.
inline size_t height;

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
        if (rows[0].size() > Width || (height && rows.size() > height)) {
            fprintf(replies, "MINHP_EXCUSE a board of %zu×%zu does not fit the array that the function takes. "
                    "Make that larger, or choose other --limits\n", rows.size(), rows[0].size());
            exit(1);
        }
        cells = decltype(cells)((height ? height : rows.size()) * Width);
        for (size_t row = 0; row < rows.size(); row++)
            for (size_t col = 0; col < rows[0].size(); col++) cells[row * Width + col] = rows[row][col];
        return reinterpret_cast<Row<T, Width> *>(cells.data());
    }
    template <class T, size_t Height, size_t Width> operator Row<Row<T, Width>, Height> &() const {
        height = Height;
        return *reinterpret_cast<Row<Row<T, Width>, Height> *>(operator Row<T, Width> *());
    }
};

inline void reply(const char *text) {
    fflush(stdout);
    fprintf(replies, "MINHP_ANSWER %s\n", text);
    fflush(replies);
}

template <class Call, class... Arguments> void answer(Call call, Arguments &...arguments) {
    using Answer = std::decay_t<decltype(call(arguments...))>;
    char text[64] = "nothing";
    if constexpr (std::is_void_v<Answer>)
        call(arguments...);
    else if constexpr (std::is_integral_v<Answer>)
        snprintf(text, sizeof text, "%lld", static_cast<long long>(call(arguments...)));
    else
        snprintf(text, sizeof text, "%.17g", static_cast<double>(call(arguments...)));
    reply(text);
}

template <class Call> void serve(size_t declared_height, Call call) {
    height = declared_height;
    reply("ready");
    for (int row_count; (row_count = minhp_next_number()) > 0;) {
        int col_count = minhp_next_number();
        rows.assign(row_count, std::vector<int>(col_count));
        for (auto &row : rows)
            for (int &cell : row) cell = minhp_next_number();
        std::vector<int> widths(row_count, col_count);
        int *first_width = widths.data();
        AnyBoard any;
        // The plain board if the function takes that, as a template must be told its type.
        if constexpr (std::is_invocable_v<Call, decltype(rows) &, int &, int &, int *&>)
            answer(call, rows, row_count, col_count, first_width);
        else
            answer(call, any, row_count, col_count, first_width);
    }
}

} // namespace minhp_harness
