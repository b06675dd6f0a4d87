#pragma once

#include "edit/anchors.hpp"
#include "edit/flood.hpp"

namespace terrane {

struct BrushTip {
    static constexpr int largestRadius = 128;
    enum class Kind : std::uint8_t { Sphere, Cube, Cylinder };

    Kind kind = Kind::Sphere;
    int radius = 4;
};

struct BrushOptions {
    enum class Mode : std::uint8_t { Add, Erase, Paint, Smooth, Roughen };

    Mode mode = Mode::Add;
    BrushTip tip;
    int strength = 2;
};

struct ShapeOptions {
    static constexpr int maxHeight = 512;
    static constexpr int maxThickness = 32;
    enum class Kind : std::uint8_t { Box, HollowBox, Walls, Sphere, Cylinder, Line };

    struct Build {
        int height = 5, thickness = 1;
        /// Of a sphere or a cylinder.
        bool hollow = false;
        bool hasFoundation = false;

        bool operator==(const Build&) const = default;
    };

    Kind kind = Kind::Box;
    /// Each kind keeps its own.
    std::array<Build, 6> builds{{{}, {}, {.hasFoundation = true}, {}, {.height = 12, .hasFoundation = true}, {}}};

    auto& build(this auto& self) { return self.builds[std::to_underlying(self.kind)]; }
    bool isRound() const { return kind == Kind::Sphere || kind == Kind::Cylinder; }
    bool hasHeight() const { return kind != Kind::Sphere && kind != Kind::Line; }
    bool hasThickness() const { return isRound() ? build().hollow : kind != Kind::Box; }
};

struct FloodOptions {
    Flood kind = Flood::Pour;
    int reach = 32;
};

struct LandOptions {
    static constexpr int maxRise = 1024;

    enum class Mode : std::uint8_t { Raise, Lower, Flatten, Smooth, Erase, Biome, Surface, MoreTrees, FewerTrees };

    /// In percent.
    struct BrushResponse {
        int strength, falloff, roughness;

        constexpr BrushResponse(LandBrush::Kind kind, int defaultStrength)
            : strength(defaultStrength),
              falloff(LandBrush::usual(kind).falloff),
              roughness(LandBrush::usual(kind).roughness)
        {
        }
    };

    Mode mode = Mode::Raise;
    int radius = 120;
    /// In metres.
    int rise = 40;
    /// Otherwise it flattens to the ground where the stroke starts.
    bool hasLevel = false;
    int level = 64;
    std::string biome = "minecraft:forest";
    /// Each mode keeps its own.
    std::array<BrushResponse, 9> responses{{{LandBrush::Kind::Raise, 100},
                               {LandBrush::Kind::Raise, 100},
                               {LandBrush::Kind::Flatten, 100},
                               {LandBrush::Kind::Smooth, 60},
                               {LandBrush::Kind::Erase, 100},
                               {LandBrush::Kind::Biome, 100},
                               {LandBrush::Kind::Surface, 100},
                               {LandBrush::Kind::Trees, 70},
                               {LandBrush::Kind::Trees, 100}}};

    auto& response(this auto& self) { return self.responses[std::to_underlying(self.mode)]; }
    bool isMeasuredInMetres() const { return mode == Mode::Raise || mode == Mode::Lower; }
};

struct MaskOptions {
    /// As typed. With none, any block passes.
    std::string blocks;
    bool onlyAir = false, onlySurface = false, onlySelection = false;

    bool isSet() const { return !blocks.empty() || onlyAir || onlySurface || onlySelection; }
};

struct ToolOptions {
    /// A mix, as typed.
    std::string blocks = "bricks";
    MaskOptions mask;
    BrushOptions brush;
    ShapeOptions shape;
    FloodOptions flood;
    BrushTip restore;
    LandOptions land;
    AnchorOptions anchor;
    bool anchorsPastes = false;
};

} // namespace terrane
