#include "base/profiler.hpp"
#include "commands/command.hpp"
#include "formats/save_folder.hpp"
#include "model/qt_text.hpp"
#include "system/program.hpp"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <iostream>
#include <thread>

namespace terrane {
namespace {

struct Command {
    const char* name;
    const char* help;
    Runner (*define)(Arguments);
};

constexpr auto commands = std::to_array<Command>({
    {"new", "Make a world", defineNew},
    {"set", "Change a world's generator, seed, settings, cache or landmarks, and keep its edits", defineSet},
    {"info", "Describe a world", defineInfo},
    {"check", "Verify everything that a world stores", defineCheck},
    {"recover", "Copy what is readable of a damaged world to a new one", defineRecover},
    {"ground", "Find the top solid block and the water of a column, without the voxel layers", defineGround},
    {"count", "Count the blocks in a box", defineCount},
    {"edit", "Change voxels, shape the land, or add water or a path, as one undo step", defineEdit},
    {"script", "Run a Lua script that edits a world, as one undo step", defineScript},
    {"inspect", "Describe a schematic, a model, a region, a heightmap or a save", defineInspect},
    {"import", "Put a schematic, a model or a region in a world, as one undo step", defineImport},
    {"export", "Write a part of a world as a Minecraft save, a schematic, a model or a heightmap", defineExport},
    {"layer", "List, add or change layers", defineLayer},
    {"feature", "List, change or delete strokes, stamps, lakes, rivers and paths", defineFeature},
    {"undo", "Take back the last steps", defineUndo},
    {"redo", "Repeat steps that were taken back", defineRedo},
    {"render", "Draw a picture of a world", defineRender},
    {"fly", "Stream and draw along a fixed path, and measure it", defineFly},
    {"map", "Draw a shaded map from above", defineMap},
    {"packs", "Try every block of a game jar, resource packs and mods, and name what is broken", definePacks},
    {"section", "Draw a vertical cut along a line, with its caves", defineSection},
    {"stats", "Measure the shares of biomes, heights and water in a square", defineStats},
    {"bake", "Fill the cache for a view of some radius", defineBake},
    {"cache", "Measure, verify or clear the far view's cache", defineCache},
    {"plugin", "List plugins, and make, build, check or profile one", definePlugin},
});

constexpr const char* examples = R"(EXAMPLES:
  terrane                                    Open the editor
  terrane new island --seed 7 --set land=0.4
  terrane edit island raise --at 0,0 --radius 800 --by 120
  terrane import island house.schem --at 0,190,0 --anchor
  terrane render island -o island.png --time 17:30
  terrane export island save --format minecraft --box=-512,-64,-512,511,319,511
  terrane plugin new dunes --lang lua        Start a generator of your own
  terrane edit --help                        Show the options of one command)";

/// The engine's messages name no option, since the editor shows them too. A command appends this advice to them.
constexpr auto adviceByCode = std::to_array<std::pair<ErrorCode, std::string_view>>({
    {ErrorCode::PluginMissing, "name a plugin's folder with --plugin-dir"},
});

std::string withAdvice(const Error& error)
{
    for (const auto& [code, advice] : adviceByCode)
        if (code == error.code)
            return std::format("{}; {}", error.message, advice);
    return error.message;
}

void addCommonOptions(CLI::App& root, Context& context, std::string& trace)
{
    constexpr unsigned maxThreads = 256;
    context.executor = Executor(std::clamp(std::thread::hardware_concurrency(), 1U, maxThreads));
    const std::string group = "Options of every command";
    for (std::vector<CLI::App*> pending{&root}; !pending.empty();) {
        CLI::App* app = pending.back();
        pending.pop_back();
        pending.append_range(app->get_subcommands([](CLI::App*) { return true; }));
        app->add_flag_callback("--json", [&] { context.json = true; }, "Print one JSON object")->group(group);
        app->add_option_function<std::string>(
               "--plugin-dir", [&](const std::string& folder) { context.pluginFolders.emplace_back(folder); },
               "Look for plugins here too; repeatable")
            ->type_name("DIR")
            ->trigger_on_parse()
            ->group(group);
        app->add_flag_callback(
               "--in-process", [&] { context.inProcess = true; }, "Run every generator in this process, for a debugger")
            ->group(group);
        app->add_option_function<unsigned>(
               "--threads", [&](unsigned count) { context.executor = Executor(count); }, "Worker threads")
            ->type_name("N")
            ->check(CLI::Range(1U, maxThreads).description(""))
            ->group(group);
        app->add_option("--trace", trace, "Record a Chrome trace")->type_name("FILE")->group(group);
    }
}

/// Protects a command's world, and the file or the save that it reads or writes.
WriteGuard guardFor(const CLI::App& command)
{
    const auto pathIn = [&](const char* name) {
        const CLI::Option* option = command.get_option_no_throw(name);
        return option != nullptr && !option->empty() ? option->results().front() : std::string();
    };
    const std::string world = pathIn("WORLD");
    const bool isSave =
        !world.empty() && SaveFolder::resembles(world) && !exists(std::filesystem::path(world) / Store::fileName);
    WriteGuard guard(isSave ? "" : world);
    for (const std::string& path : {isSave ? world : "", pathIn("FILE"), pathIn("--output")})
        if (!path.empty())
            guard.protect(path);
    return guard;
}

int fail(int status, std::string message)
{
    boost::replace_all(message, "\n    ", "; "); // These lines are a traceback.
    std::ranges::replace(message, '\n', ' ');
    if (message.starts_with("terrane: ")) // CLI11 names the program too.
        message.erase(0, message.find(' ') + 1);
    std::cerr << "terrane: " << message << (status == 2 ? "; see --help\n" : "\n");
    showUnlessPrinted(sentence(message).toStdString());
    return status;
}

int run(int argumentCount, char** arguments)
{
    CLI::App app("An editor and engine for endless voxel worlds.", "terrane");
    app.set_version_flag("--version", "Terrane " TERRANE_VERSION);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false); // A path may start with a slash there too.
    app.footer(examples);
    app.get_formatter()->enable_footer_formatting(false);
    std::vector<std::pair<CLI::App*, Runner>> runners;
    for (const Command& command : commands) {
        CLI::App* subcommand = app.add_subcommand(command.name, command.help)->footer("");
        runners.emplace_back(subcommand, command.define(Arguments(*subcommand)));
    }
    runners.emplace_back(&app, defineEditor(Arguments(app)));
    Context context;
    std::string trace;
    addCommonOptions(app, context, trace);

