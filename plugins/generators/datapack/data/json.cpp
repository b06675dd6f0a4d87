#include "datapack/data/json.hpp"

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "datapack/data/json_place.hpp"
#include "formats/block_registry.hpp"

#include <boost/json/serialize.hpp>

namespace terrane::worldgen {
namespace {

boost::json::value parsedOrThrow(const PackFile& file)
{
    auto parsed = file.tryJson();
    if (!parsed)
        throwError(ErrorCode::Damaged, "{}:{}: its JSON is broken: {}", file.label, parsed.error().line,
                   parsed.error().cause);
    return *std::move(parsed);
}

} // namespace

Document::Document(PackFile source) : file(std::move(source)), root(parsedOrThrow(file)) {}

std::string withNamespace(std::string_view id)
{
    return id.contains(':') ? std::string(id) : std::format("minecraft:{}", id);
}

std::optional<Json> Json::find(std::string_view key) const
{
    const boost::json::value* found = isObject() ? value_->get_object().if_contains(key) : nullptr;
    return found != nullptr && !found->is_null() ? std::optional(Json(*this, *found)) : std::nullopt;
}

Json Json::operator[](std::string_view key) const
{
    if (const std::optional<Json> found = find(key))
        return *found;
    if (!isObject())
        fail("it must be an object with the key \"{}\"", key);
    fail("\"{}\" is missing", key);
}

Json Json::either(std::string_view key, std::string_view otherName) const
{
    return (*this)[has(otherName) && !has(key) ? otherName : key];
}

std::vector<Json> Json::list() const
{
    if (!isList())
        fail("it must be a list");
    std::vector<Json> items;
    for (const boost::json::value& item : value_->get_array())
        items.push_back({*this, item});
    return items;
}

std::vector<std::pair<std::string_view, Json>> Json::entries() const
{
    if (!isObject())
        fail("it must be an object");
    std::vector<std::pair<std::string_view, Json>> items;
    for (const auto& item : value_->get_object())
        items.emplace_back(item.key(), Json(*this, item.value()));
    return items;
}

double Json::number() const
{
    if (!isNumber() || !std::isfinite(value_->to_number<double>()))
        fail("it must be a number");
    return value_->to_number<double>();
}

double Json::number(double low, double high) const
{
    if (number() < low || number() > high)
        fail("{} is not within {} to {}", number(), low, high);
    return number();
}

int Json::integer(int low, int high) const
{
    // The game drops a fraction too.
    if (const double whole = std::trunc(number()); whole < low || whole > high)
        fail("{} is not within {} to {}", number(), low, high);
    return static_cast<int>(number());
}

bool Json::flag() const
{
    if (!value_->is_bool() && !isNumber())
        fail("it must be true or false");
    return isNumber() ? number() != 0 : value_->get_bool();
}

std::string_view Json::text() const
{
    if (!isText())
        fail("it must be text");
    return value_->get_string();
}

std::string Json::spelled() const
{
    return value_->is_bool() || value_->is_int64() ? serialize(*value_) : std::string(text());
}

std::string Json::id() const
{
    std::string full = withNamespace(text());
    if (full.size() > 256 || std::ranges::count(full, ':') > 1 ||
        full.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-./:") != std::string::npos)
        fail("{:?} is not an id, which may have only lower-case letters, digits and _ - . /", text().substr(0, 80));
    return full;
}

std::size_t Json::choice(std::initializer_list<std::string_view> choices) const
{
    const auto* const found = std::ranges::find(choices, shortName(text()));
    if (found == choices.end())
        fail("{:?} is none of {}", text().substr(0, 80), joined(choices));
    return static_cast<std::size_t>(found - choices.begin());
}

double Json::numberOr(std::string_view key, double fallback) const
{
    return has(key) ? (*this)[key].number() : fallback;
}

int Json::integerOr(std::string_view key, int fallback, int low, int high) const
{
    return has(key) ? (*this)[key].integer(low, high) : fallback;
}

bool Json::flagOr(std::string_view key, bool fallback) const
{
    return has(key) ? (*this)[key].flag() : fallback;
}

std::string_view Json::type() const
{
    return shortName((*this)["type"].text());
}

std::string Json::where() const
{
    const JsonPlace place(document_->file.bytes, document_->root, *value_);
    return std::format("{}:{}{}{}", document_->file.label, place.line, place.path.empty() ? "" : ": ", place.path);
}

std::string Json::describeUnknownType(std::string_view kind, std::span<const std::string_view> known) const
{
    const std::string_view name = type().substr(0, 80);
    std::string text = std::format("{}: the {} type {:?}", (*this)["type"].where(), kind, name);
    if (const std::size_t colon = name.find(':'); colon != std::string_view::npos)
        return std::format("{} needs the mod {:?}, and Terrane runs no mods", text, name.substr(0, colon));
    return text + " is unknown" +
           (known.empty() ? "" : std::format("; did you mean {:?}?", nearestSpelling(name, known)));
}

void Json::failUnknownType(std::string_view kind, std::span<const std::string_view> known) const
{
    throwError(ErrorCode::Unsupported, "{}", describeUnknownType(kind, known));
}

Nesting::Level::Level(Nesting& nesting, const Json& json) : nesting_(nesting)
{
    const auto first = std::ranges::find(nesting.open_, json.identity(), &Json::identity);
    if (first != nesting.open_.end()) {
        std::vector<std::string> ids;
        for (const Json& open : std::span(first, nesting.open_.end()))
            if (open.isText() && ids.size() < 8)
                ids.emplace_back(open.text());
        nesting.open_.back().fail("it refers to itself in a cycle: {}", joined(ids, " > "));
    }
    if (nesting.open_.size() >= maxDepth)
        json.fail("it nests deeper than the limit of {}", maxDepth);
    nesting.open_.push_back(json);
}

} // namespace terrane::worldgen
