#pragma once

#include "model/block_icons.hpp"
#include "model/cache_monitor.hpp"
#include "model/camera_navigator.hpp"
#include "model/hotbar.hpp"
#include "model/inspector.hpp"
#include "model/plugin_projects.hpp"
#include "model/printed_lines.hpp"

namespace terrane {

/// All of the editor's state that is not a widget. It must outlive its window.
struct EditorModel {
    EditorModel(Plugins plugins, const Executor& executor)
        : background(executor, notifications), document(std::move(plugins), executor, background, notifications)
    {
    }

    Notifications notifications;
    BackgroundQueue background;
    Document document;
    CameraNavigator navigator{document, background};
    CacheMonitor cache{document};
    PluginProjects projects{document, background, notifications};
    Editing editing{document, background, notifications};
    Hotbar hotbar{editing};
    Inspector inspector{document, navigator};
    PackLibrary packs{background, notifications};
    BlockIcons icons{document, packs};
    /// The program passes this to the plugins' helpers, which may outlive the model.
    std::shared_ptr<PrintedLines> printed = std::make_shared<PrintedLines>();
};

} // namespace terrane
