#pragma once

#include "commands/settings_report.hpp"
#include "world/reader.hpp"

#include <boost/json.hpp>

namespace terrane {

/// Describes a world's layers, from the bottom up.
class LayerReport {
public:
    explicit LayerReport(WorldReader& reader)
    {
        const std::vector<Piece> pieces = valueOrThrow(reader.pieces());
        const WorldState state = valueOrThrow(reader.state());
        for (const Layer& layer : state.layers) {
            boost::json::object object{{"name", layer.name}, {"visible", layer.visible}, {"kind", layer.kind->id}};
            boost::json::array anchors;
            for (const Piece& piece : pieces)
                if (piece.layer == layer.id)
                    anchors.push_back(boost::json::object{{"anchor", {piece.anchor().x, piece.anchor().y}},
                                                          {"pad", piece.pad.has_value()}});

            std::string label = layer.name;
            if (!layer.storesChunks())
                label +=
                    std::format(" ({}{})", layer.kind->id,
                                layer.settings.contains("strength") ? std::format(", {} %", layer.strength()) : "");
            if (!anchors.empty())
                label += std::format(" ({} anchored)", anchors.size());
            labels.push_back(layer.visible ? label : label + " (hidden)");

            if (layer.storesChunks())
                object["pieces"] = std::move(anchors);
            const boost::json::value settings = describeSettings(layer.settings);
            object.insert(settings.as_object().begin(), settings.as_object().end());
            json.push_back(std::move(object));
        }
    }

    boost::json::array json;
    std::vector<std::string> labels;
};

} // namespace terrane
