#ifndef REAL_TENSOR_H
#define REAL_TENSOR_H

typedef float real;

typedef struct {
  real* data;
  int size;
} RealTensor;

int resize(RealTensor* tensor, int size);

#endif
