# Builds a float and a double version of the generic library in src/.
cmake_minimum_required(VERSION 3.20)
project(typed_library C)

find_program(MUTATIS mutatis REQUIRED)
set(types float double)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

foreach(type ${types})
  list(APPEND sources ${generated}/${type}_vector.c ${generated}/${type}_vector.h)
endforeach()
list(JOIN types "," each)

# mutatis leaves identical files alone, so this can run in every build and recompile nothing.
add_custom_target(generate
  COMMAND ${MUTATIS} rewrite real "{T}" ${CMAKE_CURRENT_SOURCE_DIR}/src
          --each T=${each} --out ${generated} --force
  BYPRODUCTS ${sources}
  VERBATIM)

add_library(vector ${sources})
add_dependencies(vector generate)
target_include_directories(vector PUBLIC ${generated})

add_executable(dot main.c)
target_link_libraries(dot PRIVATE vector)
