#pragma once

// These read the parts of a pack's JSON files, and throw an error that names the key of a wrong part.

#include "base/result.hpp"

#include <boost/json/value.hpp>

namespace terrane::jsonFields {

using boost::json::value;

[[noreturn]] inline void throwWrongKind(std::string_view key, std::string_view kind)
{
    throwError(ErrorCode::Damaged, "\"{}\" must be {}", key, kind);
}

/// Returns null if the parent lacks the key, or is no object.
inline const value* find(const value& parent, std::string_view key)
{
    return parent.is_object() ? parent.get_object().if_contains(key) : nullptr;
}

inline const value& require(const value& parent, std::string_view key)
{
    const value* found = find(parent, key);
    if (found == nullptr)
        throwError(ErrorCode::Damaged, "\"{}\" is missing", key);
    return *found;
}

inline const boost::json::object& objectOf(const value& field, std::string_view key)
{
    if (!field.is_object())
        throwWrongKind(key, "an object");
    return field.get_object();
}

inline const boost::json::array& listOf(const value& field, std::string_view key)
{
    if (!field.is_array())
        throwWrongKind(key, "a list");
    return field.get_array();
}

inline std::string_view textOf(const value& field, std::string_view key)
{
    if (!field.is_string())
        throwWrongKind(key, "text");
    return field.get_string();
}

inline float numberOf(const value& field, std::string_view key)
{
    constexpr double largest = 1e9;
    if (!field.is_number() || !(std::abs(field.to_number<double>()) <= largest))
        throwWrongKind(key, "a number");
    return static_cast<float>(field.to_number<double>());
}

inline float numberOr(const value& parent, std::string_view key, float fallback)
{
    const value* found = find(parent, key);
    return found == nullptr ? fallback : numberOf(*found, key);
}

inline bool flagOr(const value& parent, std::string_view key, bool fallback)
{
    const value* found = find(parent, key);
    return found == nullptr ? fallback : *found == true || *found == "true";
}

/// Runs `steps`, and puts a file's label before what they throw.
auto within(std::string_view label, const auto& steps)
{
    try {
        return steps();
    } catch (const Exception& exception) {
        throwError(exception.error().code, "{}: {}", label, exception.what());
    }
}

} // namespace terrane::jsonFields
