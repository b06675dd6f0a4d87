#include "formats/nbt.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace terrane::nbt {
namespace {

/// Gives the size of each type's payload, or of one element of an array. Types that must be walked have 0.
constexpr std::array<std::size_t, 13> sizes{0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};

constexpr bool isNumber(Type type)
{
    return type >= Type::Byte && type <= Type::Double;
}

constexpr bool isArray(Type type)
{
    return type == Type::Bytes || type == Type::Ints || type == Type::Longs;
}

/// An open compound, or an open list.
struct Container {
    Type itemType;
    std::uint32_t itemsLeft;
    bool isList;
};

/// Skips a payload, or only the header of a container. Returns true for a container, and describes it in `opened`.
bool skipHead(Type type, ByteReader<>& in, Container& opened)
{
    if (type == Type::End || type > Type::Longs)
        throwError(ErrorCode::Damaged, "it is damaged: it has a tag of the unknown type {}", std::to_underlying(type));
    if (type == Type::Compound) {
        opened = {Type::End, 0, false};
        return true;
    }
    if (type == Type::Text) {
        in.take(in.get<std::uint16_t>());
    } else if (type == Type::List) {
        const Type itemType{in.get<std::uint8_t>()};
        const auto count = static_cast<std::uint32_t>(std::max(in.get<std::int32_t>(), 0));
        if (!isNumber(itemType)) {
            opened = {itemType, count, true};
            return true;
        }
        in.take(count * sizes[std::to_underlying(itemType)]);
    } else {
        in.take(sizes[std::to_underlying(type)] * (isArray(type) ? in.get<std::uint32_t>() : 1));
    }
    return false;
}

} // namespace

std::size_t measure(Type type, std::string_view bytes)
{
    ByteReader in(bytes);
    std::array<Container, maxDepth + 1> open;
    std::size_t depth = 0;
    for (;;) {
        depth += skipHead(type, in, open[depth]) ? 1 : 0;
        if (depth > maxDepth)
            throwError(ErrorCode::TooLarge, "its tags are nested deeper than the limit of {}", maxDepth);
        for (;; --depth) {
            if (depth == 0)
                return bytes.size() - in.rest().size();
            Container& container = open[depth - 1];
            type = container.isList ? container.itemType : Type{in.get<std::uint8_t>()};
            if (container.isList ? container.itemsLeft-- > 0 : type != Type::End)
                break;
        }
        if (!open[depth - 1].isList)
            in.take(in.get<std::uint16_t>());
    }
}

Tag Tag::rootOf(std::string_view file)
{
    ByteReader in(file);
    if (Type{in.get<std::uint8_t>()} != Type::Compound)
        throwError(ErrorCode::Damaged, "it holds no NBT");
    in.take(in.get<std::uint16_t>());
    return {Type::Compound, in.rest()};
}

Tag Tag::checkedRootOf(std::string_view file)
{
    return rootOf(file).checked();
}

Tag Tag::operator[](std::string_view name) const
{
    if (type_ != Type::Compound)
        return {};
    ByteReader in(payload_);
    while (const auto number = in.get<std::uint8_t>()) {
        const bool found = in.take(in.get<std::uint16_t>()) == name;
        if (const std::string_view payload = in.take(measure(Type{number}, in.rest())); found)
            return {Type{number}, payload};
    }
    return {};
}

Tag Tag::require(std::string_view name, Type type) const
{
    const Tag member = (*this)[name];
    if (member.type_ != type)
        throwError(ErrorCode::Damaged, "its {} is missing, or of the wrong type", name);
    return member;
}

Tag Tag::firstItem() const
{
    if (type_ != Type::List || size() == 0)
        return {};
    const auto itemType = static_cast<Type>(payload_.front());
    return {itemType, payload_.substr(5, measure(itemType, payload_.substr(5)))};
}

std::size_t Tag::size() const
{
    if (type_ != Type::List && !isArray(type_))
        return 0;
    return std::max(load<std::int32_t>(payload_.data() + (type_ == Type::List ? 1 : 0)), 0);
}

std::string_view Tag::body() const
{
    if (type_ == Type::Text)
        return payload_.substr(2);
    return isArray(type_) ? payload_.substr(4) : std::string_view();
}

std::optional<std::int64_t> Tag::integer() const
{
    switch (type_) {
    case Type::Byte: return load<std::int8_t>(payload_);
    case Type::Short: return load<std::int16_t>(payload_);
    case Type::Int: return load<std::int32_t>(payload_);
    case Type::Long: return load<std::int64_t>(payload_);
    default: return std::nullopt;
    }
}

int Tag::smallInteger(int fallback) const
{
    using Limits = std::numeric_limits<int>;
    return static_cast<int>(std::clamp<std::int64_t>(integer().value_or(fallback), Limits::min(), Limits::max()));
}

std::optional<double> Tag::number() const
{
    if (type_ == Type::Float)
        return std::bit_cast<float>(load<std::uint32_t>(payload_));
    if (type_ == Type::Double)
        return std::bit_cast<double>(load<std::uint64_t>(payload_));
    return integer().transform([](std::int64_t whole) { return static_cast<double>(whole); });
}

std::optional<std::array<double, 3>> Tag::triple() const
{
    std::array<Tag, 3> parts{(*this)["x"], (*this)["y"], (*this)["z"]};
    if (type_ == Type::Ints && size() == 3)
        for (std::size_t axis = 0; axis < 3; ++axis)
            parts[axis] = {Type::Int, body().substr(4 * axis, 4)};
    if (std::size_t axis = 0; size() == 3)
        forEachItem([&](Tag item) { parts[axis++] = item; });
    std::array<double, 3> values{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::optional<double> value = parts[axis].number();
        if (!value || std::isnan(*value) || std::abs(*value) >= 0x1p30)
            return std::nullopt;
        values[axis] = *value;
    }
    return values;
}

std::string toUtf8(std::string_view modified)
{
    std::string text;
    for (std::size_t at = 0; at < modified.size(); ++at) {
        const auto bits = [&](std::size_t offset, unsigned mask) {
            return static_cast<unsigned char>(modified[at + offset]) & mask;
        };
        if (at + 5 >= modified.size() || modified[at] != '\xed' || bits(1, 0xf0) != 0xa0) {
            text.push_back(modified[at]);
            continue;
        }
        const unsigned point = 0x10000 + (bits(1, 15) << 16 | bits(2, 63) << 10 | bits(4, 15) << 6 | bits(5, 63));
        text.push_back(static_cast<char>(0xf0 | point >> 18));
        for (const int shift : {12, 6, 0})
            text.push_back(static_cast<char>(0x80 | (point >> shift & 63)));
        at += 5;
    }
    return text;
}

} // namespace terrane::nbt
