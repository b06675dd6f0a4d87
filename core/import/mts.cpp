#include "formats/compression.hpp"
#include "import/readers.hpp"

namespace terrane {
namespace {

class MtsNodes {
public:
    explicit MtsNodes(ByteReader<>& in) : names_(in.get<std::uint16_t>())
    {
        for (std::string& name : names_) {
            name = in.take(in.get<std::uint16_t>());
            if (name == "ignore")
                name = "structure_void";
            else if (name != "air" && !name.contains(':'))
                name.insert(0, "luanti:");
        }
    }

    ModelBuilder::Kind kindOf(std::size_t index, std::uint8_t param2)
    {
        if (index >= names_.size())
            throwError(ErrorCode::Damaged, "it is damaged: it uses node number {}, which it does not name", index);
        const auto [entry, isNew] = kinds_.try_emplace(index << 8 | param2);
        if (isNew) {
            entry->second = ModelBuilder::Kind::of(names_[index]);
            if (param2 != 0 && entry->second.solid)
                entry->second.block = valueOrThrow(Block::parse(std::format("{}[param2={}]", names_[index], param2)));
        }
        return entry->second;
    }

private:
    std::vector<std::string> names_;
    boost::unordered_flat_map<std::size_t, ModelBuilder::Kind> kinds_;
};

constexpr int certainChance = 127;

/// Returns a probability from 0 (never) to `certainChance`.
int mtsChance(char stored, int version)
{
    const int value = stored & 255;
    if (version >= 4)
        return value & certainChance;
    return version == 1 && value == 0 ? certainChance : std::min((value + 1) / 2, certainChance);
}

void readMts(const ImportFile& file, ModelBuilder& model)
{
    const std::string bytes = readWhole(file.path);
    ByteReader<> in(bytes);
    in.take(4); // signature
    const int version = in.get<std::uint16_t>();
    if (version < 1 || version > 4)
        throwError(ErrorCode::Unsupported, "it is a Luanti schematic of version {}, and 1 to 4 are read", version);
    model.setFormat(std::format("mts v{}", version), 0, 0);
    const glm::ivec3 size{in.get<std::uint16_t>(), in.get<std::uint16_t>(), in.get<std::uint16_t>()};
    ModelBuilder::requireSize(size);
    const std::string_view layers = in.take(version >= 3 ? size.y : 0);
    MtsNodes nodes(in);
    const auto volume = static_cast<std::size_t>(Box{{}, size - 1}.volume());
    std::string buffer;
    const std::string_view cells = inflateInto(buffer, in.rest(), Wrapper::Zlib, std::min(4 * volume, maxFileBytes));
    if (cells.size() != 4 * volume)
        throwError(ErrorCode::Damaged, "its size is {} x {} x {}, but it has only {} nodes", size.x, size.y, size.z,
                   cells.size() / 4);

    std::int64_t uncertain = 0;
    for (std::size_t cell = 0; cell < volume; ++cell) {
        const std::div_t row = std::div(static_cast<int>(cell), size.x);
        const int y = row.quot % size.y;
        if (cell % 65536 == 0)
            model.job().report(static_cast<double>(cell) / static_cast<double>(volume));
        const ModelBuilder::Kind kind = nodes.kindOf(load<std::uint16_t>(&cells[2 * cell]), cells[3 * volume + cell]);
        const int chance = std::min(mtsChance(cells[2 * volume + cell], version),
                                    layers.empty() ? certainChance : mtsChance(layers[y], version));
        uncertain += kind.solid && chance < certainChance ? 1 : 0;
        // Luanti's z runs north.
        if (chance > 0)
            model.set({row.rem, y, size.z - 1 - row.quot / size.y}, kind);
    }
    if (uncertain > 0)
        model.warn(std::format("{} nodes are left to chance; all with any chance are placed", uncertain));
}

} // namespace

constexpr ImportFormat mtsImport{".mts", [](const ImportFile& file) { return file.start.starts_with("MTSM"); },
                                 readMts};

} // namespace terrane
