#include "host/project_builder.hpp"

#include "base/system.hpp"
#include "host/plugin_file.hpp"
#include "world/write_guard.hpp"

#include <QProcess>
#include <QSaveFile>
#include <QTemporaryDir>
#include <QTextStream>

namespace terrane {
namespace {

namespace fs = std::filesystem;
using Paths = std::set<fs::path>;

QString toQt(const fs::path& path)
{
    return QFile::decodeName(path.c_str());
}

Paths filesIn(const fs::path& folder, std::initializer_list<std::string_view> extensions)
{
    Paths files = listFolder(folder).value_or(Paths());
    std::erase_if(files, [&](const fs::path& file) {
        return isHidden(file) || !std::ranges::contains(extensions, extensionOf(file));
    });
    return files;
}

Paths sourcesOf(const fs::path& project)
{
    return filesIn(project, {".c", ".cc", ".cpp"});
}

Paths inputsOf(const fs::path& project)
{
    Paths inputs = sourcesOf(project);
    inputs.merge(filesIn(project, {".h", ".hpp"}));
    inputs.insert(project / projectFlagsFile);
    return inputs;
}

fs::path libraryOf(const fs::path& project)
{
    return (project / project.filename()) += ".so";
}

/// The one in CXX, or the one that built Terrane, or the system's.
QStringList compiler()
{
    if (const QStringList named = QProcess::splitCommand(qEnvironmentVariable("CXX")); !named.isEmpty())
        return named;
    return {QFileInfo::exists(TERRANE_COMPILER) ? TERRANE_COMPILER : "c++"};
}

QStringList ownFlagsOf(const fs::path& project)
{
    QFile file(project / projectFlagsFile);
    QStringList flags;
    if (file.open(QIODevice::ReadOnly))
        for (QTextStream lines(&file); !lines.atEnd();)
            if (const QString line = lines.readLine().trimmed(); !line.startsWith('#'))
                flags += QProcess::splitCommand(line);
    return flags;
}

void runCompiler(const QStringList& arguments, BuildReport& report, const std::stop_token& stop)
{
    const QStringList command = compiler() + arguments;
    QProcess process;
    process.setWorkingDirectory(toQt(report.project));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(command.front(), command.sliced(1), QIODevice::ReadOnly);
    if (!process.waitForStarted())
        throwError("cannot run the compiler {}; install g++ or clang++, or name one in CXX",
                   command.front().toStdString());
    while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning)
        if (stop.stop_requested())
            process.kill();
    report.output += process.readAll().toStdString();
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throwError("{} does not compile", report.project.string());
}

void compileAndLink(BuildReport& report, const std::stop_token& stop)
{
    const fs::path& project = report.project;
    const Paths sources = sourcesOf(project);
    if (sources.empty())
        throwError("{} has no .cpp or .c file to build; `terrane plugin new` makes a project", project.string());
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        throwError("the temporary folder cannot be written: {}", scratch.errorString().toStdString());
    const QStringList own = ownFlagsOf(project);
    QStringList objects;
    for (const fs::path& source : sources) {
        const bool plainC = extensionOf(source) == ".c";
        objects += scratch.filePath(QString::number(objects.size()) + ".o");
        const QString name = toQt(source.filename());
        runCompiler(QStringList{"-x", plainC ? "c" : "c++", plainC ? "-std=c11" : "-std=c++20", "-O2", "-g1", "-Wall",
                                "-fPIC", "-fvisibility=hidden", "-ffp-contract=off", "-fno-math-errno", "-isystem",
                                toQt(installFolder() / "include"), "-c", name.startsWith('-') ? "./" + name : name,
                                "-o", objects.back()} +
                        own,
                    report, stop);
    }
    QFile linked(scratch.filePath("linked.so"));
    runCompiler(objects +
                    QStringList{"-shared", "-pthread", "-Wl,--no-undefined", "-Xlinker",
                                "--version-script=" + toQt(installFolder() / "share/terrane/plugin.map"), "-o",
                                linked.fileName()} +
                    own,
                report, stop);

    QSaveFile library(toQt(WriteGuard().require(libraryOf(project), WriteGuard::Output::File)));
    if (!linked.open(QIODevice::ReadOnly) || !library.open(QIODevice::WriteOnly) ||
        library.write(linked.readAll()) < 0 || !library.commit())
        throwError("cannot write {}: {}", libraryOf(project).string(), library.errorString().toStdString());
}

bool isUpToDate(const fs::path& project)
{
    std::error_code missing; // which gives the earliest time there is
    const auto built = fs::last_write_time(libraryOf(project), missing);
    return std::ranges::all_of(inputsOf(project),
                               [&](const fs::path& input) { return fs::last_write_time(input, missing) < built; });
}

/// Remembers what each project was last built from.
class Rebuilder {
public:
    Rebuilder(ProjectWatcher::Listener listener, bool trustOldBuilds)
        : listener_(std::move(listener)), trustOldBuilds_(trustOldBuilds)
    {
    }

    void look(const fs::path& project, const std::stop_token& stop)
    {
        std::uint64_t digest = 0;
        for (const fs::path& input : inputsOf(project))
            if (const auto file = PluginFile::read(input))
                digest = digestOf((*file)->name, digest + (*file)->digest);
        const auto [known, isNew] = digests_.emplace(project, digest);
        if (isNew ? trustOldBuilds_ && isUpToDate(project) : std::exchange(known->second, digest) == digest)
            return;
        listener_({.project = project, .running = true});
        if (const BuildReport report = buildProject(project, stop); !stop.stop_requested())
            listener_(report);
    }

private:
    ProjectWatcher::Listener listener_;
    bool trustOldBuilds_;
    std::map<fs::path, std::uint64_t> digests_;
};

} // namespace

bool hasSources(const fs::path& folder)
{
    return !sourcesOf(folder).empty();
}

BuildReport buildProject(const fs::path& folder, const std::stop_token& stop)
{
    BuildReport report{.project = fullPath(folder)};
    const auto start = std::chrono::steady_clock::now();
    if (const Result<> built = attempt([&] { compileAndLink(report, stop); }); !built)
        report.error = built.error();
    report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return report;
}

ProjectWatcher ProjectWatcher::of(const fs::path& project, Listener listener, FolderWatcher::Warn warn)
{
    return ProjectWatcher(std::move(warn),
                          [folder = fullPath(project),
                           rebuilder = Rebuilder(std::move(listener), false)](const std::stop_token& stop) mutable {
                              rebuilder.look(folder, stop);
                              return Paths{folder};
                          });
}

ProjectWatcher ProjectWatcher::within(std::vector<fs::path> pluginFolders, Listener listener, FolderWatcher::Warn warn)
{
    return {std::move(warn), [roots = std::move(pluginFolders),
                              rebuilder = Rebuilder(std::move(listener), true)](const std::stop_token& stop) mutable {
                Paths folders(std::from_range, roots | std::views::transform(fullPath));
                std::error_code error;
                for (const fs::path& root : roots)
                    for (const fs::path& inner : listFolder(fullPath(root)).value_or(Paths()))
                        if (!isHidden(inner) && fs::is_directory(inner, error))
                            folders.insert(inner);
                for (const fs::path& folder : folders)
                    if (fs::exists(folder / projectFlagsFile, error))
                        rebuilder.look(folder, stop);
                return folders;
            }};
}

} // namespace terrane
