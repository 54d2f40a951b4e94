#include "check.h"
#include "harness/driver.h"
#include "product-across-ranks.h"
#include <limits.h>

enum { BLOCK = 128 };

static __global__ void sum_products(double *c, int ldc, const double *a, int lda, const double *b, int ldb, int m,
                                    int n, int k) {
    int i = blockIdx.x * BLOCK + threadIdx.x, row = i % m, col = i / m;
    if (col >= n) return;
    double sum = 0;
    for (int p = 0; p < k; p++) sum += a[row + p * lda] * b[p + col * ldb];
    c[row + col * ldc] = sum;
}

void multiply_on_device(double *c, int ldc, const double *a, int lda, const double *b, int ldb, int m, int n, int k) {
    if (m == 0 || n == 0) return;
    sum_products<<<(m * n + BLOCK - 1) / BLOCK, BLOCK>>>(c, ldc, a, lda, b, ldb, m, n, k);
    CHECK(cudaGetLastError());
}

static void call_answer(double *c, const double *a, const double *b, MPI_Comm comm) {
    multiply_across_ranks(c, driver_int("ldc"), a, driver_int("lda"), b, driver_int("ldb"), driver_int("m"),
                          driver_int("n"), driver_int("k"), comm);
}

void drive(void) {
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    bool alone = driver_int("alone");
    MPI_Comm comm = alone ? MPI_COMM_SELF : MPI_COMM_WORLD;
    // Rank 0 stays first, since it has the matrices. The others come in reverse order.
    if (driver_has("reordered")) MPI_Comm_split(MPI_COMM_WORLD, 0, rank == 0 ? INT_MIN : -rank, &comm);
    if (rank == 0) call_answer(ARRAY(double, "c"), ARRAY(double, "a"), ARRAY(double, "b"), comm);
    else if (!alone) call_answer(NULL, NULL, NULL, comm);
    MPI_Finalize();
}
