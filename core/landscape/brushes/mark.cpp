#include "landscape/brush.hpp"

namespace terrane {

// Its strokes reach no generator. `Landscape::weights` reads them, for masks.
constexpr BrushType markBrush{.id = "paint",
                              .number = 7,
                              .help = "Paint where a layer's mask counts as painted",
                              .mode = {"Paint Mask", "Paint", "brush", "paint the chosen layer's mask"},
                              .opposite = BrushType::Mode{"Unpaint Mask", "Unpaint", "restore", "unpaint it"},
                              .amount = BrushType::Amount::Share,
                              .amountHelp = "From -100 to take paint away, to 100 for full paint",
                              .effect = BrushType::Effect::Marks,
                              .falloff = 20,
                              .minRadius = 1,
                              .apply = nullptr};

} // namespace terrane
