# Stages are the glue, and may use every module below them.
file(GLOB modules RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*)
list(REMOVE_ITEM modules cli stages report)
roomlab_module(stages GLUE USES ${modules})
