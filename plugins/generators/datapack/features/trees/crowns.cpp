#include "datapack/features/trees/tree.hpp"

namespace terrane::worldgen::features {
namespace {

/// One crown of a tree, which is made of square rows that each lack some places.
struct Tuft {
    Tree& tree;
    Random& random;
    Attachment attachment;
    /// `radius` lacks the attachment's extra, and `offset` lifts the crown.
    int radius, offset, height;

    int fullRadius() const { return radius + attachment.extraRadius; }

    /// `lacks(x, z, reach)` is given each place's distances from the nearest part of the trunk.
    void addRow(int y, int reach, const auto& lacks) const
    {
        const int wide = attachment.isWide ? 1 : 0;
        const auto distance = [wide](int place) { return place > 0 ? place - wide : -place; };
        tree.site.spend();
        for (const Pos at : Box({-reach, y, -reach}, {reach + wide, y, reach + wide}))
            if (!lacks(distance(at.x), distance(at.z), reach))
                tree.addLeaf(attachment.at + at);
    }
};

bool isCorner(int x, int z, int reach)
{
    return x == reach && z == reach;
}

bool isOuterCorner(int x, int z, int reach)
{
    return isCorner(x, z, reach) && reach > 0;
}

bool isOutsideDisc(int x, int z, int reach)
{
    return x + z >= 7 || x * x + z * z > reach * reach;
}

void growBlob(const Tuft& tuft)
{
    for (int y = tuft.offset; y >= tuft.offset - tuft.height; --y)
        tuft.addRow(y, std::max(tuft.fullRadius() - 1 - y / 2, 0),
                    [&](int x, int z, int reach) { return isCorner(x, z, reach) && (tuft.random.flag() || y == 0); });
}

void growBush(const Tuft& tuft)
{
    for (int y = tuft.offset; y >= tuft.offset - tuft.height; --y)
        tuft.addRow(y, tuft.fullRadius() - 1 - y,
                    [&](int x, int z, int reach) { return isCorner(x, z, reach) && tuft.random.flag(); });
}

void growBall(const Tuft& tuft)
{
    for (int row = 0; row <= tuft.height; ++row)
        tuft.addRow(tuft.offset - row, tuft.radius + (row == 0 || row == tuft.height ? 0 : 1),
                    [](int x, int z, int reach) { return x * x + x + z * z + z >= reach * reach; });
}

void growSpruce(const Tuft& tuft)
{
    int reach = tuft.random.below(2);
    for (int y = tuft.offset, widest = 1, narrowest = 0; y >= -tuft.height; --y) {
        tuft.addRow(y, reach, isOuterCorner);
        if (reach++ >= widest) {
            reach = std::exchange(narrowest, 1);
            widest = std::min(widest + 1, tuft.fullRadius());
        }
    }
}

void growPine(const Tuft& tuft)
{
    for (int row = 0, reach = 0; row <= tuft.height; ++row) {
        tuft.addRow(tuft.offset - row, reach, isOuterCorner);
        if (reach >= 1 && row == tuft.height - 1)
            --reach;
        else if (reach < tuft.fullRadius())
            ++reach;
    }
}

void growAcacia(const Tuft& tuft)
{
    const auto isOffCross = [](int x, int z, int /*reach*/) { return (x > 1 || z > 1) && x != 0 && z != 0; };
    tuft.addRow(tuft.offset - 1, tuft.fullRadius(), isOuterCorner);
    tuft.addRow(tuft.offset, std::max(tuft.radius, tuft.fullRadius()) - 1, isOffCross);
}

void growJungle(const Tuft& tuft)
{
    const int height = tuft.attachment.isWide ? tuft.height : 1 + tuft.random.below(2);
    for (int y = tuft.offset; y >= tuft.offset - height; --y)
        tuft.addRow(y, tuft.fullRadius() + 1 - y, isOutsideDisc);
}

void growMegaPine(const Tuft& tuft)
{
    int last = 0;
    for (int y = tuft.offset - tuft.height; y <= tuft.offset; ++y) {
        const int smooth = tuft.fullRadius() + roundDown(-3.5 * y / std::max(tuft.height, 1));
        const bool isJagged = y < 0 && smooth == last && (y & 1) == 0;
        tuft.addRow(y, smooth + (isJagged ? 1 : 0), isOutsideDisc);
        last = smooth;
    }
}

void growDarkOakCrown(const Tuft& tuft)
{
    const auto whole = [](int, int, int) { return false; };
    if (!tuft.attachment.isWide) {
        tuft.addRow(tuft.offset - 1, tuft.radius + 2, isCorner);
        tuft.addRow(tuft.offset, tuft.radius + 1, whole);
        return;
    }
    tuft.addRow(tuft.offset - 1, tuft.radius + 2, whole);
    tuft.addRow(tuft.offset, tuft.radius + 3, [](int x, int z, int reach) { return x + z >= 2 * reach - 1; });
    tuft.addRow(tuft.offset + 1, tuft.radius + 2, [](int x, int z, int reach) { return x + z > 2 * reach - 2; });
    if (tuft.random.flag())
        tuft.addRow(tuft.offset + 2, tuft.radius, whole);
}

class CherryCrown {
public:
    explicit CherryCrown(const Json& json)
        : edgeHoles_(chanceOf(json, "wide_bottom_layer_hole_chance")),
          cornerHoles_(chanceOf(json, "corner_hole_chance")),
          hanging_(chanceOf(json, "hanging_leaves_chance")),
          hangingFurther_(chanceOf(json, "hanging_leaves_extension_chance"))
    {
    }

