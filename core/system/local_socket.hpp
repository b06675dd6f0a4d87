#pragma once

// Connections between two processes of one user, by a name that is in no folder, and so ends with its process.

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace terrane {

/// It closes with its last copy.
class LocalSocket {
public:
    struct State;
    explicit LocalSocket(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    /// Returns nothing if no process of this user listens under that name.
    static std::optional<LocalSocket> connect(std::string_view name);

    /// Does nothing if the other end is closed.
    void send(std::string_view bytes) const;
    /// Returns some bytes, or none after the timeout or a stop request. Returns nothing if the other end is closed.
    std::optional<std::string> receive(std::chrono::milliseconds timeout, const std::stop_token& stop = {}) const;

private:
    std::shared_ptr<const State> state_;
};

class LocalListener {
public:
    /// Throws if the system refuses, or the name is taken.
    explicit LocalListener(std::string_view name);

    /// Waits for a process of this user. Returns nothing after a stop request or a failure.
    std::optional<LocalSocket> accept(const std::stop_token& stop);

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace terrane
