# The support library. The harness builds it alone and caches it; SrgenConfig.cmake adds it to
# a project that has no cached copy.
cmake_minimum_required(VERSION 3.20)
project(srgen_support LANGUAGES CXX)

include("${CMAKE_CURRENT_LIST_DIR}/cmake/SrgenTorch.cmake")
find_package(GTest QUIET)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "srgen: googletest is missing")
endif()

set(spec_sources spec/case.cpp spec/node.cpp spec/op_spec.cpp engine/sizes.cpp)
set(runner_sources
    runner/op_test.cpp runner/result_line.cpp runner/server.cpp runner/startup.cpp
    runner/worker.cpp)
set(input_sources
    engine/arithmetic.cpp engine/data.cpp engine/dispatch.cpp engine/evaluator.cpp
    engine/labels.cpp engine/layouts.cpp engine/python_host.cpp engine/ragged_batch.cpp
    engine/ragged_cases.cpp engine/ragged_reference.cpp engine/values.cpp engine/variations.cpp)
set(check_sources
    engine/compare.cpp engine/device.cpp engine/engine.cpp engine/graph.cpp
    engine/guarded_allocator.cpp engine/reference.cpp engine/runtime_check.cpp
    engine/saved_case.cpp engine/single_call.cpp engine/subject.cpp engine/timer.cpp)

add_library(srgen_support SHARED
    ${input_sources} ${check_sources} ${spec_sources} ${runner_sources})
target_include_directories(srgen_support PUBLIC include PRIVATE .)
target_compile_features(srgen_support PUBLIC cxx_std_20)
target_compile_options(srgen_support PRIVATE
    -O1 -Wall -Wextra -fvisibility-inlines-hidden -fno-semantic-interposition)
target_link_libraries(srgen_support PRIVATE srgen::torch ${CMAKE_DL_LIBS})

# Parsing torch's headers dominates the build, so it happens twice, not once for each file.
set_target_properties(srgen_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${input_sources} PROPERTIES UNITY_GROUP inputs)
set_source_files_properties(${check_sources} PROPERTIES UNITY_GROUP checks)
set_source_files_properties(${spec_sources} ${runner_sources} PROPERTIES UNITY_GROUP plain)

add_library(srgen_test_main STATIC runner/test_main.cpp)
target_include_directories(srgen_test_main PRIVATE .)
set_target_properties(srgen_test_main PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(srgen_test_main PUBLIC srgen_support GTest::gtest)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  export(TARGETS srgen_support srgen_test_main FILE SrgenTargets.cmake)
endif()
