#pragma once

#include <boost/json/value.hpp>

#include <filesystem>
#include <string>
#include <vector>

class QProcess; // The engine's tests also include this header, and have no Qt.

namespace terrane::testing {

struct Outcome {
    /// The status is -1 after a crash.
    int status;
    std::string output, errors;
};

/// An argument of a program. A path becomes one on Windows too.
struct Word : std::string {
    using std::string::string;
    // NOLINTBEGIN(google-explicit-constructor)
    Word(std::string text) : std::string(std::move(text)) {}
    Word(const std::same_as<std::filesystem::path> auto& path) : std::string(path.string()) {}
    // NOLINTEND(google-explicit-constructor)
};
using Words = std::vector<Word>;

void startProgram(QProcess& process, const Word& program, const Words& arguments, const Words& environment = {},
                  const std::filesystem::path& workingFolder = {});
Outcome finish(QProcess& process);

std::string terranePath();
/// Each entry of `environment` is NAME=VALUE, or NAME to remove that variable.
Outcome runProgram(const Word& program, const Words& arguments, const Words& environment = {});
inline Outcome run(const Words& arguments, const Words& environment = {})
{
    return runProgram(terranePath(), arguments, environment);
}
/// Runs terrane with --json, requires success, and returns the parsed output.
boost::json::value runJson(Words arguments);
/// Checks the exit status, and that standard error is one line that contains `cause`.
void checkRefusal(const Outcome& outcome, int status, std::string_view cause);

} // namespace terrane::testing