    void operator()(const Tuft& tuft) const
    {
        const int widest = tuft.fullRadius() - 1;
        for (int y = tuft.height - 3; y >= -2; --y) {
            const int reach = widest - std::max({y - tuft.height + 5, -1 - y, 0});
            tuft.addRow(tuft.offset + y, reach, [&](int x, int z, int /*reach*/) {
                if (y == -1 && (x == reach || z == reach) && happens(tuft.random, edgeHoles_))
                    return true;
                if (reach > 2)
                    return isCorner(x, z, reach) || (x + z > 2 * reach - 2 && happens(tuft.random, cornerHoles_));
                return isCorner(x, z, reach) && happens(tuft.random, cornerHoles_);
            });
            if (y < 0)
                hangFromRim(tuft, tuft.offset + y, reach);
        }
    }

private:
    void hangFromRim(const Tuft& tuft, int y, int reach) const
    {
        const auto hang = [&](Pos offset, float chance) {
            return offset.above(1 - tuft.offset).steps() < 7 && happens(tuft.random, chance) &&
                   tuft.tree.addLeaf(tuft.attachment.at + offset);
        };
        for (const Pos way : sides)
            for (int along = -reach; along < reach; ++along)
                if (const Pos rim = (way * reach + way.turned() * along).atY(y);
                    tuft.tree.hasLeaf(tuft.attachment.at + rim) && hang(rim.below(), hanging_))
                    hang(rim.below(2), hangingFurther_);
    }

