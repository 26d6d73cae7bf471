# What `cmake --install` puts where. The programs find their rules at ../share/surefold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Builds all of that, and no tests.
add_custom_target(installable DEPENDS surefold surefold-gen)

set_target_properties(surefold-gen PROPERTIES EXPORT_NAME gen)
set_target_properties(surefold_runtime PROPERTIES EXPORT_NAME runtime)
install(TARGETS surefold DESTINATION bin)
install(TARGETS surefold-gen surefold_runtime EXPORT surefold-targets
        RUNTIME DESTINATION bin INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/surefold)
install(DIRECTORY src/runtime DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/surefold
        FILES_MATCHING PATTERN *.hpp)
if(TARGET SurefoldLLVM)
  add_dependencies(installable SurefoldLLVM)
  install(TARGETS SurefoldLLVM DESTINATION ${CMAKE_INSTALL_LIBDIR}/surefold)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/surefold)
set(version_file ${PROJECT_BINARY_DIR}/surefold-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT surefold-targets NAMESPACE surefold:: DESTINATION ${package_folder})
install(FILES cmake/surefold-config.cmake cmake/surefold-add-pass.cmake ${version_file}
        DESTINATION ${package_folder})

install(DIRECTORY rules share/vscode DESTINATION share/surefold)
install(PROGRAMS scripts/export_mesa_rules.py DESTINATION share/surefold/scripts)
install(FILES share/completions/surefold.bash DESTINATION share/bash-completion/completions
        RENAME surefold)
install(FILES share/completions/surefold.fish DESTINATION share/fish/vendor_completions.d)
install(CODE [[
  # Debian's zsh looks in a folder of its own for what packages install.
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr" AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
]])
install(FILES share/completions/_surefold DESTINATION "share/zsh/\${folder}")

install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
