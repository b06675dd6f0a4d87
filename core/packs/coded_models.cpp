#include "packs/coded_models.hpp"

#include "base/text.hpp"
#include "formats/compass.hpp"
#include "voxel/block_shape.hpp"

#include <glm/ext/matrix_transform.hpp>

// An entity's texture holds each box unfolded: its two ends in the first row, and its four sides in the second. The
// sizes and places here are the game's, which its textures are painted for.

namespace terrane {
namespace {

/// Builds a transform in sixteenths of a block. As with matrices, the step that is named last acts first.
struct Pose {
    glm::mat4 matrix = glm::scale(glm::mat4(1), glm::vec3(1.0f / 16));

    Pose at(float x, float y, float z) const { return {glm::translate(matrix, {x, y, z})}; }
    Pose scaled(float x, float y, float z) const { return {glm::scale(matrix, {x, y, z})}; }
    Pose turned(int axis, float degrees) const
    {
        return {glm::rotate(matrix, glm::radians(degrees), glm::mat3(1)[axis])};
    }
};

class Sculptor {
public:
    Sculptor(const Block::Properties& properties, PackTextures& textures) : properties_(properties), textures_(textures)
    {
    }

    std::string_view operator[](std::string_view key) const { return propertyOf(properties_, key); }
    bool isOnWall() const { return (*this)["rotation"].empty(); }
    /// Returns the degrees that the block faces, clockwise from the south.
    float heading() const
    {
        if (!isOnWall())
            return 22.5f * parseNumber<float>((*this)["rotation"]).value_or(0);
        return 90.0f * static_cast<float>(std::max(directionNamed((*this)["facing"]), 0) + 2);
    }
    /// Returns the middle of the block's floor, turned so that z leads out of the block's front.
    Pose facing() const { return Pose().at(8, 0, 8).turned(1, -heading()); }

    /// Takes the first texture that exists. Its layout is `width` texels wide, whatever its real size.
    void use(std::initializer_list<std::string> names, float width)
    {
        const auto* const found =
            std::ranges::find_if(names, [this](const std::string& name) { return textures_.has("entity/" + name); });
        texture_ = &textures_.of("entity/" + (found == names.end() ? *names.begin() : *found));
        layout_ = glm::vec2(texture_->size()) * width / static_cast<float>(texture_->size().x);
    }

    void box(const Pose& pose, glm::vec2 corner, glm::vec3 low, glm::vec3 size, float swell = 0, Colour dye = 0)
    {
        const glm::vec3 from = low - swell;
        const glm::vec3 to = low + size + swell;
        const glm::vec3 x(to.x - from.x, 0, 0);
        const glm::vec3 y(0, to.y - from.y, 0);
        const glm::vec3 z(0, 0, to.z - from.z);
        const auto add = [&](glm::vec3 start, glm::vec3 right, glm::vec3 down, glm::vec2 offset, glm::vec2 extent) {
            face(pose, {start, right, down, corner + offset, {extent.x, 0}, {0, extent.y}}, dye);
        };
        add(from + z, x, -z, {size.z, 0}, {size.x, size.z});
        add(from + y, x, z, {size.z + size.x, size.z}, {size.x, -size.z});
        add(from + z, -z, y, {0, size.z}, {size.z, size.y});
        add(from, x, y, {size.z, size.z}, {size.x, size.y});
        add(from + x, z, y, {size.z + size.x, size.z}, {size.z, size.y});
        add(from + x + z, -x, y, {2 * size.z + size.x, size.z}, {size.x, size.y});
    }

    /// The face's texture places are in texels of the layout.
    void face(const Pose& pose, ModelFace added, Colour dye = 0)
    {
        if (added.area() == 0)
            return;
        added.transform(pose.matrix);
        for (glm::vec2* uv : {&added.uv, &added.uvRight, &added.uvDown})
            *uv /= layout_;
        added.texture = texture_;
        added.colour = dye;
        added.isTinted = dye != 0;
        added.isSmooth = false;
        part.push_back(added);
    }

