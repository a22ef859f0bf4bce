file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(mutatis_io STATIC ${sources})
target_link_libraries(mutatis_io
  PUBLIC mutatis_engine
  PRIVATE simdjson::simdjson yaml-cpp PkgConfig::libyaml)
