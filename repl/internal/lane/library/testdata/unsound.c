/* A libsodium whose functions misbehave. Only SHA-256 is right, since that comes from the real one. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef int digest(unsigned char *, const unsigned char *, unsigned long long);
static digest *real;

int sodium_init(void) {
    puts("chatter that is not a reply");
    fflush(stdout);
    if (getenv("UNSOUND_START"))
        abort();
    real = (digest *)dlsym(dlopen(getenv("UNSOUND_REAL"), RTLD_NOW), "crypto_hash_sha256");
    return 0;
}

const char *sodium_version_string(void) { return "9.9\033[31m"; }

int crypto_hash_sha256(unsigned char *out, const unsigned char *in, unsigned long long n) { return real(out, in, n); }

int crypto_hash_sha512(unsigned char *out) {
    memset(out, 0, 64);
    return 0;
}

int crypto_hash_sha3256(void) { return *(volatile int *)0; }

int crypto_hash_sha3512(void) {
    fputs("out of patience\n", stderr);
    exit(7);
}

int crypto_onetimeauth_poly1305(void) { return -1; }

int crypto_generichash_blake2b(void) {
    for (;;)
        pause();
}
