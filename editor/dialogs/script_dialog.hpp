#pragma once

#include "model/editor_model.hpp"
#include "script/script.hpp"

class QWidget;

namespace terrane {

/// Asks for an editing script's settings, and runs it on the open world.
class ScriptRunner : public QObject {
    Q_OBJECT

public:
    /// Dialogs appear over the window of `inWindow`.
    ScriptRunner(EditorModel& model, QWidget& inWindow) : model_(model), inWindow_(inWindow) {}

    void start(const std::filesystem::path& file);
    /// Runs the last script with its last settings, on the present selection.
    void runAgain();

Q_SIGNALS:
    void started();

private:
    void ask(const std::filesystem::path& file, const ScriptDescription& description);

    EditorModel& model_;
    QWidget& inWindow_;
    /// These are the values that each script was last run with.
    std::map<std::filesystem::path, Settings> values_;
    std::filesystem::path last_;
    LatestOnlyTask describing_{model_.document.executor()};
};

} // namespace terrane
