#pragma once

#include <memory>
#include <stop_token>

namespace terrane {

/// Turns Ctrl+C and the like into a stop request, so that a command can remove what it has half made. The signal ends
/// the process when this object is destroyed, and a second signal does so at once. Only one object may exist at a time.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace terrane
