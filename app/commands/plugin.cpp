#include "base/text.hpp"
#include "commands/recipe_options.hpp"
#include "generate/game_settings.hpp"
#include "generate/generator_check.hpp"
#include "hosting/project_builder.hpp"
#include "inspect/generator_profile.hpp"
#include "lod/cache_check.hpp"
#include "operations/values.hpp"
#include "system/conventions.hpp"
#include "system/files.hpp"

#include <future>
#include <iostream>

namespace terrane {
namespace {

void list(Context& context)
{
    boost::json::array plugins;
    std::vector<std::string> lines;
    context.host().loadEverything();
    for (const PluginRecord& record : context.host().plugins().records) {
        plugins.push_back(boost::json::object{
            {"id", record.id},
            {"kind", record.kind},
            {"version", record.version},
            {"name", record.name},
            {"path", record.path.string()},
            {"error", record.error ? boost::json::value(record.error->message) : boost::json::value()}});
        lines.push_back(record.error
                            ? std::format("{:<16} {}: {}", "(not loaded)", record.path.string(), record.error->message)
                            : std::format("{:<16} {} version {}, {}", record.id, record.kind, record.version,
                                          record.path.string()));
    }
    context.report({{"plugins", plugins}}, joined(lines, "\n"));
}

/// A plugin with a shipped id would replace that one, and so change the land of existing worlds.
void requireUnshippedId(const Context& context, const std::string& id)
{
    const PluginHost shipped(std::array{context.paths.shippedPlugins}, context.paths);
    if (std::ranges::contains(shipped.plugins().records, id, &PluginRecord::id))
        throwError(ErrorCode::AlreadyExists,
                   "the folder's name becomes the id, and Terrane has a plugin called {}; choose another", id);
}

Runner defineNewProject(Arguments arguments)
{
    const auto folder = arguments.required("DIR", "", "A new folder, whose name becomes the plugin's id");
    const auto language =
        arguments.optional("--lang", "cpp|lua", "A generator is in Lua unless given, which needs no compiler");
    const auto kind = arguments.withDefault("--kind", "generator|cache", "generator", "A cache backend is in C++");
    return [=](Context& context) {
        const bool isCache = parseChoice("--kind", *kind, std::array<std::string_view, 2>{"generator", "cache"}) == 1;
        const bool isLua = parseChoice("--lang", language->value_or(isCache ? "cpp" : "lua"),
                                       std::array<std::string_view, 2>{"cpp", "lua"}) == 1;
        if (isCache && isLua)
            throwError(ErrorCode::Invalid, "a cache backend cannot be written in Lua; leave out --lang");
        const ProjectKind inCpp = isCache ? ProjectKind::CppCache : ProjectKind::CppGenerator;
        WriteGuard().require(*folder, WriteGuard::Output::Folder);
        requireUnshippedId(context, fullPath(*folder).filename().string());
        const std::filesystem::path source =
            valueOrThrow(createProject(*folder, isLua ? ProjectKind::LuaGenerator : inCpp, context.paths.sdk));
        const std::string id = source.stem().string();
        // On Windows, a backslash at the end would hide the quote after it.
        const std::string shown = (std::filesystem::path(*folder) / "").parent_path().string();
        const std::string quoted = conventions().escapesInShell ? std::format("{:?}", shown) : '"' + shown + '"';
        context.report({{"id", id}, {"source", source.string()}},
                       std::format("Made {0}. To see it:\n{1}  terrane {4} {2} --plugin-dir {3}\n"
                                   "  terrane WORLD --plugin-dir {3}",
                                   source.string(), isLua ? "" : std::format("  terrane plugin build {}\n", quoted), id,
                                   quoted, isCache ? "set WORLD --cache" : "new WORLD --generator"));
    };
}

/// Scripts need no build, but are still checked for errors.
bool holdsOnlyScripts(const std::filesystem::path& folder)
{
    const auto files = listFolder(folder);
    if (!files)
        throwError(files.error().code, "{}: {}", folder.string(), files.error().message);
    return std::ranges::contains(*files, ".lua", extensionOf) && !hasSources(folder);
}

/// Returns the first reason why a plugin in the folder does not load.
std::optional<Error> loadingProblem(const std::filesystem::path& folder, const HostPaths& paths)
{
    const PluginHost host(std::array{folder, paths.shippedPlugins}, paths);
    for (const PluginRecord& record : host.plugins().records)
        if (record.error && record.path.parent_path() == folder)
            return Error{record.error->code,
                         std::format("{} does not load: {}", record.path.string(), record.error->message)};
    return std::nullopt;
}

Runner defineBuild(Arguments arguments)
{
    const auto given = arguments.required("DIR", "", "The project's folder");
    const auto watch = arguments.flag("--watch", "Build again on every save, until interrupted");
    return [=](Context& context) {
        const std::filesystem::path folder = fullPath(*given);
        const auto finishBuild = [&](const BuildReport& report) {
            std::cerr << report.output;
            if (const auto error = report.error.or_else([&] { return loadingProblem(folder, context.paths); }))
                throw Exception(*error);
            context.report({{"seconds", report.seconds}},
                           report.seconds > 0 ? std::format("Built {} in {:.1f} s", *given, report.seconds)
                                              : "Scripts need no building, and these load");
        };
        if (holdsOnlyScripts(folder)) {
            finishBuild({folder});
        } else if (!*watch) {
            finishBuild(buildProject(folder, context.paths));
        } else {
            const auto watcher = ProjectWatcher::of(
                folder, context.paths,
                [&](const BuildReport& report) {
                    if (const Result<> built = report.running ? Result<>() : attempt([&] { finishBuild(report); });
                        !built)
                        std::cerr << std::format("terrane: warning: {}\n", built.error().message);
                },
                context.warner());
            std::promise<void> never;
            never.get_future().wait();
        }
    };
}

/// Holds the options that choose a generator and a recipe to try it with.
class TrialOptions {
public:
    TrialOptions(Arguments arguments, const std::string& help)
        : name_(arguments.required("ID", "", help)),
          seed_(arguments.withDefault("--seed", "N|TEXT", "1", "The seed to try")),
          settings_(arguments.repeated("--set", "KEY=VALUE", "One of the generator's settings; repeatable"))
    {
    }