    ModelPart part;

private:
    const Block::Properties& properties_;
    PackTextures& textures_;
    const Texture* texture_ = nullptr;
    glm::vec2 layout_{};
};

/// Returns `_exposed` or the like for a copper block, or else "".
std::string patinaOf(std::string_view name)
{
    for (const char* stage : {"exposed", "weathered", "oxidized"})
        if (name.contains(stage))
            return std::string("_") + stage;
    return "";
}

void sculptChest(Sculptor& out, std::string_view name)
{
    std::string kind(name == "chest" ? "normal" : name.substr(0, name.find('_')));
    if (name.contains("copper"))
        kind = "copper" + patinaOf(name);
    const bool isLeft = out["type"] == "left";
    const bool isHalf = isLeft || out["type"] == "right";
    out.use({std::format("chest/{}{}{}", kind, isHalf ? "_" : "", isHalf ? out["type"] : "")}, 64);
    const Pose pose = out.facing().at(-8, 0, -8);
    const float west = isLeft ? 0 : 1;
    const float width = isHalf ? 15 : 14;
    const float latch = isHalf ? 15 : 7;
    out.box(pose, {0, 19}, {west, 0, 1}, {width, 10, 14});
    out.box(pose, {0, 0}, {west, 9, 1}, {width, 5, 14}, 0.03f);
    out.box(pose, {0, 0}, {isLeft ? 0 : latch, 7, 15}, {isHalf ? 1 : 2, 4, 1});
}

void sculptBed(Sculptor& out, std::string_view colour)
{
    out.use({std::format("bed/{}", colour)}, 64);
    const Pose pose = Pose().at(0, 9, 0).turned(0, 90).at(8, 8, 8).turned(2, 180 + out.heading()).at(-8, -8, -8);
    const bool isHead = out["part"] == "head";
    const float end = isHead ? 0 : -16;
    out.box(pose, {0, isHead ? 0 : 22}, {0, 0, 0}, {16, 16, 6});
    out.box(pose.turned(2, isHead ? 90 : 0).turned(0, 90), {50, isHead ? 6 : 0}, {0, 6, end}, {3, 3, 3});
    out.box(pose.turned(2, isHead ? 180 : 270).turned(0, 90), {50, isHead ? 18 : 12}, {-16, 6, end}, {3, 3, 3});
}

/// Signs and banners are modelled upside down, and half as large again as they show.
Pose poseOfBoard(const Sculptor& out, float heightOnWall)
{
    constexpr float scale = 2.0f / 3;
    return (out.isOnWall() ? out.facing().at(0, heightOnWall, -7) : out.facing().at(0, 8, 0))
        .scaled(scale, -scale, -scale);
}

void sculptSign(Sculptor& out, std::string_view wood)
{
    out.use({std::format("signs/{}", wood), "sign"}, 64);
    const Pose pose = poseOfBoard(out, 3);
    out.box(pose, {0, 0}, {-12, -14, -1}, {24, 12, 2});
    if (!out.isOnWall())
        out.box(pose, {0, 14}, {-1, -2, -1}, {2, 14, 2});
}

void sculptHangingSign(Sculptor& out, std::string_view wood)
{
    out.use({std::format("signs/hanging/{}", wood)}, 64);
    const Pose pose = out.facing().at(0, 10, 0).scaled(1, -1, -1);
    out.box(pose, {0, 12}, {-7, 0, -1}, {14, 10, 2});
    if (out.isOnWall())
        out.box(pose, {0, 0}, {-8, -6, -2}, {16, 2, 4});
    if (out["attached"] == "true") {
        out.box(pose, {14, 6}, {-6, -6, 0}, {12, 6, 0});
        return;
    }
    for (const float x : {-5.0f, 5.0f}) {
        out.box(pose.at(x, -6, 0).turned(1, -45), {0, 6}, {-1.5, 0, 0}, {3, 6, 0});
        out.box(pose.at(x, -6, 0).turned(1, 45), {6, 6}, {-1.5, 0, 0}, {3, 6, 0});
    }
}

void sculptBanner(Sculptor& out, std::string_view colour)
{
    static const std::map<std::string_view, Colour> dyes{
        {"white", 0xf9fffe},      {"orange", 0xf9801d}, {"magenta", 0xc74ebd}, {"light_blue", 0x3ab3da},
        {"yellow", 0xfed83d},     {"lime", 0x80c71f},   {"pink", 0xf38baa},    {"gray", 0x474f52},
        {"light_gray", 0x9d9d97}, {"cyan", 0x169c9c},   {"purple", 0x8932b8},  {"blue", 0x3c44aa},
        {"brown", 0x835432},      {"green", 0x5e7c16},  {"red", 0xb02e26},     {"black", 0x1d1d21}};
    const Pose pose = poseOfBoard(out, -23.0f / 3);
    out.use({"banner/banner_base", "banner_base"}, 64);
    out.box(pose, {0, 42}, {-10, -32, -1}, {20, 2, 2});
    if (!out.isOnWall())
        out.box(pose, {44, 0}, {-1, -30, -1}, {2, 42, 2});
    out.use({"banner/base"}, 64);
    out.box(pose, {0, 0}, {-10, -32, -2}, {20, 40, 1}, 0, dyes.contains(colour) ? dyes.at(colour) : 0xffffff);
}

void sculptHead(Sculptor& out, std::string_view owner)
{
    const Pose pose = (out.isOnWall() ? out.facing().at(0, 4, -4).turned(1, 180) : out.facing()).scaled(-1, -1, 1);
    if (owner == "dragon") {
        out.use({"enderdragon/dragon"}, 256);
        const Pose small = pose.at(0, -6, 0).scaled(0.75f, 0.75f, 0.75f);
        out.box(small, {176, 44}, {-6, -1, -24}, {12, 5, 16});
        out.box(small, {112, 30}, {-8, -8, -10}, {16, 16, 16});
        out.box(small.at(0, 4, -8).turned(0, 11.5f), {176, 65}, {-6, 0, -16}, {12, 4, 16});
        for (const float x : {-5.0f, 3.0f}) {
            out.box(small, {0, 0}, {x, -12, -4}, {2, 4, 6});
            out.box(small, {112, 0}, {x, -3, -22}, {2, 2, 4});
        }
    } else if (owner == "piglin") {
        out.use({"piglin/piglin"}, 64);
        out.box(pose, {0, 0}, {-5, -8, -4}, {10, 8, 8});
        out.box(pose, {31, 1}, {-2, -4, -5}, {4, 4, 1});
        out.box(pose, {2, 4}, {2, -2, -5}, {1, 2, 1});
        out.box(pose, {2, 0}, {-3, -2, -5}, {1, 2, 1});
        out.box(pose.at(4.5f, -6, 0).turned(2, -30), {51, 6}, {0, 0, -2}, {1, 5, 4});
        out.box(pose.at(-4.5f, -6, 0).turned(2, 30), {39, 6}, {-1, 0, -2}, {1, 5, 4});
    } else {
        if (owner == "player")
            out.use({"player/wide/steve", "steve"}, 64);
        else
            out.use({std::format("{}/{}", owner.substr(owner.find('_') + 1), owner)}, 64);
        out.box(pose, {0, 0}, {-4, -8, -4}, {8, 8, 8});
        if (owner == "player" || owner == "zombie")
            out.box(pose, {32, 0}, {-4, -8, -4}, {8, 8, 8}, 0.25f);
    }
}

void sculptShulkerBox(Sculptor& out, std::string_view colour)
{
    out.use({std::format("shulker/shulker{}{}", colour.empty() ? "" : "_", colour)}, 64);
    Pose pose = Pose().at(8, 8, 8);
    if (out["facing"] == "down")
        pose = pose.turned(0, 180);
    else if (out["facing"] != "up")
        pose = pose.turned(1, -out.heading()).turned(0, 90);
    pose = pose.scaled(1, -1, -1).at(0, 8, 0);
    out.box(pose, {0, 0}, {-8, -16, -8}, {16, 12, 16}, -0.01f);
    out.box(pose, {0, 28}, {-8, -8, -8}, {16, 8, 16}, -0.04f);
}

void sculptPot(Sculptor& out)
{
    const Pose pose = out.facing().turned(1, 180).at(-8, 0, -8);
    out.use({"decorated_pot/decorated_pot_base"}, 32);
    const Pose neck = pose.at(0, 37, 16).turned(0, 180);
    out.box(neck, {0, 0}, {4, 17, 4}, {8, 3, 8}, -0.1f);
    out.box(neck, {0, 5}, {5, 20, 5}, {6, 1, 6}, 0.2f);
    for (const float y : {0.0f, 16.0f})
        out.box(pose, {-14, 13}, {1, y, 1}, {14, 0, 14});
    out.use({"decorated_pot/decorated_pot_side"}, 16);
    for (const float degrees : {0.0f, 90.0f, 180.0f, 270.0f})
        out.face(out.facing().turned(1, degrees), {{-7, 16, 7}, {14, 0, 0}, {0, -16, 0}, {1, 0}, {14, 0}, {0, 16}});
}

/// Every statue stands upright, whatever its pose.
void sculptStatue(Sculptor& out, std::string_view name)
{
    const std::string patina = patinaOf(name);
    out.use({"copper_golem/copper_golem" + patina,
             std::format("copper_golem/{}_copper_golem", patina.empty() ? "" : patina.substr(1))},
            64);
    const Pose pose = out.facing().scaled(1, -1, -1);
    out.box(pose, {0, 0}, {-4, -16, -5}, {8, 5, 10});
    out.box(pose, {56, 0}, {-1, -13, -6}, {2, 3, 2});
    out.box(pose, {37, 8}, {-1, -20, -1}, {2, 4, 2});
    out.box(pose, {37, 0}, {-2, -24, -2}, {4, 4, 4});
    out.box(pose, {0, 15}, {-4, -11, -3}, {8, 6, 6});
    out.box(pose, {36, 16}, {-7, -12, -2}, {3, 10, 4});
    out.box(pose, {50, 16}, {4, -12, -2}, {3, 10, 4});
    out.box(pose, {0, 27}, {-4, -5, -2}, {4, 5, 4});
    out.box(pose, {16, 27}, {0, -5, -2}, {4, 5, 4});
}

ModelPart boxOf(const Texture& texture, float bottom, float top)
{
    ModelPart part;
    for (int side = 0; side < cubeFaceCount; ++side)
        part.emplace_back(ModelFace::ofBox({0, bottom, 0}, {1, top, 1}, static_cast<Face>(side))).texture = &texture;
    return part;
}

} // namespace

ModelPart codedModelOf(std::string_view name, const Block::Properties& properties, PackTextures& textures)
{
    if (name == "lava")
        return boxOf(textures.of("block/lava_still"), 0, 1);
    if (name == "end_portal" || name == "end_gateway")
        return boxOf(
            textures.of(textures.has("entity/end_portal") ? "entity/end_portal" : "entity/end_portal/end_portal"),
            name == "end_portal" ? 0.375f : 0, name == "end_portal" ? 0.75f : 1);
    Sculptor out(properties, textures);
    // Returns what comes before the ending, such as a wood or a colour.
    const auto before = [name](std::string_view ending) {
        const std::string_view start = name.substr(0, name.size() - std::min(ending.size(), name.size()));
        return start.substr(0, start.rfind("_wall"));
    };
    if (name == "chest" || name.ends_with("_chest")) {
        sculptChest(out, name);
    } else if (name.ends_with("_bed")) {
        sculptBed(out, before("_bed"));
    } else if (name.ends_with("_hanging_sign")) {
        sculptHangingSign(out, before("_hanging_sign"));
    } else if (name.ends_with("_sign")) {
        sculptSign(out, before("_sign"));
    } else if (name.ends_with("_banner")) {
        sculptBanner(out, before("_banner"));
    } else if (name.ends_with("_skull") || (name.ends_with("_head") && name != "piston_head")) {
        sculptHead(out, before(name.substr(name.rfind('_'))));
    } else if (name.ends_with("shulker_box")) {
        sculptShulkerBox(out, before("_shulker_box"));
    } else if (name.ends_with("golem_statue")) {
        sculptStatue(out, name);
    } else if (name == "decorated_pot") {
        sculptPot(out);
    } else if (name == "conduit") {
        out.use({"conduit/base"}, 32);
        out.box({}, {0, 0}, {5, 5, 5}, {6, 6, 6});
    } else if (name == "bell") {
        out.use({"bell/bell_body"}, 32);
        out.box({}, {0, 0}, {5, 6, 5}, {6, 7, 6});
        out.box({}, {0, 13}, {4, 4, 4}, {8, 2, 8});
    }
    return std::move(out.part);
}

} // namespace terrane
