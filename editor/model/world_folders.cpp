#include "model/world_folders.hpp"

#include "model/qt_text.hpp"
#include "system/conventions.hpp"
#include "system/file_names.hpp"

#include <QSettings>

#include <QDir>
#include <algorithm>
#include <ranges>

namespace terrane {

void chooseSettingsFolder()
{
    if (const std::filesystem::path folder = userFolders().settings; !folder.empty()) {
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, pathToQt(folder));
    }
}

std::filesystem::path worldsFolder()
{
    return userFolders().data / "worlds";
}

QString savesOrHomeFolder()
{
    const QDir saves(pathToQt(minecraftFolder(userFolders().home) / "saves"));
    return saves.exists() ? saves.path() : QDir::homePath();
}

std::filesystem::path unusedWorldFolder(std::string name)
{
    std::ranges::replace(name, '/', ' ');
    name = portableName(name);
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
