#include "hosting/project_builder.hpp"

#include "base/text.hpp"
#include "formats/bytes.hpp"
#include "host/plugin_file.hpp"
#include "hosting/host_paths.hpp"
#include "system/conventions.hpp"
#include "system/files.hpp"
#include "system/process.hpp"
#include "system/program.hpp"
#include "world/write_guard.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;
using Paths = std::set<fs::path>;
using Words = std::vector<std::string>;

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

fs::path libraryOf(const fs::path& project)
{
    return (project / project.filename()) += conventions().libraryExtension;
}

/// Returns the libraries that ship beside the plugin, such as libshapes.so or libshapes.so.2.
Paths librariesBeside(const fs::path& project)
{
    Paths files = listFolder(project).value_or(Paths());
    std::erase_if(files, [&](const fs::path& file) {
        const std::string name = file.filename().string();
        return !name.starts_with("lib") || !name.contains(conventions().libraryExtension) || file == libraryOf(project);
    });
    return files;
}

/// Returns what a build depends on, and the folders in which more may appear.
FileTree inputsOf(const fs::path& project)
{
    FileTree inputs = listTree(project).value_or(FileTree{listFolder(project).value_or(Paths()), {project}});
    constexpr std::array<std::string_view, 8> headers{".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"};
    std::erase_if(inputs.files,
                  [&](const fs::path& file) { return !std::ranges::contains(headers, extensionOf(file)); });
    inputs.files.merge(sourcesOf(project));
    inputs.files.merge(librariesBeside(project));
    inputs.files.insert(project / projectFlagsFile);
    return inputs;
}

/// Splits text at the spaces outside double quotes. Three quotes in a row stand for one literal quote.
Words splitCommand(std::string_view text)
{
    Words words(1);
    bool isQuoted = false;
    for (int quotes = 0; const char letter : text) {
        if (letter == '"' && ++quotes < 3)
            continue;
        if (std::exchange(quotes, 0) == 1)
            isQuoted = !isQuoted;
        if (!isQuoted && std::isspace(letter, std::locale::classic()))
            words.emplace_back();
        else
            words.back() += letter;
    }
    std::erase(words, "");
    return words;
}

/// Returns the command in CXX, or else the compiler that built Terrane, or else one in PATH.
Words compiler()
{
    if (Words named = splitCommand(environmentVariable("CXX")); !named.empty())
        return named;
    if (std::error_code error; fs::exists(TERRANE_COMPILER, error))
        return {TERRANE_COMPILER};
    for (const std::string& name : conventions().compilers)
        if (const std::optional<fs::path> found = findInPath(name))
            return {found->string()};
    throwError(ErrorCode::NotFound, "there is no C++ compiler in PATH; {}, or name one in CXX",
               conventions().compilerAdvice);
}

Words flagsOf(const fs::path& project)
{
    const fs::path file = project / projectFlagsFile;
    if (!fs::exists(fs::symlink_status(file)))
        return {};
    const Result<std::string> text = attempt([&] { return toUtf8(readWhole(file)); });
    if (!text)
        throwError(text.error().code, "{}: {}", file.string(), text.error().message);
    Words flags;
    for (const std::string_view line : linesOf(*text))
        if (!line.starts_with('#'))
            flags.append_range(splitCommand(line));
    return flags;
}

void runCompiler(const Words& arguments, BuildReport& report, const std::stop_token& stop)
{
    Words command = compiler();
    command.append_range(arguments);
    command.append_range(flagsOf(report.project));
    const auto process =
        attempt([&] { return std::make_unique<ChildProcess>(command, ChildProcess::Role::Tool, report.project); });
    if (!process)
        throwError(process.error().code, "cannot run the compiler {}; {}, or name one in CXX", command.front(),
                   conventions().compilerAdvice);
    const bool succeeded = (*process)->wait(stop);
    report.output += (*process)->output();
    if (!succeeded)
        throwError(ErrorCode::Invalid, "{} does not compile", report.project.string());
}

/// Replaces the library in one step, so that nobody loads half of it.
void replaceLibrary(const fs::path& library, const fs::path& linked)
{
    const fs::path target = WriteGuard().require(library, WriteGuard::Output::File);
    const Result<> replaced = attempt([&] {
        const TemporaryFolder beside(target.parent_path() / ".terrane-");
        const fs::path copy = beside.path() / "library";
        fs::copy_file(linked, copy);
        syncToDisk(copy);
        renameFile(copy, target);
    });
    if (!replaced)
        throwError(replaced.error().code, "cannot write {}: {}", library.string(), replaced.error().message);
}

