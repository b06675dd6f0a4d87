#include "support/finished_land.hpp"

using namespace terrane;
using namespace terrane::testing;

BOOST_FIXTURE_TEST_SUITE(step_labels_suite, ShapedWorld)

BOOST_AUTO_TEST_CASE(the_history_says_what_was_made_and_where)
{
    const auto labelAfter = [&](const char* id, const OperationArguments& arguments) {
        return valueOrThrow(tryRun(id, arguments)).state.history.undoLabel;
    };
    const auto fill = [&](const char* mix) {
        return labelAfter("edit.fill",
                          {{"box", Box{{-4, 70, 10}, {0, 72, 20}}}, {"block", valueOrThrow(Mix::parse(mix))}});
    };
    BOOST_TEST(fill("70% stone, 30% mossy_cobblestone") == "Fill: stone and mossy cobblestone at -2, 71, 15");
    BOOST_TEST(fill("sand, dirt, clay, mud, create:limestone") == "Fill: sand, dirt and 3 more at -2, 71, 15");
    BOOST_TEST(labelAfter("edit.place", {{"at", glm::ivec3(5, 64, -3)}, {"block", block("oak_door")}}) ==
               "Place: oak door at 5, 64, -3");
    BOOST_TEST(labelAfter("edit.break", {{"at", glm::ivec3(5, 64, -3)}}) == "Break at 5, 64, -3");
    BOOST_TEST(labelAfter("edit.raise",
                          {{"at", glm::ivec2(300, -40)}, {"settings", Settings{{"radius", 50}, {"by", -9.0}}}}) ==
               "Lower Land: 100 m wide at 300, -40");
    BOOST_TEST(labelAfter("feature.delete", {{"id", std::string("1")}}) == "Delete: raise at 300, -40");
    const std::string name = "Bob's \"山\" ?1";
    BOOST_TEST(labelAfter("layer.add", {{"name", name}}) == "Add Layer: " + name);
    BOOST_TEST(labelAfter("layer.hide", {{"name", name}}) == "Hide Layer: " + name);
}

BOOST_AUTO_TEST_SUITE_END()
