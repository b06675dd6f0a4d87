#include "generate/land.hpp"

#include "landscape/digest.hpp"
#include "landscape/finisher.hpp"
#include "landscape/guide_fields.hpp"

#include <xxhash.h>

#include <ranges>

// NOLINTBEGIN(misc-no-recursion): Each stage reads only earlier ones, and the landscape limits their number.

namespace terrane {
namespace {

using enum Stage::Upto;

constexpr Stage generatedLand{Strokes, 0};

TileRequest requestAt(glm::ivec2 place)
{
    return {{chunkOf(place.x), chunkOf(place.y)}, 1, true};
}

/// A generator with a long reach gets coarser fields, which would otherwise be vast.
int fieldStepOf(int step, int guideReach)
{
    return std::max(step, static_cast<int>(std::bit_ceil(static_cast<unsigned>(guideReach + 63) / 64)));
}

ReliefType::Reads readsOf(const LandStroke& stroke)
{
    const ReliefType* relief = stroke.brush.type().relief;
    return relief ? relief->reads : ReliefType::Reads::Nothing;
}

} // namespace

Lattice Land::windowOf(const TileRequest& request) const
{
    return Lattice::covering(request.area().grownBy(guideReach()), fieldStepOf(request.step, guideReach()));
}

std::uint64_t Land::digestOfStrokes(const Area& reach, int step, const Stage& stage, bool isRead) const
{
    Guides guides = landscape_.strokesReaching(reach, stage);
    const auto readsLand = [this](std::size_t entry) {
        const auto& [stroke, layer] = landscape_.strokes()[entry];
        return hasLandMask(*stroke) || readsOf(*stroke) == ReliefType::Reads::Place ||
               landscape_.layers()[layer].mask();
    };
    Area inputs = reach;
    if (isRead || (landscape_.readings() > 0 && std::ranges::any_of(guides.entries, readsLand))) {
        const int widening = guideReach() + 4 * fieldStepOf(step, guideReach());
        inputs = reach.grownBy(widening + landscape_.readings() * (widening + landscape_.waterReach()));
        guides = landscape_.strokesReaching(inputs, stage);
    }
    std::uint64_t digest = guides.digest();
    std::set<std::size_t> maskedLayers;
    for (const auto [index, entry] : guides.entries | std::views::enumerate) {
        const auto& [stroke, layer] = landscape_.strokes()[entry];
        if (stroke->options.digest() != 0)
            addToDigest(digest, index, stroke->options.digest(), stroke->brush.falloff,
                        readsOf(*stroke) == ReliefType::Reads::Whole ? inputsOfStroke(entry) : 0);
        if ((stroke->options.mask() != nullptr || landscape_.layers()[layer].mask() != nullptr) &&
            maskedLayers.insert(layer).second) {
            const Landscape::Layer& masked = landscape_.layers()[layer];
            addToDigest(digest, index, masked.mask() ? masked.options->digest() : 0,
                        landscape_.digestOfMarks(masked.id, inputs));
        }
    }
    return digest;
}

std::uint64_t Land::digestOf(std::span<const LaidCourse> courses, const Area& area) const
{
    static_assert(sizeof(Station) == 32, "padding would be hashed");
    std::uint64_t digest = 0;
    for (const auto& [course, route, segments, position] : courses) {
        const Landscape::Layer& layer = landscape_.layers()[position];
        addToDigest(digest, terrane::digestOf(course->kind->id), course->options.digest());
        if (layer.mask())
            addToDigest(digest, layer.options->digest(),
                        landscape_.digestOfMarks(layer.id, area.grownBy(course->objectReach())));
        const bool hasObjects = !course->options.objects().members().empty();
        for (const std::size_t segment : segments) {
            digest = XXH3_64bits_withSeed(&route->stations()[segment], 2 * sizeof(Station), digest);
            if (hasObjects)
                addToDigest(digest, std::bit_cast<std::uint64_t>(route->lengthTo(segment)),
                            segment + 2 == route->stations().size());
        }
    }
    return digest;
}

std::uint64_t Land::digestOf(const Area& area, int step, const Stage& stage) const
{
    const Area reach = area.grownBy(guideReach());
    const Area planned = reach.grownBy(2 * fieldStepOf(step, guideReach()));
    const std::vector<LaidCourse> courses = coursesNear(planned, stage.upto);
    const bool isMasked =
        std::ranges::any_of(courses, [this](const LaidCourse& laid) { return landscape_.layers()[laid.layer].mask(); });
    std::uint64_t digest =
        digestOfStrokes(reach.grownBy(isMasked ? landscape_.waterReach() : 0), step, stage, !courses.empty());
    if (!courses.empty())
        addToDigest(digest, digestOf(courses, planned));
    // The inputs of a pad's height are hashed, since computing the height would generate a tile.
    for (const Piece& piece : stage.upto == Pads ? landscape_.pieces()->reaching(reach) : std::vector<Piece>())
        if (const std::optional<Guides::Pad> pad = piece.padding())
            addToDigest(digest, pad->area.min.x, pad->area.min.y, pad->area.max.x, pad->area.max.y, pad->level,
                        piece.ground, digestOf(requestAt(piece.anchor()).area(), 1, {Paths}));
    return digest;
}

std::uint64_t Land::digest(const Area& area, int step) const
{
    const Finisher finisher(landscape_, area.grownBy(step == 1 ? guideReach() : 0), step);
    Area reach = finisher.empty() ? area : finisher.reach();
    // A path reads the land beside it, and under the feet of its objects.
    for (const LaidCourse& laid : coursesNear(area, Paths))
        if (!laid.course->kind->isWater())
            reach =
                reach.joinedWith(area.grownBy(laid.course->objectReach() + Sites::slopeReach +
                                              (landscape_.layers()[laid.layer].mask() ? landscape_.waterReach() : 0)));
    const std::uint64_t shaped = digestOf(reach, step, {});
    return finisher.empty() ? shaped : digestOfNumbers(shaped, finisher.digest());
}

std::uint64_t Land::keyOf(const TileRequest& request, const Stage& stage) const
{
    return digestOfNumbers(digestOf(request.area(), request.step, stage), request.position.x, request.position.z,
                           request.step);
}

std::uint64_t Land::inputsOfStroke(std::size_t stroke) const
{
    return *strokeInputs_.get(stroke, [&] {
        const LandStroke& drawn = *landscape_.strokes()[stroke].drawn;
        const Area bounds = drawn.bounds();
        std::uint64_t digest =
            digestOfNumbers(drawn.options.digest(), bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
        if (const int step = gridStepOf(drawn); readsOf(drawn) == ReliefType::Reads::Whole)
            addToDigest(digest, digestOf(bounds.grownBy(step), step, {Strokes, stroke}),
                        running_.fingerprint(bounds.grownBy(step)));
        return digest;
    });
}

std::shared_ptr<const ResolvedStroke> Land::resolved(std::size_t stroke) const
{
    return *resolved_.get(stroke, [&] {
        const LandStroke& drawn = *landscape_.strokes()[stroke].drawn;
        return running_.resolved.get(inputsOfStroke(stroke), [&] {
            const ReliefType& relief = *drawn.brush.type().relief;
            LandReader land = reader(gridStepOf(drawn),
                                     relief.reads == ReliefType::Reads::Whole ? Stage{Strokes, stroke} : generatedLand);
            return relief.resolve ? relief.resolve(drawn, land) : ResolvedStroke();
        });
    });
}

std::shared_ptr<const Route> Land::lay(std::size_t course) const
{
    const Course& drawn = *landscape_.courses()[course].drawn;
    const Area bounds = drawn.bounds();
    const Stage beneath{drawn.kind->isWater() ? Strokes : Water};
    Laying laying{reader(Laying::step, beneath), coursesNear(bounds, Paths, course)};
    std::uint64_t key = digestOfNumbers(terrane::digestOf(drawn.kind->id), drawn.options.digest(),
                                        digestOf(bounds, Laying::step, beneath), digestOf(laying.earlier, bounds));
    key = XXH3_64bits_withSeed(drawn.points.data(), std::span(drawn.points).size_bytes(), key);
    return running_.routes.get(key, [&] { return Route(drawn.kind->lay(drawn, laying)); });
}

/// A course is laid after the earlier ones that it touches. They are laid in order here, since a chain may be long.
std::shared_ptr<const Route> Land::route(std::size_t course) const
{
    const auto known = [this](std::size_t at) {
        const std::scoped_lock lock(mutex_);
        const auto found = routes_.find(at);
        return found == routes_.end() ? nullptr : found->second;
    };
    if (std::shared_ptr<const Route> found = known(course))
        return found;
    std::set<std::size_t, std::greater<>> needed{course};
    for (const std::size_t later : needed)
        for (const std::size_t at : landscape_.coursesReaching(landscape_.courses()[later].drawn->bounds()))
            if (at < later && !known(at))
                needed.insert(at);
    for (const std::size_t at : needed | std::views::reverse) {
        std::shared_ptr<const Route> laid = lay(at);
        const std::scoped_lock lock(mutex_);
        routes_.emplace(at, std::move(laid));
    }
    return known(course);
}

std::vector<LaidCourse> Land::coursesNear(const Area& area, Stage::Upto upto, std::size_t end) const
{
    std::vector<LaidCourse> near;
    if (upto == Strokes || landscape_.courses().empty())
        return near;
    for (const std::size_t at : landscape_.coursesReaching(area)) {
        const auto& [course, layer] = landscape_.courses()[at];
        if (at >= end || (upto == Water && !course->kind->isWater()))
            break;
        LaidCourse laid{course, route(at), {}, layer};
        laid.segments = laid.route->segmentsTouching(
            area.grownBy(std::max(Course::skirt, std::abs(course->options.integer("offset")) + course->objectReach())));
        if (!laid.segments.empty())
            near.push_back(std::move(laid));
    }
    return near;
}

std::optional<Earthworks> Land::plan(const TileRequest& request, const Lattice& window, const Stage& stage,
                                     std::shared_ptr<const Survey> own) const
{
    const Lattice lattice = window.grownBy(1);
    const std::vector<LaidCourse> courses = coursesNear(lattice.area(), stage.upto);
    if (courses.empty())
        return std::nullopt;
    LandReader beneath = reader(lattice.step, {Strokes});
    if (request.step > 1 && lattice.step == request.step)
        beneath.startFrom(request.position, own ? std::move(own) : survey(request.position, request.step, {Strokes}),
                          true);
    Earthworks earthworks(lattice, beneath.over(lattice), courses);
    for (const LaidCourse& laid : courses) {
        std::vector<bool> allowed;
        if (const Landscape::Layer& layer = landscape_.layers()[laid.layer]; layer.mask()) {
            Sites sites(beneath, lattice.places());
            allowed = sites.chosenBy(landscape_.weights(layer.mask(), layer.id, sites));
        }
        earthworks.limitTo(std::move(allowed));
        laid.course->kind->shape(laid, earthworks);
    }
    earthworks.settle();
    return earthworks;
}

Guides Land::strokeGuides(const TileRequest& request, const Stage& stage) const
{
    Guides guides = landscape_.strokesReaching(request.area().grownBy(guideReach()), stage);
    const Lattice window = windowOf(request);
    addFields(
        guides, landscape_, window,
        {[&](const Stage& beneath) { return reader(window.step, beneath); }, std::bind_front(&Land::resolved, this)});
    return guides;
}

/// From afar, earthworks are a few cells wide, and not worth running the generator a second time. A pad lies on them,
/// and is only in the generator's guides. Roads are laid on the result, so stored worlds rest on this choice.
bool Land::isTooFarToRegrow(const TileRequest& request, const Stage& stage) const
{
    constexpr int firstStepToShift = 4;
    const auto hasPad = [](const Piece& piece) { return piece.pad.has_value(); };
    return request.step >= firstStepToShift && stage.upto != Strokes && !landscape_.courses().empty() &&
           (stage.upto != Pads ||
            std::ranges::none_of(landscape_.pieces()->reaching(request.area().grownBy(guideReach())), hasPad));
}

Land::Shaped Land::shapeByShifting(const TileRequest& request, const Stage& stage, const std::stop_token& stop) const
{
    Shaped shaped = shape(request, {Strokes}, {}, stop);
    if (stop.stop_requested() || coursesNear(request.area().grownBy(request.step), stage.upto).empty())
        return shaped;
    shaped.earthworks =
        plan(request, request.lattice(), stage, std::make_shared<const Survey>(surveyOf(request, shaped)));
    if (!shaped.earthworks)
        return shaped;
    TileEditor editor(shaped.tile, request, running_.recipe.height, running_.declarations().looks);
    shaped.earthworks->makeAllExact();
    shaped.earthworks->enforce(editor);
    editor.finish();
    return shaped;
}

Land::Shaped Land::shape(const TileRequest& request, const Stage& stage, Field clearing,
                         const std::stop_token& stop) const
{
    if (isTooFarToRegrow(request, stage))
        return shapeByShifting(request, stage, stop);
    const Lattice window = windowOf(request);
    Guides guides = strokeGuides(request, stage);
    std::optional<Earthworks> earthworks = plan(request, window, stage);
    if (earthworks)
        earthworks->addTo(guides);
    if (const Field* cleared = guides.field(guides.works.clearing))
        for (std::size_t at = 0; at < clearing.values.size(); ++at)
            clearing.values[at] =
                std::max(clearing.values[at], cleared->values[cleared->lattice.indexOf(clearing.lattice.cellAt(at))]);
    if (!clearing.values.empty())
        guides.works.clearing = guides.add(std::move(clearing));
    if (stage.upto == Pads)
        for (const Piece& piece : landscape_.pieces()->reaching(request.area().grownBy(guideReach())))
            if (const std::optional<Guides::Pad> pad = piece.padding())
                guides.pads.emplace_back(*pad).level +=
                    groundAt(piece.anchor(), Paths).value_or(piece.ground) - piece.ground;

    Tile tile = running_.tile(request, guides, stop);
    if (guides.fields.empty() && !earthworks)
        return {std::move(tile), std::nullopt};
    if (window.step != request.step)
        earthworks = plan(request, request.lattice(), stage);
    TileEditor editor(tile, request, running_.recipe.height, running_.declarations().looks);
    for (const std::size_t entry : guides.entries)
        if (const LandStroke& stroke = *landscape_.strokes()[entry].drawn;
            stroke.brush.type().relief && stroke.brush.type().relief->finish)
            stroke.brush.type().relief->finish(stroke, *resolved(entry), editor);
    if (earthworks)
        earthworks->enforce(editor);
    editor.dropStrayBlockEntities();
    editor.finish();
    return {std::move(tile), std::move(earthworks)};
}

Survey Land::surveyOf(const TileRequest& request, const Shaped& shaped) const
{
    Survey result = Survey::of(shaped.tile, running_.baseSave.has_value());
    if (shaped.earthworks)
        shaped.earthworks->describe(request, result);
    result.summarise();
    return result;
}

std::shared_ptr<const Survey> Land::survey(ColumnPos tile, int step, const Stage& stage) const
{
    const TileRequest request{tile, step, true};
    return running_.surveys.get(keyOf(request, stage),
                                [&] { return surveyOf(request, shape(request, stage, {}, {})); });
}

LandReader Land::reader(int step, const Stage& stage) const
{
    return {[this, stage](ColumnPos tile, int tileStep) { return survey(tile, tileStep, stage); }, step,
            running_.biomes};
}

std::optional<int> Land::groundAt(glm::ivec2 place, Stage::Upto upto) const
{
    // Every anchored piece asks for its ground, so these are kept apart from the surveys, which are larger.
    const TileRequest request = requestAt(place);
    const auto grounds = running_.grounds.get(keyOf(request, {upto}), [&] {
        Grounds heights;
        std::ranges::transform(
            shape(request, {upto}, {}, {}).tile.surfaces, heights.begin(),
            [](const Surface& surface) { return static_cast<std::int16_t>(surface.ground.value_or(noGround)); });
        return heights;
    });
    const std::int16_t ground = (*grounds)[pillarAt(withinChunk(place.x), withinChunk(place.y))];
    return ground == noGround ? std::nullopt : std::optional<int>(ground);
}

Tile Land::tile(const TileRequest& request, const std::stop_token& stop) const
{
    const Finisher finisher(landscape_, request.area().grownBy(request.step == 1 ? guideReach() : 0), request.step);
    std::vector<LaidCourse> paths = coursesNear(request.area().grownBy(request.step), Paths);
    std::erase_if(paths, [](const LaidCourse& laid) { return laid.course->kind->build == nullptr; });
    if (finisher.empty() && paths.empty())
        return shape(request, {}, {}, stop).tile;

    // Near the camera the generator leaves out the trees that are replaced, so that none is cut in half.
    const bool generatorClears = request.step == 1 && running_.declarations().guideReach;
    Field clearing{windowOf(request)};
    if (generatorClears && finisher.replacesTrees()) {
        LandReader land = reader(clearing.lattice.step);
        Sites sites(land, clearing.lattice.places());
        clearing.values = finisher.clearing(sites);
    }
    Shaped shaped = shape(request, {}, std::move(clearing), stop);
    if (stop.stop_requested()) // The tile may be incomplete, and must not be remembered.
        return std::move(shaped.tile);
    LandReader land = reader(request.step);
    if (request.surfaceOnly) {
        const auto make = [&] { return surveyOf(request, shaped); };
        const bool isShared = request.step == 1 || finisher.waterReach() / request.step > Sites::unseenWaterReach;
        land.startFrom(request.position,
                       isShared ? running_.surveys.get(keyOf(request, {}), make)
                                : std::make_shared<const Survey>(make()),
                       request.step > 1);
    }
    TileEditor editor(shaped.tile, request, running_.recipe.height, running_.declarations().looks);
    finisher.apply(editor, land, paths, !generatorClears);
    editor.dropStrayBlockEntities();
    editor.finish();
    return std::move(shaped.tile);
}

} // namespace terrane

// NOLINTEND(misc-no-recursion)
