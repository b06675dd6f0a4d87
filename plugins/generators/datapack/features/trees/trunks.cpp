#include "datapack/features/trees/tree.hpp"

namespace terrane::worldgen::features {
namespace {

constexpr std::array<Pos, 4> wideTrunk{{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}}};

void addStem(Tree& tree, Pos foot, int height)
{
    tree.addDirt(foot.below());
    for (int y = 0; y < height; ++y)
        tree.addLog(foot.above(y));
}

void growStraight(Tree& tree, Pos foot, int height)
{
    addStem(tree, foot, height);
    tree.attachments.push_back({foot.above(height)});
}

void growForking(Tree& tree, Pos foot, int height)
{
    Random& random = tree.random;
    tree.addDirt(foot.below());
    const Pos lean = anySide(random);
    const int bendY = height - random.below(4) - 1;
    const int bend = 3 - random.below(3);
    std::optional<Pos> tip;
    for (int y = 0; y < height; ++y)
        if (const Pos at = foot.above(y) + lean * std::clamp(y - bendY + 1, 0, bend); tree.addLog(at))
            tip = at;
    if (tip)
        tree.attachments.push_back({tip->above(), 1});

    const Pos fork = anySide(random);
    if (fork == lean)
        return;
    const int forkY = bendY - random.below(2) - 1;
    const int end = std::min(height, forkY + 1 + random.below(3));
    tip.reset();
    for (int y = std::max(forkY, 1), out = 1; y < end; ++y, ++out)
        if (const Pos at = foot.above(y) + fork * out; tree.addLog(at))
            tip = at;
    if (tip)
        tree.attachments.push_back({tip->above()});
}

void growGiant(Tree& tree, Pos foot, int height)
{
    for (const Pos offset : wideTrunk)
        addStem(tree, foot + offset, offset == Pos{} ? height : height - 1);
    tree.attachments.push_back({foot.above(height), 0, true});
}

void growMegaJungle(Tree& tree, Pos foot, int height)
{
    growGiant(tree, foot, height);
    for (int y = height - 2 - tree.random.below(4); y > height / 2; y -= 2 + tree.random.below(4)) {
        const Heading heading = Heading::of(tree.random.single());
        Pos offset;
        for (int out = 0; out < 5; ++out) {
            offset = {static_cast<int>(1.5 + heading.x * out), y - 3 + out / 2,
                      static_cast<int>(1.5 + heading.z * out)};
            tree.addLog(foot + offset);
        }
        tree.attachments.push_back({foot + offset.atY(y), -2});
    }
}

void growDarkOak(Tree& tree, Pos foot, int height)
{
    Random& random = tree.random;
    for (const Pos offset : wideTrunk)
        tree.addDirt(foot.below() + offset);
    const Pos lean = anySide(random);
    const int bendY = height - random.below(4);
    const int bend = 2 - random.below(3);
    Pos at = foot;
    for (int y = 0; y < height; ++y) {
        at = foot.above(y) + lean * std::clamp(y - bendY + 1, 0, bend);
        for (const Pos offset : wideTrunk)
            tree.addLog(at + offset);
    }
    tree.attachments.push_back({at, 0, true});
    for (const Pos offset : Box({-1, 0, -1}, {2, 0, 2})) {
        if (std::ranges::contains(wideTrunk, offset) || !oneIn(random, 3))
            continue;
        const Pos top = foot.above(height - 1) + offset;
        for (int depth = random.below(3) + 2; depth > 0; --depth)
            tree.addLog(top.below(depth));
        tree.attachments.push_back({top});
    }
}

Trunk readBending(Reader& /*reader*/, const Json& json)
{
    return [bend = intsOf(json["bend_length"], 1, 64),
            leavesFrom = json.integerOr("min_height_for_leaves", 1, 1)](Tree& tree, Pos at, int height) {
        const Pos lean = anySide(tree.random);
        tree.addDirt(at.below());
        for (int y = 0; y < height; ++y, ++at.y) {
            if (y + 2 >= height + tree.random.below(2))
                at += lean;
            tree.addLog(at);
            if (y >= leavesFrom)
                tree.attachments.push_back({at});
        }
        for (int left = bend(tree.random); left >= 0; --left, at += lean) {
            tree.addLog(at);
            tree.attachments.push_back({at});
        }
    };
}

/// Each log lies one further out and one higher.
void addRisingBranch(Tree& tree, Pos start, int firstY, int endY)
{
    const Pos way = anySide(tree.random);
    Pos at = start;
    int top = start.y + firstY;
    for (int y = std::max(firstY, 1); y < endY; ++y) {
        at = (at + way).atY(start.y + y);
        top = at.y + (tree.addLog(at) ? 1 : 0);
        tree.attachments.push_back({at});
    }
    if (top - start.y > 1)
        tree.attachments.insert(tree.attachments.end(), {{at.atY(top)}, {at.atY(top - 2)}});
}

Trunk readUpwardsBranching(Reader& /*reader*/, const Json& json)
{
    return [steps = intsOf(json["extra_branch_steps"], 1, 4096), length = intsOf(json["extra_branch_length"], 0, 256),
            chance = chanceOf(json, "place_branch_per_log_probability")](Tree& tree, Pos foot, int height) {
        for (int y = 0; y < height; ++y)
            if (tree.addLog(foot.above(y)) && y < height - 1 && happens(tree.random, chance)) {
                const int first = length(tree.random);
                const int firstY = std::max(0, first - length(tree.random) - 1);
                addRisingBranch(tree, foot.above(y), firstY, std::min(height, firstY + steps(tree.random)));
            }
        tree.attachments.push_back({foot.above(height)});
    };
}

class CherryTrunk {
public:
    explicit CherryTrunk(const Json& json)
        : count_(intsOf(json["branch_count"], 1, 3)),
          length_(intsOf(json["branch_horizontal_length"], 2, 16)),
          start_(intsOf(json["branch_start_offset_from_top"], -16, 0)),
          end_(intsOf(json["branch_end_offset_from_top"], -16, 16))
    {
    }

