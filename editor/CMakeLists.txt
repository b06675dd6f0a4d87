# Makes a library of one folder, which may include only the targets listed after it and what those may include.
# Its include root holds nothing but a link to its own folder, so including upwards fails to compile.
function(add_layer name)
    set(root ${CMAKE_CURRENT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${root}/${name} SYMBOLIC)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
    add_library(terrane_${name} STATIC ${sources})
    compile_by_folder(terrane_${name})
    target_include_directories(terrane_${name} PUBLIC ${root})
    target_link_libraries(terrane_${name} PUBLIC ${ARGN})
endfunction()

add_layer(render terrane_core Qt6::GuiPrivate)
target_compile_definitions(terrane_render PUBLIC QT_NO_KEYWORDS)

# The tools use the renderer's camera and marks, but must not inherit its access to Qt.
add_layer(tools terrane_core)
target_include_directories(terrane_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include/render)
target_link_libraries(terrane_tools INTERFACE terrane_render)

set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # so that a layer compiles before those beneath it are linked
add_layer(model terrane_tools)
add_layer(view terrane_model Qt6::Widgets)
add_layer(widgets terrane_model Qt6::Widgets Qt6::Svg)
add_layer(panels terrane_view terrane_widgets)
add_layer(dialogs terrane_panels)
add_layer(menus terrane_dialogs)

add_library(terrane_editor STATIC main_window.cpp)
set_target_properties(terrane_editor PROPERTIES AUTOMOC OFF)
target_include_directories(terrane_editor PUBLIC .)
target_link_libraries(terrane_editor PUBLIC terrane_menus)

if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(terrane_view PRIVATE <QtWidgets> <rhi/qrhi.h> [["model/editor_model.hpp"]])
    foreach(layer widgets panels dialogs menus editor)
        target_precompile_headers(terrane_${layer} REUSE_FROM terrane_view)
    endforeach()
    # The output of moc joins its folder's unit, except in the lint build, which never runs moc.
    foreach(layer model view widgets panels dialogs menus)
        set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/terrane_${layer}_autogen/mocs_compilation.cpp
            PROPERTIES UNITY_GROUP all_${layer})
    endforeach()
endif()

file(GLOB icons CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} icons/*.svg)
qt_add_resources(terrane_widgets icons PREFIX / FILES ${icons})

set(shaders ${CMAKE_CURRENT_SOURCE_DIR}/render/shaders)
file(GLOB includes CONFIGURE_DEPENDS ${shaders}/*.glsl)
# Any further arguments are macros to define.
function(add_shader name source)
    qt_add_shaders(terrane_render ${name} PREFIX /shaders BASE ${shaders} GLSL "300es,330" NOHLSL NOMSL QUIET
        FILES ${shaders}/${source} OUTPUTS ${name}.qsb DEFINES ${ARGN})
    add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/.qsb/${name}.qsb APPEND DEPENDS ${includes})
endfunction()
foreach(name caster heights mark present sky)
    add_shader(${name}.vert ${name}.vert)
    add_shader(${name}.frag ${name}.frag)
endforeach()
foreach(shading PLAIN TINTED SHADOWED OVERLAID)
    string(TOLOWER ${shading} prefix)
    foreach(stage vert frag)
        add_shader(${prefix}_cubes.${stage} quad.${stage} ${shading} OPAQUE ONLY_CUBES)
        add_shader(${prefix}_far.${stage} quad.${stage} ${shading} OPAQUE ONLY_FAR)
    endforeach()
    add_shader(${prefix}_cutout.vert quad.vert ${shading})
    add_shader(${prefix}_blended.vert quad.vert ${shading} BLENDED)
    add_shader(${prefix}_cutout.frag quad.frag ${shading} CUTOUT)
    add_shader(${prefix}_blended.frag quad.frag ${shading} BLENDED)
endforeach()
