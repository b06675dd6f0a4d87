#pragma once

#include "generate/project.hpp"
#include "model/document.hpp"

#include <QRegularExpression>

namespace terrane {

/// Creates the user's plugin projects, and keeps the latest build report of each.
class PluginProjects : public QObject {
    Q_OBJECT

public:
    PluginProjects(Document& document, BackgroundQueue& background, Notifications& notifications);

    /// Creates a project among the user's plugins. Once its generator has loaded, a new world is made on it, or else
    /// the open one switches to it.
    void createGenerator(const std::string& id, ProjectKind kind, bool opensSource, bool makesWorld);
    /// Opens the first source file that a message names, as in "dunes.lua:12", in the user's text editor.
    void openSourceIn(const QString& message);
    /// Has `openSourceIn` look in a script's folder first.
    void noteScript(const std::filesystem::path& file) { scriptFolder_ = file.parent_path(); }
    /// Any thread may call this.
    void reportBuild(BuildReport report);
    const std::map<std::filesystem::path, BuildReport>& builds() const { return builds_; }

Q_SIGNALS:
    void buildsChanged();

private:
    void openInTextEditor(const std::filesystem::path& file);

    Document& document_;
    BackgroundQueue& background_;
    Notifications& notifications_;
    std::map<std::filesystem::path, BuildReport> builds_;
    std::string awaitedGenerator_;
    bool awaitsForNewWorld_ = false;
    std::filesystem::path scriptFolder_;
};

/// Matches the last word of a source file's path, as group 1, and then its line.
const QRegularExpression& sourcePlacePattern();

} // namespace terrane
