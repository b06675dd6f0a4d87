// Placing blocks as in the game, and filling them, through a real window.

#include "edit/contents.hpp"
#include "formats/states.hpp"
#include "support/panel_fixture.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

using namespace terrane;
using namespace terrane::testing;

namespace {

struct PlacingFixture : PanelFixture {
    /// Aims at the top of the block at 0, 63, 0, from the west.
    void openLookingEast()
    {
        open();
        setCamera({.position = {-3.5, 68, 0.5}, .yaw = 90, .pitch = -45});
        settle();
    }

    void hold(const char* blocks) const { type(find<QLineEdit>("mix"), blocks); }
    std::string propertyAt(glm::ivec3 voxel, const char* key) const
    {
        return std::string(StateText(stateAt(voxel))[key]);
    }

    template <class Contents>
    Contents contentsOfPlaced() const
    {
        const std::shared_ptr<WorldReader> reader =
            valueOrThrow(WorldReader::open(folder, WorldReader::View::Snapshot));
        WorldVoxels world(*document->snapshot().generator, *reader);
        return std::get<Contents>(contentsAt({0, 64, 0}, world));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(placing_blocks_suite, PlacingFixture)

BOOST_AUTO_TEST_CASE(a_door_faces_by_the_view_and_is_broken_whole)
{
    openLookingEast();
    hold("oak_door");
    click(Qt::LeftButton);
    BOOST_TEST(propertyAt({0, 64, 0}, "half") == "lower");
    BOOST_TEST(propertyAt({0, 65, 0}, "half") == "upper");
    BOOST_TEST(propertyAt({0, 65, 0}, "facing") == "east");
    click(Qt::LeftButton, Qt::ShiftModifier);
    BOOST_TEST(count({{-2, 64, -2}, {2, 70, 2}}).nonAir == 0);
}

BOOST_AUTO_TEST_CASE(r_turns_the_held_block_and_the_menu_sets_any_property)
{
    openLookingEast();
    hold("oak_stairs");
    press(Qt::Key_R);
    for (QAction* action : find<QToolButton>("blockProperties").menu()->findChild<QMenu*>("half")->actions())
        if (action->text() == "top")
            action->trigger();
    click(Qt::LeftButton);
    BOOST_TEST(propertyAt({0, 64, 0}, "facing") == "south");
    BOOST_TEST(propertyAt({0, 64, 0}, "half") == "top");
}

BOOST_AUTO_TEST_CASE(a_misspelt_block_is_corrected_beside_its_field_and_never_placed)
{
    openLookingEast();
    hold("oak_plnks");
    BOOST_TEST((find<QLabel>("mixProblem").isVisible() && text("mixProblem").contains("oak_planks")));
    click(Qt::LeftButton);
    BOOST_TEST(count({{-2, 64, -2}, {2, 70, 2}}).nonAir == 0);
}

BOOST_AUTO_TEST_CASE(a_right_click_opens_a_chest_and_t_a_sign)
{
    openFromAbove();
    hold("chest");
    click(Qt::LeftButton);
    click(Qt::RightButton);
    find<QLineEdit>("item3").setText("diamnod");
    BOOST_TEST(!find<FormDialog>().findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled());
    find<QSpinBox>("count3").setValue(5);
    type(find<QLineEdit>("item3"), "minecraft:diamond");
    regainFocus();
    settle();
    const ContainerContents::Stack stack = contentsOfPlaced<ContainerContents>().slots[3];
    BOOST_TEST((stack.item == "minecraft:diamond" && stack.count == 5));

    click(Qt::LeftButton, Qt::ShiftModifier);
    hold("oak_sign");
    click(Qt::LeftButton);
    press(Qt::Key_T);
    type(find<QLineEdit>("line1"), R"("Inn" <b>\)");
    regainFocus();
    settle();
    BOOST_TEST(contentsOfPlaced<SignText>().front[1] == R"("Inn" <b>\)");
}

BOOST_AUTO_TEST_SUITE_END()
