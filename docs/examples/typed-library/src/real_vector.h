#ifndef REAL_VECTOR_H
#define REAL_VECTOR_H

typedef struct {
  const real* items;
  int size;
} RealVector;

real real_dot(RealVector a, RealVector b);

#endif
