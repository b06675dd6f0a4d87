#pragma once

#include "luanti/map_block.hpp"
#include "runtime/open_world.hpp"

namespace terrane {

/// Reads a world as the lit nodes of a running game of Luanti. It is thread-safe, and failures throw Exception.
class LuantiReader {
public:
    LuantiReader(std::shared_ptr<OpenWorld> world, std::span<const TerraneNode> nodes, std::string_view rules);

    /// The box is in Luanti's coordinates, and each array runs along x, then y, then z.
    struct Arrays {
        Box box;
        std::uint16_t* contentIds;
        std::uint8_t *param1, *param2;
    };
    void read(const Arrays& out, const std::stop_token& stop);

private:
    /// What has been worked out from one snapshot.
    struct Converted {
        std::shared_ptr<const Snapshot> snapshot;
        NodeMap nodes;
        Memo<Column> columns{std::size_t{16} << 20, bytesOf};
    };

    std::shared_ptr<Converted> current();

    const std::shared_ptr<OpenWorld> world_;
    NodeRules rules_;
    NodeDefinitions definitions_;
    std::mutex mutex_;
    std::shared_ptr<Converted> converted_;
};

} // namespace terrane