    if (argumentCount == 2 && std::string_view(arguments[1]) == "/?")
        return app.exit(CLI::CallForHelp());
    try {
        app.parse(argumentCount, arguments);
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? app.exit(error) : fail(2, error.what());
    }
    if (!app.get_subcommands().empty() && (app.count("WORLD") > 0 || app.count("--api") > 0))
        return fail(2, "a command's world and options go after its name");
    for (const std::filesystem::path& folder : context.pluginFolders)
        if (!std::filesystem::is_directory(folder))
            return fail(1, std::format("--plugin-dir {} is not a folder", folder.string()));

    const auto& [chosen, runner] =
        *std::ranges::find_if(runners, [](const auto& entry) { return entry.first->parsed(); });
    if (!trace.empty())
        valueOrThrow(startTrace(guardFor(*chosen).require(trace, WriteGuard::Output::Trace)));
    int status = 0;
    try {
        runner(context);
    } catch (const Exception& exception) {
        status = fail(exception.error().code == ErrorCode::Malformed ? 2 : 1, withAdvice(exception.error()));
    }
    valueOrThrow(finishTrace());
    return status;
}

} // namespace
} // namespace terrane

int main(int argumentCount, char** arguments)
{
    terrane::prepareProgram();
    try {
        return terrane::run(argumentCount, arguments);
    } catch (const std::exception& error) {
        return terrane::fail(1, error.what());
    }
}
