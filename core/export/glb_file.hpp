#pragma once

#include "formats/bytes.hpp"

#include <boost/json/array.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <vector>

namespace terrane {

/// Writes coloured quads as binary glTF. They are kept in a scratch file, since the JSON must come first.
class GlbFile {
public:
    enum class Material : std::uint8_t { Solid, Water, Glass };
    struct Vertex {
        glm::vec3 position;
        /// The colour is linear RGBA.
        std::array<std::uint16_t, 4> colour;
    };
    /// Corners 0, 1, 2 run anticlockwise, and 3 lies opposite 0.
    using Corners = std::array<Vertex, 4>;

    explicit GlbFile(std::filesystem::path scratch);

    void add(Material material, const Corners& quad);
    /// Throws if no quad was added.
    void finish(const std::filesystem::path& file);

private:
    void flush(std::size_t material);

    std::filesystem::path scratch_;
    OutputFile buffer_;
    std::array<std::vector<Corners>, 3> pending_;
    boost::json::array accessors_, primitives_;
};

} // namespace terrane
