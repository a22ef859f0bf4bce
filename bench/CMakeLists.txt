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

add_executable(instructions EXCLUDE_FROM_ALL instructions.cpp)
target_link_libraries(instructions PRIVATE mutatis_io benchmark::benchmark)
target_compile_definitions(instructions PRIVATE MUTATIS_BINARY="$<TARGET_FILE:mutatis_cli>")
add_dependencies(benchmarks instructions mutatis_cli)

foreach(name plain_loop disk_floor)
  add_executable(${name} EXCLUDE_FROM_ALL peers/${name}.cpp)
  target_link_libraries(${name} PRIVATE mutatis_io)
  add_dependencies(benchmarks ${name})
endforeach()
