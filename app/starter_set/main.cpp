// The build runs this to write the library's starter set: a folder of schematics for each kind of object.

#include "sculpture.hpp"

#include <filesystem>
#include <format>
#include <fstream>
#include <functional>

namespace terrane {
namespace {

constexpr glm::dvec3 up{0, 1, 0};

/// Draws a trunk that leans a little and is thick if it is tall, and returns its top.
glm::dvec3 drawTrunk(Sculpture& tree, const std::string& wood, double height, double thickFrom)
{
    const glm::dvec3 bend = up * height * 0.55;
    const glm::dvec3 top = up * height + Sculpture::heading(tree.between(0, 1)) * height * 0.08;
    tree.limb({}, bend, wood);
    tree.limb(bend, top, wood);
    if (height >= thickFrom)
        for (const glm::dvec3 side : {glm::dvec3(1, 0, 0), {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}})
            tree.limb(side, side + up * height * tree.between(0.2, 0.6), wood);
    return top;
}

/// `spread` is the crown's radius as a part of the height, and `flatness` squashes its lumps.
void drawBroadleaf(Sculpture& tree, double height, const std::string& wood, double spread, double flatness)
{
    const glm::dvec3 top = drawTrunk(tree, wood, height * 0.8, 12);
    const auto radii = [&] {
        return tree.between(0.85, 1.15) * (1.7 + 0.3 * spread * height) * glm::dvec3(1, flatness, 1);
    };
    const int branches = 3 + static_cast<int>(height / 3);
    std::vector tips{top};
    for (int branch = 0; branch < branches; ++branch) {
        const double share = 0.35 + 0.4 * branch / branches;
        const glm::dvec3 root = up * height * std::min(share, 0.44);
        tips.push_back(up * height * (share + 0.12) +
                       Sculpture::heading(0.38 * branch + tree.between(0, 0.1)) * spread * height * (1.25 - share));
        tree.limb(share > 0.55 ? glm::mix(root, top, 0.4) : root, tips.back(), wood);
    }
    for (const glm::dvec3 tip : tips)
        tree.crown(tip + up * 0.8, radii(), wood);
}

/// The lowest `bare` part of the trunk has no branches.
void drawConifer(Sculpture& tree, double height, double bare)
{
    tree.limb({}, up * (height - 2), "spruce");
    if (height >= 24)
        drawTrunk(tree, "spruce", height * 0.4, 0);
    const int first = std::max(static_cast<int>(bare * height), 2);
    for (int y = first; y <= height; ++y) {
        const double taper = (height - y) / (height - first);
        const double radius =
            0.9 + taper * (1.2 + 0.13 * height) * ((y - first) % 3 == 0 ? 1 : 0.8 - 0.2 * ((y - first) % 3));
        tree.crown(up * (1.0 * y), {radius, 0.9, radius}, "spruce");
        tree.crown(up * (1.0 * y), glm::dvec3(0.5), "spruce");
    }
}

void drawPalm(Sculpture& tree, double height)
{
    const glm::dvec3 lean = Sculpture::heading(tree.between(0, 1)) * height * 0.25;
    const glm::dvec3 top = glm::round(up * height + lean);
    tree.limb({}, up * height * 0.45, "jungle");
    tree.limb(up * height * 0.45, top, "jungle");
    const std::string leaves = Sculpture::leavesOf("jungle");
    for (int frond = 0; frond < 8; ++frond) {
        const double length = tree.between(0.85, 1.1) * (2.5 + height / 5);
        for (int step = 0; step <= 24; ++step) {
            const double share = step / 24.0;
            tree.lump(glm::round(top + Sculpture::heading(frond / 8.0) * length * share +
                                 up * (1 + length * share * (0.7 - 1.2 * share))),
                      glm::dvec3(0.5), leaves);
        }
    }
}

void drawDeadTree(Sculpture& tree, double height)
{
    drawTrunk(tree, "dark_oak", height, 12);
    for (int branch = 0; branch < height / 3; ++branch) {
        const glm::dvec3 root = up * height * tree.between(0.3, 0.55);
        const glm::dvec3 elbow = root + up + Sculpture::heading(0.38 * branch) * height * tree.between(0.2, 0.35);
        tree.limb(root, elbow, "dark_oak");
        tree.limb(elbow, elbow + up * height * tree.between(0.1, 0.3), "dark_oak");
    }
}

void drawBush(Sculpture& bush, double size)
{
    const std::string wood = bush.between(0, 1) < 0.5 ? "oak" : "azalea";
    for (int lump = 0; lump < 3; ++lump)
        bush.crown(Sculpture::heading(bush.between(0, 1)) * size * 0.25 * (1.0 * lump) + up * 0.4,
                   glm::dvec3(0.6, 0.5, 0.6) * size, wood);
}

void drawBoulder(Sculpture& rock, double size)
{
    for (int lump = 0; lump < 3; ++lump)
        rock.lump(Sculpture::heading(rock.between(0, 1)) * size * 0.2 + up * size * 0.15,
                  size * glm::dvec3(rock.between(0.35, 0.55), rock.between(0.3, 0.5), rock.between(0.35, 0.55)),
                  "stone", 0.08);
    rock.speckle("andesite", 0.3);
    rock.speckle("mossy_cobblestone", 0.2);
}

void drawFallenLog(Sculpture& log, double length)
{
    const std::string wood = log.between(0, 1) < 0.5 ? "oak" : "spruce";
    for (int x = 0; x < length; ++x)
        log.set({x, 0, 0}, wood + "_log[axis=x]");
    log.dress("moss_carpet", 0.4);
    if (length > 6)
        log.limb({length / 2, 0, 0}, {length / 2 + 1, 1, 2}, wood);
}

struct Kind {
    const char* name;
    /// These are the metres of its smallest and its largest object.
    double smallest, largest;
    std::function<void(Sculpture&, double)> draw;
};

void writeStarterSet(const std::filesystem::path& library)
{
    const auto broadleaf = [](const char* wood, double spread, double flatness) {
        return [=](Sculpture& tree, double height) { drawBroadleaf(tree, height, wood, spread, flatness); };
    };
    const std::array<Kind, 11> kinds{
        {{"oak", 7, 19, broadleaf("oak", 0.4, 0.75)},
         {"birch", 8, 16, broadleaf("birch", 0.16, 1.2)},
         {"cherry", 6, 12, broadleaf("cherry", 0.5, 0.6)},
         {"acacia", 7, 13, broadleaf("acacia", 0.6, 0.35)},
         {"spruce", 8, 28, [](Sculpture& tree, double height) { drawConifer(tree, height, 0.15); }},
         {"pine", 12, 26, [](Sculpture& tree, double height) { drawConifer(tree, height, 0.55); }},
         {"palm", 6, 14, drawPalm},
         {"dead_tree", 6, 13, drawDeadTree},
         {"bush", 2.4, 4.5, drawBush},
         {"boulder", 3, 9, drawBoulder},
         {"fallen_log", 4, 10, drawFallenLog}}};
    constexpr int sizes = 5;
    for (std::uint64_t seed = 0; const Kind& kind : kinds) {
        std::filesystem::create_directories(library / kind.name);
        for (int size = 0; size < sizes; ++size) {
            Sculpture object(++seed);
            kind.draw(object, glm::mix(kind.smallest, kind.largest, size / (sizes - 1.0)));
            std::ofstream file(library / kind.name / std::format("{}_{}.schem", kind.name, size + 1), std::ios::binary);
            file.exceptions(std::ios::failbit | std::ios::badbit);
            file << object.schematic();
            file.close();
        }
    }
}

} // namespace
} // namespace terrane

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the build, with its message.
int main(int count, char** arguments)
{
    if (count != 2)
        return 2;
    terrane::writeStarterSet(arguments[1]);
}
