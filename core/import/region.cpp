#include "formats/anvil_chunk.hpp"
#include "formats/region_file.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

class RegionImporter {
public:
    explicit RegionImporter(ModelBuilder& model) : model_(model) {}

    /// Decodes without changing the model, so a damaged chunk throws and leaves no trace.
    void decode(const AnvilChunk& chunk)
    {
        cubes_.resize(std::max(cubes_.size(), chunk.sections.size()));
        for (std::size_t at = 0; at < chunk.sections.size(); ++at)
            chunk.read(chunk.sections[at], numbers_, cubes_[at]);
    }

    void add(const AnvilChunk& chunk, int slot)
    {
        const glm::ivec3 corner = cubeSide * glm::ivec3(slot % RegionFile::side, 0, slot / RegionFile::side);
        std::vector<ModelBuilder::Kind> palette;
        for (const auto& [section, cube] : std::views::zip(chunk.sections, cubes_)) {
            palette.clear();
            for (std::size_t index = 0; index < cube.palette.size(); ++index) {
                const ModelBuilder::Kind& kind = kinds_[cube.palette[index]];
                // The offset keeps named blocks' ids apart from legacy ids, since a region may hold both.
                palette.push_back(kind.withStateId(cube.legacy.empty() ? kind.stateId + 65536 : cube.legacy[index]));
            }
            if (!palette.empty())
                model_.setCube(corner + glm::ivec3(0, cubeSide * section.y, 0), palette, cube.indices);
        }
        const int version = chunk.effectiveVersion();
        const glm::dvec3 shift = glm::dvec3(corner) - 16.0 * glm::dvec3(chunk.x, 0, chunk.z);
        const auto moved = [&](nbt::Tag triple) {
            return positionIn(triple).transform([&](glm::dvec3 place) { return glm::clamp(place + shift, -1e6, 1e6); });
        };
        chunk.blockEntities.forEachItem([&](nbt::Tag entry) {
            model_.attach(Attachment::Kind::BlockEntity, moved(entry), withoutPosition(entry), version);
        });
        chunk.entities.forEachItem([&](nbt::Tag entry) {
            model_.attach(Attachment::Kind::Entity, moved(entry["Pos"]), withoutPosition(entry), version);
        });
        oldest_ = olderVersion(oldest_, chunk.dataVersion);
        oldestNamed_ = olderVersion(oldestNamed_, chunk.isLegacy() ? 0 : chunk.dataVersion);
        model_.setFormat("anvil", oldest_, oldestNamed_);
    }

private:
    ModelBuilder& model_;
    std::vector<ModelBuilder::Kind> kinds_;
    StateNumberCache numbers_{[this](const std::string& state) {
        kinds_.push_back(ModelBuilder::Kind::of(state));
        return static_cast<std::uint32_t>(kinds_.size() - 1);
    }};
    std::vector<Cube> cubes_;
    int oldest_ = 0, oldestNamed_ = 0;
};

void readRegion(const ImportFile& file, ModelBuilder& model)
{
    RegionFile region(file.path);
    if (region.isCutShort())
        throwError(ErrorCode::Damaged, "it is cut short: some of its chunks lie past its end");
    RegionImporter importer(model);
    std::string buffer;
    std::size_t inflated = 0;
    int good = 0;
    std::vector<Error> damage;
    for (int slot = 0; slot < RegionFile::slots; ++slot) {
        if (!region.has(slot))
            continue;
        model.job().report(1.0 * slot / RegionFile::slots);
        const Result<AnvilChunk> chunk = attempt([&] {
            const std::string_view bytes = region.inflate(slot, buffer);
            inflated += bytes.size();
            AnvilChunk parsed(bytes);
            importer.decode(parsed);
            return parsed;
        });
        if (chunk) {
            importer.add(*chunk, slot);
            ++good;
        } else {
            inflated += chunk.error().code == ErrorCode::TooLarge ? RegionFile::maxChunkBytes : 0;
            damage.emplace_back(chunk.error().code, std::format("at {},{} within it, {}", slot % RegionFile::side,
                                                                slot / RegionFile::side, chunk.error().message));
        }
        if (inflated > maxFileBytes)
            throwError(ErrorCode::TooLarge, "it decompresses to more than the limit of {} MiB", maxFileBytes >> 20);
    }
    if (good == 0 && !damage.empty())
        throwError(damage.front().code, "none of its chunks can be read: {}", damage.front().message);
    if (!damage.empty())
        model.warn(std::format("{} damaged chunks are left out: {}", damage.size(), damage.front().message));
    model.warn("its biomes are left out");
}

} // namespace

constexpr ImportFormat regionImport{
    ".mca", [](const ImportFile& file) { return !file.root && RegionFile::resembles(file.start); }, readRegion};

} // namespace terrane
