#include "generate/instance_resources.hpp"

#include "formats/images/png.hpp"
#include "landscape/image.hpp"
#include "landscape/object.hpp"
#include "landscape/spaced_points.hpp"

namespace terrane {
namespace {

/// Returns a table that keeps what it describes alive.
template <class Content>
std::shared_ptr<const void> withTable(Content content, const auto& describe)
{
    using Table = std::invoke_result_t<decltype(describe), const Content&>;
    const auto both = std::make_shared<std::pair<Content, Table>>(std::move(content), Table{});
    both->second = describe(both->first);
    return {both, &both->second};
}

std::shared_ptr<const void> objectTableOf(Object object)
{
    return withTable(std::move(object), [](const Object& kept) {
        return TerraneObject{sizeof(TerraneObject), kept.reach(), kept.height(), &kept};
    });
}

Object objectOfBoxes(std::span<const TerraneObjectBox> parts, std::span<const Block> blocks)
{
    constexpr glm::ivec3 limit(Object::maxReach, Object::maxHeight, Object::maxReach);
    const auto boxOf = [](const TerraneObjectBox& part) {
        const glm::ivec3 one(part.x0, part.y0, part.z0);
        const glm::ivec3 other(part.x1, part.y1, part.z1);
        return Box{glm::min(one, other), glm::max(one, other)};
    };
    if (parts.empty())
        throwError(ErrorCode::Invalid, "it has no boxes");
    Box bounds = boxOf(parts.front());
    for (const TerraneObjectBox& part : parts) {
        if (!Box{-limit, limit}.contains(boxOf(part)))
            throwError(ErrorCode::TooLarge, "a box lies more than {} m beside its foot, or {} m above or below it",
                       limit.x, limit.y);
        if (part.block >= blocks.size())
            throwError(ErrorCode::Invalid, "{} is not the number of a block", part.block);
        bounds = bounds.joinedWith(boxOf(part));
    }
    Object::requireFits(bounds.size());
    std::vector<Block> grid(static_cast<std::size_t>(bounds.volume()));
    const auto blockAt = [&, size = bounds.size()](glm::ivec3 place) -> Block& {
        const glm::ivec3 local = place - bounds.min;
        return grid[local.x + size.x * (local.z + size.z * local.y)];
    };
    for (const TerraneObjectBox& part : parts)
        forEachIn(boxOf(part), [&](glm::ivec3 place) { blockAt(place) = blocks[part.block]; });
    std::vector<Object::Voxel> voxels;
    forEachIn(bounds, [&](glm::ivec3 place) {
        if (!blockAt(place).isAir())
            voxels.push_back({place, blockAt(place)});
    });
    return {std::move(voxels), {}, glm::ivec3(0)};
}

std::size_t listPlacesWithin(const TerraneScatter* self, int x0, int z0, int x1, int z1, std::size_t capacity,
                             double* x, double* z)
{
    constexpr int limit = 1 << 30;
    constexpr double maxPlaces = 1e6;
    const Area area{glm::clamp(glm::ivec2(x0, z0), -limit, limit), glm::clamp(glm::ivec2(x1, z1), -limit, limit)};
    const glm::dvec2 size = glm::dvec2(area.max) - glm::dvec2(area.min) + 1.0;
    if (std::min(size.x, size.y) <= 0)
        return 0;
    // A thin rectangle costs as much as one that is a spacing wide.
    const double spacing = std::sqrt(1 / self->density);
    if (std::max(size.x, spacing) * std::max(size.y, spacing) * self->density > maxPlaces)
        return SIZE_MAX;
    const std::vector<glm::ivec2> places = static_cast<const SpacedPoints*>(self->host_data)->within(area);
    for (std::size_t at = 0; at < std::min(places.size(), capacity); ++at) {
        x[at] = places[at].x;
        z[at] = places[at].y;
    }
    return places.size();
}

std::set<std::string> chosenFilesOf(const GeneratorType& type, const Recipe& recipe)
{
    std::set<std::string> paths;
    for (const SettingSpec& spec : type.settings)
        // A path that the generator names as its own default was not chosen by the user.
        if (spec.type == SettingType::File && recipe.settings.at(spec.key) != spec.initial)
            paths.insert(toText(recipe.settings.at(spec.key)));
    return paths;
}

} // namespace

InstanceResources::InstanceResources(const GeneratorType& type, const Recipe& recipe, Declarations& declarations)
    : declarations_(declarations),
      folder_(type.plugin.folder, chosenFilesOf(type, recipe), declarations),
      readObject_(type.readObject)
{
}

void InstanceResources::close()
{
    const std::scoped_lock lock(mutex_);
    isOpen_ = false;
}

const void* InstanceResources::obtain(const std::string& subject, std::string_view detail, const char** problem,
                                      const std::function<Made()>& make)
{
    const std::scoped_lock lock(mutex_);
    const auto [entry, isNew] = made_.try_emplace(std::format("{}\n{}", subject, detail));
    Result<Made>& made = entry->second;
    if (isNew) {
        made = isOpen_ ? attempt(make) : failure(ErrorCode::PluginFailed, "it must first be asked for in create");
        if (!made)
            made.error().message = std::format("{} cannot be used: {}", subject, made.error().message);
    }
    if (!made && problem != nullptr)
        *problem = made.error().message.c_str();
    return made ? made->get() : nullptr;
}

const std::string* InstanceResources::text(const std::string& path, const char** problem)
{
    return static_cast<const std::string*>(obtain("the file " + path, {}, problem, [&] {
        return std::make_shared<const std::string>(readWhole(folder_.open(path)));
    }));
}

const char* const* InstanceResources::files(const std::string& path, const char** problem)
{
    const void* list = obtain("the folder " + path, {}, problem, [&] {
        return withTable(folder_.list(path), [](const std::vector<std::string>& paths) {
            std::vector<const char*> pointers(std::from_range, paths | std::views::transform(&std::string::c_str));
            pointers.push_back(nullptr);
            return pointers;
        });
    });
    return list != nullptr ? static_cast<const std::vector<const char*>*>(list)->data() : nullptr;
}

const TerraneImage* InstanceResources::image(const std::string& path, std::uint32_t kind, const char** problem)
{
    return static_cast<const TerraneImage*>(obtain("the image " + path, std::to_string(kind), problem, [&] {
        glm::ivec2 size(0);
        std::vector<float> values;
        if (kind == TERRANE_IMAGE_COLOURS) {
            const ColourPicture picture = readColourPng(folder_.open(path));
            size = {picture.width, picture.height};
            values.assign_range(picture.pixels | std::views::transform([](std::uint32_t pixel) {
                                    return pixel >> 24 == 0 ? -1 : static_cast<float>(pixel & 0xffffff);
                                }));
        } else if (kind == TERRANE_IMAGE_LEVELS) {
            Image levels(folder_.open(path));
            size = levels.size();
            values = std::move(levels).takeValues();
            std::ranges::replace_if(values, [](float value) { return std::isnan(value); }, 0.0f);
        } else {
            throwError(ErrorCode::Unsupported, "there is no kind of image with the number {}", kind);
        }
        return withTable(std::move(values), [&](const std::vector<float>& kept) {
            return TerraneImage{sizeof(TerraneImage), kind, size.x, size.y, kept.data()};
        });
    }));
}

const TerraneObject* InstanceResources::object(const std::string& path, const char** problem)
{
    return static_cast<const TerraneObject*>(obtain("the object " + path, {}, problem, [&] {
        precondition(readObject_ != nullptr);
        return objectTableOf(readObject_(folder_.open(path), [&](const std::string& warning) {
            declarations_.warnings.push_back(std::format("{}: {}", path, warning));
        }));
    }));
}

const TerraneObject* InstanceResources::object(std::span<const TerraneObjectBox> boxes, std::span<const Block> blocks,
                                               const char** problem)
{
    const std::string_view bytes(reinterpret_cast<const char*>(boxes.data()), boxes.size_bytes());
    return static_cast<const TerraneObject*>(
        obtain("the object", bytes, problem, [&] { return objectTableOf(objectOfBoxes(boxes, blocks)); }));
}

const TerraneScatter* InstanceResources::scatter(double spacing, std::uint64_t seed, const char** problem)
{
    return static_cast<const TerraneScatter*>(obtain("the scatter", std::format("{} {}", spacing, seed), problem, [&] {
        if (const bool isValid = spacing >= 1 && spacing <= 100'000; !isValid)
            throwError(ErrorCode::Invalid, "its spacing must be from 1 to 100,000 m, not {}", spacing);
        return withTable(SpacedPoints(spacing, seed), [](const SpacedPoints& points) {
            return TerraneScatter{sizeof(TerraneScatter), points.density(), &points, listPlacesWithin};
        });
    }));
}

} // namespace terrane
