cmake_policy(VERSION 3.20...3.25)

# surefold_add_pass(target [RULES path...] [DIALECT name] [NAME name] [TARGET_PROFILE name]
#                   [OPS op...] [OPTIONS option...])
#
# Proves the rules (the shipped database if there are none) and generates the header NAME.hpp, which
# defines NAME::kTables, for the target to include. NAME is surefold_pass unless given. It is made
# again when a rule changes, and a wrong rule fails the build. OPS lists the operations that the
# host has, if it lacks any.
function(surefold_add_pass target)
  cmake_parse_arguments(PARSE_ARGV 1 pass "" "DIALECT;NAME;TARGET_PROFILE" "RULES;OPS;OPTIONS")
  if(pass_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "surefold_add_pass: unknown arguments: ${pass_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT pass_NAME)
    set(pass_NAME surefold_pass)
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_generated)
  set(header ${folder}/${pass_NAME}.hpp)
  set(arguments --name ${pass_NAME} -o ${header} --depfile ${header}.d ${pass_OPTIONS})
  # A build must not fail because the machine is busy, nor prove again what has not changed.
  if(NOT "--timeout" IN_LIST pass_OPTIONS)
    list(APPEND arguments --timeout 300)
  endif()
  if(NOT "--cache" IN_LIST pass_OPTIONS)
    list(APPEND arguments --cache ${CMAKE_BINARY_DIR}/surefold-proofs.db)
  endif()
  if(pass_DIALECT)
    list(APPEND arguments --dialect ${pass_DIALECT})
  endif()
  if(pass_TARGET_PROFILE)
    list(APPEND arguments --target ${pass_TARGET_PROFILE})
  endif()
  if(pass_OPS)
    list(JOIN pass_OPS "," ops)
    list(APPEND arguments --ops ${ops})
  endif()
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${header}
    COMMAND surefold::gen gen ${pass_RULES} ${arguments}
    DEPENDS surefold::gen
    DEPFILE ${header}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Proving and generating ${pass_NAME}"
    VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} PRIVATE ${folder})
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES surefold::runtime)
endfunction()
