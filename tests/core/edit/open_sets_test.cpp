#include "support/finished_land.hpp"

#include <set>

using namespace terrane;
using namespace terrane::testing;

namespace {

bool areDistinct(const auto& items, const auto& keyOf)
{
    return std::set(std::from_range, items | std::views::transform(keyOf)).size() == items.size();
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(open_sets_suite, ShapedWorld)

BOOST_AUTO_TEST_CASE(no_two_members_of_a_list_share_an_id)
{
    BOOST_TEST(areDistinct(operations(), &Operation::id));
    BOOST_TEST(areDistinct(layerKinds, &LayerKind::id));
    BOOST_TEST(areDistinct(brushTypes, &BrushType::number));
    for (const Operation& operation : operations())
        BOOST_TEST(areDistinct(operation.parameters, &Parameter::name), operation.id);
}

BOOST_AUTO_TEST_CASE(every_brush_has_an_operation_whose_stroke_is_stored_and_named_in_the_history)
{
    const std::string image = writeGrid(root / "tip.asc", 4, 4, std::plus());
    valueOrThrow(addLayer(world(), "Land", landscapeLayers));
    for (const BrushType* type : brushTypes) {
        Settings settings = settingsOf(newStroke(*type));
        if (type->isStamp)
            settings["file"] = image;
        if (settings.contains("by"))
            settings["by"] = 5.0;
        const Change change =
            valueOrThrow(tryRun(std::format("edit.{}", type->id),
                                {{"at", glm::ivec2(3, 4)}, {"settings", settings}, {"layer", std::string("Land")}}));
        const std::string& label = change.state.history.undoLabel;
        BOOST_TEST((label.starts_with(type->mode.label) && label.ends_with(" at 3, 4")), label);
        opened.reset();
        BOOST_TEST(kindOf(*land()->landscape().find(present(change.feature))) == type->id);
    }
}

BOOST_AUTO_TEST_CASE(a_layer_stores_its_kind_and_format_1_implies_it)
{
    for (const LayerKind* kind : layerKinds) {
        Layers layers{{1, "Edits"}, {2, "Other", false, kind}};
        if (kind == &scatterLayers) {
            layers[1].settings["object"] = "oak.schem";
            layers[1].assets["oak.schem"] = {std::string(32, 'a'), "object", 9};
        }
        BOOST_TEST(mentions(toDocument(layers), std::format(R"("kind":"{}")", kind->id)));
        BOOST_TEST((parseLayers(toDocument(layers)) == layers));
    }
    const Layers old =
        parseLayers(R"([{"id":2,"name":"L","visible":true,"strength":40},{"id":1,"name":"E","visible":true}])");
    BOOST_TEST((old[0].kind == &landscapeLayers && old[0].strength() == 40 && old[1].kind == &voxelLayers));
    BOOST_TEST(failsWith(attempt([] { return parseLayers(R"([{"id":1,"name":"E","visible":true,"kind":"fog"}])"); }),
                         "unknown kind \"fog\""));
}

BOOST_AUTO_TEST_CASE(a_new_stroke_follows_the_last_even_after_a_gap)
{
    draw(dab(raiseBrush, {0, 0}, 9, 5));
    draw(dab(raiseBrush, {0, 0}, 9, 7));
    opened.reset();
    {
        Store store = Store::open(folder, Database::Access::Write);
        store.migrate();
        store.setDocumentBlob(featureDocument({2, 1}), std::nullopt);
    }
    draw(dab(raiseBrush, {0, 0}, 9, 3));
    BOOST_TEST(groundAt({0, 0}) == generatedAt({0, 0}) + 7 + 3);
}

BOOST_AUTO_TEST_SUITE_END()
