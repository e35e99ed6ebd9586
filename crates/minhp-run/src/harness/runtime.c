/* Linked with every solution in C or C++. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A copy of standard error for the harness, which the solution may not close. */
FILE *minhp_replies(void) { return fdopen(dup(2), "w"); }

/* The next number of the boards, or 0 at their end. Under the sanitizer, scanf is ten times slower. */
int minhp_next_number(void) {
    static char buffer[1 << 16];
    static long at, length;
    int number = 0, sign = 1;
    for (;;) {
        char byte;
        if (at == length) at = 0, length = read(0, buffer, sizeof buffer);
        if (length <= 0) return length = 0;
        byte = buffer[at++];
        if (byte == '-') sign = -1;
        else if (byte >= '0') number = 10 * number + sign * (byte - '0');
        else return number;
    }
}

/* Which variant of a batch to run. */
int minhp_variant(void) { return atoi(getenv("MINHP_VARIANT")); }

/* When asked, lets prints out at once, so that they are not lost when a time-out ends the process. */
__attribute__((constructor)) static void minhp_unbuffer(void) {
    if (getenv("MINHP_UNBUFFERED")) setvbuf(stdout, NULL, _IONBF, 0);
}

#ifdef MINHP_ANY_RELEASE
#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) { return "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0"; }
#endif
