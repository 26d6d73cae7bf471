add_executable(surefold-prove-transfers prove_transfers.cpp)
target_link_libraries(surefold-prove-transfers PRIVATE surefold_gen)
file(GLOB definitions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/analysis/*
     ${PROJECT_SOURCE_DIR}/rules/ops/core/*)
set(receipt ${PROJECT_BINARY_DIR}/generated/bootstrap/transfers_receipt.hpp)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/bootstrap)
add_custom_command(OUTPUT ${receipt} COMMAND surefold-prove-transfers ${receipt}
                   DEPENDS surefold-prove-transfers ${definitions} VERBATIM)

add_library(surefold_bootstrap STATIC depfile.cpp gen_command.cpp pass_options.cpp ${receipt})
target_include_directories(surefold_bootstrap PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(surefold_bootstrap PUBLIC surefold_gen surefold_command
                      nlohmann_json::nlohmann_json)

add_executable(surefold-gen main.cpp)
target_link_libraries(surefold-gen PRIVATE surefold_bootstrap)
add_executable(surefold::gen ALIAS surefold-gen)
