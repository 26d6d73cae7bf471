find_library(EDIT_LIBRARY edit REQUIRED)

surefold_library(surefold_driver)
target_link_libraries(surefold_repl PRIVATE ${EDIT_LIBRARY})
