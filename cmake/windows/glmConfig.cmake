# The toolchain's own file also names a library that was compiled for Linux.
if(NOT TARGET glm::glm-header-only)
    add_library(glm::glm-header-only INTERFACE IMPORTED)
    set_target_properties(glm::glm-header-only PROPERTIES INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/../../include)
endif()
