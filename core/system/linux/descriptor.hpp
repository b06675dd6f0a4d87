#pragma once

#include "base/result.hpp"

#include <unistd.h>

#include <fstream>
#include <utility>

namespace terrane {

/// Throws the error of the last system call, unless it succeeded.
inline void requireResource(bool succeeded)
{
    if (!succeeded)
        throwError(ErrorCode::Io, "the system refused a resource: {}", std::generic_category().message(errno));
}

/// Owns an open file of any kind.
class Descriptor {
public:
    /// Takes the result of a system call, and throws that call's error if it is negative.
    explicit Descriptor(int number) : number_(number) { requireResource(number >= 0); }
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor()
    {
        if (number_ >= 0)
            close(number_);
    }

    int number() const { return number_; }

private:
    int number_;
};

inline std::size_t residentBytesOf(int processId)
{
    std::size_t mappedPages = 0;
    std::size_t residentPages = 0;
    std::ifstream(std::format("/proc/{}/statm", processId)) >> mappedPages >> residentPages;
    return residentPages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

} // namespace terrane
