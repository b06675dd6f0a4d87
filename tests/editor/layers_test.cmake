# Checks that including upwards in the editor fails to compile. Each layer's variable holds its target's include path.

function(check layer header allowed)
    list(TRANSFORM ${layer} PREPEND -I OUTPUT_VARIABLE flags)
    file(WRITE layers_test.cpp "#include <${header}>\n")
    execute_process(COMMAND ${compiler} -std=c++23 -fPIC ${flags} -M layers_test.cpp
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
    if(allowed AND failed)
        message(SEND_ERROR "${layer} cannot include ${header}:\n${errors}")
    elseif(NOT allowed AND NOT errors MATCHES "layers_test.cpp:1:[0-9]+: fatal error")
        message(SEND_ERROR "${layer} can include ${header}")
    endif()
endfunction()

# There is one header of each layer, from the bottom up.
set(higher render/camera.hpp tools/tool.hpp model/document.hpp view/world_view.hpp widgets/theme.hpp panels/panels.hpp
    dialogs/form_dialog.hpp menus/menus.hpp main_window.hpp)
foreach(layer render tools model view widgets panels dialogs menus)
    list(POP_FRONT higher own)
    check(${layer} ${own} TRUE)
    foreach(header IN LISTS higher)
        check(${layer} ${header} FALSE)
    endforeach()
endforeach()
check(widgets view/world_view.hpp FALSE)
check(tools QString FALSE)
check(render QWidget FALSE)
check(model QWidget FALSE)
