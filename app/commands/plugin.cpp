#include "base/system.hpp"
#include "base/text.hpp"
#include "commands/recipe_options.hpp"
#include "commands/values.hpp"
#include "generate/generator_check.hpp"
#include "hosting/project_builder.hpp"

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

Runner defineNewProject(Arguments arguments)
{
    const auto folder = arguments.required("DIR", "", "A new folder, whose name becomes the generator's id");
    const auto language = arguments.withDefault("--lang", "cpp|lua", "lua", "Lua needs no compiler");
    return [=](Context& context) {
        const bool lua = parseChoice("--lang", *language, std::array<std::string_view, 2>{"cpp", "lua"}) == 1;
        WriteGuard().require(*folder, WriteGuard::Output::Folder);
        const std::filesystem::path source =
            valueOrThrow(createProject(*folder, lua ? Language::Lua : Language::Cpp, context.paths.sdk));
        const std::string id = source.stem();
        context.report({{"id", id}, {"source", source.string()}},
                       std::format("Made {0}. To see it:\n{1}  terrane new WORLD --generator {2} --plugin-dir {3:?}\n"
                                   "  terrane WORLD --plugin-dir {3:?}",
                                   source.string(), lua ? "" : std::format("  terrane plugin build {:?}\n", *folder),
                                   id, *folder));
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

Runner defineGeneratorCheck(Arguments arguments)
{
    const auto name = arguments.required("ID", "", "A generator; ID@N names a version");
    const auto seed = arguments.withDefault("--seed", "N|TEXT", "1", "The seed to try");
    const auto settings = arguments.repeated("--set", "KEY=VALUE", "One of the generator's settings; repeatable");
    return [=](Context& context) {
        const GeneratorCatalogue& catalogue = context.generators(*name);
        const GeneratorType type = valueOrThrow(catalogue.named(*name));
        Recipe recipe = type.adopt({});
        recipe.seed = seedFromText(*seed);
        for (const std::string& assignment : *settings)
            valueOrThrow(type.assign(recipe.settings, assignment));

        const auto [problems, near, far] =
            checkGenerator(type, recipe, context.executor, Context::progress("Checking"));
        std::vector<std::string> lines = problems;
        if (problems.empty())
            lines.emplace_back("Tiles are the same on every run and thread, have no seams, and agree near and far");
        if (near > 0)
            lines.push_back(
                std::format("On one thread: {:.0f} near tiles/s, which is {:.0f} million voxels, and {:.0f} "
                            "far tiles/s",
                            near, near * chunkArea * (recipe.height.max - recipe.height.min + 1) / 1e6, far));
        context.report({{"ok", problems.empty()},
                        {"problems", boost::json::array(problems.begin(), problems.end())},
                        {"near_tiles_per_second", near},
                        {"far_tiles_per_second", far}},
                       joined(lines, "\n"));
        if (!problems.empty())
            throwError(ErrorCode::PluginFailed, "the generator {} failed its check: {}", recipe.generator,
                       problems.front());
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
    add("new", "Make a working generator to start from", defineNewProject);
    add("build", "Compile a folder of C++ or C into a plugin", defineBuild);
    add("check", "Test a generator for determinism, seams and its far view, and time it", defineGeneratorCheck);
    return [verbs](Context& context) {
        std::ranges::find_if(verbs, [](const auto& verb) { return verb.first.given(); })->second(context);
    };
}

} // namespace terrane
