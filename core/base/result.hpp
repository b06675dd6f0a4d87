#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <expected>
#include <format>
#include <functional>
#include <optional>
#include <source_location>
#include <stdexcept>
#include <string>
#include <system_error>
#include <type_traits>

namespace terrane {

/// The kind of a failure, for code that must react to it. People read the message instead.
enum class ErrorCode : std::uint8_t {
    /// An argument has the wrong form, or lies outside its range.
    Malformed,
    /// A value or a request makes no sense, or not in the world's present state.
    Invalid,
    NotFound,
    AlreadyExists,
    /// Another program has the file or the world open.
    Busy,
    /// The system could not read, write or start something.
    Io,
    /// A file does not hold what its format requires.
    Damaged,
    /// The input is valid, but of a format, version or kind that Terrane does not handle.
    Unsupported,
    /// The input is past one of the stated limits, or memory has run out.
    TooLarge,
    /// Blocks lie outside the heights that their destination can hold.
    OutOfRange,
    /// No loaded plugin provides the generator or the cache backend.
    PluginMissing,
    /// A plugin reported an error, crashed, hung or broke the ABI's rules.
    PluginFailed,
    Cancelled,
    /// Terrane has a bug, or a library failed without saying how.
    Internal,
};

struct Error {
    ErrorCode code = ErrorCode::Internal;
    /// One line for a user: what went wrong, where, and what to do.
    std::string message{};

    bool operator==(const Error&) const = default;
};

/// Receives a line about something that did not fail, but that the user should know.
using Warn = std::function<void(const std::string&)>;

template <class Value = void>
using Result = std::expected<Value, Error>;

template <class... Args>
std::unexpected<Error> failure(ErrorCode code, std::format_string<Args...> format, Args&&... args)
{
    return std::unexpected(Error{code, std::format(format, std::forward<Args>(args)...)});
}

/// Carries an error out of a run of steps that fail together, such as a transaction, to the nearest `attempt`.
class Exception : public std::runtime_error {
public:
    explicit Exception(const Error& error) : std::runtime_error(error.message), code_(error.code) {}

    Error error() const { return {code_, what()}; }

private:
    ErrorCode code_;
};

template <class... Args>
[[noreturn]] void throwError(ErrorCode code, std::format_string<Args...> format, Args&&... args)
{
    throw Exception({code, std::format(format, std::forward<Args>(args)...)});
}

template <class Value>
Value valueOrThrow(Result<Value> result)
{
    if (!result)
        throw Exception(result.error());
    if constexpr (!std::is_void_v<Value>)
        return *std::move(result);
}

template <class Value>
std::optional<Error> errorOf(const Result<Value>& result)
{
    return result ? std::nullopt : std::optional(result.error());
}

/// Stops a debug build. A release build gets an error instead, so that one failed action does not end the editor.
inline Error internalError(std::string_view description)
{
    Error error{ErrorCode::Internal, std::format("internal error: {}", description)};
#ifndef NDEBUG
    std::fputs((error.message + '\n').c_str(), stderr);
    std::abort();
#endif
    return error;
}

/// Checks what a caller has promised. Bad input from a user, a file or a plugin gets an ordinary error instead.
inline void precondition(bool holds, const std::source_location& where = std::source_location::current())
{
    if (!holds) [[unlikely]]
        throw Exception(internalError(
            std::format("a precondition of {} is broken, on line {}", where.function_name(), where.line())));
}

/// Converts the exception that is being handled into an error.
inline Error currentError()
{
    try {
        throw;
    } catch (const Exception& exception) {
        return exception.error();
    } catch (const std::bad_alloc&) {
        return {ErrorCode::TooLarge, "there is not enough memory"};
    } catch (const std::system_error& exception) {
        return {ErrorCode::Io, exception.what()};
    } catch (const std::logic_error& exception) {
        return internalError(exception.what());
    } catch (const std::exception& exception) {
        return {ErrorCode::Internal, exception.what()};
    }
}

/// Runs `steps`, and returns what it throws as an error. A `std::logic_error` counts as a broken precondition.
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
    } catch (const std::exception&) {
        return std::unexpected(currentError());
    }
}

} // namespace terrane
