#include <float.h>
#include <math.h>

/* Sums in long double, and rounds to double at the end. */
double norm(const double* x, int n) {
  long double sum = 0.0L;
  for (int i = 0; i < n; ++i) sum += x[i] * x[i];
  return sum < 2.5 * DBL_EPSILON ? 1e-9 : sqrt(sum);
}
