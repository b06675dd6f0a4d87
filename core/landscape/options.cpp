#include "landscape/options.hpp"

#include "base/text.hpp"
#include "system/files.hpp"

#include <xxhash.h>

namespace terrane {

std::vector<ObjectEntry> ObjectEntry::parseList(std::string_view text)
{
    constexpr double maxWeight = 1e6;
    std::vector<ObjectEntry> entries;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t colon = line.rfind(':');
        const std::optional<double> weight =
            colon == std::string_view::npos ? std::nullopt : parseNumber<double>(line.substr(colon + 1));
        if (weight && (*weight <= 0 || *weight > maxWeight))
            throwError(ErrorCode::Invalid, "the weight in {:?} must be above 0, and at most {:.0f}", line, maxWeight);
        if (!line.empty())
            entries.push_back({std::string(weight ? line.substr(0, colon) : line), weight.value_or(1)});
    }
    return entries;
}

std::string ObjectEntry::textOf(std::span<const ObjectEntry> entries)
{
    return joined(entries | std::views::transform([](const ObjectEntry& entry) {
                      return std::format("{}:{}", entry.name, entry.weight);
                  }),
                  "\n");
}

ObjectSet::ObjectSet(std::string_view text, const FindFile& findFile)
{
    double total = 0;
    for (const auto& [name, weight] : ObjectEntry::parseList(text)) {
        members_.push_back({findFile(name), weight});
        total += weight;
    }
    for (Member& member : members_)
        member.share /= total;
}

const Object& ObjectSet::pick(double share) const
{
    for (const Member& member : members_) {
        share -= member.share;
        if (share < 0)
            return member.file->object.get();
    }
    return members_.back().file->object.get();
}

int ObjectSet::reach() const
{
    int widest = 0;
    for (const Member& member : members_)
        widest = std::max(widest, attempt([&] { return member.file->object.get().reach(); }).value_or(0));
    return widest;
}

double Options::number(std::string_view key) const
{
    const auto found = values.find(key);
    if (found == values.end())
        return 0;
    return std::visit(
        []<class Value>(const Value& value) {
            if constexpr (std::is_arithmetic_v<Value>)
                return static_cast<double>(value);
            else
                return 0.0;
        },
        found->second);
}

std::string_view Options::text(std::string_view key) const
{
    const auto found = values.find(key);
    return found == values.end() ? std::string_view() : std::get<std::string>(found->second);
}

std::optional<int> Options::level(std::string_view key) const
{
    return parseNumber<int>(text(key));
}

std::optional<glm::vec2> Options::range(std::string_view key) const
{
    const std::vector<std::string_view> ends = split(text(key), ',');
    if (ends.size() != 2)
        return std::nullopt;
    return glm::vec2(parseNumber<int>(ends.front()).value_or(0), parseNumber<int>(ends.back()).value_or(0));
}

void Options::load(const SettingSpecs& specs, const std::function<std::shared_ptr<const AssetFile>(const Asset&)>& open)
{
    const auto loaded = std::make_shared<Loaded>();
    const FindFile findFile = [&](const std::string& name) {
        const auto found = assets.find(name);
        if (found == assets.end())
            throwError(ErrorCode::Damaged, "a setting names the file {:?}, and the world has no copy of it", name);
        return loaded->files[name] = open(found->second);
    };
    for (const SettingSpec& spec : specs) {
        if (spec.type < SettingType::Mix || text(spec.key).empty())
            continue;
        if (spec.type == SettingType::Mix)
            loaded->mixes.emplace(spec.key, valueOrThrow(Mix::parse(text(spec.key), anyBlock)));
        else if (spec.type == SettingType::Mask)
            loaded->mask = std::make_unique<const MaskExpression>(text(spec.key), findFile);
        else if (spec.type == SettingType::Objects)
            loaded->objects = {text(spec.key), findFile};
        else if (spec.type == SettingType::Image)
            loaded->image = findFile(std::string(text(spec.key)));
    }
    std::string all;
    for (const auto& [key, value] : values)
        all += std::format("{}={:?}", key, toText(value));
    for (const auto& [name, asset] : assets)
        all += std::format("{:?}{}", name, asset.digest);
    loaded->digest = all.empty() ? 0 : XXH3_64bits(all.data(), all.size());
    loaded_ = loaded;
}

Options Options::withMask(const std::string& text) const
{
    const auto loaded = std::make_shared<Loaded>();
    loaded->digest = XXH3_64bits_withSeed(text.data(), text.size(), digest());
    const FindFile findFile = [&](const std::string& name) {
        if (loaded_ && loaded_->files.contains(name))
            return loaded_->files.at(name);
        loaded->digest += static_cast<std::uint64_t>(modifiedAt(name).time_since_epoch().count());
        return AssetFile::ofImage(name);
    };
    if (!trimmed(text).empty())
        loaded->mask = std::make_unique<const MaskExpression>(text, findFile);
    Options result;
    result.loaded_ = loaded;
    return result;
}

const Mix* Options::mix(std::string_view key) const
{
    const auto found = loaded_->mixes.find(key);
    return found == loaded_->mixes.end() ? nullptr : &found->second;
}

SettingSpec maskSetting()
{
    return SettingSpec::text(SettingType::Mask, "where", "Where", "",
                             "Limits it to a mask, such as 'slope > 40 and not biome(desert)'");
}

} // namespace terrane
