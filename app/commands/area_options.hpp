#pragma once

#include "commands/command.hpp"
#include "operations/values.hpp"

namespace terrane {

/// Holds the options that `bake` and `map` share.
class AreaOptions {
public:
    explicit AreaOptions(Arguments arguments)
        : radius_(arguments.required("--radius", "M", "In metres")),
          centre_(arguments.optional("--center", "x,z", "Instead of the spawn"))
    {
    }

    double radius() const { return parseNumberWithin("--radius", *radius_, 1, 1 << 18); }

    glm::dvec2 centre(const Generator& generator) const
    {
        if (!*centre_) {
            const TerraneSpawn spawn = valueOrThrow(generator.spawnPlace());
            return {spawn.x + 0.5, spawn.z + 0.5};
        }
        const std::string text = centre_->value_or("");
        const std::vector<double> place = parseNumbers("--center", "x,z", text);
        if (std::max(std::abs(place[0]), std::abs(place[1])) > worldReach)
            throwError(ErrorCode::Invalid, "{} is outside the world, where x and z run from -{} to {}", text,
                       worldReach, worldReach);
        return {place[0], place[1]};
    }

private:
    Arguments::Parsed<std::string> radius_;
    Arguments::Parsed<std::optional<std::string>> centre_;
};

} // namespace terrane
