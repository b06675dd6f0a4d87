#pragma once

#include "base/system.hpp"

#include <fstream>
#include <thread>

namespace terrane::testing {

inline std::string contentsOf(const std::filesystem::path& file)
{
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

inline void save(const std::filesystem::path& file, std::string_view bytes)
{
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

/// A build of fixtures/evolving.cpp.
inline std::string evolving(std::string_view build)
{
    return contentsOf(std::format(FIXTURE_FOLDER "/evolving/{}.so", build));
}

/// The processes that one has started and not yet waited for.
inline std::vector<std::string> childrenOf(const std::string& process = "self")
{
    std::vector<std::string> children;
    for (const std::filesystem::path& thread : orAbort(listFolder("/proc/" + process + "/task"))) {
        std::ifstream in(thread / "children");
        children.insert(children.end(), std::istream_iterator<std::string>(in), {});
    }
    return children;
}

/// For what another thread or process is about to do. False if it has not within a minute.
bool eventually(const auto& condition)
{
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

} // namespace terrane::testing
