#include "import/vox_scene.hpp"

#include "base/text.hpp"

namespace terrane {
namespace {

glm::dmat3 parseVoxRotation(std::string_view text)
{
    constexpr unsigned identity = 4;
    const unsigned bits = text.empty() ? identity : parseNumber<unsigned>(text).value_or(0);
    const std::array columns{bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    if (columns[0] == columns[1] || std::ranges::max(columns) > 2)
        throwError(ErrorCode::Damaged, "it is damaged: {:?} is no rotation", text);
    glm::dmat3 rotation(0);
    for (int row = 0; row < 3; ++row)
        rotation[static_cast<int>(columns[row])][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    return rotation;
}

glm::dvec3 parseVoxShift(std::string_view text)
{
    glm::dvec3 shift{};
    const std::vector<std::string_view> parts = split(trimmed(text), ' ');
    for (int axis = 0; axis < 3 && !parts.empty(); ++axis) {
        const std::optional<int> part = parts.size() == 3 ? parseNumber<int>(parts[axis]) : std::nullopt;
        if (!part)
            throwError(ErrorCode::Damaged, "it is damaged: {:?} is no translation", text);
        shift[axis] = *part;
    }
    return shift;
}

} // namespace

VoxScene::Dictionary VoxScene::readDictionary(VoxReader& in)
{
    Dictionary entries;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left) {
        const std::string_view key = in.take(in.get<std::uint32_t>());
        entries[key] = in.take(in.get<std::uint32_t>());
    }
    return entries;
}

std::pair<std::size_t, VoxScene::Dictionary> VoxScene::readFirstFrame(VoxReader& in, bool withModels)
{
    std::pair<std::size_t, Dictionary> first;
    std::optional<int> earliest;
    const auto count = in.get<std::uint32_t>();
    isAnimated_ = isAnimated_ || count > 1;
    for (std::uint32_t frame = 0; frame < count; ++frame) {
        const std::size_t model = withModels ? in.get<std::uint32_t>() : 0;
        Dictionary entries = readDictionary(in);
        if (const int number = parseNumber<int>(entries["_f"]).value_or(0); !earliest || number < *earliest) {
            earliest = number;
            first = {model, std::move(entries)};
        }
    }
    return first;
}

void VoxScene::add(std::string_view id, VoxReader in)
{
    if (id != "nTRN" && id != "nGRP" && id != "nSHP" && id != "LAYR")
        return;
    const auto number = in.get<std::int32_t>();
    const bool hidden = readDictionary(in)["_hidden"] == "1";
    if (id == "LAYR") {
        if (hidden)
            hiddenLayers_.insert(number);
        return;
    }
    Node& node = nodes_[number] = {};
    node.local.hidden = hidden;
    node.isShape = id == "nSHP";
    if (node.isShape) {
        node.local.model = readFirstFrame(in, true).first;
    } else if (id == "nGRP") {
        for (auto left = in.get<std::uint32_t>(); left > 0; --left)
            node.children.push_back(in.get<std::int32_t>());
    } else {
        node.children = {in.get<std::int32_t>()};
        in.take(4);
        node.layer = in.get<std::int32_t>();
        Dictionary frame = readFirstFrame(in, false).second;
        node.local.rotation = parseVoxRotation(frame["_r"]);
        node.local.shift = parseVoxShift(frame["_t"]);
    }
}

std::vector<VoxScene::Instance> VoxScene::instances() const
{
    struct Visit {
        int node;
        std::size_t depth;
        Instance parent;
    };
    std::vector<Instance> found;
    std::vector<int> path;
    std::vector<Visit> pending{{0, 0, {}}};
    for (std::size_t visits = 0; !pending.empty();) {
        const auto [number, depth, parent] = pending.back();
        pending.pop_back();
        path.resize(depth);
        if (std::ranges::contains(path, number))
            throwError(ErrorCode::Damaged, "its scene graph has a cycle: node {} contains itself", number);
        path.push_back(number);
        const auto entry = nodes_.find(number);
        if (entry == nodes_.end())
            throwError(ErrorCode::Damaged, "it is damaged: its scene graph lacks node {}", number);
        const Node& node = entry->second;
        visits += node.children.size();
        if (depth >= maxDepth || visits > maxVisits)
            throwError(ErrorCode::TooLarge, "its scene graph is past the limits of {} levels and {} placed nodes",
                       maxDepth, maxVisits);
        const Instance here{node.local.model, parent.rotation * node.local.rotation,
                            parent.rotation * node.local.shift + parent.shift,
                            parent.hidden || node.local.hidden || hiddenLayers_.contains(node.layer)};
        if (node.isShape)
            found.push_back(here);
        for (const int child : node.children | std::views::reverse)
            pending.push_back({child, depth + 1, here});
    }
    return found;
}

} // namespace terrane
