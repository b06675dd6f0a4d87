#pragma once

#include "view/world_view.hpp"

#include <QStatusBar>

class QLabel;

namespace terrane {

class ActivityBars;

/// How to use the tool, what is under the cursor, where the camera is, and whether everything is saved.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Editing& editing, WorldView& view);

    void refresh();

private:
    QLabel* addField(const char* name);

    Editing& editing_;
    Document& document_;
    WorldView& view_;
    QLabel *hint_, *comparing_, *hovered_, *camera_, *progress_;
    ActivityBars* activities_;
};

} // namespace terrane
