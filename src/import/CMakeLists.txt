surefold_library(surefold_lang nlohmann_json::nlohmann_json)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/export_mesa_rules.py DESTINATION share/surefold/scripts)
