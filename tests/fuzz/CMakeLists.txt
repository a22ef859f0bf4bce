# A fuzzer for each parser. As a test, each makes a short run that is the same every time.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE _fuzz "" parser ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE mutatis_io)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz/${parser} COMMAND ${name} -seed=1 -use_cmp=0 -runs=3000 -verbosity=0
           -seed_inputs=${CMAKE_CURRENT_SOURCE_DIR}/seeds/${parser}.txt)
endforeach()
