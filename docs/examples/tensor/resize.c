#include <stdlib.h>

#include "real_tensor.h"

int resize(RealTensor* tensor, int size) {
  real* data = realloc(tensor->data, size * sizeof(real));
  if (!data) return -1;
  tensor->data = data;
  tensor->size = size;
  return 0;
}
