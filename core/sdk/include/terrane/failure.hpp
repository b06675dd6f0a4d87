#pragma once

#include <array>
#include <cstring>
#include <exception>

namespace terrane::sdk {

/// The wrapper throws this, since <stdexcept> would nearly double the time that a small plugin takes to compile.
class Failure : public std::exception {
public:
    explicit Failure(const char* reason) { std::strncat(reason_.data(), reason, reason_.size() - 1); }

    const char* what() const noexcept override { return reason_.data(); }

private:
    std::array<char, 2048> reason_{};
};

} // namespace terrane::sdk
