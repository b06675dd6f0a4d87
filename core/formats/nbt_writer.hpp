#pragma once

#include "formats/nbt.hpp"

#include <initializer_list>
#include <span>

namespace terrane::nbt {

/// Appends members to a compound's payload.
class Writer {
public:
    std::string bytes;

    /// Starts a file, which `close` must end.
    static Writer root(std::string_view name = "");

    void head(Type type, std::string_view name);
    void open(std::string_view name) { head(Type::Compound, name); }
    void close() { bytes.push_back('\0'); }
    /// Starts a list. The caller then writes each item's payload: for a compound, its members and `close`.
    void list(std::string_view name, Type itemType, std::size_t count);
    /// Starts an array. The caller then appends the elements.
    void array(Type type, std::string_view name, std::size_t count);

    void byte(std::string_view name, int value);
    void shortInteger(std::string_view name, int value);
    void integer(std::string_view name, std::int32_t value);
    void longInteger(std::string_view name, std::int64_t value);
    void number(std::string_view name, double value);
    /// Takes UTF-8.
    void text(std::string_view name, std::string_view value);
    void texts(std::string_view name, std::span<const std::string_view> values);
    void integers(std::string_view name, std::initializer_list<std::int32_t> values);
    void numbers(std::string_view name, std::initializer_list<double> values);
    /// Writes a list of compounds from their complete payloads.
    void compounds(std::string_view name, std::span<const std::string> payloads);

    void copy(std::string_view name, Tag tag);
    void copyMembers(Tag compound, std::initializer_list<std::string_view> except = {});

    /// Writes only the payload of a string; throws if it is too long for NBT.
    void textPayload(std::string_view value);
};

} // namespace terrane::nbt
