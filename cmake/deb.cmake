# The Debian package, which `cpack` makes on Debian and its relatives.
if(NOT EXISTS /etc/debian_version)
  return()
endif()

# The libraries whose code is inside the programs are credited with Debian's own notices.
set(linked_in libcadical-dev libcli11-dev libfmt-dev nlohmann-json3-dev)
get_target_property(spirv_kind surefold_spirv TYPE)
if(NOT spirv_kind STREQUAL "INTERFACE_LIBRARY")
  list(APPEND linked_in spirv-tools spirv-headers)
endif()
if(TARGET SurefoldLLVM)
  string(REGEX MATCH "llvm-[0-9]+" llvm ${SUREFOLD_LLVM_TOOLS})
  list(APPEND linked_in ${llvm}-dev)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS ${llvm})
endif()
file(READ LICENSE copyright)
foreach(package IN LISTS linked_in)
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(READ /usr/share/doc/${package}/copyright notice)
    string(APPEND copyright "\n\n==== This package holds code of ${package} ====\n\n${notice}")
  endif()
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${copyright}")
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The Surefold authors")
set(CPACK_PACKAGE_DESCRIPTION "A rewrite rule is written once, proved at every width, compiled into a C++
matcher and applied to SSA code. Surefold also checks Mesa's and Alive's
tables, and finds new rules by search.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only Mesa's own script needs it.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
include(CPack)
