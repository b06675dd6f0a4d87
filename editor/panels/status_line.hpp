#pragma once

#include "panels/panels.hpp"

#include <QStatusBar>

class QLabel;

namespace terrane {

class ActivityBars;

/// Shows the tool's hint, the block under the pointer, the camera's position, and whether everything is saved.
class StatusLine : public QStatusBar {
public:
    explicit StatusLine(const WindowContext& ui);

private:
    void refresh();
    QLabel* addField(const char* name);

    Editing& editing_;
    Document& document_;
    Inspector& inspector_;
    WorldView& view_;
    const CameraNavigator& navigator_;
    const ActionRegistry& actions_;
    QLabel *hint_, *comparing_, *hovered_, *camera_, *progress_;
    ActivityBars* activities_;
};

} // namespace terrane
