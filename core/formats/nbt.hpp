#pragma once

// Java Edition's NBT. A tag is a view of the file's own bytes, so reading builds no tree, and a copy is exact.

#include "formats/bytes.hpp"

#include <array>
#include <optional>

namespace terrane::nbt {

/// The game has the same limit.
inline constexpr int maxDepth = 512;

enum class Type : std::uint8_t { End, Byte, Short, Int, Long, Float, Double, Bytes, Text, List, Compound, Ints, Longs };

/// Validates the payload at the start of `bytes`, and returns its length.
std::size_t measure(Type type, std::string_view bytes);

/// A view of one tag. A missing tag has the type End, no members and no items.
class Tag {
public:
    Tag() = default;
    Tag(Type type, std::string_view payload) : type_(type), payload_(payload) {}

    /// Returns the root of an uncompressed file without validating it. Its payload extends to the end of the file.
    static Tag rootOf(std::string_view file);
    static Tag checkedRootOf(std::string_view file);

    explicit operator bool() const { return type_ != Type::End; }
    Type type() const { return type_; }
    std::string_view payload() const { return payload_; }

    // NOLINTBEGIN(misc-no-recursion): A visitor may descend, as deeply as `maxDepth`.
    /// Walks a compound in one pass, and returns its length. `enter(name, tag)` receives each member with a payload
    /// that extends past the member's end, and must return the member's true length.
    std::size_t enterMembers(const auto& enter) const
    {
        if (type_ != Type::Compound)
            return length();
        ByteReader<> in(payload_);
        while (const auto number = in.get<std::uint8_t>()) {
            const std::string_view name = in.take(in.get<std::uint16_t>());
            in.take(enter(name, Tag(Type{number}, in.rest())));
        }
        return payload_.size() - in.rest().size();
    }

    std::size_t enterItems(const auto& enter) const
    {
        if (type_ != Type::List)
            return length();
        ByteReader<> in(payload_);
        const Type itemType{in.get<std::uint8_t>()};
        for (auto left = in.get<std::int32_t>(); left > 0; --left)
            in.take(enter(Tag(itemType, in.rest())));
        return payload_.size() - in.rest().size();
    }

    /// Validates the tag, and returns it trimmed to its own payload.
    Tag checked() const { return {type_, payload_.substr(0, length())}; }

    /// Calls `visit(name, tag)` for each member of a compound.
    void forEachMember(const auto& visit) const
    {
        if (type_ == Type::Compound)
            enterMembers([&](std::string_view name, Tag member) {
                visit(name, member = member.checked());
                return member.payload_.size();
            });
    }

    void forEachItem(const auto& visit) const
    {
        if (type_ == Type::List)
            enterItems([&](Tag item) {
                visit(item = item.checked());
                return item.payload_.size();
            });
    }
    // NOLINTEND(misc-no-recursion)

    Tag operator[](std::string_view name) const;
    /// Returns a member; throws if it is missing or has another type.
    Tag require(std::string_view name, Type type) const;
    Tag orElse(Tag other) const { return *this ? *this : other; }
    Tag firstItem() const;

    /// Returns the length of a list or an array, and 0 for any other type.
    std::size_t size() const;
    /// Returns an array's elements as they are stored, or a string's bytes. It is empty for any other type.
    std::string_view body() const;
    std::optional<std::int64_t> integer() const;
    /// Returns an integer clamped to the range of `int`.
    int smallInteger(int fallback = 0) const;
    std::optional<double> number() const;
    /// Reads a list or an array of three numbers, or a compound's x, y and z. Each must be within 2^30 of 0.
    std::optional<std::array<double, 3>> triple() const;

private:
    std::size_t length() const { return measure(type_, payload_); }

    Type type_ = Type::End;
    std::string_view payload_;
};

/// Converts Java's modified UTF-8.
std::string toUtf8(std::string_view modified);

} // namespace terrane::nbt
