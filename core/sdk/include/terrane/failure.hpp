#pragma once

#include <cstring>
#include <exception>

namespace terrane::sdk {

/// The wrapper throws this, since <stdexcept> would nearly double the time that a small plugin takes to compile.
class Failure : public std::exception {
public:
    explicit Failure(const char* reason) { std::strncat(reason_, reason, sizeof(reason_) - 1); }

    const char* what() const noexcept override { return reason_; }

private:
    char reason_[2048]{};
};

} // namespace terrane::sdk
