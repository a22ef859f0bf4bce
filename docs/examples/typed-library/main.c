#include <stdio.h>

#include "double_vector.h"
#include "float_vector.h"

int main(void) {
  const FloatVector narrow = {(const float[]){4096, 1}, 2};
  const DoubleVector wide = {(const double[]){4096, 1}, 2};
  printf("float %.0f, double %.0f\n", float_dot(narrow, narrow), double_dot(wide, wide));
  return 0;
}
