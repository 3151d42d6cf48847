/* Enough code to put its neighbours out of a short jump's reach. */
extern int takings;
#define TEN(it) it it it it it it it it it it
int audit(volatile int *book) {
    TEN(TEN(TEN(*book += takings;)))
    return *book;
}
