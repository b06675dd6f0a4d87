#include "import/readers.hpp"
#include "import/vox_scene.hpp"

#include <algorithm>

namespace terrane {
namespace {

using VoxPalette = std::array<Colour, 256>;

VoxPalette defaultVoxPalette()
{
    VoxPalette palette{};
    std::size_t next = 1;
    for (Colour cube = 215; cube > 0; --cube)
        palette[next++] = 0x33 * (cube / 36 << 16 | cube / 6 % 6 << 8 | cube % 6);
    for (const Colour ramp : {0x110000, 0x1100, 0x11, 0x111111})
        for (Colour level = 14; level > 0; --level)
            if (level % 3 != 0)
                palette[next++] = ramp * level;
    return palette;
}

struct VoxModel {
    glm::ivec3 size;
    /// A voxel is four bytes: x, y, z and colour.
    std::string_view voxels;
};

struct VoxFile {
    explicit VoxFile(std::string_view bytes)
    {
        VoxReader header(bytes);
        header.take(4); // signature
        version = header.get<std::int32_t>();
        if (header.take(4) != "MAIN")
            throwError(ErrorCode::Damaged, "it is damaged: it does not start with a MAIN chunk");
        const auto contentSize = header.get<std::uint32_t>();
        const auto children = header.get<std::uint32_t>();
        header.take(contentSize);
        for (VoxReader in(header.take(children)); !in.rest().empty();) {
            const std::string_view id = in.take(4);
            const auto size = in.get<std::uint32_t>();
            in.take(4); // any children simply follow
            add(id, VoxReader(in.take(size)));
        }
    }

    void add(std::string_view id, VoxReader in)
    {
        if (id == "TDCZ")
            throwError(ErrorCode::Unsupported,
                       "it is a Teardown model, with compressed TDCZ chunks, and only MagicaVoxel's .vox is read");
        if (id == "SIZE") {
            models.push_back({{in.get<std::int32_t>(), in.get<std::int32_t>(), in.get<std::int32_t>()}, {}});
            ModelBuilder::requireSize(models.back().size);
        } else if (id == "XYZI") {
            if (models.empty())
                throwError(ErrorCode::Damaged, "it is damaged: a model has no size");
            models.back().voxels = in.take(std::size_t{4} * in.get<std::uint32_t>());
        } else if (id == "RGBA") {
            for (Colour& colour : palette | std::views::drop(1))
                colour = load<std::uint32_t>(in.take(4)) >> 8;
        } else if (id == "MATL") {
            hasMaterials = hasMaterials || in.rest().contains("_glass") || in.rest().contains("_emit");
        } else {
            scene.add(id, in);
        }
    }

    int version = 0;
    std::vector<VoxModel> models;
    VoxPalette palette = defaultVoxPalette();
    VoxScene scene;
    bool hasMaterials = false;
};

void placeVoxModel(const VoxModel& source, const VoxScene::Instance& instance,
                   std::span<const ModelBuilder::Kind> kinds, ModelBuilder& model)
{
    const glm::dvec3 origin = instance.rotation * (0.5 - glm::dvec3(source.size / 2)) + instance.shift;
    if (glm::any(glm::greaterThan(glm::abs(origin), glm::dvec3(worldReach))))
        throwError(ErrorCode::TooLarge, "a model lies further out than the limit of {}", worldReach);
    for (std::size_t at = 0; at < source.voxels.size(); at += 4) {
        const auto byte = [&](std::size_t part) { return static_cast<std::uint8_t>(source.voxels[at + part]); };
        const glm::ivec3 cell(glm::floor(instance.rotation * glm::dvec3(byte(0), byte(1), byte(2)) + origin));
        if (byte(3) != 0)
            model.set({cell.x, cell.z, -1 - cell.y}, kinds[byte(3)]);
    }
}

void readVox(const ImportFile& source, ModelBuilder& model)
{
    const std::string bytes = readWhole(source.path);
    const VoxFile file(bytes);
    model.setFormat(std::format("vox {}", file.version), 0, 0);
    std::vector<VoxScene::Instance> instances =
        file.scene.empty() ? std::vector<VoxScene::Instance>(1) : file.scene.instances();
    if (const std::size_t hidden = std::erase_if(instances, std::mem_fn(&VoxScene::Instance::hidden)); hidden > 0)
        model.warn(std::format("{} hidden models are left out", hidden));
    if (file.scene.isAnimated() || (file.scene.empty() && file.models.size() > 1))
        model.warn("it is animated, and only its first frame is used");
    if (file.hasMaterials)
        model.warn("its glass and glowing materials become plain colours");

    std::size_t total = 0;
    for (const VoxScene::Instance& instance : instances) {
        if (instance.model >= file.models.size())
            throwError(ErrorCode::Damaged, "it is damaged: it lacks model {}", instance.model);
        total += file.models[instance.model].voxels.size() / 4;
    }
    if (std::cmp_greater(total, ModelBuilder::maxCells))
        throwError(ErrorCode::TooLarge, "its scene has {} voxels, and the limit is {}", total, ModelBuilder::maxCells);

    std::vector<ModelBuilder::Kind> kinds;
    for (const Colour colour : file.palette)
        kinds.push_back(ModelBuilder::Kind::of(std::format("color:#{:06x}", colour))
                            .withStateId(static_cast<std::uint32_t>(kinds.size())));
    // Where models overlap, the later wins before version 200, and the earlier from then on.
    if (file.version < 200)
        std::ranges::reverse(instances);
    for (std::size_t at = 0; at < instances.size(); ++at) {
        model.job().report(static_cast<double>(at) / static_cast<double>(instances.size()));
        placeVoxModel(file.models[instances[at].model], instances[at], kinds, model);
    }
}

} // namespace

constexpr ImportFormat voxImport{".vox", [](const ImportFile& file) { return file.start.starts_with("VOX "); },
                                 readVox};

} // namespace terrane
