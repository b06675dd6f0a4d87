#pragma once

#include "formats/bytes.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <map>
#include <set>
#include <vector>

namespace terrane {

using VoxReader = ByteReader<std::endian::little>;

/// MagicaVoxel's scene graph, at its first frame and in its own axes.
class VoxScene {
public:
    static constexpr std::size_t maxDepth = 512, maxVisits = 1 << 20;

    struct Instance {
        std::size_t model = 0;
        glm::dmat3 rotation{1};
        glm::dvec3 shift{};
        bool hidden = false;
    };

    /// Ignores a file chunk that is not part of the scene graph.
    void add(std::string_view id, VoxReader in);
    bool empty() const { return nodes_.empty(); }
    bool isAnimated() const { return isAnimated_; }
    /// Returns the placed models in file order. Throws on a cycle or a missing node.
    std::vector<Instance> instances() const;

private:
    using Dictionary = std::map<std::string_view, std::string_view>;
    struct Node {
        Instance local;
        bool isShape = false;
        int layer = -1;
        std::vector<int> children;
    };

    static Dictionary readDictionary(VoxReader& in);
    /// Each frame is a dictionary. In a shape node, a model's number precedes it.
    std::pair<std::size_t, Dictionary> readFirstFrame(VoxReader& in, bool withModels);

    std::map<int, Node> nodes_;
    std::set<int> hiddenLayers_;
    bool isAnimated_ = false;
};

} // namespace terrane
