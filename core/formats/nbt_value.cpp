#include "formats/nbt_value.hpp"

#include <algorithm>
#include <utility>

namespace terrane::nbt {

// NOLINTBEGIN(misc-no-recursion): A tag has been checked against `maxDepth`.
Value::Value(Tag tag) : type_(tag.type())
{
    if (type_ == Type::Compound)
        tag.forEachMember([this](std::string_view name, Tag member) { members_.emplace_back(name, Value(member)); });
    else if (type_ == Type::List)
        tag.forEachItem([this](Tag item) { items_.emplace_back(item); });
    else
        bytes_ = tag.payload();
}

void Value::appendPayload(Writer& out) const
{
    out.bytes.append(bytes_);
    for (const auto& [name, member] : members_) {
        out.head(member.type_, name);
        member.appendPayload(out);
    }
    if (type_ == Type::Compound)
        out.close();
    if (type_ != Type::List)
        return;
    Type itemType = items_.empty() ? Type::End : items_.front().type_;
    if (std::ranges::any_of(items_, [&](const Value& item) { return item.type_ != itemType; }))
        itemType = Type::Compound;
    out.bytes.push_back(static_cast<char>(itemType));
    append(out.bytes, static_cast<std::int32_t>(items_.size()));
    for (const Value& item : items_) {
        if (item.type_ != itemType)
            out.head(item.type_, "");
        item.appendPayload(out);
        if (item.type_ != itemType)
            out.close();
    }
}
// NOLINTEND(misc-no-recursion)

Value Value::ofPayload(std::string_view payload)
{
    return Value(Tag(Type::Compound, payload).checked());
}

Value Value::compound(std::vector<Member> members)
{
    Value value;
    value.type_ = Type::Compound;
    value.members_ = std::move(members);
    std::erase_if(value.members_, [](const Member& member) { return !member.second; });
    return value;
}

Value Value::list(std::vector<Value> items)
{
    Value value;
    value.type_ = Type::List;
    value.items_ = std::move(items);
    return value;
}

Value Value::text(std::string_view text)
{
    Writer out;
    out.textPayload(text);
    return Value(Tag(Type::Text, out.bytes));
}

Value Value::number(Type type, double value)
{
    if (type != Type::Float && type != Type::Double)
        return integral(type, static_cast<std::int64_t>(value));
    std::string bytes;
    if (type == Type::Float)
        append(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(value)));
    else
        append(bytes, std::bit_cast<std::uint64_t>(value));
    return Value(Tag(type, bytes));
}

Value Value::integral(Type type, std::int64_t value)
{
    precondition(type >= Type::Byte && type <= Type::Long);
    std::string bytes;
    append(bytes, value);
    const std::size_t width = std::size_t{1} << (std::to_underlying(type) - std::to_underlying(Type::Byte));
    return Value(Tag(type, std::string_view(bytes).substr(bytes.size() - width)));
}

Value Value::array(Type type, std::span<const std::int64_t> values)
{
    const Type wide = type == Type::Ints ? Type::Int : Type::Long;
    std::string bytes;
    append(bytes, static_cast<std::int32_t>(values.size()));
    for (const std::int64_t value : values)
        bytes += integral(type == Type::Bytes ? Type::Byte : wide, value).bytes_;
    return Value(Tag(type, bytes));
}

std::string Value::asText() const
{
    return type_ == Type::Text ? toUtf8(leaf().body()) : std::string();
}

std::optional<std::array<double, 3>> Value::triple() const
{
    const std::string bytes = payload();
    return Tag(type_, bytes).triple();
}

const Value& Value::operator[](std::string_view name) const
{
    static const Value missing;
    const auto found = std::ranges::find(members_, name, &Member::first);
    return found == members_.end() ? missing : found->second;
}

Value* Value::find(std::string_view name)
{
    const auto found = std::ranges::find(members_, name, &Member::first);
    return found == members_.end() ? nullptr : &found->second;
}

void Value::set(std::string_view name, Value value)
{
    if (!isCompound() || !value)
        return;
    if (Value* old = find(name))
        *old = std::move(value);
    else
        members_.emplace_back(name, std::move(value));
}

Value Value::take(std::string_view name)
{
    const auto found = std::ranges::find(members_, name, &Member::first);
    if (found == members_.end())
        return {};
    Value taken = std::move(found->second);
    members_.erase(found);
    return taken;
}

std::string Value::payload() const
{
    Writer out;
    appendPayload(out);
    return std::move(out.bytes);
}

std::string Value::file() const
{
    return Writer::root().bytes + payload();
}

} // namespace terrane::nbt
