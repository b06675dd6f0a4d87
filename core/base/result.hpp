#pragma once

#include <expected>
#include <format>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace terrane {

/// One line for a user: what went wrong, where, and what to do.
struct Error {
    std::string message;

    bool operator==(const Error&) const = default;
};

template <class Value = void>
using Result = std::expected<Value, Error>;

template <class... Args>
std::unexpected<Error> failure(std::format_string<Args...> format, Args&&... args)
{
    return std::unexpected(Error{std::format(format, std::forward<Args>(args)...)});
}

/// Unwinds a run of steps that fail together, such as a transaction, up to the nearest `attempt`.
class Abort : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void abortWith(std::format_string<Args...> format, Args&&... args)
{
    throw Abort(std::format(format, std::forward<Args>(args)...));
}

template <class Value>
Value orAbort(Result<Value> result)
{
    if (!result)
        throw Abort(result.error().message);
    if constexpr (!std::is_void_v<Value>)
        return *std::move(result);
}

/// Turns whatever `steps` throws, the standard library's exceptions included, into an error.
template <class Steps>
Result<std::invoke_result_t<Steps>> attempt(Steps&& steps)
{
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Steps>>) {
            std::forward<Steps>(steps)();
            return {};
        } else {
            return std::forward<Steps>(steps)();
        }
    } catch (const std::exception& error) {
        return std::unexpected(Error{error.what()});
    }
}

} // namespace terrane