    const std::string& name() const { return *name_; }

    /// A generator that does not start is the trial's to report.
    std::pair<GeneratorType, Recipe> choose(Context& context) const
    {
        const GeneratorType type = valueOrThrow(context.generators(*name_).named(*name_));
        Recipe recipe = type.adopt({});
        recipe.seed = type.seedOf(*seed_);
        assignTyped(type, recipe.settings, *settings_);
        pinInstalledGame(type, recipe);
        if (const auto started = Generator::create(type, recipe))
            recipe.height = (*started)->declarations().proposedHeight.value_or(recipe.height);
        return {type, recipe};
    }

private:
    Arguments::Parsed<std::string> name_, seed_;
    Arguments::Parsed<std::vector<std::string>> settings_;
};

/// Prints a check's findings with its figures, and fails if there are any.
void reportCheck(Context& context, std::string_view subject, const std::vector<std::string>& problems,
                 boost::json::object figures, const std::string& ifNone, const std::string& speed)
{
    std::vector<std::string> lines = problems.empty() ? std::vector{ifNone} : problems;
    if (!speed.empty())
        lines.push_back(speed);
    figures["ok"] = problems.empty();
    figures["problems"] = boost::json::array(problems.begin(), problems.end());
    context.report(std::move(figures), joined(lines, "\n"));
    if (!problems.empty())
        throwError(ErrorCode::PluginFailed, "{} failed its check: {}", subject, problems.front());
}

void checkBackend(Context& context, const Plugin& backend)
{
    const TemporaryFolder scratch(context.paths.temporary / "terrane-");
    const auto [problems, stores, loads] = checkCache(backend, scratch.path(), context.executor, context.warner());
    reportCheck(context, "the cache backend " + backend.id, problems,
                {{"stores_per_second", stores}, {"loads_per_second", loads}},
                "Regions come back whole and only for their own keys, from several threads and after reopening",
                loads > 0 ? std::format("{:.0f} regions stored and {:.0f} loaded in a second", stores, loads) : "");
}

Runner definePluginCheck(Arguments arguments)
{
    const TrialOptions trial(arguments, "A generator or a cache backend; ID@N names a version");
    return [=](Context& context) {
        if (!context.generators(trial.name()).named(trial.name()))
            if (const auto found = context.host().cacheBackends().find(lowered(trial.name()));
                found != context.host().cacheBackends().end()) {
                checkBackend(context, found->second);
                return;
            }
        const auto [type, recipe] = trial.choose(context);
        const auto [problems, near, far] =
            checkGenerator(type, recipe, context.executor, Context::progress("Checking"), context.warner());
        const double voxels = near * chunkArea * (recipe.height.max - recipe.height.min + 1);
        reportCheck(context, "the generator " + recipe.generator, problems,
                    {{"near_tiles_per_second", near}, {"far_tiles_per_second", far}},
                    "Tiles are the same on every run and thread, have no seams, and agree near and far",
                    near > 0 ? std::format("On one thread: {:.0f} near tiles/s, which is {:.0f} million voxels, and "
                                           "{:.0f} far tiles/s",
                                           near, voxels / 1e6, far)
                             : "");
    };
}

Runner defineProfile(Arguments arguments)
{
    const TrialOptions trial(arguments, "A generator; ID@N names a version");
    const auto stepText =
        arguments.withDefault("--step", "N", "1", "1 for whole tiles, or a power of two for the far view's");
    const auto secondsText = arguments.withDefault("--seconds", "S", "3", "How long to measure");
    return [=](Context& context) {
        const int step = parseInteger("--step", *stepText, 1, 1024);
        if (!std::has_single_bit(static_cast<unsigned>(step)))
            throwError(ErrorCode::Malformed, "--step takes a power of two, not {}", step);
        const double seconds = parseNumberWithin("--seconds", *secondsText, 0.1, 3600);
        const auto [type, recipe] = trial.choose(context);
        const GeneratorProfile profile =
            GeneratorProfile::of(type, recipe, step, seconds, {{}, Context::progress("Profiling")});
        std::vector lines{std::format("{:.0f} tiles/s on one thread, at step {}", profile.tilesPerSecond, step)};
        boost::json::array functions;
        for (const auto& [name, share] : profile.functions) {
            functions.push_back(boost::json::object{{"name", name}, {"share", share}});
            lines.push_back(std::format("{:>6.1f} %  {}", 100 * share, name));
        }
        context.report({{"tiles_per_second", profile.tilesPerSecond}, {"functions", functions}}, joined(lines, "\n"));
    };
}

} // namespace

Runner definePlugin(Arguments arguments)
{
    std::vector<std::pair<Arguments, Runner>> verbs;
    const auto add = [&](const std::string& name, const std::string& help, Runner (*define)(Arguments)) {
        const Arguments verb = arguments.subcommand(name, help);
        verbs.emplace_back(verb, define(verb));
    };
    add("list", "List every plugin found, and why any failed", [](Arguments) -> Runner { return list; });
    add("new", "Make a working generator or cache backend to start from", defineNewProject);
    add("build", "Compile a folder of C++ or C into a plugin", defineBuild);
    add("check", "Test a generator or a cache backend for faults, and time it", definePluginCheck);
    add("profile", "Show where a generator's time goes, by Lua function or by C++ zone", defineProfile);
    return [verbs](Context& context) {
        std::ranges::find_if(verbs, [](const auto& verb) { return verb.first.given(); })->second(context);
    };
}

} // namespace terrane
