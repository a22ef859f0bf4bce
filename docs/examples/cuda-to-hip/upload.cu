#include <cuda_runtime.h>

cudaError_t upload(float** device, const float* host, size_t bytes) {
  const cudaError_t my_cudaError = cudaMalloc(device, bytes);
  if (my_cudaError != cudaSuccess) return my_cudaError;
  return cudaMemcpy(*device, host, bytes, cudaMemcpyHostToDevice);
}
