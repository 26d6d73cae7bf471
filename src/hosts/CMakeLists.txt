add_subdirectory(native)
