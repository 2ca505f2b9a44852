# The library that --runtime executorch loads. ExecuTorch's headers bring their own copy of c10's, so
# the files that need them are here, and those that need torch's are in the folder above.
cmake_minimum_required(VERSION 3.20)
project(srgen_executorch LANGUAGES CXX)

add_library(srgen_executorch MODULE call.cpp platform.cpp registry.cpp)
target_compile_features(srgen_executorch PRIVATE cxx_std_20)
target_compile_options(srgen_executorch PRIVATE -O1 -Wall -Wextra -fvisibility=hidden)
target_compile_definitions(srgen_executorch PRIVATE
    C10_USING_CUSTOM_GENERATED_MACROS "SRGEN_EXECUTORCH_RELEASE=${SRGEN_EXECUTORCH_RELEASE}")
target_include_directories(srgen_executorch PRIVATE ../../../..)
target_include_directories(srgen_executorch SYSTEM PRIVATE
    "${SRGEN_EXECUTORCH_INCLUDE}"
    "${SRGEN_EXECUTORCH_INCLUDE}/executorch/runtime/core/portable_type/c10")
set_target_properties(srgen_executorch PROPERTIES UNITY_BUILD ON)
# The process that loads it has the support library and torch.
target_link_libraries(srgen_executorch PRIVATE
    -Wl,--whole-archive "${SRGEN_EXECUTORCH_ENGINE}" -Wl,--no-whole-archive
    "${SRGEN_EXECUTORCH_CORE}" ${CMAKE_DL_LIBS})
