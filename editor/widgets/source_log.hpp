#pragma once

#include "model/plugin_projects.hpp"

#include <QPlainTextEdit>

namespace terrane {

/// Shows messages, in which a click on a source file and line opens that file.
class SourceLog : public QPlainTextEdit {
public:
    explicit SourceLog(PluginProjects& projects);

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// Returns the text that leads up to the link under a point, with that link. Returns "" if there is none.
    QString linkAt(QPoint point) const;

    PluginProjects& projects_;
};

} // namespace terrane
