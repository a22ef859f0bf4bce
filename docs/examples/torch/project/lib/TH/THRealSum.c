accreal THRealTensor_sum(const real* data, long size) {
  accreal sum = 0;
  for (long i = 0; i < size; ++i) sum += TH_CONVERT_REAL_TO_ACCREAL(data[i]);
  return sum;
}
