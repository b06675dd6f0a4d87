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
    static constexpr std::size_t deepest = 512, maxVisits = 1 << 20;

    struct Instance {
        std::size_t model = 0;
        glm::dmat3 rotation{1};
        glm::dvec3 shift{};
        bool hidden = false;
    };

    /// Ignores a chunk that is no part of a scene.
    void add(std::string_view id, VoxReader in);
    bool empty() const { return nodes_.empty(); }
    bool isAnimated() const { return isAnimated_; }
    /// In the file's order. Aborts on a cycle.
    std::vector<Instance> instances() const;

private:
    using Dictionary = std::map<std::string_view, std::string_view>;
    struct Node {
        Instance own;
        bool isShape = false;
        int layer = -1;
        std::vector<int> children;
    };

    static Dictionary dictionary(VoxReader& in);
    /// Each frame is a dictionary, which for a shape follows a model's number.
    std::pair<std::size_t, Dictionary> firstFrame(VoxReader& in, bool withModels);

    std::map<int, Node> nodes_;
    std::set<int> hiddenLayers_;
    bool isAnimated_ = false;
};

} // namespace terrane
