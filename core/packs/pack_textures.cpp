#include "packs/pack_textures.hpp"

#include "formats/json_fields.hpp"

namespace terrane {
namespace {

ColourPicture firstFrameOf(const ColourPicture& strip, const boost::json::value& animation)
{
    using namespace jsonFields;
    const bool isSquare = find(animation, "width") == nullptr && find(animation, "height") == nullptr;
    const auto sideOf = [&](const char* key, int whole) {
        return static_cast<int>(
            numberOr(animation, key, static_cast<float>(isSquare ? std::min(strip.width, strip.height) : whole)));
    };
    ColourPicture frame{sideOf("width", strip.width), sideOf("height", strip.height)};
    if (frame.width < 1 || frame.height < 1 || frame.width > strip.width || frame.height > strip.height)
        throwError(ErrorCode::Damaged, "frames of {} x {} do not fit in a picture of {} x {}", frame.width,
                   frame.height, strip.width, strip.height);
    const int across = strip.width / frame.width;
    int index = 0;
    if (const value* frames = find(animation, "frames"))
        // The game skips frames that the picture lacks.
        for (const value& entry : listOf(*frames, "frames") | std::views::reverse)
            if (const auto number =
                    static_cast<int>(numberOf(entry.is_object() ? require(entry, "index") : entry, "index"));
                number >= 0 && number / across < strip.height / frame.height)
                index = number;
    for (int y = 0; y < frame.height; ++y) {
        const int start = (index / across * frame.height + y) * strip.width + index % across * frame.width;
        frame.pixels.append_range(std::span(strip.pixels).subspan(start, frame.width));
    }
    return frame;
}

} // namespace

ColourPicture PackTextures::pictureOf(std::string_view id) const
{
    constexpr int maxSquare = 8192;
    const std::string path = PackStack::pathOf(id, "textures", ".png");
    const std::optional<PackFile> file = stack_.read(path);
    if (!file)
        throwError(ErrorCode::NotFound, "no pack has the texture assets/{}", path);
    ColourPicture picture = jsonFields::within(file->label, [&] { return decodeColourPng(file->bytes, maxSquare); });
    // A description from a lower pack belongs to the picture that this one covers.
    const std::optional<PackFile> description = stack_.read(path + ".mcmeta");
    if (!description || description->pack < file->pack)
        return picture;
    const boost::json::value json = description->json();
    const boost::json::value* animation = jsonFields::find(json, "animation");
    if (animation == nullptr)
        return picture;
    return jsonFields::within(description->label, [&] { return firstFrameOf(picture, *animation); });
}

const Texture& PackTextures::of(std::string_view id)
{
    const auto [entry, isNew] = textures_.try_emplace(PackStack::pathOf(id, "", ""));
    if (isNew)
        entry->second = attempt([&] { return &atlas_.keep(Texture(pictureOf(id))); });
    return *valueOrThrow(entry->second);
}

} // namespace terrane
