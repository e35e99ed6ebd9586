/* Included ahead of a solution in C, whose added main lays out each board and calls it. Every row
   is an allocation of its own and of its exact size, so that the sanitizer guards both its ends. */

#include <stdio.h>
#include <stdlib.h>

static int minhp_rows, minhp_cols, *minhp_widths;

static void *minhp_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    exit(1);
}

static int minhp_next(void) {
    int number = 0;
    scanf("%d", &number);
    return number;
}

static int minhp_read_size(void) {
    if (scanf("%d %d", &minhp_rows, &minhp_cols) != 2) return 0;
    minhp_widths = minhp_allocate(minhp_rows, sizeof(int));
    for (int row = 0; row < minhp_rows; row++) minhp_widths[row] = minhp_cols;
    return 1;
}

static void minhp_reply_ready(void) {
    fputs("\001minhp ready\n", stderr);
    fflush(stderr);
}

static void minhp_reply(double answer) {
    fflush(stdout);
    fprintf(stderr, "\001minhp %.17g\n", answer);
    fflush(stderr);
}

/* For a parameter such as `int **board`. */
#define MINHP_AS_POINTERS(board, Cell)                                                \
    Cell **minhp_starts = board = minhp_allocate(minhp_rows, sizeof(Cell *));         \
    for (int minhp_row = 0; minhp_row < minhp_rows; minhp_row++) {                    \
        minhp_starts[minhp_row] = minhp_allocate(minhp_cols, sizeof(Cell));           \
        for (int minhp_col = 0; minhp_col < minhp_cols; minhp_col++)                  \
            minhp_starts[minhp_row][minhp_col] = minhp_next();                        \
    }

/* For a parameter such as `int board[][width]`. */
#define MINHP_AS_BLOCK(board, Cell, width)                                            \
    if (minhp_cols > width) {                                                         \
        fprintf(stderr, "the function takes rows of at most %d cells\n", (int)width); \
        exit(1);                                                                      \
    }                                                                                 \
    Cell *minhp_cells = board = minhp_allocate(minhp_rows, width * sizeof(Cell));     \
    for (int minhp_row = 0; minhp_row < minhp_rows; minhp_row++)                      \
        for (int minhp_col = 0; minhp_col < minhp_cols; minhp_col++)                  \
            minhp_cells[minhp_row * width + minhp_col] = minhp_next();
