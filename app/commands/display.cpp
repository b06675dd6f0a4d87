#include "commands/display.hpp"

#include "model/qt_text.hpp"
#include "model/world_folders.hpp"
#include "operations/values.hpp"
#include "system/conventions.hpp"
#include "system/files.hpp"
#include "system/program.hpp"

#include <QFileInfo>
#include <QFontDatabase>
#include <QScopeGuard>

#include <iostream>

namespace terrane {
namespace {

GraphicsApi parseApi(std::string_view name)
{
    return static_cast<GraphicsApi>(parseChoice("--api", name, std::array<std::string_view, 2>{"opengl", "vulkan"}));
}

/// Without a display, Qt would print a page of warnings and abort.
void reportStartupFailure(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    if (type != QtFatalMsg)
        return;
    const bool hasDisplay = !QGuiApplication::platformName().isEmpty() && !QGuiApplication::screens().isEmpty();
    const std::string text =
        hasDisplay || !conventions().hasDisplayServer
            ? std::format("graphics did not start ({}); try the other --api", message.simplified().toStdString())
            : "this command needs a display, and none can be reached; on a machine without one, run it under xvfb-run";
    std::cerr << "terrane: " << text << '\n';
    showUnlessPrinted(sentence(text).toStdString());
    std::_Exit(1);
}

/// An installed Terrane has its own Qt, whose libraries would look for their data where they were built.
void useBundledQt()
{
    const QString plugins = pathToQt(installFolder() / "lib/terrane/qt6/plugins");
    if (!QFileInfo::exists(plugins))
        return;
    QCoreApplication::setLibraryPaths({plugins});
    for (const auto& [variable, place] : {std::pair("FONTCONFIG_PATH", "/etc/fonts"),
                                          {"FONTCONFIG_FILE", "/etc/fonts/fonts.conf"},
                                          {"XKB_CONFIG_ROOT", "/usr/share/X11/xkb"},
                                          {"XLOCALEDIR", "/usr/share/X11/locale"},
                                          {"XCURSOR_PATH", "~/.local/share/icons:~/.icons:/usr/share/icons"}})
        if (!qEnvironmentVariableIsSet(variable))
            qputenv(variable, place);
}

} // namespace

Arguments::Parsed<std::optional<std::string>> apiOption(Arguments arguments)
{
    return arguments.optional("--api", "opengl|vulkan", "The graphics API; by default the first of these that starts");
}

Lettering::Lettering(const Warn& warn)
{
    useBundledQt();
    if (conventions().hasDisplayServer) { // On Windows, only the native platform finds the fonts.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("DISPLAY"); // That platform would use it for OpenGL.
    }
    application_ = std::make_unique<QGuiApplication>(argumentCount_, arguments_.data());
    if (QFontDatabase::families().empty())
        warn("this system has no font, so the picture has no labels; install one, such as DejaVu Sans");
}

Display::Display(const std::optional<std::string>& apiName) : api_(parseApi(apiName.value_or("opengl")))
{
    chooseSettingsFolder();
    QCoreApplication::setOrganizationName("terrane");
    QCoreApplication::setApplicationName("terrane");
    QCoreApplication::setApplicationVersion(TERRANE_VERSION);
    QGuiApplication::setApplicationDisplayName("Terrane");
    QGuiApplication::setDesktopFileName("terrane");
    useBundledQt();
    chooseSurfaceFormat();
    const auto restore =
        qScopeGuard([previous = qInstallMessageHandler(reportStartupFailure)] { qInstallMessageHandler(previous); });
    application_ = std::make_unique<QApplication>(argumentCount_, arguments_.data());
    Result<std::unique_ptr<Device>> device = Device::create(api_);
    if (!device && !apiName) {
        device = Device::create(api_ = GraphicsApi::Vulkan);
        if (!device)
            throwError(ErrorCode::Io, "neither OpenGL 3.3 nor Vulkan started; install a driver for your graphics card");
    }
    device_ = valueOrThrow(std::move(device));
}

} // namespace terrane
