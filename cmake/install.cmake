# The program with its pipelines, corpora and experiments, and the recogniser as a library that
# other projects get with find_package(roomlab).
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS roomlab)
install(DIRECTORY corpora experiments pipelines starter DESTINATION share/roomlab PATTERN __pycache__ EXCLUDE)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME roomlab)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md CITATION.cff LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

foreach(name IN ITEMS core detect evaluate features geometry holistic learn recognise scene)
  set_target_properties(roomlab_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(roomlab_${name} INTERFACE cxx_std_20)
  install(TARGETS roomlab_${name} EXPORT roomlab INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/roomlab/${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/roomlab)
endforeach()

# Whoever classifies frames has to read them.
target_link_libraries(roomlab_recognise INTERFACE $<INSTALL_INTERFACE:opencv::imgcodecs>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/roomlab)
install(EXPORT roomlab NAMESPACE roomlab:: FILE targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(roomlab-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/libraries.cmake cmake/roomlab-config.cmake
              ${PROJECT_BINARY_DIR}/roomlab-config-version.cmake
        DESTINATION ${package_folder})
