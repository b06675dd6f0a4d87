#include "commands/command.hpp"
#include "commands/display.hpp"
#include "formats/save_folder.hpp"
#include "hosting/hot_reloader.hpp"
#include "main_window.hpp"

#include "system/program.hpp"
#include "widgets/theme.hpp"

namespace terrane {

Runner defineEditor(Arguments arguments)
{
    const auto folder = arguments.optional(
        "WORLD", "", "Opens the editor on this world or Minecraft save; with none, on the start screen");
    const auto api = apiOption(arguments);
    return [=](Context& context) {
        leaveOwnConsole();
        const auto printed = std::make_shared<PrintedLines>();
        context.printed = [printed](std::string_view text) { printed->add(text); };
        const std::filesystem::path path = folder->value_or("");
        const bool isSave = *folder && SaveFolder::resembles(path) && !exists(path / Store::fileName);
        std::optional<World> named = *folder && !isSave ? std::optional(valueOrThrow(World::open(path))) : std::nullopt;
        Display display(*api);
        const Effects effects = display.device().isSoftware() ? lowEffects : highEffects;
        display.closeDevice();
        applyTheme(savedTheme());
        // The first world's plugins are loaded now, and the others once the window is open.
        if (named)
            std::ignore = attempt([&] {
                context.cacheBackends(named->state().cache);
                valueOrThrow(context.generatorFor(named->state().recipe));
            });
        else
            context.generators(isSave ? "minecraft" : "terrain");
        context.host().loadShipped();
        EditorModel model(context.host().plugins(), context.executor);
        model.printed = printed;
        Document& document = model.document;
        MainWindow window(model, display.api(), effects);
        if (isSave)
            window.open(path);
        else if (named)
            document.adopt(*std::move(named));
        else
            window.showStartScreen();
        const auto reloader = attempt([&] {
            return std::make_unique<HotReloader>(
                context.host(), [&](const Plugins& plugins) { document.setPlugins(plugins); },
                [&](const BuildReport& report) { model.projects.reportBuild(report); },
                [&](const std::string& warning) { document.warnOnceOpen(warning); });
        });
        if (!reloader)
            model.notifications.fail(
                {reloader.error().code, "plugins will not reload, since " + reloader.error().message});
        window.show();
        QApplication::exec();
    };
}

} // namespace terrane
