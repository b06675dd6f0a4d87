#include "packs/block_states.hpp"

#include "base/text.hpp"
#include "formats/json_fields.hpp"
#include "voxel/block_shape.hpp"

#include <boost/json/serialize.hpp>

namespace terrane {
namespace {

using namespace jsonFields;

BlockStates::Option optionOf(const value& json)
{
    BlockStates::Option option{
        {std::string(textOf(require(json, "model"), "model")), {}, flagOr(json, "uvlock", false)},
        static_cast<int>(std::clamp(numberOr(json, "weight", 1), 1.0f, 1e6f))};
    for (const auto& [axis, key] : std::array{"x", "y", "z"} | std::views::enumerate) {
        const auto degrees = static_cast<int>(numberOr(json, key, 0));
        if (degrees % 90 != 0)
            throwWrongKind(key, "a multiple of 90");
        option.use.turns[axis] = degrees / 90 & 3;
    }
    return option;
}

BlockStates::Options optionsOf(const value& json)
{
    if (!json.is_array())
        return {optionOf(json)};
    if (json.get_array().empty())
        throwError(ErrorCode::Damaged, "a list of models is empty");
    return {std::from_range, json.get_array() | std::views::transform(optionOf)};
}

int indexIn(std::span<const std::string> words, std::string_view word)
{
    return static_cast<int>(std::ranges::find(words, word) - words.begin());
}

} // namespace

BlockStates::Condition BlockStates::testOf(std::string_view key, std::string_view wanted)
{
    const auto numberOf = [](std::vector<std::string>& words, std::string_view word) {
        constexpr std::size_t maxWords = 4096;
        const int index = indexIn(words, word);
        if (index == std::ssize(words))
            words.emplace_back(word);
        if (words.size() > maxWords)
            throwError(ErrorCode::TooLarge, "it has more than the limit of {} properties or values", maxWords);
        return index;
    };
    Condition test{.key = numberOf(keys_, key), .isNegated = wanted.starts_with('!')};
    for (const auto one : wanted.substr(test.isNegated ? 1 : 0) | std::views::split('|')) {
        const std::string_view word(one);
        test.values.push_back(numberOf(values_, word));
        test.holdsByDefault = test.holdsByDefault || word == "false" || word == "none";
    }
    test.holdsByDefault = test.holdsByDefault != test.isNegated;
    return test;
}

// NOLINTBEGIN(misc-no-recursion): Conditions nest only as deeply as the JSON parser allows.
BlockStates::Condition BlockStates::conditionOf(const value& when)
{
    Condition all;
    for (const auto& [key, wanted] : objectOf(when, "when")) {
        if (key != "OR" && key != "AND") {
            all.terms.push_back(testOf(key, wanted.is_string() ? std::string(wanted.get_string()) : serialize(wanted)));
            continue;
        }
        Condition group{.needsAll = key == "AND"};
        for (const value& term : listOf(wanted, key))
            group.terms.push_back(conditionOf(term));
        all.terms.push_back(std::move(group));
    }
    return all;
}

bool BlockStates::Condition::holds(const Numbers& state, bool ifMissing) const
{
    if (key != missing)
        return state[key] == missing ? ifMissing || holdsByDefault
                                     : std::ranges::contains(values, state[key]) != isNegated;
    for (const Condition& term : terms)
        if (term.holds(state, ifMissing) != needsAll)
            return !needsAll;
    return needsAll;
}
// NOLINTEND(misc-no-recursion)

BlockStates::BlockStates(const PackFile& file) : label_(file.label)
{
    const value json = file.json();
    within(label_, [&] {
        if (find(json, "forge_marker") != nullptr)
            throwError(ErrorCode::Unsupported, "it is in Forge's format from before 1.13");
        const value* parts = find(json, "multipart");
        if (parts != nullptr)
            for (const value& part : listOf(*parts, "multipart")) {
                const value* when = find(part, "when");
                parts_.push_back(
                    {when != nullptr ? conditionOf(*when) : Condition(), optionsOf(require(part, "apply"))});
            }
        if (parts != nullptr && find(json, "variants") == nullptr)
            return;
        for (const auto& [key, options] : objectOf(require(json, "variants"), "variants")) {
            Case& variant = variants_.emplace_back(Condition(), optionsOf(options));
            const std::vector<std::string_view> properties = split(key, ',');
            variant.when.terms.reserve(properties.size());
            for (const std::string_view property : properties)
                if (const std::size_t equals = property.find('='); equals != std::string_view::npos)
                    variant.when.terms.push_back(testOf(property.substr(0, equals), property.substr(equals + 1)));
        }
    });
}

BlockStates::Selection BlockStates::select(const Block::Properties& properties)
{
    Numbers state;
    for (const std::string& key : keys_) {
        const std::string_view own = propertyOf(properties, key);
        state.push_back(own.empty() ? missing : indexIn(values_, own));
    }
    for (const bool ifMissing : {false, true})
        for (Case& variant : variants_)
            if (variant.when.holds(state, ifMissing))
                return {&variant.options};
    if (parts_.empty())
        throwError(ErrorCode::NotFound, "{}: no variant fits [{}]", label_,
                   joined(properties | std::views::transform([](const auto& property) {
                              return std::format("{}={}", property.first, property.second);
                          }),
                          ","));
    Selection selected;
    for (Case& part : parts_)
        if (part.when.holds(state, false))
            selected.push_back(&part.options);
    return selected;
}

} // namespace terrane
