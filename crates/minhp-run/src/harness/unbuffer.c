/* Linked with a solution in C or C++. When asked, it lets prints out at once, so that they are not
   lost when a time-out ends the process. */

#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void minhp_unbuffer(void) {
    if (getenv("MINHP_UNBUFFERED")) setvbuf(stdout, NULL, _IONBF, 0);
}
