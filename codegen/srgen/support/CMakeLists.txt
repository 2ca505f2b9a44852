# The support library. The harness builds it alone and caches it; SrgenConfig.cmake adds it to
# a project that has no cached copy.
cmake_minimum_required(VERSION 3.20)
project(srgen_support LANGUAGES CXX)

include("${CMAKE_CURRENT_LIST_DIR}/cmake/SrgenTorch.cmake")
find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "srgen: googletest is missing")
endif()

find_package(nlohmann_json 3.9 QUIET)
if(NOT nlohmann_json_FOUND)
  message(FATAL_ERROR "srgen: nlohmann/json is missing")
endif()

# An axis or a check is one new file, so the sources are not listed.
function(sources_in variable)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  list(FILTER found EXCLUDE REGEX "_main\\.cpp$")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
sources_in(input_sources engine/values engine/device engine/inputs engine/cases engine/program
    engine/witnesses)
sources_in(check_sources engine/execute engine/checks engine/known engine/ragged
    engine engine/runtimes/static engine/runtimes/exported)
sources_in(graph_sources engine/runtimes/static/*)
sources_in(executorch_sources engine/runtimes/executorch)
sources_in(spec_sources spec)
sources_in(runner_sources runner)

add_library(srgen_support SHARED
    ${input_sources} ${check_sources} ${spec_sources} ${runner_sources})
target_include_directories(srgen_support PUBLIC include)
target_compile_features(srgen_support PUBLIC cxx_std_20)
target_link_libraries(srgen_support PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

# GCC ships libbacktrace, in a folder of its own. Without it a stack names only exported functions.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libbacktrace.a
    OUTPUT_VARIABLE gcc_folder)
cmake_path(GET gcc_folder PARENT_PATH gcc_folder)
find_library(SRGEN_BACKTRACE_LIBRARY backtrace HINTS "${gcc_folder}")
find_file(SRGEN_BACKTRACE_HEADER backtrace.h HINTS "${gcc_folder}/include")
if(SRGEN_BACKTRACE_LIBRARY AND SRGEN_BACKTRACE_HEADER)
  target_link_libraries(srgen_support PRIVATE "${SRGEN_BACKTRACE_LIBRARY}")
  target_compile_definitions(srgen_support PRIVATE
      SRGEN_BACKTRACE_HEADER="${SRGEN_BACKTRACE_HEADER}")
endif()

# srgen_support loads it from its own folder, on first use.
add_library(srgen_graphs MODULE ${graph_sources})
target_link_libraries(srgen_graphs PRIVATE srgen_support)

# The part that needs torch's headers and none of ExecuTorch's. The project in sdk/ links it.
add_library(srgen_executorch_engine STATIC EXCLUDE_FROM_ALL ${executorch_sources})
target_link_libraries(srgen_executorch_engine PRIVATE srgen_support)
set_target_properties(srgen_executorch_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)

foreach(library IN ITEMS srgen_support srgen_graphs srgen_executorch_engine)
  target_include_directories(${library} PRIVATE .)
  target_compile_options(${library} PRIVATE
      -O1 -Wall -Wextra -fvisibility-inlines-hidden -fno-semantic-interposition
      # GCC then collects its garbage less often, and is quiet about code inlined from torch.
      $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000 -Wno-stringop-overflow>)
  target_compile_definitions(${library} PRIVATE AT_PER_OPERATOR_HEADERS)
  target_link_libraries(${library} PRIVATE srgen::torch)
  # Parsing torch's headers dominates the build, so it happens three times, not once for each file.
  set_target_properties(${library} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endforeach()
set_source_files_properties(${input_sources} PROPERTIES UNITY_GROUP inputs)
set_source_files_properties(${check_sources} PROPERTIES UNITY_GROUP checks)
set_source_files_properties(${graph_sources} PROPERTIES UNITY_GROUP graphs)
set_source_files_properties(${executorch_sources} PROPERTIES UNITY_GROUP executorch)
set_source_files_properties(${spec_sources} PROPERTIES UNITY_GROUP spec)
set_source_files_properties(${runner_sources} PROPERTIES UNITY_GROUP runner)

add_library(srgen_test_main STATIC runner/test_main.cpp)
target_include_directories(srgen_test_main PRIVATE .)
set_target_properties(srgen_test_main PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(srgen_test_main PUBLIC srgen_support GTest::gtest)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  # Asked for the ops that no YAML has, before there is anything to generate.
  add_executable(srgen_schemas runner/schemas_main.cpp)
  target_include_directories(srgen_schemas PRIVATE .)
  target_link_libraries(srgen_schemas PRIVATE srgen_support)
  target_link_options(srgen_schemas PRIVATE "LINKER:--allow-shlib-undefined")
  export(TARGETS srgen_support srgen_test_main FILE SrgenTargets.cmake)
else()
  add_dependencies(srgen_test_main srgen_graphs)
endif()
