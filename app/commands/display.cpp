#include "commands/display.hpp"

#include "base/system.hpp"
#include "model/qt_text.hpp"
#include "operations/values.hpp"

#include <QScopeGuard>

#include <QFileInfo>
#include <QFontDatabase>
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
    if (QGuiApplication::platformName().isEmpty() || QGuiApplication::screens().isEmpty())
        std::cerr << "terrane: this command needs a display, and none can be reached; on a machine without one, run it "
                     "under xvfb-run\n";
    else
        std::cerr << "terrane: graphics did not start (" << message.simplified().toStdString()
                  << "); try the other --api\n";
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

Arguments::Parsed<std::string> apiOption(Arguments arguments)
{
    return arguments.withDefault("--api", "opengl|vulkan", "opengl", "The graphics API");
}

Lettering::Lettering(const Warn& warn)
{
    useBundledQt();
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("DISPLAY"); // That platform would use it for OpenGL.
    application_ = std::make_unique<QGuiApplication>(argumentCount_, arguments_.data());
    if (QFontDatabase::families().empty())
        warn("this system has no font, so the picture has no labels; install one, such as DejaVu Sans");
}

Display::Display(std::string_view apiName) : api_(parseApi(apiName))
{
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
    device_ = valueOrThrow(Device::create(api_));
}

} // namespace terrane
