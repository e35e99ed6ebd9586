/* Linked with a solution in C, whose added main calls minhp_serve. Being a file of its own, it is
   out of reach of the solution's macros and names. */

#include <stdio.h>
#include <stdlib.h>

FILE *minhp_replies(void);
int minhp_next_number(void);
static FILE *replies;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    exit(1);
}

static void reply_ready(void) {
    replies = minhp_replies();
    fputs("MINHP_ANSWER ready\n", replies);
    fflush(replies);
}

/* `height` and `width` are those that the parameter declares. A height of 0 is that of the board,
   and so is a width of 0. With `by_pointers`, as for `int **board`, every row is an allocation of
   its own and of its exact size, so that the sanitizer guards both its ends. */
void minhp_serve(double (*call)(void *, int, int, int *), void (*store)(void *, int), int cell_size,
                 int by_pointers, int height, int width, int gives_nothing) {
    reply_ready();
    for (int rows; (rows = minhp_next_number()) > 0;) {
        int cols = minhp_next_number();
        int all_rows = height ? height : rows, all_cols = width ? width : cols;
        if (rows > all_rows || cols > all_cols) {
            fprintf(replies, "MINHP_EXCUSE a board of %d×%d does not fit the array that the function takes. "
                    "Make that larger, or choose other --limits\n", rows, cols);
            exit(1);
        }
        size_t row_size = (size_t)all_cols * cell_size;
        char *block = by_pointers ? NULL : allocate(all_rows, row_size);
        char **starts = allocate(all_rows, sizeof *starts);
        int *widths = allocate(rows, sizeof *widths);
        for (int row = 0; row < all_rows; row++)
            starts[row] = by_pointers ? allocate(1, row_size) : block + row * row_size;
        for (int row = 0; row < rows; row++) {
            widths[row] = cols;
            for (int col = 0; col < cols; col++) store(starts[row] + col * cell_size, minhp_next_number());
        }
        double answer = call(by_pointers ? (void *)starts : block, rows, cols, widths);
        fflush(stdout);
        fprintf(replies, gives_nothing ? "MINHP_ANSWER nothing\n" : "MINHP_ANSWER %.17g\n", answer);
        fflush(replies);
        /* Rows that are reached by pointers are the function's to move or free. */
        if (!by_pointers) free(block), free(starts);
    }
}
