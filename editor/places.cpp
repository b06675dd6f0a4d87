#include "places.hpp"

#include "qt_text.hpp"

#include <QSettings>
#include <QStandardPaths>

namespace terrane {

std::filesystem::path worldsFolder()
{
    return pathFromQt(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "terrane" / "worlds";
}

std::filesystem::path unusedWorldFolder()
{
    std::filesystem::path folder = worldsFolder() / "New World";
    for (int number = 2; QFileInfo::exists(pathToQt(folder)); ++number)
        folder.replace_filename(std::format("New World {}", number));
    return folder;
}

std::optional<std::filesystem::path> lastWorld()
{
    const QString folder = QSettings().value("lastWorld").toString();
    return QFileInfo::exists(folder) ? std::optional(pathFromQt(folder)) : std::nullopt;
}

void rememberLastWorld(const std::filesystem::path& folder)
{
    QSettings().setValue("lastWorld", QDir(pathToQt(folder)).absolutePath());
}

} // namespace terrane
