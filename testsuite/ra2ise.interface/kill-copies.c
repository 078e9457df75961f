/* Preloaded into the compiler, this kills each process that it forks, as a lack of memory might.  */
#include <pthread.h>
#include <signal.h>

static void die(void) { raise(SIGKILL); }

__attribute__((constructor)) static void arrange(void) { pthread_atfork(0, 0, die); }