void compileAndLink(BuildReport& report, const HostPaths& paths, const std::stop_token& stop)
{
    const Paths sources = sourcesOf(report.project);
    if (sources.empty())
        throwError(ErrorCode::NotFound,
                   "{} has no .lua, .cpp or .c file to build; `terrane plugin new` makes a project",
                   report.project.string());
    const auto scratch = attempt([&] { return std::make_unique<TemporaryFolder>(paths.temporary / "terrane-"); });
    if (!scratch)
        throwError(scratch.error().code, "the temporary folder cannot be written: {}", scratch.error().message);
    Words linking;
    for (const fs::path& source : sources) {
        const bool isC = extensionOf(source) == ".c";
        linking.push_back(((*scratch)->path() / std::format("{}.o", linking.size())).string());
        const std::string name = source.filename().string();
        Words compiling{"-x",
                        isC ? "c" : "c++",
                        isC ? "-std=c11" : "-std=c++20",
                        "-O2",
                        "-g1",
                        "-Wall",
                        "-ffp-contract=off",
                        "-fno-math-errno"};
        compiling.append_range(conventions().compileFlags);
        compiling.append_range(Words{"-isystem", paths.sdk.include.string(), "-c",
                                     name.starts_with('-') ? "./" + name : name, "-o", linking.back()});
        runCompiler(compiling, report, stop);
    }
    const fs::path linked = (*scratch)->path() / libraryOf(report.project).filename();
    linking.append_range(pluginLinkFlags(paths.sdk.linkerScript, !librariesBeside(report.project).empty()));
    linking.append_range(Words{"-o", linked.string()});
    runCompiler(linking, report, stop);
    replaceLibrary(libraryOf(report.project), linked);
}

bool isUpToDate(const fs::path& project)
{
    const auto built = modifiedAt(libraryOf(project));
    return std::ranges::all_of(inputsOf(project).files,
                               [&](const fs::path& input) { return modifiedAt(input) < built; });
}

/// Remembers what each project was last built from.
class Rebuilder {
public:
    Rebuilder(HostPaths paths, ProjectWatcher::Listener listener, bool trustOldBuilds)
        : paths_(std::move(paths)), listener_(std::move(listener)), trustOldBuilds_(trustOldBuilds)
    {
    }

    /// Returns the folders to watch for it.
    Paths buildIfChanged(const fs::path& project, const std::stop_token& stop)
    {
        const FileTree inputs = inputsOf(project);
        std::uint64_t digest = 0;
        for (const fs::path& input : inputs.files)
            if (const auto file = PluginFile::read(input))
                digest = digestOf(input.string(), digest + (*file)->digest);
        const auto [known, isNew] = digests_.emplace(project, digest);
        if (isNew ? trustOldBuilds_ && isUpToDate(project) : std::exchange(known->second, digest) == digest)
            return inputs.folders;
        listener_({.project = project, .running = true});
        if (const BuildReport report = buildProject(project, paths_, stop); !stop.stop_requested())
            listener_(report);
        return inputs.folders;
    }

private:
    HostPaths paths_;
    ProjectWatcher::Listener listener_;
    bool trustOldBuilds_;
    std::map<fs::path, std::uint64_t> digests_;
};

} // namespace

bool hasSources(const fs::path& folder)
{
    return !sourcesOf(folder).empty();
}

BuildReport buildProject(const fs::path& folder, const HostPaths& paths, const std::stop_token& stop)
{
    BuildReport report{.project = fullPath(folder)};
    const auto start = std::chrono::steady_clock::now();
    if (const Result<> built = attempt([&] { compileAndLink(report, paths, stop); }); !built)
        report.error = built.error();
    report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return report;
}

ProjectWatcher ProjectWatcher::of(const fs::path& project, HostPaths paths, Listener listener, Warn warn)
{
    return {std::move(warn),
            [folder = fullPath(project), rebuilder = Rebuilder(std::move(paths), std::move(listener), false)](
                const std::stop_token& stop) mutable { return rebuilder.buildIfChanged(folder, stop); }};
}

ProjectWatcher ProjectWatcher::within(std::vector<fs::path> pluginFolders, HostPaths paths, Listener listener,
                                      Warn warn)
{
    return {std::move(warn),
            [roots = std::move(pluginFolders),
             rebuilder = Rebuilder(std::move(paths), std::move(listener), true)](const std::stop_token& stop) mutable {
                Paths folders(std::from_range, roots | std::views::transform(fullPath));
                std::error_code error;
                for (const fs::path& root : roots)
                    for (const fs::path& inner : listFolder(fullPath(root)).value_or(Paths()))
                        if (!isHidden(inner) && fs::is_directory(inner, error))
                            folders.insert(inner);
                Paths watched = folders;
                for (const fs::path& folder : folders)
                    if (fs::exists(folder / projectFlagsFile, error))
                        watched.merge(rebuilder.buildIfChanged(folder, stop));
                return watched;
            }};
}

} // namespace terrane
