#include "model/plugin_projects.hpp"

#include <QDesktopServices>
#include <QUrl>

namespace terrane {

PluginProjects::PluginProjects(Document& document, BackgroundQueue& background, Notifications& notifications)
    : document_(document), background_(background), notifications_(notifications)
{
    connect(&document, &Document::pluginsChanged, this, [this] {
        if (!awaitedGenerator_.empty() && document_.plugins().generators.named(awaitedGenerator_))
            document_.changeRecipe({std::exchange(awaitedGenerator_, {}), {}, {}});
    });
}

void PluginProjects::createGenerator(const std::string& id, ProjectKind kind, bool opensSource)
{
    awaitedGenerator_ = id;
    background_.run(
        [=, this, folder = document_.plugins().paths.userPlugins / id, sdk = document_.plugins().paths.sdk] {
            return [=, this, source = valueOrThrow(createProject(folder, kind, sdk))] {
                if (opensSource && !QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(source))))
                    notifications_.fail(
                        {ErrorCode::Io, "no text editor could be started; open " + source.string() + " yourself"});
            };
        });
}

void PluginProjects::reportBuild(BuildReport report)
{
    background_.onUiThread([this, report = std::move(report)] {
        builds_[report.project] = report;
        Q_EMIT buildsChanged();
    });
}

} // namespace terrane
