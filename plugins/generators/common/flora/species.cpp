#include "species.hpp"

#include <glm/common.hpp>

// C++ leaves the order of operands to the compiler, so no expression here draws more than one random number.

namespace common {
namespace {

constexpr glm::dvec3 up{0, 1, 0};

glm::dvec3 anyHeading(Sculpture& object)
{
    return Sculpture::heading(object.between(0, 1));
}

/// Draws a trunk that leans a little, and returns its top. A tall one is thick, and has buttresses.
glm::dvec3 drawTrunk(Sculpture& tree, const std::string& wood, double height, double thickFrom)
{
    const glm::dvec3 bend = up * height * 0.5;
    const glm::dvec3 top = up * height + anyHeading(tree) * height * 0.1;
    tree.limb({}, bend, wood);
    tree.limb(bend, top, wood);
    if (height < thickFrom)
        return top;
    const bool isGiant = height > 1.4 * thickFrom;
    for (const glm::dvec3 side : {glm::dvec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        tree.limb(side, side + up * height * (isGiant ? tree.between(0.45, 0.7) : tree.between(0, 0.25)), wood);
        if (!isGiant)
            continue;
        const glm::dvec3 corner = side + glm::dvec3(side.z, 0, -side.x);
        tree.limb(corner, corner + up * height * tree.between(0.05, 0.3), wood);
        tree.limb(2.0 * side, 2.0 * side + up * tree.between(0, 1.6), wood);
    }
    return top;
}

struct Habit {
    const char* wood;
    /// The crown's radius, and the height of its lowest boughs, are these parts of the tree's height.
    double spread, bare;
    /// This squashes the crown's lumps.
    double flatness;
};

void drawBroadleaf(Sculpture& tree, double height, const Habit& habit)
{
    const glm::dvec3 top = drawTrunk(tree, habit.wood, height * 0.78, habit.spread > 0.2 ? 11 : 99);
    const double lump = std::min(1.35 + 0.32 * habit.spread * height, 4.4);
    const int branches = height < 5 ? 0 : static_cast<int>(1 + height * (0.25 + 0.35 * habit.spread));
    std::vector tips{top};
    const double firstTurn = tree.between(0, 1);
    for (int branch = 0; branch < branches; ++branch) {
        const double along = 1.0 * branch / branches;
        const double share = glm::mix(habit.bare, 0.82, along);
        const double length = std::min(habit.spread * height, 10.5) * (1 - 0.6 * along * along) * tree.between(0.6, 1);
        const glm::dvec3 out = Sculpture::heading(firstTurn + 0.382 * branch) * length;
        const glm::dvec3 root = up * height * std::max(std::min(share - 0.15, 0.39), 0.2);
        tips.push_back(up * height * share + out);
        if (length > 2)
            tree.limb(share > 0.62 ? glm::mix(root, top, 0.5) : root, tips.back(), habit.wood);
    }
    for (const glm::dvec3 tip : tips)
        tree.crown(tip + up * 0.7, tree.between(0.85, 1.2) * lump * glm::dvec3(1, habit.flatness, 1), habit.wood);
}

/// The lowest `bare` part of the trunk has no branches.
void drawConifer(Sculpture& tree, double height, double bare)
{
    tree.limb({}, up * (0.8 * height - 2), "spruce");
    if (height >= 26)
        drawTrunk(tree, "spruce", height * 0.45, 9);
    const int first = std::max(static_cast<int>(bare * height), height < 6 ? 0 : 2);
    const int tier = height < 12 ? 2 : 3;
    const double spread = (0.9 + 0.145 * height) * tree.between(0.85, 1.1);
    for (int y = first; y <= height; ++y) {
        const double taper = (height - y) / (height - first);
        const double radius = (height - y < 2 ? 0.5 : 1.2) + taper * spread * (0.9 - 0.3 * ((y - first) % tier));
        tree.lump(up * (1.0 * y), {radius, 0.3, radius}, Sculpture::leavesOf("spruce"), 0.25);
    }
}

void drawPine(Sculpture& tree, double height)
{
    const glm::dvec3 top = drawTrunk(tree, "spruce", height - 2, 22);
    tree.crown(top + up * 0.5, glm::dvec3(1.6, 1.4, 1.6) + height * glm::dvec3(0.06, 0.03, 0.06), "spruce");
    const double firstTurn = tree.between(0, 1);
    for (int bough = 0; bough < height / 4; ++bough) {
        const double share = 0.5 + 1.5 * bough / height;
        const glm::dvec3 root = glm::mix(up * (height - 2) * 0.5, top, 2 * share - 1);
        const glm::dvec3 tip =
            root + up + Sculpture::heading(firstTurn + 0.382 * bough) * height * tree.between(0.1, 0.18);
        tree.limb(root, tip, "spruce");
        tree.crown(tip + up * 0.5, glm::dvec3(1.5, 1.1, 1.5) + height * glm::dvec3(0.055, 0.015, 0.055), "spruce");
    }
}

void drawPalm(Sculpture& tree, double height)
{
    const glm::dvec3 top = glm::round(up * height + anyHeading(tree) * height * 0.25);
    tree.limb({}, up * height * 0.45, "jungle");
    tree.limb(up * height * 0.45, top, "jungle");
    const std::string leaves = Sculpture::leavesOf("jungle");
    for (int frond = 0; frond < 8; ++frond) {
        const double length = tree.between(0.85, 1.1) * (2.5 + height / 5);
        for (int step = 0; step <= 10; ++step) {
            const double share = step / 10.0;
            tree.lump(glm::round(top + Sculpture::heading(frond / 8.0) * length * share +
                                 up * (1 + length * share * (0.7 - 1.2 * share))),
                      glm::dvec3(0.5), leaves, 0);
        }
    }
}

void drawDeadTree(Sculpture& tree, double height)
{
    drawTrunk(tree, "dark_oak", height, 12);
    for (int branch = 0; branch < height / 3; ++branch) {
        const glm::dvec3 root = up * height * tree.between(0.3, 0.5);
        const glm::dvec3 elbow = root + up + Sculpture::heading(0.38 * branch) * height * tree.between(0.2, 0.35);
        tree.limb(root, elbow, "dark_oak");
        tree.limb(elbow, elbow + up * height * tree.between(0.1, 0.3), "dark_oak");
    }
}

void drawBush(Sculpture& bush, double size, const std::string& wood)
{
    for (int lump = 0; lump < 3; ++lump)
        bush.crown(anyHeading(bush) * size * 0.22 * (1.0 * lump) + up * 0.2,
                   glm::dvec3(0.55, 0.55 - 0.1 * lump, 0.55) * size, wood);
}

void drawBoulder(Sculpture& rock, double size)
{
    for (int lump = 0; lump < 3; ++lump) {
        const glm::dvec3 radii{rock.between(0.35, 0.55), rock.between(0.3, 0.5), rock.between(0.35, 0.55)};
        rock.lump(anyHeading(rock) * size * 0.2 + up * size * 0.15, size * radii, "stone", 0.08);
    }
    rock.speckle("andesite", 0.3);
    rock.speckle("mossy_cobblestone", 0.2);
}

void drawFallenLog(Sculpture& log, double length)
{
    const std::string wood = log.between(0, 1) < 0.5 ? "oak" : "spruce";
    for (int x = 0; x < length; ++x)
        log.set({x - std::floor(length / 2), 0, 0}, wood + "_log[axis=x]");
    if (length > 6)
        log.limb({0, 0, 1}, {1, 1, 2}, wood);
}

void drawCactus(Sculpture& cactus, double height)
{
    for (int y = 0; y < height; ++y)
        cactus.set(up * (1.0 * y), "cactus");
}

} // namespace

Sculpture sculpt(Species species, double size, std::uint64_t seed)
{
    Sculpture object(seed);
    switch (species) {
    case Species::Oak: drawBroadleaf(object, size, {"oak", 0.38, 0.42, 0.8}); break;
    case Species::Birch: drawBroadleaf(object, size, {"birch", 0.15, 0.42, 1.35}); break;
    case Species::Cherry: drawBroadleaf(object, size, {"cherry", 0.46, 0.5, 0.65}); break;
    case Species::Acacia: drawBroadleaf(object, size, {"acacia", 0.52, 0.7, 0.35}); break;
    case Species::Kapok: drawBroadleaf(object, size, {"jungle", 0.3, 0.66, 0.5}); break;
    case Species::Willow:
        drawBroadleaf(object, size, {"dark_oak", 0.42, 0.58, 0.62});
        object.droop("dark_oak", 0.5, 0.45 * size);
        break;
    case Species::Spruce: drawConifer(object, size, 0.14); break;
    case Species::Pine: drawPine(object, size); break;
    case Species::Palm: drawPalm(object, size); break;
    case Species::DeadTree: drawDeadTree(object, size); break;
    case Species::Bush: drawBush(object, size, seed % 3 == 0 ? "azalea" : "oak"); break;
    case Species::Juniper: drawBush(object, size, "spruce"); break;
    case Species::Boulder: drawBoulder(object, size); break;
    case Species::FallenLog: drawFallenLog(object, size); break;
    case Species::Cactus: drawCactus(object, size); break;
    }
    return object;
}

} // namespace common
