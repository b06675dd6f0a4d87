#pragma once

#include "world_view.hpp"

#include <QStatusBar>

class QLabel;

namespace terrane {

/// How to use the tool, what is under the cursor, where the camera is, and whether everything is saved.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    StatusLine(Document& document, WorldView& view);

    void setHint(const QString& hint);
    void refresh();

private:
    QLabel* addField(const char* name);

    Document& document_;
    WorldView& view_;
    QLabel *hint_, *comparing_, *hovered_, *camera_, *progress_;
};

} // namespace terrane
