#include "model/plugin_projects.hpp"

#include "model/world_folders.hpp"
#include "system/program.hpp"

#include <QDesktopServices>
#include <QUrl>

namespace terrane {

PluginProjects::PluginProjects(Document& document, BackgroundQueue& background, Notifications& notifications)
    : document_(document), background_(background), notifications_(notifications)
{
    connect(&document, &Document::pluginsChanged, this, [this] {
        if (awaitedGenerator_.empty() || !document_.plugins().generators.named(awaitedGenerator_))
            return;
        const std::string id = std::exchange(awaitedGenerator_, {});
        if (awaitsForNewWorld_)
            document_.create(unusedWorldFolder(id), {id, {}, {}});
        else
            document_.changeRecipe({id, {}, {}});
    });
}

void PluginProjects::createGenerator(const std::string& id, ProjectKind kind, bool opensSource, bool makesWorld)
{
    awaitsForNewWorld_ = makesWorld;
    notifications_.inform(tr("Making the generator %1…").arg(toQt(id)));
    awaitedGenerator_ = id;
    background_.run(
        [=, this, folder = document_.plugins().paths.userPlugins / id, sdk = document_.plugins().paths.sdk] {
            return [=, this, source = valueOrThrow(createProject(folder, kind, sdk))] {
                if (opensSource)
                    openInTextEditor(source);
            };
        });
}

void PluginProjects::openInTextEditor(const std::filesystem::path& file)
{
    if (!openAsText(file) && !QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(file))))
        notifications_.fail({ErrorCode::Io, "no text editor could be started; open " + file.string() + " yourself"});
}

const QRegularExpression& sourcePlacePattern()
{
    static const QRegularExpression pattern(
        R"(([^\s(:]+\.(?:lua|c|cc|cpp|h|hh|hpp|hxx|inc|inl|ipp|tpp|json|mcmeta)):\d+)",
        QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

void PluginProjects::openSourceIn(const QString& message)
{
    const QRegularExpressionMatch match = sourcePlacePattern().match(message);
    if (!match.hasMatch())
        return;
    // A message names a file from its project's folder. The projects that are in trouble or in use are the likeliest.
    std::vector<std::filesystem::path> folders;
    for (const PluginRecord& record : document_.plugins().records)
        if (message.contains(pathToQt(record.path)))
            folders.push_back(record.path.parent_path());
    if (document_.isOpen())
        folders.push_back(document_.snapshot().generator->plugin().folder);
    folders.push_back(scriptFolder_);
    folders.append_range(builds_ | std::views::keys);
    for (const PluginRecord& record : document_.plugins().records)
        folders.push_back(record.path.parent_path());
    // The path may hold spaces, so it may start after any of the line's.
    const QString line = message.left(match.capturedEnd(1)).section('\n', -1);
    std::vector<std::filesystem::path> names;
    for (qsizetype start = 0; start < line.size(); ++start)
        if (start == 0 || line[start - 1] == ' ' || line[start - 1] == '(')
            names.push_back(pathFromQt(line.mid(start)));
    background_.run([this, folders, names] -> Continuation {
        for (const std::filesystem::path& name : names)
            for (const std::filesystem::path& folder : folders)
                if (std::error_code error; !folder.empty() && is_regular_file(folder / name, error))
                    return [this, file = folder / name] { openInTextEditor(file); };
        throwError(ErrorCode::NotFound, "the file {} was not found in any plugin's folder", names.back().string());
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
