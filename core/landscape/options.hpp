#pragma once

#include "landscape/masks/mask_expression.hpp"
#include "settings/asset.hpp"
#include "settings/settings.hpp"

namespace terrane {

/// One line of a list of objects.
struct ObjectEntry {
    std::string name;
    double weight = 1;

    /// Throws if a weight is out of range.
    static std::vector<ObjectEntry> parseList(std::string_view text);
    static std::string textOf(std::span<const ObjectEntry> entries);
};

/// Objects with their weights.
class ObjectSet {
public:
    static constexpr std::size_t maxSize = 1024;

    struct Member {
        std::shared_ptr<const AssetFile> file;
        /// The shares add up to 1.
        double share;
    };

    ObjectSet() = default;
    ObjectSet(std::string_view text, const FindFile& findFile);

    std::span<const Member> members() const { return members_; }
    /// Picks an object by a number from 0 to 1. Throws if its file cannot be read.
    const Object& pick(double share) const;
    /// Returns the widest `Object::reach`. Objects that cannot be read do not count.
    int reach() const;

private:
    std::vector<Member> members_;
};

/// The settings of a layer or a feature, with the files that they name.
class Options {
public:
    Settings values;
    Assets assets;

    Options() = default;
    explicit Options(Settings settings, Assets files = {}) : values(std::move(settings)), assets(std::move(files)) {}

    bool operator==(const Options& other) const { return values == other.values && assets == other.assets; }

    // A setting that is missing is 0, or empty.
    double number(std::string_view key) const;
    int integer(std::string_view key) const { return static_cast<int>(number(key)); }
    float share(std::string_view key) const { return static_cast<float>(number(key) / 100); }
    bool isOn(std::string_view key) const { return number(key) != 0; }
    std::string_view text(std::string_view key) const;
    /// Returns nothing for "auto".
    std::optional<int> level(std::string_view key) const;
    std::optional<glm::vec2> range(std::string_view key) const;

    /// Parses the masks, mixes and lists, and finds the files. The functions below need this first. Throws on a
    /// mistake.
    void load(const SettingSpecs& specs, const std::function<std::shared_ptr<const AssetFile>(const Asset&)>& open);
    /// Returns options that have only a mask. It may name these options' images, or files on disk.
    Options withMask(const std::string& text) const;
    /// `mask`, `mix` and `image` return null if the setting is empty.
    const MaskExpression* mask() const { return loaded_ ? loaded_->mask.get() : nullptr; }
    const Mix* mix(std::string_view key) const;
    const Image* image() const { return loaded_ && loaded_->image ? loaded_->image->image.get().get() : nullptr; }
    const ObjectSet& objects() const { return loaded_->objects; }
    /// Covers the values and the files' content. It is 0 if there are no values.
    std::uint64_t digest() const { return loaded_ ? loaded_->digest : 0; }

private:
    struct Loaded {
        std::unique_ptr<const MaskExpression> mask;
        std::map<std::string, Mix, std::less<>> mixes;
        std::shared_ptr<const AssetFile> image;
        ObjectSet objects;
        std::map<std::string, std::shared_ptr<const AssetFile>> files;
        std::uint64_t digest = 0;
    };

    std::shared_ptr<const Loaded> loaded_;
};

/// Declares the setting `where`, which is the same for every layer and brush.
SettingSpec maskSetting();

} // namespace terrane
