#pragma once

// A world has one writer at a time. An editor that has a world open gives a command its turn to write, after the edits
// that are waiting, and then shows the result. The command does the work, since its paths and plugins are its own.

#include "base/parallel.hpp"

#include <filesystem>
#include <memory>
#include <thread>
#include <vector>

namespace terrane {

/// Listens for the commands of the same user that want to write to a world.
class WorldLender {
public:
    /// One command's request.
    class Request {
    public:
        virtual ~Request() = default;
        /// Lets the command write, with these plugin folders too, and returns once it has ended. A stop request ends
        /// it.
        virtual void grant(std::span<const std::filesystem::path> pluginFolders, const JobControl& job) = 0;
    };

    /// `requested` is called on a thread of the lender's own. Throws if the system refuses a socket.
    WorldLender(const std::filesystem::path& world, std::function<void(std::shared_ptr<Request>)> requested);

private:
    std::jthread thread_;
};

/// A command's turn to write to a world, which lasts as long as this object.
class WorldLoan {
public:
    /// Waits for the turn. Returns null if no editor lends that world. `revoked` is called on another thread if the
    /// editor cancels the loan or ends, and must end the process.
    static std::unique_ptr<WorldLoan> ask(const std::filesystem::path& world, std::function<void()> revoked);

    /// Returns the folders in which the editor finds its plugins.
    const std::vector<std::filesystem::path>& pluginFolders() const { return pluginFolders_; }

private:
    std::vector<std::filesystem::path> pluginFolders_;
    std::jthread watcher_;
};

} // namespace terrane
