#include "datapack/density/compiler.hpp"

#include "base/text.hpp"

// NOLINTBEGIN(misc-no-recursion): `Nesting` limits the depth.

namespace terrane::worldgen {
namespace {

constexpr int farthestCoordinate = 1 << 26;

double valueIn(const Json& json)
{
    return json.number(-1e6, 1e6);
}

int axisIn(const Json& json)
{
    return static_cast<int>(json["axis"].choice({"x", "y", "z"}));
}

} // namespace

NodeId Compiler::compile(const Json& function, const Reading& reading)
{
    if (function.isNumber())
        return graph_.constant(valueIn(function));
    if (const auto known = compiled_.find({function.identity(), reading}); known != compiled_.end())
        return known->second;
    const Nesting::Level level(nesting_, function);
    if (!function.isText() && !function.isObject())
        function.fail("a density function must be a number, an id or an object");
    const NodeId node = function.isText() ? compile(data_.resolve("worldgen/density_function", function), reading)
                                          : compileObject(function, reading);
    if (function.isText())
        graph_.name(node, function.id());
    if (graph_.size() > Graph::maxNodes || compiled_.size() > 4 * Graph::maxNodes)
        function.fail("the density functions have more than the limit of {} parts", Graph::maxNodes);
    // A function that was compiled before is not entered again, so its depth is checked here too.
    if (constexpr int maxDepth = 2 * Nesting::maxDepth; graph_[node].depth > maxDepth)
        function.fail("it nests deeper than the limit of {}", Nesting::maxDepth);
    return compiled_[{function.identity(), reading}] = node;
}

NodeId Compiler::compileObject(const Json& json, const Reading& reading)
{
    static const std::map<std::string_view, Form> forms = [] {
        constexpr auto rows = std::to_array<std::pair<Form, std::string_view>>({
            {&Compiler::readConstant, "constant blend_alpha blend_offset beardifier"},
            {&Compiler::readCache,
             "interpolated flat_cache slice cache cache_2d cache_once cache_all_in_cell blend_density"},
            {&Compiler::readUnary,
             "abs square cube half_negative quarter_negative squeeze sqrt log sign invert reciprocal negate clamp"},
            {&Compiler::readBinary, "add sub mul div min max pow lerp"},
            {&Compiler::readRounding, "floor round ceil truncate"},
            {&Compiler::readNoise,
             "noise shifted_noise shift shift_a shift_b old_blended_noise end_islands end_outer_islands"},
            {&Compiler::readRarity, "weird_scaled_sampler"},
            {&Compiler::readChoice, "range_choice interval_select"},
            {&Compiler::readGradient, "y_clamped_gradient gradient"},
            {&Compiler::readDistance, "distance_to_point"},
            {&Compiler::readSearch, "find_top_surface"},
            {&Compiler::readSpline, "spline"},
        });
        std::map<std::string_view, Form> byType;
        for (const auto& [form, types] : rows)
            for (const std::string_view type : split(types, ' '))
                byType.emplace(type, form);
        return byType;
    }();
    const auto form = forms.find(json.type());
    if (form == forms.end())
        json.failUnknownType("density function", std::vector(std::from_range, forms | std::views::keys));
    return (this->*form->second)(json, form->first, reading);
}

/// New land has no older chunks to blend with, and no structures here.
NodeId Compiler::readConstant(const Json& json, std::string_view type, const Reading& /*reading*/)
{
    if (type == "constant")
        return graph_.constant(valueIn(json.either("argument", "value")));
    return graph_.constant(type == "blend_alpha" ? 1 : 0);
}

NodeId Compiler::readCache(const Json& json, std::string_view type, const Reading& reading)
{
    Reading inner = reading;
    if (type == "interpolated" && reading.interpolates) {
        const int width = json.integerOr("cell_size_xz", cellWidth_, 1, 256);
        const int height = json.integerOr("cell_size_y", cellHeight_, 1, 256);
        return graph_.add(Op::Interpolated, {input(json, width % 4 == 0 ? Reading::onGrid() : Reading::inChunk())},
                          {1.0 * width, 1.0 * height});
    }
    if (type == "slice") {
        inner.interpolates = false;
        inner.axes[axisIn(json)] = {Axis::fixed, json["coordinate"].integer(-farthestCoordinate, farthestCoordinate)};
    } else if (type == "flat_cache" && reading.flatMask != 0) {
        inner.interpolates = false;
        inner.axes[Axis::x].bits &= reading.flatMask;
        inner.axes[Axis::y] = {Axis::fixed, 0};
        inner.axes[Axis::z].bits &= reading.flatMask;
    }
    return input(json, inner);
}

NodeId Compiler::readUnary(const Json& json, std::string_view type, const Reading& reading)
{
    const NodeId node = input(json, reading);
    if (type == "clamp")
        return graph_.add(Op::Clamp, {node}, {valueIn(json["min"]), json["max"].number(valueIn(json["min"]), 1e6)});
    if (type == "negate")
        return graph_.times(node, -1);
    if (type == "invert" || type == "reciprocal")
        return graph_.add(Op::Divide, {graph_.constant(1), node});
    if (type.ends_with("_negative"))
        return graph_.add(Op::ScaleNegative, {node}, {type == "half_negative" ? 0.5 : 0.25});
    static const std::map<std::string_view, Op> ops{
        {"abs", Op::Abs},         {"square", Op::Square}, {"cube", Op::Cube}, {"squeeze", Op::Squeeze},
        {"sqrt", Op::SquareRoot}, {"log", Op::Logarithm}, {"sign", Op::Sign}};
    return graph_.add(ops.at(type), {node});
}

NodeId Compiler::readBinary(const Json& json, std::string_view type, const Reading& reading)
{
    const auto pair = [&](const Json& one, const Json& other) {
        return std::vector{compile(one, reading), compile(other, reading)};
    };
    if (type == "pow")
        return graph_.add(Op::Power, pair(json["base"], json["exponent"]));
    if (type == "lerp") {
        const NodeId share = compile(json["alpha"], reading);
        const std::vector<NodeId> ends = pair(json["first"], json["second"]);
        if (graph_[share].op == Op::Constant && graph_[share].numbers[0] == 1)
            return ends[1];
        return graph_.add(Op::Add, {ends[0], graph_.add(Op::Multiply, {share, graph_.difference(ends[1], ends[0])})});
    }
    const std::vector<NodeId> inputs = pair(json.either("argument1", "left"), json.either("argument2", "right"));
    static const std::map<std::string_view, Op> ops{
        {"add", Op::Add}, {"mul", Op::Multiply}, {"div", Op::Divide}, {"min", Op::Min}, {"max", Op::Max}};
    return type == "sub" ? graph_.difference(inputs[0], inputs[1]) : graph_.add(ops.at(type), inputs);
}

NodeId Compiler::readRounding(const Json& json, std::string_view type, const Reading& reading)
{
    const NodeId value = input(json, reading);
    const NodeId multiple = json.has("multiple") ? compile(json["multiple"], reading) : graph_.constant(1);
    const NodeId steps = graph_.add(Op::Divide, {value, multiple});
    const auto floor = [this](NodeId node) { return graph_.add(Op::Floor, {node}); };
    NodeId whole = floor(type == "round" ? graph_.plus(steps, 0.5) : steps);
    if (type == "ceil" || type == "truncate") {
        const NodeId ceiling = graph_.times(floor(graph_.times(steps, -1)), -1);
        whole = type == "ceil" ? ceiling : graph_.add(Op::Select, {steps, ceiling, whole}, {0});
    }
    return graph_.choose(multiple, 0, std::numeric_limits<float>::min(), value,
                         graph_.add(Op::Multiply, {whole, multiple}));
}

NodeId Compiler::addNoise(std::size_t noise, Axes axes, std::array<double, 3> scales, std::vector<NodeId> shifts)
{
    if (graph_.noises[noise].largest() == 0)
        return graph_.constant(0);
    for (int axis = 0; axis < 3; ++axis)
        if (scales[axis] == 0)
            axes[axis] = {};
    if (std::ranges::count(shifts, graph_.constant(0)) == 3)
        shifts.clear();
    return graph_.add({Op::Noise, std::move(shifts), {scales.begin(), scales.end()}, axes, noise});
}

NodeId Compiler::namedNoise(const Json& reference, Axes axes, std::array<double, 3> scales, std::vector<NodeId> shifts)
{
    const NodeId node = addNoise(noises_.read(reference), axes, scales, std::move(shifts));
    graph_.name(node, "noise/" + reference.id());
    if (graph_.interpolatedIn({node}).empty())
        noiseUses_.emplace(reference.id(), node);
    return node;
}

NodeId Compiler::readNoise(const Json& json, std::string_view type, const Reading& reading)
{
    const auto [x, y, z] = reading.axes;
    if (type == "old_blended_noise")
        return graph_.add({Op::BlendedNoise, {}, {}, reading.axes, noises_.readBlended(json)});
    if (type.starts_with("end_"))
        return graph_.add({Op::EndIslands, {}, {type == "end_islands" ? 1.0 : 0.0}, {x, Axis{}, z}});
    if (!type.ends_with("noise")) {
        const Axes axes = type == "shift_b" ? Axes{z, x, Axis{}} : Axes{x, type == "shift" ? y : Axis{}, z};
        return graph_.times(namedNoise(json.either("argument", "noise"), axes, {0.25, 0.25, 0.25}), 4);
    }
    std::vector<NodeId> shifts;
    for (const char* key : {"shift_x", "shift_y", "shift_z"})
        shifts.push_back(type == "shifted_noise" || (json.has(key) && data_.dataVersion() >= since::java263)
                             ? compile(json[key], reading)
                             : graph_.constant(0));
    const double width = json["xz_scale"].number();
    return namedNoise(json["noise"], reading.axes, {width, json["y_scale"].number(), width}, std::move(shifts));
}

/// The input chooses how far the noise is stretched.
NodeId Compiler::readRarity(const Json& json, std::string_view /*type*/, const Reading& reading)
{
    const bool isSecond = json["rarity_value_mapper"].choice({"type_1", "type_2"}) == 1;
    std::vector<NodeId> inputs{input(json, reading)};
    for (const double size : isSecond ? std::vector{0.5, 0.75, 1.0, 2.0, 3.0} : std::vector{0.75, 1.0, 1.5, 2.0})
        inputs.push_back(graph_.times(namedNoise(json["noise"], reading.axes, {1 / size, 1 / size, 1 / size}), size));
    return graph_.add(Op::Abs,
                      {graph_.add(Op::Select, std::move(inputs),
                                  isSecond ? std::vector{-0.75, -0.5, 0.5, 0.75} : std::vector{-0.5, 0.0, 0.5})});
}

NodeId Compiler::readChoice(const Json& json, std::string_view type, const Reading& reading)
{
    std::vector<NodeId> inputs{input(json, reading)};
    if (type == "range_choice") {
        const NodeId inside = compile(json["when_in_range"], reading);
        return graph_.choose(inputs[0], valueIn(json["min_inclusive"]), valueIn(json["max_exclusive"]), inside,
                             compile(json["when_out_of_range"], reading));
    }
    std::vector<double> thresholds;
    for (const Json& threshold : json["thresholds"].list())
        thresholds.push_back(threshold.number(thresholds.empty() ? -1e6 : thresholds.back(), 1e6));
    for (const Json& function : json["functions"].list())
        inputs.push_back(compile(function, reading));
    if (inputs.size() != thresholds.size() + 2)
        json.fail("it needs one more function than it has thresholds");
    return graph_.add(Op::Select, std::move(inputs), std::move(thresholds));
}

NodeId Compiler::readGradient(const Json& json, std::string_view type, const Reading& reading)
{
    const double from = json.either("from_y", "from_coordinate").integer(-farthestCoordinate, farthestCoordinate);
    const double to = json.either("to_y", "to_coordinate").integer(-farthestCoordinate, farthestCoordinate);
    NodeId place = graph_.coordinate(reading.axes[type == "gradient" ? axisIn(json) : Axis::y]);
    const std::size_t tiling =
        json.has("tiling") ? json["tiling"].choice({"clamp_to_edge", "repeat", "mirrored_repeat"}) : 0;
    if (tiling != 0) {
        const double period = (to - from) * static_cast<double>(tiling);
        const NodeId moved = graph_.plus(place, -from);
        const NodeId turns = graph_.add(Op::Floor, {graph_.add(Op::Divide, {moved, graph_.constant(period)})});
        place = graph_.difference(moved, graph_.times(turns, period));
        if (tiling == 2)
            place =
                graph_.add(period > 0 ? Op::Min : Op::Max, {place, graph_.difference(graph_.constant(period), place)});
        place = graph_.plus(place, from);
    }
    return graph_.add(Op::Ramp, {place}, {from, to, valueIn(json["from_value"]), valueIn(json["to_value"])});
}

NodeId Compiler::readDistance(const Json& json, std::string_view /*type*/, const Reading& reading)
{
    const std::size_t metric = json["metric"].choice({"euclidean", "euclidean_squared", "manhattan", "chebyshev"});
    const std::vector<Json> point = json["point"].list();
    if (point.size() != 3)
        json["point"].fail("it must have three numbers");
    NodeId total = graph_.constant(0);
    for (int axis = 0; axis < 3; ++axis) {
        const NodeId along = graph_.plus(graph_.coordinate(reading.axes[axis]), -point[axis].number());
        total = graph_.add(metric == 3 ? Op::Max : Op::Add,
                           {total, graph_.add(metric < 2 ? Op::Square : Op::Abs, {along})});
    }
    return metric == 0 ? graph_.add(Op::SquareRoot, {total}) : total;
}

NodeId Compiler::readSearch(const Json& json, std::string_view /*type*/, const Reading& reading)
{
    Reading searching = reading;
    searching.axes[Axis::y] = plainAxes[Axis::y];
    searching.interpolates = false;
    const double bottom = json["lower_bound"].integer(-4064, 4062);
    const NodeId node =
        graph_.add(Op::TopSurface, {compile(json["density"], searching), compile(json["upper_bound"], reading)},
                   {bottom, 1.0 * json["cell_height"].integer(1, 8192), bottom});
    if (constexpr int maxSearches = 2; graph_[node].searchDepth > maxSearches)
        json.fail("more than {} of find_top_surface lie inside each other", maxSearches);
    return node;
}

NodeId Compiler::readSpline(const Json& json, std::string_view /*type*/, const Reading& reading)
{
    return splineOf(json["spline"], reading);
}

NodeId Compiler::splineOf(const Json& spline, const Reading& reading)
{
    if (spline.isNumber())
        return graph_.constant(spline.single());
    const Nesting::Level level(nesting_, spline);
    std::vector<NodeId> inputs{compile(spline["coordinate"], reading)};
    std::vector<double> locations;
    std::vector<double> slopes;
    for (const Json& point : spline["points"].list()) {
        if (!locations.empty() && point["location"].single() < locations.back())
            point["location"].fail("a spline's locations must rise, but {} follows {}", point["location"].single(),
                                   static_cast<float>(locations.back()));
        locations.push_back(point["location"].single());
        slopes.push_back(point["derivative"].single());
        inputs.push_back(splineOf(point["value"], reading));
    }
    if (locations.empty())
        spline["points"].fail("a spline needs at least one point");
    locations.append_range(slopes);
    return graph_.add(Op::Spline, std::move(inputs), std::move(locations));
}

} // namespace terrane::worldgen

// NOLINTEND(misc-no-recursion)
