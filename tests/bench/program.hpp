#pragma once

#include "system/files.hpp"
#include "system/program.hpp"

#include <QProcess>

namespace terrane::testing {

/// Returns the program's output; throws if it fails.
inline std::string runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throwError(ErrorCode::Invalid, "{} failed or is not installed: {}", program.toStdString(),
                   process.readAllStandardError().toStdString());
    return process.readAllStandardOutput().toStdString();
}

inline std::string runTerrane(const QStringList& arguments)
{
    return runProgram(QString::fromStdString(executableFolder() / "terrane"), arguments);
}

} // namespace terrane::testing
