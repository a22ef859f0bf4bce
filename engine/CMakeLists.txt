file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(mutatis_engine STATIC ${sources})
target_include_directories(mutatis_engine PUBLIC ${PROJECT_SOURCE_DIR} api)
target_link_libraries(mutatis_engine
  PUBLIC fmt::fmt
  PRIVATE TBB::tbb PkgConfig::hyperscan PkgConfig::pcre2 PkgConfig::utf8proc PkgConfig::xxhash)
