#pragma once

#include "base/process.hpp"

#include <map>
#include <thread>

namespace terrane {

/// While it lives, Ctrl+C and the like become a request to stop, so that a command can remove what it has half made.
/// The signal then ends the process when this is destroyed, and a second one does so at once. One may exist at a time.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
    Descriptor alarm_;
    std::map<int, void (*)(int)> earlierHandlers_;
    std::jthread listener_;
};

} // namespace terrane
