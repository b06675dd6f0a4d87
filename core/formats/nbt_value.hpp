#pragma once

#include "formats/nbt_writer.hpp"

#include <vector>

namespace terrane::nbt {

/// A tag as a mutable tree. Unchanged parts keep their bytes. A missing value has the type End.
class Value { // NOLINT(misc-no-recursion): NBT nests, as deeply as `maxDepth`.
public:
    using Member = std::pair<std::string, Value>;

    Value() = default;
    explicit Value(Tag tag);
    /// Parses a compound's payload; throws if it is damaged.
    static Value ofPayload(std::string_view payload);

    static Value compound(std::vector<Member> members = {});
    static Value list(std::vector<Value> items = {});
    /// Takes UTF-8.
    static Value text(std::string_view text);
    /// Makes a number of any of the six types.
    static Value number(Type type, double value);
    static Value integral(Type type, std::int64_t value);
    static Value byte(int value) { return integral(Type::Byte, value); }
    static Value integer(int value) { return integral(Type::Int, value); }
    /// Makes an array of bytes, ints or longs.
    static Value array(Type type, std::span<const std::int64_t> values);

    explicit operator bool() const { return type_ != Type::End; }
    Type type() const { return type_; }
    bool isCompound() const { return type_ == Type::Compound; }

    /// Returns a string in UTF-8, or an empty string for any other type.
    std::string asText() const;
    int asInteger(int fallback = 0) const { return leaf().smallInteger(fallback); }
    double asNumber() const { return leaf().number().value_or(0); }
    /// Works like `Tag::triple`.
    std::optional<std::array<double, 3>> triple() const;

    /// Only a list has items, and only a compound has members.
    auto& items(this auto& self) { return self.items_; }
    auto& members(this auto& self) { return self.members_; }

    const Value& operator[](std::string_view name) const;
    /// Returns null if the member is missing.
    Value* find(std::string_view name);
    /// Does nothing if this is no compound, or if the value is missing.
    void set(std::string_view name, Value value);
    /// Removes a member, and returns it.
    Value take(std::string_view name);
    void rename(std::string_view from, std::string_view to) { set(to, take(from)); }

    /// A list of several types is written as the game does, with each item that is no compound wrapped in one.
    std::string payload() const;
    /// Returns the whole of an uncompressed file with this compound as its root.
    std::string file() const;

private:
    Tag leaf() const { return type_ == Type::List || isCompound() ? Tag() : Tag(type_, bytes_); }
    void appendPayload(Writer& out) const;

    Type type_ = Type::End;
    /// Holds the payload of any type but a list or a compound.
    std::string bytes_;
    std::vector<Value> items_;
    std::vector<Member> members_;
};

} // namespace terrane::nbt
