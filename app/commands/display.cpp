#include "commands/display.hpp"

#include "base/text.hpp"

#include <QScopeGuard>

#include <iostream>

namespace terrane {
namespace {

GraphicsApi parseApi(std::string_view name)
{
    if (lowered(name) != "opengl" && lowered(name) != "vulkan")
        throw UsageError(std::format("--api takes opengl or vulkan, not {:?}", name));
    return lowered(name) == "vulkan" ? GraphicsApi::Vulkan : GraphicsApi::OpenGl;
}

/// Qt's own answer to a missing display is a page of warnings and abort().
void whileStarting(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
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

} // namespace

Arguments::Parsed<std::string> apiOption(Arguments arguments)
{
    return arguments.withDefault("--api", "opengl|vulkan", "opengl", "The graphics API");
}

Display::Display(std::string_view apiName) : api_(parseApi(apiName))
{
    QCoreApplication::setOrganizationName("terrane");
    QCoreApplication::setApplicationName("terrane");
    QCoreApplication::setApplicationVersion(TERRANE_VERSION);
    QGuiApplication::setApplicationDisplayName("Terrane");
    chooseSurfaceFormat();
    const auto restore =
        qScopeGuard([usual = qInstallMessageHandler(whileStarting)] { qInstallMessageHandler(usual); });
    application_ = std::make_unique<QApplication>(argumentCount_, arguments_.data());
    device_ = orAbort(Device::create(api_));
}

} // namespace terrane
