find_package(benchmark REQUIRED)

# One program per stage, built on request by the target `benchmarks`.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE mutatis_io benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()
