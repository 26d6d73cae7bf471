add_subdirectory(native)
add_subdirectory(llvm)
add_subdirectory(spirv)
