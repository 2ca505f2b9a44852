# find_package(Srgen CONFIG) with Srgen_DIR set to what `srgen cmake-dir` prints.
if(NOT TARGET srgen_test_main)
  include("${CMAKE_CURRENT_LIST_DIR}/SrgenSupport.cmake")
endif()

# Only the built binary knows its ops, so CTest asks it.
function(srgen_add_test_of_each_op target verdicts)
  set(arguments "")
  foreach(argument IN ITEMS "$<TARGET_FILE:${target}>" "${verdicts}" ${ARGN})
    string(APPEND arguments " [==[${argument}]==]")
  endforeach()
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}_ctest")
  set(suffix "")
  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_configurations)
    file(WRITE "${script}.cmake"
        "set(script [==[${script}]==])
include(\"\${script}-\${CTEST_CONFIGURATION_TYPE}.cmake\" OPTIONAL)\n")
    set(suffix "-$<CONFIG>")
  endif()
  file(GENERATE OUTPUT "${script}${suffix}.cmake" CONTENT
      "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SrgenCTest.cmake]==])
srgen_list_tests(${target}${arguments})\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()

# Sets the variable to the library that registers ExecuTorch as a runtime. srgen's cache holds it.
function(srgen_executorch_library variable executorch_dir)
  find_program(SRGEN_EXECUTABLE srgen REQUIRED)
  set(command "${SRGEN_EXECUTABLE}" cmake-dir --executorch)
  foreach(flag IN ITEMS "--executorch-dir=${executorch_dir}" "--torch-dir=${SRGEN_TORCH_DIR}")
    if(NOT flag MATCHES "-dir=$")
      list(APPEND command "${flag}")
    endif()
  endforeach()
  execute_process(COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${folder}/libsrgen_executorch.so" PARENT_SCOPE)
endfunction()

# Adds <prefix>_tests with its CTest entries, and <prefix>_benchmarks, which is built on request.
#   srgen_add_binaries(<prefix> SOURCES <generated source>... [LOAD <target or file>...]
#                      [RUNTIME <name>] [EXECUTORCH_DIR <folder>])
function(srgen_add_binaries prefix)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RUNTIME;EXECUTORCH_DIR" "SOURCES;LOAD")
  set(support "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..")

  add_library(${prefix}_ops OBJECT ${arg_SOURCES})
  target_link_libraries(${prefix}_ops PUBLIC srgen_support)
  # Checking libtorch's own symbols again would double the time from an edit to its verdict.
  target_link_options(${prefix}_ops INTERFACE "LINKER:--allow-shlib-undefined")

  add_executable(${prefix}_tests)
  target_link_libraries(${prefix}_tests PRIVATE ${prefix}_ops srgen_test_main)

  # The same tests for a Python process to load, which the jagged layout needs.
  set_target_properties(${prefix}_ops PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_library(${prefix}_module MODULE EXCLUDE_FROM_ALL)
  target_link_libraries(${prefix}_module PRIVATE ${prefix}_ops)
  set_target_properties(${prefix}_module PROPERTIES PREFIX "" SUFFIX "")

  set(load_flags "")
  if(arg_RUNTIME)
    list(APPEND load_flags "--runtime=${arg_RUNTIME}")
  endif()
  if(arg_RUNTIME STREQUAL "executorch")
    srgen_executorch_library(runtime_library "${arg_EXECUTORCH_DIR}")
    list(APPEND load_flags "--load=${runtime_library}")
  endif()
  foreach(library IN LISTS arg_LOAD)
    if(TARGET "${library}")
      add_dependencies(${prefix}_tests "${library}")
      list(APPEND load_flags "--load=$<TARGET_FILE:${library}>")
    else()
      cmake_path(ABSOLUTE_PATH library)
      list(APPEND load_flags "--load=${library}")
    endif()
  endforeach()
  set(verdicts "${CMAKE_CURRENT_BINARY_DIR}/${prefix}_verdicts")
  foreach(shard RANGE 7)
    add_test(NAME ${prefix}_tests.${shard}
        COMMAND ${prefix}_tests --gtest_brief=1 "--verdicts=${verdicts}" ${load_flags})
    set_tests_properties(${prefix}_tests.${shard} PROPERTIES ENVIRONMENT
        "GTEST_TOTAL_SHARDS=8;GTEST_SHARD_INDEX=${shard};OMP_WAIT_POLICY=passive")
  endforeach()
  srgen_add_test_of_each_op(${prefix}_tests "${verdicts}" ${load_flags})

  find_package(benchmark QUIET)
  if(benchmark_FOUND)
    add_executable(${prefix}_benchmarks EXCLUDE_FROM_ALL "${support}/runner/benchmark_main.cpp")
    target_include_directories(${prefix}_benchmarks PRIVATE "${support}")
    target_compile_options(${prefix}_benchmarks PRIVATE -O2)
    target_link_libraries(${prefix}_benchmarks PRIVATE ${prefix}_ops benchmark::benchmark)
    add_dependencies(${prefix}_benchmarks srgen_test_main)  # and so srgen_graphs
  else()
    add_custom_target(${prefix}_benchmarks
        COMMAND "${CMAKE_COMMAND}" -E echo "srgen: Google Benchmark is missing"
        COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
  endif()
endfunction()

# For what runs only inside Python. The remaining arguments are options of `srgen test`.
function(srgen_add_hosted_test prefix libraries)
  set(command "${SRGEN_EXECUTABLE}" test --build-dir "${CMAKE_CURRENT_BINARY_DIR}/${prefix}" ${ARGN})
  foreach(library IN LISTS libraries)
    if(TARGET "${library}")
      set(library "$<TARGET_FILE:${library}>")
    endif()
    list(APPEND command "--load=${library}")
  endforeach()
  add_test(NAME ${prefix}_tests COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

# Generates the sources, now and whenever an input changes, and then calls srgen_add_binaries.
#   srgen_add_tests(<prefix> [NATIVE_YAML <file>...] [OVERRIDES <file or folder>...]
#                   [KNOWN <file or folder>...] [OPS <name>...] [OPS_FROM <file>...]
#                   [PROGRAMS <name>...] [LOAD <target or file>...]
#                   [RUNTIME <name>] [EXECUTORCH_DIR <folder>])
function(srgen_add_tests prefix)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RUNTIME;EXECUTORCH_DIR"
      "NATIVE_YAML;OVERRIDES;KNOWN;OPS;OPS_FROM;PROGRAMS;LOAD")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "srgen_add_tests: unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  endif()
  find_program(SRGEN_EXECUTABLE srgen REQUIRED)
  set(options "")
  foreach(keyword IN ITEMS NATIVE_YAML OVERRIDES KNOWN OPS OPS_FROM PROGRAMS RUNTIME EXECUTORCH_DIR)
    string(TOLOWER "--${keyword}" flag)
    string(REPLACE "_" "-" flag "${flag}")
    foreach(value IN LISTS arg_${keyword})
      list(APPEND options "${flag}=${value}")
    endforeach()
  endforeach()
  if(arg_RUNTIME MATCHES "^(pte|xnnpack|aoti|decomposed)$|:" OR arg_LOAD MATCHES "\\.py(;|$)")
    srgen_add_hosted_test(${prefix} "${arg_LOAD}" ${options})
    return()
  endif()

  set(generate "${SRGEN_EXECUTABLE}" generate
      --out "${CMAKE_CURRENT_BINARY_DIR}/${prefix}_generated" ${options})
  # OPS that no YAML has come from these. A target is not built yet, so it cannot be asked.
  foreach(library IN LISTS arg_LOAD)
    if(NOT TARGET "${library}")
      list(APPEND generate "--load=${library}")
    elseif(arg_RUNTIME STREQUAL "executorch" AND NOT arg_OPS AND NOT arg_OPS_FROM)
      message(FATAL_ERROR "srgen_add_tests: name the kernels of ${library} with OPS_FROM or OPS")
    endif()
  endforeach()

  # This runs while configuring, because an edit can change which sources there are.
  set(run WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" OUTPUT_STRIP_TRAILING_WHITESPACE
      COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${generate} ${run})
  execute_process(COMMAND ${generate} --list-inputs OUTPUT_VARIABLE inputs ${run})
  execute_process(COMMAND ${generate} --list-outputs OUTPUT_VARIABLE outputs ${run})
  string(REPLACE "\n" ";" inputs "${inputs}")
  string(REPLACE "\n" ";" outputs "${outputs}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  list(FILTER outputs INCLUDE REGEX "\\.cpp$")
  srgen_add_binaries(${prefix} SOURCES ${outputs} LOAD ${arg_LOAD}
      RUNTIME ${arg_RUNTIME} EXECUTORCH_DIR ${arg_EXECUTORCH_DIR})
endfunction()
