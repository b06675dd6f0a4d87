#pragma once

#include <QFileDialog>

#include <filesystem>
#include <functional>

namespace terrane {

/// Returns a dialog that opens once the caller has set it up, and gives the chosen path to `use`. It has no event loop
/// of its own, so `parent` may be destroyed meanwhile.
QFileDialog& askForPath(QWidget* parent, const QString& title, const QString& suggestion,
                        const std::function<void(const std::filesystem::path&)>& use);

} // namespace terrane
