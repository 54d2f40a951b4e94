// Shows that GMP works: 641 divides 2^32 + 1.
#include <gmp.h>
#include <stdio.h>

int main(void) {
    mpz_t n;
    mpz_init_set_str(n, "4294967297", 10);
    int divides = mpz_divisible_ui_p(n, 641);
    mpz_clear(n);
    printf("divided a number; version %s, with %d-bit limbs\n", gmp_version, mp_bits_per_limb);
    return !divides;
}
