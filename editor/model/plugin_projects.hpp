#pragma once

#include "generate/project.hpp"
#include "model/document.hpp"

namespace terrane {

/// Creates the user's plugin projects, and keeps the latest build report of each.
class PluginProjects : public QObject {
    Q_OBJECT

public:
    PluginProjects(Document& document, BackgroundQueue& background, Notifications& notifications);

    /// Creates a project among the user's plugins. The world switches to its generator once that has loaded.
    void createGenerator(const std::string& id, ProjectKind kind, bool opensSource);
    /// Any thread may call this.
    void reportBuild(BuildReport report);
    const std::map<std::filesystem::path, BuildReport>& builds() const { return builds_; }

Q_SIGNALS:
    void buildsChanged();

private:
    Document& document_;
    BackgroundQueue& background_;
    Notifications& notifications_;
    std::map<std::filesystem::path, BuildReport> builds_;
    std::string awaitedGenerator_;
};

} // namespace terrane