    float edgeHoles_, cornerHoles_, hanging_, hangingFurther_;
};

/// A poplar's rows are rhombuses, of which two opposite sides bulge.
void growPoplar(const Tuft& tuft, float holeChance)
{
    const int widest = tuft.fullRadius() - 1;
    const int bulge = tuft.random.flag() ? 1 : -1;
    const Pos middle = tuft.attachment.at.above(tuft.offset);
    for (int y = tuft.height - 1; y >= -1; --y) {
        const int fromTop = tuft.height - 1 - y;
        const int narrowing = std::max(fromTop == 0 ? 2 : 0, fromTop < 3 || y == 0 ? 1 : 0);
        const int reach = y < 0 ? std::clamp(widest - 2, 1, 2) : widest - narrowing;
        const int trim = fromTop < 2 ? 1 : 0;
        tuft.tree.site.spend();
        for (const Pos offset : Box::square(reach - trim)) {
            const int limit = reach + (offset.x * offset.z * bulge > 0 ? 1 : -trim);
            if (offset.steps() + (happens(tuft.random, holeChance) ? 1 : 0) <= limit)
                tuft.tree.addLeaf(middle.above(y) + offset);
        }
    }
    // Limbs inside a wide crown keep its rim from decaying.
    for (const Pos way : sides)
        for (int out = 1; out <= widest - 4; ++out)
            tuft.tree.addLog(middle.above(tuft.height - 4) + way * out, way);
}

struct CrownForm {
    std::function<void(const Tuft&)> grow;
    /// Gives the crown's height from the tree's.
    std::function<int(Random&, int treeHeight)> height = [](Random&, int) { return 0; };
    /// Whether a longer bare trunk can have a wider crown.
    bool widensWithTrunk = false;
};

auto heightFrom(const Json& json, int low, int high)
{
    return [height = intsOf(json, low, high)](Random& random, int /*treeHeight*/) { return height(random); };
}

template <auto Function>
CrownForm crownWithHeight(Reader& /*reader*/, const Json& json)
{
    return {Function, heightFrom(json["height"], 0, 16)};
}

constexpr auto crownKinds = std::to_array<Kind<CrownForm>>({
    {"blob_foliage_placer", crownWithHeight<growBlob>},
    {"bush_foliage_placer", crownWithHeight<growBush>},
    {"fancy_foliage_placer", crownWithHeight<growBall>},
    {"jungle_foliage_placer", crownWithHeight<growJungle>},
    {"acacia_foliage_placer", [](Reader&, const Json&) { return CrownForm{growAcacia}; }},
    {"dark_oak_foliage_placer", [](Reader&, const Json&) { return CrownForm{growDarkOakCrown}; }},
    {"pine_foliage_placer",
     [](Reader&, const Json& json) { return CrownForm{growPine, heightFrom(json["height"], 0, 24), true}; }},
    {"mega_pine_foliage_placer",
     [](Reader&, const Json& json) { return CrownForm{growMegaPine, heightFrom(json["crown_height"], 0, 24)}; }},
    {"cherry_foliage_placer",
     [](Reader&, const Json& json) { return CrownForm{CherryCrown(json), heightFrom(json["height"], 4, 16)}; }},
    {"spruce_foliage_placer",
     [](Reader&, const Json& json) {
         return CrownForm{growSpruce, [bare = intsOf(json["trunk_height"], 0, 24)](Random& random, int treeHeight) {
                              return std::max(4, treeHeight - bare(random));
                          }};
     }},
    {"poplar_foliage_placer",
     [](Reader&, const Json& json) {
         return CrownForm{[holes = chanceOf(json, "side_hole_chance")](const Tuft& tuft) { growPoplar(tuft, holes); },
                          heightFrom(json["height"], 5, 16)};
     }},
    {"random_spread_foliage_placer",
     [](Reader&, const Json& json) {
         const auto grow = [tries = json["leaf_placement_attempts"].integer(0, 256)](const Tuft& tuft) {
             tuft.tree.site.spend();
             for (int n = 0; n < tries; ++n)
                 tuft.tree.addLeaf(tuft.attachment.at +
                                   wobble(tuft.random, {tuft.radius - 1, tuft.height - 1, tuft.radius - 1}));
         };
         return CrownForm{grow, heightFrom(json["foliage_height"], 1, 512)};
     }},
});

} // namespace

Crown readCrown(Reader& reader, const Json& json)
{
    return
        [form = kindOf(crownKinds, json, "foliage placer").read(reader, json), radius = intsOf(json["radius"], 0, 16),
         offset = intsOf(json["offset"], 0, 16)](Tree& tree, int treeHeight) {
            const int height = form.height(tree.random, treeHeight);
            int reach = radius(tree.random);
            if (form.widensWithTrunk)
                reach += tree.random.between(0, treeHeight - height);
            for (const Attachment& attachment : tree.attachments)
                form.grow({tree, tree.random, attachment, reach, offset(tree.random), height});
        };
}

} // namespace terrane::worldgen::features