    void operator()(Tree& tree, Pos foot, int height) const
    {
        Random& random = tree.random;
        const int first = std::max(0, height - 1 + start_(random));
        int second = std::max(0, height - 1 + random.between(start_.min, start_.max - 1));
        second += second >= first ? 1 : 0;
        const int count = count_(random);
        const int stem = count == 3 ? height : std::max(first, count == 2 ? second : 0) + 1;
        addStem(tree, foot, stem);
        if (count == 3)
            tree.attachments.push_back({foot.above(stem)});
        const Pos way = anySide(random);
        addBranch(tree, foot.above(first), way, foot.y + height - 1, first < stem - 1);
        if (count > 1)
            addBranch(tree, foot.above(second), -way, foot.y + height - 1, second < stem - 1);
    }

private:
    void addBranch(Tree& tree, Pos at, Pos way, int topY, bool stemGoesOn) const
    {
        const int endY = topY + end_(tree.random);
        const int extra = stemGoesOn || endY < at.y ? 1 : 0;
        const Pos end = (at + way * (length_(tree.random) + extra)).atY(endY);
        for (int n = 0; n <= extra; ++n)
            tree.addLog(at += way, way);
        const Pos upright = endY > at.y ? up : down;
        while (at != end) {
            const Pos step = tree.random.below((end - at).steps()) < std::abs(endY - at.y) ? upright : way;
            tree.addLog(at += step, step);
        }
        tree.attachments.push_back({end.above()});
    }

    IntProvider count_, length_, start_, end_;
};

Trunk readPoplar(Reader& /*reader*/, const Json& json)
{
    return [above = intsOf(json["trunk_height_above_branches"], 0, 64),
            count = intsOf(json["branch_amount"], 0, 4)](Tree& tree, Pos foot, int height) {
        addStem(tree, foot, height);
        const Pos crown = foot.above(height - above(tree.random));
        const std::array<Pos, 4> order = shuffled(sides, tree.random);
        for (const Pos way : std::span(order).first(static_cast<std::size_t>(count(tree.random))))
            tree.addLog(crown.below() + way, way);
        tree.attachments.push_back({crown});
    };
}

template <auto Function>
Trunk plainTrunk(Reader& /*reader*/, const Json& /*json*/)
{
    return Function;
}

constexpr auto trunkKinds = std::to_array<Kind<Trunk>>({
    {"straight_trunk_placer", plainTrunk<growStraight>},
    {"forking_trunk_placer", plainTrunk<growForking>},
    {"giant_trunk_placer", plainTrunk<growGiant>},
    {"mega_jungle_trunk_placer", plainTrunk<growMegaJungle>},
    {"dark_oak_trunk_placer", plainTrunk<growDarkOak>},
    {"fancy_trunk_placer", readFancyTrunk},
    {"bending_trunk_placer", readBending},
    {"upwards_branching_trunk_placer", readUpwardsBranching},
    {"cherry_trunk_placer", [](Reader&, const Json& json) -> Trunk { return CherryTrunk(json); }},
    {"poplar_trunk_placer", readPoplar},
});

} // namespace

Trunk readTrunk(Reader& reader, const Json& json)
{
    return kindOf(trunkKinds, json, "trunk placer").read(reader, json);
}

} // namespace terrane::worldgen::features
