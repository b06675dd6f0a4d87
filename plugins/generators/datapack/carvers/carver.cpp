#include "datapack/carvers/carver.hpp"

#include <numbers>

namespace terrane::worldgen {
namespace {

constexpr int longestTunnel = 112;
constexpr float halfTurn = std::numbers::pi_v<float>;

/// Before 26.3, a carver's keys lie under "config".
Json configOf(const Json& carver)
{
    if (constexpr auto types = std::to_array<std::string_view>({"cave", "nether_cave", "canyon"});
        !std::ranges::contains(types, carver.type()))
        carver.failUnknownType("carver", types);
    return carver.has("config") ? carver["config"] : carver;
}

FloatProvider readFactor(const Json& json)
{
    constexpr float largestFactor = 100;
    return readFloatProvider(json, -largestFactor, largestFactor);
}

} // namespace

SineTable::SineTable(int dataVersion) : indexesInDouble_(dataVersion >= since::doubleSineIndex), sines_(65536)
{
    // Systems differ in a double's last bit, which rounding to float removes.
    for (std::size_t step = 0; step < sines_.size(); ++step)
        sines_[step] = static_cast<float>(std::sin(static_cast<double>(step) * std::numbers::pi * 2 / 65536));
}

float SineTable::at(float angle, float phase) const
{
    const double steps = indexesInDouble_ ? angle * 10430.378350470453 + phase : angle * 10430.378f + phase;
    return sines_[static_cast<std::size_t>(static_cast<std::int64_t>(steps) & 65535)];
}

/// The moving tip of a tunnel.
struct Carver::Walker {
    const SineTable& sines;
    double x, y, z;
    float yaw, pitch;
    int step, length;
    float thickness;
    Random random;
    float yawRate = 0, pitchRate = 0;

    double radius() const
    {
        return 1.5 + sines.sine(halfTurn * static_cast<float>(step) / static_cast<float>(length)) * thickness;
    }

    void advance(float levelling, float steering, float pitchMemory, float yawMemory)
    {
        const float level = sines.cosine(pitch);
        x += sines.cosine(yaw) * level;
        y += sines.sine(pitch);
        z += sines.sine(yaw) * level;
        pitch = pitch * levelling + pitchRate * steering;
        yaw += yawRate * steering;
        const auto swerve = [this] {
            const float first = random.single();
            const float difference = first - random.single();
            return difference * random.single();
        };
        pitchRate = pitchRate * pitchMemory + swerve() * 2;
        yawRate = yawRate * yawMemory + swerve() * 4;
    }

