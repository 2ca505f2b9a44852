# find_package(Srgen CONFIG) with Srgen_DIR set to what `srgen cmake-dir` prints.
if(NOT TARGET srgen_test_main)
  if(SRGEN_PREBUILT_SUPPORT)
    find_package(GTest REQUIRED)
    include("${SRGEN_PREBUILT_SUPPORT}/SrgenTargets.cmake")
  else()
    add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/.." "${CMAKE_BINARY_DIR}/srgen_support")
  endif()
endif()

# srgen_add_test_binary(<target> <generated source>...)
function(srgen_add_test_binary target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE srgen_test_main)
  # Checking libtorch's own symbols again would double the time from an edit to its verdict.
  target_link_options(${target} PRIVATE "LINKER:--allow-shlib-undefined")

  set(shards 8)
  math(EXPR last_shard "${shards} - 1")
  foreach(shard RANGE ${last_shard})
    add_test(NAME ${target}.${shard} COMMAND ${target} --gtest_brief=1)
    set_tests_properties(${target}.${shard} PROPERTIES ENVIRONMENT
        "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${shard};OMP_WAIT_POLICY=passive")
  endforeach()
endfunction()
