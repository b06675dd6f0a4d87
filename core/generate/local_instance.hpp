#pragma once

#include "generate/canvas.hpp"

namespace terrane {

/// Calls a generator plugin in this process, and keeps its library loaded.
class LocalInstance final : public GeneratorInstance {
public:
    /// Aborts if it does not start.
    LocalInstance(GeneratorType type, const Recipe& recipe);

    const Declarations& declarations() const override { return setup_.declarations(); }
    Result<Tile> tile(const TileRequest& request, const Guides& guides, const std::stop_token& stop) const override;

    Result<TerraneSpawn> spawn() const override;

    Result<std::uint64_t> fingerprint(const Area& area) const override;

    /// The first two, with errors that give only the cause.
    Result<Tile> fill(const TileRequest& request, const Guides& guides, const Canvas::Watch& watch) const;
    Result<TerraneSpawn> findSpawn() const;

private:
    const TerraneGenerator& table() const { return type_.plugin.as<TerraneGenerator>(); }

    /// Null if it is missing or too short.
    template <class Ability>
    const Ability* ability(const char* id) const
    {
        const auto* found = static_cast<const Ability*>(table().ability ? table().ability(&table(), id) : nullptr);
        return found != nullptr && found->size >= sizeof(Ability) ? found : nullptr;
    }

    GeneratorType type_;
    HeightRange height_;
    InstanceSetup setup_;
    std::shared_ptr<void> instance_;
};

} // namespace terrane