    /// Digs to the end, or returns true where the tunnel forks.
    bool digCave(Tunnel& tunnel, double width, double height, double stretch)
    {
        const int fork = random.below(length / 2) + length / 4;
        const bool isSteep = random.below(6) == 0;
        tunnel.thickness = thickness;
        for (; step < length; ++step) {
            advance(isSteep ? 0.92f : 0.7f, 0.1f, 0.9f, 0.75f);
            if (step == fork && thickness > 1)
                return true;
            if (random.below(4) != 0)
                tunnel.bubbles.push_back({x, y, z, radius() * width, radius() * stretch * height, length - step});
        }
        return false;
    }
};

Carver::Carver(const Json& json, const Levels& levels, Blocks& blocks, const SineTable& sines)
    : sines_(sines),
      levels_(levels),
      probability_(static_cast<float>(configOf(json)["probability"].number(0, 1))),
      y_(readHeightProvider(configOf(json)["y"], levels)),
      listed_(json.has("config") ? &blocks.readSet(configOf(json)["replaceable"]) : &blocks.tag("uncarvable")),
      listsExceptions_(!json.has("config")),
      isForNether_(json.type() == "nether_cave"),
      lavaLevel_(json.has("config") ? levels.anchor(configOf(json)["lava_level"]) : INT32_MIN)
{
    const Json config = configOf(json);
    if (isForNether_)
        lavaLevel_ = levels.minY + 31;
    if (json.type() != "canyon") {
        readCave(config, json.has("config"));
        return;
    }
    const Json shape = config["shape"];
    canyon_ = {readFactor(config["vertical_rotation"]),
               readFactor(config.has("yScale") ? config["yScale"] : shape["y_scale"]),
               readFactor(shape["thickness"]),
               readFactor(shape["distance_factor"]),
               readFactor(shape["horizontal_radius_factor"]),
               shape["width_smoothness"].integer(1),
               static_cast<float>(shape["vertical_radius_default_factor"].number(-100, 100)),
               static_cast<float>(shape["vertical_radius_center_factor"].number(-100, 100))};
}

void Carver::readCave(const Json& config, bool isClassic)
{
    const float stretch = isForNether_ ? 5 : 1;
    Cave& cave = cave_.emplace(Cave());
    cave.width = readFactor(config["horizontal_radius_multiplier"]);
    cave.height = readFactor(config["vertical_radius_multiplier"]);
    cave.floor = readFloatProvider(config["floor_level"], -1, 1);
    cave.roomHeight = readFactor(config.either("yScale", "room_vertical_radius_multiplier"));
    cave.firstHeight.draw = [stretch](Random&) { return stretch; };
    cave.hasGiants = isClassic ? !isForNether_ : config.flagOr("weird_thickness_bias", false);
    if (isClassic) {
        cave.count.draw = [bound = isForNether_ ? 10 : 15](Random& random) {
            return random.below(random.below(random.below(bound) + 1) + 1);
        };
        cave.thickness.draw = [factor = isForNether_ ? 2.0f : 1.0f](Random& random) {
            const float first = random.single() * 2;
            return (first + random.single()) * factor;
        };
    } else {
        cave.count = readIntProvider(config["count"], 0, 1000);
        cave.thickness = readFactor(config["thickness"]);
        if (const std::optional<Json> first = config.find("start_vertical_radius_multiplier"))
            cave.firstHeight = readFactor(*first);
    }
}

void Carver::dig(Random& random, int chunkX, int chunkZ, std::vector<Tunnel>& tunnels) const
{
    if (random.single() > probability_)
        return;
    if (cave_)
        for (int count = cave_->count(random); count > 0; --count)
            digCaves(*cave_, random, 16 * chunkX, 16 * chunkZ, tunnels);
    if (canyon_)
        digCanyon(*canyon_, random, 16 * chunkX, 16 * chunkZ, tunnels);
}

void Carver::digCaves(const Cave& cave, Random& random, int x, int z, std::vector<Tunnel>& tunnels) const
{
    const double startX = x + random.below(16);
    const double startY = y_(random);
    const double startZ = z + random.below(16);
    const double width = cave.width(random);
    const double height = cave.height(random);
    const Tunnel empty{.carver = this, .floor = cave.floor(random)};
    int count = 1;
    if (random.below(4) == 0) {
        const double stretch = cave.roomHeight(random);
        const double radius = 1.5 + sines_.sine(halfTurn / 2) * (1 + random.single() * 6);
        tunnels.emplace_back(empty).bubbles.push_back({startX + 1, startY, startZ, radius, radius * stretch, 0});
        count += random.below(4);
    }
    for (; count > 0; --count) {
        const float yaw = random.single() * (2 * halfTurn);
        const float pitch = (random.single() - 0.5f) / 4;
        float thickness = cave.thickness(random);
        if (cave.hasGiants && random.below(10) == 0) {
            const float first = random.single();
            thickness *= first * random.single() * 3 + 1;
        }
        const int length = longestTunnel - random.below(longestTunnel / 4);
        const double stretch = cave.firstHeight(random);
        Walker trunk{sines_, startX, startY, startZ, yaw, pitch, 0, length, thickness, Random::legacy(random.next())};
        if (!trunk.digCave(tunnels.emplace_back(empty), width, height, stretch))
            continue;
        for (const float turn : {-halfTurn / 2, halfTurn / 2}) {
            const Random own = Random::legacy(trunk.random.next());
            Walker branch{sines_,     trunk.x,          trunk.y,
                          trunk.z,    trunk.yaw + turn, trunk.pitch / 3,
                          trunk.step, length,           trunk.random.single() * 0.5f + 0.5f,
                          own};
            tunnels.emplace_back(empty).isBranch = true;
            branch.digCave(tunnels.back(), width, height, 1);
        }
    }
}

void Carver::digCanyon(const Canyon& canyon, Random& random, int x, int z, std::vector<Tunnel>& tunnels) const
{
    const double startX = x + random.below(16);
    const double startY = y_(random);
    const double startZ = z + random.below(16);
    const float yaw = random.single() * (2 * halfTurn);
    const float pitch = canyon.pitch(random);
    const double stretch = canyon.height(random);
    const float thickness = canyon.thickness(random);
    const auto length = static_cast<int>(longestTunnel * canyon.length(random));
    Walker tip{sines_, startX, startY, startZ, yaw, pitch, 0, length, thickness, Random::legacy(random.next())};

    Tunnel& tunnel = tunnels.emplace_back(Tunnel{.carver = this, .thickness = thickness});
    float narrowness = 1;
    for (int layer = 0; layer < levels_.height; ++layer) {
        if (layer == 0 || tip.random.below(canyon.smoothness) == 0) {
            const float first = tip.random.single();
            narrowness = 1 + first * tip.random.single();
        }
        tunnel.narrowness.push_back(narrowness * narrowness);
    }
    for (; tip.step < length; ++tip.step) {
        const double radius = tip.radius() * canyon.width(tip.random);
        const float middleness = 1 - std::abs(0.5f - static_cast<float>(tip.step) / static_cast<float>(length)) * 2;
        const double halfHeight = (canyon.heightAtEnds + canyon.heightInMiddle * middleness) *
                                  (tip.radius() * stretch) * (tip.random.single() * 0.25f + 0.75f);
        tip.advance(0.7f, 0.05f, 0.8f, 0.5f);
        if (tip.random.below(4) != 0)
            tunnel.bubbles.push_back({tip.x, tip.y, tip.z, radius, halfHeight, length - tip.step});
    }
}

} // namespace terrane::worldgen
