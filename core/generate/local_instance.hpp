#pragma once

#include "generate/canvas.hpp"

namespace terrane {

/// Calls a generator plugin in this process, and keeps its library loaded.
class LocalInstance final : public GeneratorInstance {
public:
    /// Throws if the generator does not start.
    LocalInstance(GeneratorType type, const Recipe& recipe);

    const Declarations& declarations() const override { return setup_.declarations(); }
    Result<Tile> tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const override;
    Result<TerraneSpawn> spawn() const override;
    Result<std::uint64_t> fingerprint(const Area& area) const override;

    // `fill` and `findSpawn` are `tile` and `spawn` with errors that give only the cause.
    Result<Tile> fill(const TileRequest& request, const Guides& guides, const Canvas::Monitor& monitor) const;
    Result<TerraneSpawn> findSpawn() const;

private:
    const TerraneGenerator* self() const { return static_cast<const TerraneGenerator*>(type_.plugin.table.get()); }

    /// Returns all zeros if the ability is missing or too short.
    template <class Ability>
    Ability ability(const char* id) const
    {
        return sdk::copyTable<Ability>(table_.ability ? table_.ability(self(), id) : nullptr);
    }

    GeneratorType type_;
    TerraneGenerator table_ = type_.plugin.copyTable<TerraneGenerator>();
    HeightRange height_;
    InstanceSetup setup_;
    std::shared_ptr<void> instance_;
};

} // namespace terrane
