#pragma once

#include "base/system.hpp"

#include <QProcess>

namespace terrane::testing {

/// Returns the program's output; throws if it fails.
inline std::string runTerrane(const QStringList& arguments)
{
    QProcess process;
    process.start(QString::fromStdString(executableFolder() / "terrane"), arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throwError(ErrorCode::Invalid, "terrane failed: {}", process.readAllStandardError().toStdString());
    return process.readAllStandardOutput().toStdString();
}

} // namespace terrane::testing
