# Needs torch alone, so a project that only wants the kernels can include this file by itself.
include("${CMAKE_CURRENT_LIST_DIR}/SrgenTorch.cmake")

# Adds a shared library that registers its kernels with Static Runtime when it is loaded.
#   srgen_add_kernels(<target> <generated source>...)
function(srgen_add_kernels target)
  add_library(${target} SHARED ${ARGN})
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include")
  target_compile_definitions(${target} PRIVATE AT_PER_OPERATOR_HEADERS NDEBUG)
  target_compile_options(${target} PRIVATE -O2 -fvisibility=hidden)
  target_link_libraries(${target} PRIVATE srgen::torch)
  # The registry keeps pointers into the library, so it must never be unloaded.
  target_link_options(${target} PRIVATE "LINKER:-z,nodelete")
endfunction()
