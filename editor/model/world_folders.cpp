#include "model/world_folders.hpp"

#include "model/qt_text.hpp"

#include <QSettings>
#include <QStandardPaths>
#include <algorithm>
#include <ranges>

namespace terrane {

std::filesystem::path worldsFolder()
{
    return pathFromQt(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "terrane" / "worlds";
}

std::filesystem::path unusedWorldFolder(std::string name)
{
    std::ranges::replace(name, '/', ' ');
    std::filesystem::path folder = worldsFolder() / name;
    for (int number = 2; QFileInfo::exists(pathToQt(folder)); ++number)
        folder.replace_filename(std::format("{} {}", name, number));
    return folder;
}

std::vector<std::filesystem::path> recentWorlds()
{
    return {std::from_range, QSettings().value("recentWorlds").toStringList() | std::views::transform(pathFromQt)};
}

std::filesystem::path thumbnailOf(const std::filesystem::path& world)
{
    return world / "thumbnail.png";
}

void rememberWorld(const std::filesystem::path& folder)
{
    constexpr int maxWorlds = 10;
    QStringList worlds = QSettings().value("recentWorlds").toStringList();
    worlds.prepend(QDir(pathToQt(folder)).absolutePath());
    worlds.removeDuplicates();
    QSettings().setValue("recentWorlds", worlds.mid(0, maxWorlds));
}

} // namespace terrane
