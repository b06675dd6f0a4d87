#include "export/glb_file.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <glm/common.hpp>

#include <utility>

namespace terrane {
namespace {

namespace json = boost::json;

/// This limit lets one list of 16-bit indices serve every primitive. The highest index is reserved.
constexpr std::size_t quadsInPrimitive = 16'383;
constexpr std::size_t glbIndexBytes = quadsInPrimitive * 6 * sizeof(std::uint16_t);
constexpr int glFloat = 5126, glUnsignedShort = 5123, glVertices = 34962, glIndices = 34963;

json::object glbMaterial(const char* name, double opacity, double roughness)
{
    return {{"name", name},
            {"alphaMode", opacity < 1 ? "BLEND" : "OPAQUE"},
            {"doubleSided", opacity < 1},
            {"pbrMetallicRoughness",
             {{"baseColorFactor", {1, 1, 1, opacity}}, {"metallicFactor", 0}, {"roughnessFactor", roughness}}}};
}

json::array onlyItem(json::object item)
{
    json::array items;
    items.emplace_back(std::move(item));
    return items;
}

} // namespace

GlbFile::GlbFile(std::filesystem::path scratch) : scratch_(std::move(scratch)), buffer_(scratch_)
{
    std::string indices;
    for (std::size_t quad = 0; quad < quadsInPrimitive; ++quad)
        for (const std::size_t corner : {0, 1, 2, 2, 1, 3})
            append<std::endian::little>(indices, static_cast<std::uint16_t>(4 * quad + corner));
    buffer_.write(indices);
}

void GlbFile::add(Material material, const Corners& quad)
{
    std::vector<Corners>& quads = pending_[std::to_underlying(material)];
    quads.push_back(quad);
    if (quads.size() == quadsInPrimitive)
        flush(std::to_underlying(material));
}

void GlbFile::flush(std::size_t material)
{
    constexpr std::uint64_t maxBufferSize = 4'000'000'000;
    std::vector<Corners>& quads = pending_[material];
    if (quads.empty())
        return;
    glm::vec3 low = quads.front().front().position;
    glm::vec3 high = low;
    for (const Corners& quad : quads)
        for (const Vertex& vertex : quad) {
            low = glm::min(low, vertex.position);
            high = glm::max(high, vertex.position);
        }
    const std::size_t first = accessors_.size();
    const std::uint64_t offset = buffer_.position() - glbIndexBytes;
    accessors_.emplace_back(json::object{{"bufferView", 1},
                                         {"byteOffset", offset},
                                         {"componentType", glFloat},
                                         {"type", "VEC3"},
                                         {"count", 4 * quads.size()},
                                         {"min", {low.x, low.y, low.z}},
                                         {"max", {high.x, high.y, high.z}}});
    accessors_.emplace_back(json::object{{"bufferView", 1},
                                         {"byteOffset", offset + sizeof(glm::vec3)},
                                         {"componentType", glUnsignedShort},
                                         {"normalized", true},
                                         {"type", "VEC4"},
                                         {"count", 4 * quads.size()}});
    accessors_.emplace_back(json::object{
        {"bufferView", 0}, {"componentType", glUnsignedShort}, {"type", "SCALAR"}, {"count", 6 * quads.size()}});
    primitives_.emplace_back(json::object{
        {"attributes", {{"POSITION", first}, {"COLOR_0", first + 1}}}, {"indices", first + 2}, {"material", material}});
    buffer_.write({reinterpret_cast<const char*>(quads.data()), quads.size() * sizeof(Corners)});
    quads.clear();
    if (buffer_.position() > maxBufferSize)
        throwError(ErrorCode::TooLarge, "its mesh takes more than the format's 4 GB; export it in parts");
}

void GlbFile::finish(const std::filesystem::path& file)
{
    for (std::size_t material = 0; material < pending_.size(); ++material)
        flush(material);
    if (primitives_.empty())
        throwError(ErrorCode::Invalid, "the box holds nothing to see");
    buffer_.finish();
    const std::uint64_t size = buffer_.position();
    std::string text = json::serialize(json::object{
        {"asset", {{"version", "2.0"}, {"generator", "Terrane"}}},
        {"scene", 0},
        {"scenes", onlyItem({{"nodes", json::array(1, 0)}})},
        {"nodes", onlyItem({{"mesh", 0}})},
        {"meshes", onlyItem({{"primitives", primitives_}})},
        {"materials", {glbMaterial("solid", 1, 0.9), glbMaterial("water", 0.75, 0.1), glbMaterial("glass", 0.4, 0.1)}},
        {"accessors", accessors_},
        {"bufferViews",
         {json::object{{"buffer", 0}, {"byteLength", glbIndexBytes}, {"target", glIndices}},
          json::object{{"buffer", 0},
                       {"byteOffset", glbIndexBytes},
                       {"byteLength", size - glbIndexBytes},
                       {"byteStride", sizeof(Vertex)},
                       {"target", glVertices}}}},
        {"buffers", onlyItem({{"byteLength", size}})}});
    text.append(-text.size() % 4, ' ');

    const auto word = [](std::uint64_t number) {
        std::string bytes;
        append<std::endian::little>(bytes, static_cast<std::uint32_t>(number));
        return bytes;
    };
    OutputFile out(file);
    out.write("glTF" + word(2) + word(28 + text.size() + size) + word(text.size()) + "JSON" + text + word(size) +
              "BIN" + '\0');
    std::ifstream in(scratch_, std::ios::binary);
    std::string part;
    for (std::uint64_t left = size; left > 0; left -= part.size()) {
        part.resize(std::min<std::uint64_t>(left, 1 << 20));
        if (!in.read(part.data(), std::ssize(part)))
            throwError(ErrorCode::Io, "its scratch file cannot be read back");
        out.write(part);
    }
    out.finish();
}

} // namespace terrane
