#pragma once

#include <QIcon>

namespace terrane {

enum class Theme : std::uint8_t { System, Light, Dark };

Theme savedTheme();
/// Also saves the choice.
void applyTheme(Theme theme);

/// Returns an icon from editor/icons, in the theme's colours and sharp at any scale.
QIcon iconNamed(const QString& name);

} // namespace terrane
