#include "real_vector.h"

real real_dot(RealVector a, RealVector b) {
  real sum = 0;
  for (int i = 0; i < a.size; ++i) sum += a.items[i] * b.items[i];
  return sum;
}
